//===- Images.cpp - Image operands that fold, and results partly read -----===//

#include "Families.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DerivedTypes.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::generators;

namespace {

struct Dimension {
  StringLiteral Name;
  unsigned Coordinates, Gradients;
  bool CanGather;
};

/// A letter in Before or After is an operand on that side of the coordinates:
/// o is an offset, b a bias, c a value to compare with, d the gradients, and l
/// a level or a clamp.
struct Form {
  StringLiteral Name, Before, After;
};

class ImageRead {
public:
  explicit ImageRead(FunctionWriter &F) : F(F), Dice(F.Dice) {}

  void write();

private:
  void addFloat(unsigned NarrowShare, unsigned ZeroShare);
  void addInteger(unsigned NarrowShare, unsigned ZeroShare);
  void addOperands(const Form &Kind, const Dimension &Dim, bool Samples);
  void readSome(const std::string &Texel, Type *Ty, unsigned Channels);

  FunctionWriter &F;
  Random &Dice;
  std::string Operands;
};

} // namespace

static constexpr Dimension Dimensions[] = {
    {"1d", 1, 1, false},    {"2d", 2, 2, true},   {"2d", 2, 2, true},
    {"3d", 3, 3, false},    {"cube", 3, 2, true}, {"1darray", 2, 1, false},
    {"2darray", 3, 2, true}};

static constexpr Form Forms[] = {{"sample", "", ""},
                                 {"sample.l", "", "l"},
                                 {"sample.lz", "", ""},
                                 {"sample.b", "b", ""},
                                 {"sample.o", "o", ""},
                                 {"sample.l.o", "o", "l"},
                                 {"sample.b.o", "ob", ""},
                                 {"sample.c", "c", ""},
                                 {"sample.c.l", "c", "l"},
                                 {"sample.c.b.o", "obc", ""},
                                 {"sample.cl", "", "l"},
                                 {"sample.b.cl", "b", "l"},
                                 {"sample.d", "d", ""},
                                 {"sample.d.o", "od", ""},
                                 {"sample.c.d.cl", "cd", "l"},
                                 {"gather4", "", ""},
                                 {"gather4.l", "", "l"},
                                 {"gather4.b", "b", ""},
                                 {"gather4.c.l", "c", "l"},
                                 {"gather4.lz.o", "o", ""},
                                 {"load", "", ""},
                                 {"load.mip", "", "l"},
                                 {"load.mip", "", "l"}};

void ImageRead::addFloat(unsigned NarrowShare, unsigned ZeroShare) {
  Operands += "float ";
  if (Dice.chance(ZeroShare))
    Operands += "{0.0|0.0|0.0|-0.0|-1.0|0.5}";
  else if (Dice.chance(10))
    Operands += "{0.25|1.0|0x3FB99999A0000000|65536.0}";
  else if (Dice.chance(NarrowShare))
    Operands += F.compute("fpext half $x:f16 to float");
  else
    Operands += F.value(F.M.type("f32"));
  Operands += ", ";
}

void ImageRead::addInteger(unsigned NarrowShare, unsigned ZeroShare) {
  Operands += "i32 ";
  if (Dice.chance(ZeroShare))
    Operands += "{0|0|0|1}";
  else if (Dice.chance(10))
    Operands += "{3|65535|65536|-1}";
  else if (Dice.chance(NarrowShare))
    Operands += F.compute("{zext|zext|zext|sext} i16 $x:i16 to i32");
  else
    Operands += F.value(F.M.type("i32"));
  Operands += ", ";
}

void ImageRead::addOperands(const Form &Kind, const Dimension &Dim,
                            bool Samples) {
  unsigned NarrowShare = Dice.pick({0, 80, 100, 100});
  unsigned NarrowGradients = Dice.pick({0, 100});
  for (char Letter : Kind.Before) {
    if (Letter == 'o')
      addInteger(0, 60);
    else if (Letter == 'd')
      for (unsigned I = 0; I != 2 * Dim.Gradients; ++I)
        addFloat(NarrowGradients, 10);
    else
      addFloat(NarrowShare, Letter == 'b' ? 50 : 10);
  }
  for (unsigned I = 0; I != Dim.Coordinates + Kind.After.size(); ++I) {
    unsigned ZeroShare = I < Dim.Coordinates ? 5 : 50;
    if (Samples)
      addFloat(NarrowShare, ZeroShare);
    else
      addInteger(NarrowShare, ZeroShare);
  }
  // A descriptor says what dimensions its image has.
  Operands += "<8 x i32> " + F.resource(Dim.Name, "<8 x i32>") + ", ";
  if (Samples)
    Operands += "<4 x i32> " + F.resource("sampler", "<4 x i32>") + ", i1 0, ";
}

void ImageRead::readSome(const std::string &Texel, Type *Ty,
                         unsigned Channels) {
  if (!Ty->isVectorTy() || Dice.chance(15))
    return F.Scope.push_back({Ty, Texel});
  for (unsigned Count = Dice.between(1, 2); Count; --Count)
    F.write("$r:E = extractelement $T " + Texel + ", i32 " +
                Twine(Dice.below(Channels)),
            Ty);
}

void ImageRead::write() {
  const Form &Kind = Dice.pick(Forms);
  bool Gathers = Kind.Name.starts_with("gather");
  const Dimension *Dim;
  do
    Dim = &Dice.pick(Dimensions);
  while (Gathers && !Dim->CanGather);
  addOperands(Kind, *Dim, !Kind.Name.starts_with("load"));

  unsigned Mask = Gathers           ? 1u << Dice.below(4)
                  : Dice.chance(50) ? 15
                                    : Dice.between(1, 15);
  unsigned Channels = Gathers ? 4 : llvm::popcount(Mask);
  Type *Ty = F.M.drawType("f32 f32 f32 f16");
  if (Channels > 1)
    Ty = FixedVectorType::get(Ty, Channels);
  bool HasStatus = Dice.chance(12);
  std::string Texel =
      F.compute(Twine("call ") + (HasStatus ? "{ $T, i32 }" : "$T") +
                    " @llvm.amdgcn.image." + Kind.Name + "." + Dim->Name +
                    "(i32 " + Twine(Mask) + ", " + Operands + "i32 " +
                    utostr(HasStatus) + ", i32 0)",
                Ty);
  if (HasStatus) {
    F.write("$r:i32 = extractvalue { $T, i32 } " + Texel + ", 1", Ty);
    Texel = F.compute("extractvalue { $T, i32 } " + Texel + ", 0", Ty);
  }
  readSome(Texel, Ty, Channels);
}

void generators::writeImages(ModuleWriter &M) {
  FunctionWriter F(M, Convention::Pixel);
  F.UniformShare = M.Dice.pick({0, 20});
  for (unsigned Left = M.Dice.between(1, 2); Left; --Left)
    ImageRead(F).write();
  // Code that reads a texel only in a branch draws the sample into it.
  if (M.Dice.chance(30))
    writeControlFlow(F, 3, [&] { writeExactStep(F); });
  F.finish();
}

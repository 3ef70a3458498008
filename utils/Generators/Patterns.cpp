//===- Patterns.cpp - Turns a pattern into IR -----------------------------===//

#include "Values.h"
#include "Writer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DerivedTypes.h"

using namespace llvm;
using namespace quadrille::generators;

std::string ModuleWriter::choose(StringRef Rest) {
  std::string Result;
  unsigned Choice = 0;
  while (!Rest.empty()) {
    // The brace of a struct has a space after it.
    if (Rest.front() != '{' || Rest.starts_with("{ ")) {
      Result += Rest.front();
      Rest = Rest.drop_front();
      continue;
    }
    StringRef List;
    std::tie(List, Rest) = Rest.drop_front().split('}');
    unsigned Least, Most;
    if (auto [From, To] = List.split("..");
        to_integer(From, Least) && to_integer(To, Most)) {
      Result += utostr(Dice.between(Least, Most));
      continue;
    }
    bool Follows = List.consume_front("=");
    SmallVector<StringRef> Options;
    List.split(Options, '|');
    if (!Follows)
      Choice = Dice.below(Options.size());
    Result += Options[Choice];
  }
  return Result;
}

static std::string spell(Constant *C) {
  std::string Text;
  raw_string_ostream OS(Text);
  C->printAsOperand(OS, /*PrintType=*/false);
  return Text;
}

namespace quadrille::generators {

/// What the names in one pattern stand for.
class Expansion {
public:
  Expansion(FunctionWriter &F, Type *T)
      : F(F), Dice(F.Dice), T(T ? T : F.M.type("i32")) {}

  std::string expand(StringRef Line);

  std::vector<Variable> Results;

private:
  Type *type(StringRef Name);
  Type *drawWiderElement();
  std::string operand(StringRef Role, Type *Ty);
  std::string constant(StringRef Role, Type *Ty);

  FunctionWriter &F;
  Random &Dice;
  Type *T;
  StringMap<Type *> Types;
  StringMap<std::string> Operands;
};

} // namespace quadrille::generators

Type *Expansion::drawWiderElement() {
  unsigned Width = T->getScalarSizeInBits();
  if (T->isFPOrFPVectorTy())
    return F.M.type(Width == 16 && Dice.chance(85) ? "f32" : "f64");
  unsigned Wider = Dice.pick({16, 24, 32, 32, 32, 32, 64, 64});
  return Type::getIntNTy(F.M.Context,
                         Wider > Width ? Wider : NextPowerOf2(Width));
}

Type *Expansion::type(StringRef Name) {
  if (Name.size() > 1)
    return F.M.type(Name);
  Type *&Ty = Types[Name];
  if (Ty)
    return Ty;
  LLVMContext &Context = F.M.Context;
  switch (Name.front()) {
  case 'E':
    return T->getScalarType();
  case 'I':
    return T->getWithNewType(
        Type::getIntNTy(Context, T->getScalarSizeInBits()));
  case 'B':
    return T->getWithNewType(Type::getInt1Ty(Context));
  case 'W':
    return Ty = T->getWithNewType(drawWiderElement());
  case 'J':
    return Ty = T->getWithNewType(F.M.drawType("i8 i16 i16 i32 i32 i32 i64"));
  case 'F':
    return Ty = T->getWithNewType(F.M.drawType("f16 f16 bf16 f32 f32 f32 f64"));
  default:
    return T;
  }
}

std::string Expansion::constant(StringRef Role, Type *Ty) {
  if (Role == "k")
    return ::spell(edgeConstant(Ty, Dice));
  if (Role == "shift")
    return ::spell(shiftConstant(Ty, Dice));
  if (Role == "mask")
    return ::spell(maskConstant(Ty, Dice));
  if (Role == "element")
    return utostr(Dice.below(cast<FixedVectorType>(Ty)->getNumElements()));
  if (Role != "power")
    reportFatalInternalError("a pattern has the unknown name " + Role);
  unsigned Width = Ty->getScalarSizeInBits();
  return ::spell(
      ConstantInt::get(Ty, APInt::getOneBitSet(Width, Dice.below(Width))));
}

std::string Expansion::operand(StringRef Role, Type *Ty) {
  if (auto Found = F.Meanings.find(Role); Found != F.Meanings.end())
    return Found->second(Ty);
  if (Role.empty())
    return F.freshName();
  if (Role == "r")
    return Results.emplace_back(Variable{Ty, F.freshName()}).Name;
  if (Role == "x")
    return F.value(Ty);
  if (Role == "y" || Role == "z")
    return Dice.chance(25) ? constant("k", Ty) : F.value(Ty);
  if (Role == "uniform")
    return F.input(Ty, true);

  if (Role == "amount") {
    if (Dice.chance(40))
      return constant("shift", Ty);
    return F.compute(
        "and $T $x, " +
            ::spell(ConstantInt::get(
                Ty, llvm::bit_floor(Ty->getScalarSizeInBits()) - 1)),
        Ty);
  }
  // Neither poison, 0 nor -1.
  if (Role == "divisor") {
    unsigned Width = Ty->getScalarSizeInBits();
    APInt Value =
        cast<ConstantInt>(edgeConstant(Ty->getScalarType(), Dice))->getValue();
    if (Dice.chance(50) && !Value.isZero() && !Value.isAllOnes())
      return ::spell(ConstantInt::get(Ty, Value));
    std::string Input = F.input(Ty, Dice.chance(F.UniformShare));
    std::string Cleared = F.compute(
        "and $T " + Input + ", " +
            ::spell(ConstantInt::get(
                Ty, ~APInt::getOneBitSet(Width, Dice.between(1, Width - 1)))),
        Ty);
    return F.compute("call $T @llvm.umax($T " + Cleared + ", $T " +
                         ::spell(ConstantInt::get(Ty, 1)) + ")",
                     Ty);
  }
  return constant(Role, Ty);
}

std::string Expansion::expand(StringRef Line) {
  auto TakeWord = [&] {
    StringRef Word = Line.take_while(isAlnum);
    Line = Line.drop_front(Word.size());
    return Word;
  };
  std::string Result;
  while (true) {
    StringRef Plain = Line.take_until([](char C) { return C == '$'; });
    Result += Plain;
    Line = Line.drop_front(Plain.size());
    if (!Line.consume_front("$"))
      return Result;
    StringRef Name = TakeWord();
    if (isUpper(Name.front())) {
      Result += spell(type(Name));
      continue;
    }
    Type *Ty = Line.consume_front(":") ? type(TakeWord()) : T;
    std::string &Operand = Operands[Name.str() + " " + spell(Ty)];
    if (Operand.empty())
      Operand = operand(Name.rtrim("0123456789"), Ty);
    Result += Operand;
  }
}

void FunctionWriter::write(const Twine &Text, Type *T) {
  Expansion Meaning(*this, T);
  std::string Lines = M.choose(Text.str());
  for (StringRef Line : split(Lines, "; ")) {
    // An operand may write lines of its own first.
    std::string Expanded = Meaning.expand(Line);
    Body += Expanded + "\n";
  }
  append_range(Scope, Meaning.Results);
}

std::string FunctionWriter::compute(const Twine &Text, Type *T) {
  std::string Name = freshName();
  write(Name + " = " + Text, T);
  return Name;
}

void FunctionWriter::writeOneOf(ArrayRef<Pattern> Table) {
  Type *Last = Scope.empty() || Dice.chance(25) ? nullptr : Scope.back().Ty;
  for (unsigned Tries = 0;; ++Tries) {
    const Pattern &Row = Dice.pick(Table);
    if (!M.For.has(Row.Needs))
      continue;
    SmallVector<Type *, 64> Types = typesIn(Row.Types, M.Context);
    if (is_contained(Types, Last))
      return write(Row.Text, Last);
    if (!Last || Tries >= 3)
      return write(Row.Text, Dice.pick(Types));
  }
}

void FunctionWriter::define(StringRef Name,
                            std::function<std::string(Type *)> Meaning) {
  Meanings[Name] = std::move(Meaning);
}

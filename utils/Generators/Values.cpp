//===- Values.cpp - Types, constants and flags worth trying ---------------===//

#include "Values.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::generators;

Type *generators::typeNamed(StringRef Name, LLVMContext &Context) {
  unsigned Count = 0, Width = 0;
  if (Name.consume_front("v"))
    Name.consumeInteger(10, Count);
  Type *Element = StringSwitch<Type *>(Name)
                      .Case("f16", Type::getHalfTy(Context))
                      .Case("bf16", Type::getBFloatTy(Context))
                      .Case("f32", Type::getFloatTy(Context))
                      .Case("f64", Type::getDoubleTy(Context))
                      .Default(nullptr);
  if (!Element) {
    if (!Name.consume_front("i") || Name.getAsInteger(10, Width))
      reportFatalInternalError("no type is named " + Name);
    Element = Type::getIntNTy(Context, Width);
  }
  return Count ? FixedVectorType::get(Element, Count) : Element;
}

#define WORDS "i32 i32 i32 i32 i32 i32 i16 i16 i16 i64 i64 i64 i8 v2i16 v2i16 "
#define INT_VECTORS "v2i16 v3i16 v4i16 v2i8 v3i8 v4i8 v2i32 v3i32 v2i64 "
#define ODD_INTS "i2 i7 i12 i24 i31 i33 i48 i65 i128 v2i24 "
#define NARROW_FLOATS "f32 f32 f32 f32 f32 f16 f16 f16 v2f16 v2f16 bf16 "
#define FLOAT_VECTORS "v2f16 v3f16 v4f16 v2bf16 v3bf16 v2f32 v3f32 "
#define INTS WORDS WORDS INT_VECTORS ODD_INTS
#define FLOATS NARROW_FLOATS NARROW_FLOATS FLOAT_VECTORS "f64 f64 f64 v2f64 "

SmallVector<Type *, 64> generators::typesIn(StringRef List,
                                            LLVMContext &Context) {
  SmallVector<Type *, 64> Types;
  for (StringRef Class : split(List, ' ')) {
    StringRef Names = StringSwitch<StringRef>(Class)
                          .Case("word", WORDS)
                          .Case("int", INTS)
                          .Case("narrow", NARROW_FLOATS FLOAT_VECTORS)
                          .Case("float", FLOATS)
                          .Case("vector", INT_VECTORS FLOAT_VECTORS "v2f64")
                          .Case("any", INTS FLOATS "i1 v2i1")
                          .Case("bytes", WORDS INT_VECTORS NARROW_FLOATS
                                "i8 i8 i24 i48 i128 v4i32 f64 v3f16 v3f32")
                          .Default(Class);
    for (StringRef Name : split(Names.rtrim(), ' '))
      Types.push_back(typeNamed(Name, Context));
  }
  return Types;
}

static APInt drawBits(unsigned Width, Random &Dice) {
  SmallVector<uint64_t, 2> Words(APInt::getNumWords(Width));
  for (uint64_t &Word : Words)
    Word = Dice.bits();
  return APInt(Width, Words);
}

/// Leans to the places where bytes, halves and words meet.
static unsigned drawBitIndex(unsigned Width, Random &Dice) {
  if (Dice.chance(40))
    return Dice.below(Width);
  return Dice.pick({1u, 7u, 8u, 8u, 15u, 16u, 16u, 23u, 24u, 31u, 32u, 32u, 33u,
                    Width - 1, Width - 1}) %
         Width;
}

static APInt drawMask(unsigned Width, Random &Dice) {
  APInt Low =
      APInt::getLowBitsSet(Width, std::max(drawBitIndex(Width, Dice), 1u));
  return Dice.chance(60) ? Low : Low << drawBitIndex(Width, Dice);
}

static APInt drawInteger(unsigned Width, Random &Dice) {
  switch (Dice.below(8)) {
  case 0:
    return drawBits(Width, Dice);
  case 1:
    return drawMask(Width, Dice);
  case 2:
  case 3:
  case 4: {
    APInt Value = APInt::getOneBitSet(Width, drawBitIndex(Width, Dice));
    Value += Dice.below(3);
    --Value;
    return Dice.chance(30) ? -Value : Value;
  }
  default:
    // An instruction holds -16 to 64 inline.
    return APInt(Width,
                 Dice.pick({0, 0, 1, 1, -1, -1, 2, 3, 5, 10, -16, -17, 64, 65}),
                 /*isSigned=*/true, /*implicitTrunc=*/true);
  }
}

static APFloat drawMagnitude(const fltSemantics &Format, Random &Dice) {
  switch (Dice.below(24)) {
  case 0:
    return APFloat::getInf(Format);
  case 1:
    return APFloat::getQNaN(Format);
  case 2:
    return APFloat::getLargest(Format);
  case 3:
    return APFloat::getSmallest(Format);
  case 4:
    return APFloat::getSmallestNormalized(Format);
  case 5:
    return APFloat(Format, drawBits(APFloat::getSizeInBits(Format), Dice));
  default:
    break;
  }
  APFloat Value(Dice.pick({0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 0.5, 2.0, 2.0, 4.0,
                           3.0, 0.1, 0.25, 1.5, 255.0, 65504.0, 0x1p24, 0x1p31,
                           0.15915494309189532}));
  bool IsRounded;
  Value.convert(Format, APFloat::rmNearestTiesToEven, &IsRounded);
  if (Dice.chance(5))
    Value.next(/*nextDown=*/Dice.chance(50));
  return Value;
}

/// Most vectors have the same value in each element.
static Constant *fill(Type *Ty, Random &Dice,
                      function_ref<Constant *(Type *)> Draw) {
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  if (!Vector)
    return Draw(Ty);
  SmallVector<Constant *> Elements(Vector->getNumElements(),
                                   Draw(Ty->getScalarType()));
  if (Dice.chance(40))
    for (Constant *&Element : Elements)
      Element = Draw(Ty->getScalarType());
  return ConstantVector::get(Elements);
}

Constant *generators::edgeConstant(Type *Ty, Random &Dice) {
  return fill(Ty, Dice, [&](Type *Element) -> Constant * {
    if (Element->isIntegerTy())
      return ConstantInt::get(Element,
                              drawInteger(Element->getIntegerBitWidth(), Dice));
    APFloat Value = drawMagnitude(Element->getFltSemantics(), Dice);
    return ConstantFP::get(Element, Dice.chance(30) ? -Value : Value);
  });
}

Constant *generators::shiftConstant(Type *Ty, Random &Dice) {
  return fill(Ty, Dice, [&](Type *Element) {
    return ConstantInt::get(Element,
                            drawBitIndex(Element->getIntegerBitWidth(), Dice));
  });
}

Constant *generators::maskConstant(Type *Ty, Random &Dice) {
  return fill(Ty, Dice, [&](Type *Element) {
    return ConstantInt::get(Element,
                            drawMask(Element->getIntegerBitWidth(), Dice));
  });
}

FastMathFlags generators::drawFastMathFlags(Random &Dice) {
  if (Dice.chance(10))
    return FastMathFlags::getFast();
  FastMathFlags Flags;
  Flags.setNoNaNs(Dice.chance(45));
  Flags.setNoInfs(Dice.chance(25));
  Flags.setNoSignedZeros(Dice.chance(45));
  Flags.setAllowContract(Dice.chance(35));
  Flags.setAllowReciprocal(Dice.chance(15));
  Flags.setApproxFunc(Dice.chance(15));
  Flags.setAllowReassoc(Dice.chance(10));
  return Flags;
}

void generators::drawIntegerFlags(Instruction &I, Random &Dice) {
  if (isa<OverflowingBinaryOperator, TruncInst>(I)) {
    I.setHasNoSignedWrap(Dice.chance(40));
    I.setHasNoUnsignedWrap(Dice.chance(40));
  } else if (isa<PossiblyExactOperator>(I)) {
    I.setIsExact(Dice.chance(20));
  } else if (isa<PossiblyNonNegInst>(I)) {
    I.setNonNeg(Dice.chance(40));
  } else if (auto *Or = dyn_cast<PossiblyDisjointInst>(&I)) {
    Or->setIsDisjoint(Dice.chance(40));
  } else if (auto *Compare = dyn_cast<ICmpInst>(&I)) {
    Compare->setSameSign(Dice.chance(30));
  }
}

std::unique_ptr<Module> generators::parseValid(StringRef IR,
                                               LLVMContext &Context,
                                               std::string &Problem) {
  raw_string_ostream OS(Problem);
  SMDiagnostic Error;
  // The parser reads up to a null.
  std::unique_ptr<Module> M = parseAssemblyString(IR.str(), Error, Context);
  if (!M)
    Error.print("", OS, /*ShowColors=*/false);
  else if (verifyModule(*M, &OS))
    M.reset();
  return M;
}

std::string generators::printModule(Module &M) {
  M.setModuleIdentifier("");
  M.setSourceFileName("");
  std::string Text;
  raw_string_ostream OS(Text);
  M.print(OS, nullptr);
  return Text;
}

#include "Folding.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace quadrille;

std::unique_ptr<Module> quadrille::parseFunction(StringRef ResultType,
                                                 StringRef Arguments,
                                                 StringRef Body,
                                                 LLVMContext &Context) {
  SMDiagnostic Error;
  std::unique_ptr<Module> M = parseAssemblyString(
      formatv("define {0} @f({1}) {{\n{2}\nret {0} %result\n}", ResultType,
              Arguments, Body)
          .str(),
      Error, Context);
  if (!M)
    reportFatalUsageError(Error.getMessage() + " in " +
                          Error.getLineContents());
  return M;
}

APInt quadrille::unifyNaNs(APInt Bits, const Type &Ty) {
  unsigned Width = Ty.getScalarSizeInBits();
  for (unsigned At = 0; Ty.isFPOrFPVectorTy() && At != Bits.getBitWidth();
       At += Width)
    if (APFloat(Ty.getScalarType()->getFltSemantics(),
                Bits.extractBits(Width, At))
            .isNaN())
      Bits.setBits(At, At + Width);
  return Bits;
}

/// Whether the denormal mode applies to \p I, although LLVM's folder applies it
/// only to operators.
static bool needsFlushing(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call ? !is_contained({Intrinsic::fabs, Intrinsic::copysign,
                               Intrinsic::is_fpclass},
                              Call->getIntrinsicID())
              : isa<FPExtInst, FPTruncInst>(I);
}

static Constant *flush(Constant *C, const Instruction &I, bool IsOutput) {
  return needsFlushing(I) && C->getType()->isFloatingPointTy()
             ? FlushFPConstant(C, &I, IsOutput)
             : C;
}

std::optional<APInt> quadrille::fold(Function &F, ArrayRef<APInt> Arguments) {
  const DataLayout &DL = F.getDataLayout();
  TargetLibraryInfoImpl Library{Triple("x86_64-linux-gnu")};
  TargetLibraryInfo TLI(Library);
  DenseMap<Value *, Constant *> Known;
  for (auto [Arg, Bits] : zip_equal(F.args(), Arguments))
    Known[&Arg] = ConstantFoldCastOperand(
        Instruction::BitCast, ConstantInt::get(F.getContext(), Bits),
        Arg.getType(), DL);
  SmallVector<Constant *> Operands;
  for (Instruction &I : instructions(F)) {
    Operands.clear();
    for (Value *Operand : I.operands())
      Operands.push_back(isa<Constant>(Operand) ? cast<Constant>(Operand)
                                                : Known[Operand]);
    if (I.isTerminator())
      break;
    for (Constant *&Operand : Operands)
      Operand = flush(Operand, I, /*IsOutput=*/false);
    Known[&I] = ConstantFoldInstOperands(&I, Operands, DL, &TLI);
    if (!Known[&I])
      reportFatalUsageError(Twine("LLVM cannot fold this ") +
                            I.getOpcodeName());
    Known[&I] = flush(Known[&I], I, /*IsOutput=*/true);
  }

  Type *Ty = F.getReturnType();
  if (isa<UndefValue>(Operands.front()) ||
      Operands.front()->containsUndefOrPoisonElement())
    return std::nullopt;
  Constant *Bits = ConstantFoldCastOperand(
      Instruction::BitCast, Operands.front(),
      IntegerType::get(F.getContext(), Ty->getPrimitiveSizeInBits()), DL);
  return unifyNaNs(cast<ConstantInt>(Bits)->getValue(), *Ty);
}

static APInt pickElement(const Type &Ty, std::mt19937_64 &Random) {
  unsigned Width = Ty.getScalarSizeInBits();
  APInt Noise = APInt(128, {Random(), Random()}).zextOrTrunc(Width);
  if (Random() % 4 == 0)
    return Noise;
  // Around a power of two, or a tie of some rounding.
  APInt Nudge(Width, int64_t(Random() % 3) - 1, /*isSigned=*/true,
              /*implicitTrunc=*/true);
  if (Ty.isIntegerTy()) {
    APInt Power = APInt::getOneBitSet(Width, Random() % Width);
    APInt Edges[] = {APInt::getZero(Width), Power, -Power,
                     Power | Power.lshr(8)};
    return Edges[Random() % std::size(Edges)] + Nudge;
  }
  const fltSemantics &Kind = Ty.getFltSemantics();
  APFloat Power = scalbn(APFloat::getOne(Kind), int(Random() % 68) - 2,
                         RoundingMode::NearestTiesToEven);
  APFloat Edges[] = {APFloat::getZero(Kind),
                     APFloat::getInf(Kind),
                     APFloat::getQNaN(Kind),
                     Power,
                     Power,
                     Power * APFloat(Kind, "1.00390625"),
                     APFloat(Kind, "2.5")};
  APFloat Edge = Edges[Random() % std::size(Edges)];
  if (Random() % 2)
    Edge.changeSign();
  return Edge.bitcastToAPInt() +
         (Edge.isFiniteNonZero() ? Nudge : APInt::getZero(Width));
}

APInt quadrille::pickValue(const Type &Ty, std::mt19937_64 &Random) {
  APInt Bits = APInt::getZeroWidth();
  while (Bits.getBitWidth() != Ty.getPrimitiveSizeInBits()) {
    APInt Element = pickElement(*Ty.getScalarType(), Random);
    // LLVM leaves open what most operations make of a signalling NaN.
    if (Ty.isFPOrFPVectorTy())
      if (APFloat Float(Ty.getScalarType()->getFltSemantics(), Element);
          Float.isSignaling())
        Element = Float.makeQuiet().bitcastToAPInt();
    Bits = Element.concat(Bits);
  }
  return Bits;
}

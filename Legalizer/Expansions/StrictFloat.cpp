//===- StrictFloat.cpp - Constrained floating-point intrinsics ------------===//
//
// GlobalISel has strict forms of only a few operations. Each of the others
// becomes the plain one, between statements of empty assembly. Those have side
// effects, so it is not folded, merged, dropped or moved past a change of mode.
//
//===----------------------------------------------------------------------===//

#include "Expansions.h"
#include "quadrille/Target/Subtarget.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace quadrille;

static bool hasStrictOpcode(const ConstrainedFPIntrinsic &Call,
                            const TargetSubtargetInfo &STI) {
  Type *Element = Call.getType()->getScalarType();
  switch (Call.getIntrinsicID()) {
  case Intrinsic::experimental_constrained_fmul:
    if (Element->isDoubleTy() && hasFeature(STI, Feature::GFX12Insts))
      return false;
    [[fallthrough]];
  case Intrinsic::experimental_constrained_fadd:
  case Intrinsic::experimental_constrained_fsub:
  case Intrinsic::experimental_constrained_fma:
  case Intrinsic::experimental_constrained_ldexp:
    return !Element->isBFloatTy();
  default:
    return false;
  }
}

/// Whether the code of the plain operation rounds as \p Call asks. A sequence
/// of instructions is right only for the default mode.
static bool plainFormRoundsRightly(const ConstrainedFPIntrinsic &Call) {
  std::optional<RoundingMode> Mode = Call.getRoundingMode();
  if (!Mode || Mode == RoundingMode::NearestTiesToEven)
    return true;
  Type *To = Call.getType()->getScalarType();
  unsigned FromBits = Call.getArgOperand(0)->getType()->getScalarSizeInBits();
  // We round to bfloat in software.
  bool HardwareRounds = !To->isBFloatTy();
  switch (Call.getIntrinsicID()) {
  case Intrinsic::experimental_constrained_fptrunc:
    return HardwareRounds && FromBits == 2 * To->getScalarSizeInBits();
  case Intrinsic::experimental_constrained_sqrt:
    return To->isHalfTy();
  case Intrinsic::experimental_constrained_sitofp:
  case Intrinsic::experimental_constrained_uitofp:
    return HardwareRounds && FromBits <= 32;
  case Intrinsic::experimental_constrained_fmul:
  case Intrinsic::experimental_constrained_fmuladd:
    return HardwareRounds;
  // These are approximations in every mode.
  case Intrinsic::experimental_constrained_cos:
  case Intrinsic::experimental_constrained_exp:
  case Intrinsic::experimental_constrained_exp2:
  case Intrinsic::experimental_constrained_log:
  case Intrinsic::experimental_constrained_log10:
  case Intrinsic::experimental_constrained_log2:
  case Intrinsic::experimental_constrained_pow:
  case Intrinsic::experimental_constrained_powi:
  case Intrinsic::experimental_constrained_sin:
    return true;
  default:
    return false;
  }
}

/// Passes each dword of \p V through an empty statement.
static Value *pin(Value *V, IRBuilder<> &B) {
  if (auto *Vector = dyn_cast<FixedVectorType>(V->getType())) {
    Value *Pinned = PoisonValue::get(Vector);
    for (unsigned I : seq(Vector->getNumElements()))
      Pinned = B.CreateInsertElement(Pinned,
                                     pin(B.CreateExtractElement(V, I), B), I);
    return Pinned;
  }
  unsigned Width = V->getType()->getPrimitiveSizeInBits();
  Type *Dword = B.getInt32Ty(), *Bits = B.getIntNTy(Width),
       *Padded = B.getIntNTy(alignTo(Width, 32));
  Value *Wide = B.CreateZExt(B.CreateBitCast(V, Bits), Padded);
  if (Padded == Dword)
    Wide = B.CreateCall(InlineAsm::get(FunctionType::get(Dword, Dword, false),
                                       "", "=v,0", /*hasSideEffects=*/true),
                        Wide);
  else
    Wide = B.CreateBitCast(
        pin(B.CreateBitCast(
                Wide, FixedVectorType::get(Dword, divideCeil(Width, 32U))),
            B),
        Padded);
  return B.CreateBitCast(B.CreateTrunc(Wide, Bits), V->getType());
}

static Value *buildInstruction(unsigned Opcode, Type *Ty,
                               ArrayRef<Value *> Inputs, IRBuilder<> &B) {
  return Instruction::isCast(Opcode)
             ? B.CreateCast(Instruction::CastOps(Opcode), Inputs.front(), Ty)
             : B.CreateNAryOp(Opcode, Inputs);
}

static Value *buildPlainForm(const ConstrainedFPIntrinsic &Call,
                             ArrayRef<Value *> Inputs, IRBuilder<> &B) {
  switch (Call.getIntrinsicID()) {
#define INSTRUCTION(Name, NumInputs, Rounds, Strict)                           \
  case Intrinsic::Strict:                                                      \
    return buildInstruction(Instruction::Name, Call.getType(), Inputs, B);
#define FUNCTION(Name, NumInputs, Rounds, Strict)                              \
  case Intrinsic::Strict:                                                      \
    return B.CreateIntrinsic(Call.getType(), Intrinsic::Name, Inputs);
#define DAG_FUNCTION(Name, NumInputs, Rounds, Strict, Node)                    \
  FUNCTION(Name, NumInputs, Rounds, Strict)
#define CMP_INSTRUCTION(...)
#include "llvm/IR/ConstrainedOps.def"
  default:
    return B.CreateFCmp(cast<ConstrainedFPCmpIntrinsic>(Call).getPredicate(),
                        Inputs[0], Inputs[1]);
  }
}

/// The processor's own root, which is all that it has for a dynamic mode.
static Value *buildBFloatRoot(Value *X, IRBuilder<> &B) {
  auto *Vector = dyn_cast<FixedVectorType>(X->getType());
  if (!Vector)
    return B.CreateUnaryIntrinsic(Intrinsic::amdgcn_sqrt, X);
  Value *Roots = X;
  for (unsigned I : seq(Vector->getNumElements()))
    Roots = B.CreateInsertElement(
        Roots, buildBFloatRoot(B.CreateExtractElement(X, I), B), I);
  return Roots;
}

bool quadrille::expandStrictOperation(ConstrainedFPIntrinsic &Call,
                                      const TargetSubtargetInfo &STI) {
  if (hasStrictOpcode(Call, STI))
    return false;
  IRBuilder<> B(&Call);
  if (plainFormRoundsRightly(Call)) {
    SmallVector<Value *, 3> Inputs;
    for (unsigned I : seq(Call.getNonMetadataArgCount()))
      Inputs.push_back(pin(Call.getArgOperand(I), B));
    return replaceInstruction(Call, pin(buildPlainForm(Call, Inputs, B), B));
  }
  return Call.getIntrinsicID() == Intrinsic::experimental_constrained_sqrt &&
         Call.getType()->getScalarType()->isBFloatTy() &&
         hasFeature(STI, Feature::BFloatFunctions) &&
         replaceInstruction(
             Call, pin(buildBFloatRoot(pin(Call.getArgOperand(0), B), B), B));
}

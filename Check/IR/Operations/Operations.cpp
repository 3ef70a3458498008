//===- Operations.cpp - Finds the table that knows an operation -----------===//

#include "IR/Operations/Operations.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::operations;

static Opcode plainForm(const ConstrainedFPIntrinsic &Call) {
  RoundingMode Mode = Call.getRoundingMode().value_or(RoundingMode::Dynamic);
  if (Mode != RoundingMode::Dynamic && Mode != RoundingMode::NearestTiesToEven)
    return Intrinsic::not_intrinsic;
  switch (Call.getIntrinsicID()) {
#define INSTRUCTION(NAME, ARITY, ROUNDS, CONSTRAINED)                          \
  case Intrinsic::CONSTRAINED:                                                 \
    return Instruction::NAME;
#define FUNCTION(NAME, ARITY, ROUNDS, CONSTRAINED)                             \
  case Intrinsic::CONSTRAINED:                                                 \
    return Intrinsic::NAME;
#define CMP_INSTRUCTION(NAME, ARITY, ROUNDS, CONSTRAINED, NODE)
#include "llvm/IR/ConstrainedOps.def"
  default:
    return Instruction::FCmp;
  }
}

Opcode::Opcode(const Instruction &I) : Key(I.getOpcode()) {
  if (const auto *Constrained = dyn_cast<ConstrainedFPIntrinsic>(&I))
    *this = plainForm(*Constrained);
  else if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    Key = FirstIntrinsic + Call->getIntrinsicID();
}

bool operations::is(const Value &V, Opcode Name) {
  const auto *I = dyn_cast<Instruction>(&V);
  return I && Opcode(*I) == Name;
}

FastMathFlags operations::flagsOf(const Value &V) {
  const auto *I = dyn_cast<Instruction>(&V);
  if (!I || !isa<FPMathOperator>(I))
    return {};
  auto Says = [&](StringRef Attribute) {
    return I->getFunction()->getFnAttribute(Attribute).getValueAsString() ==
           "true";
  };
  FastMathFlags Flags = I->getFastMathFlags();
  if (Says("no-nans-fp-math"))
    Flags.setNoNaNs();
  if (Says("no-infs-fp-math"))
    Flags.setNoInfs();
  if (Says("no-signed-zeros-fp-math"))
    Flags.setNoSignedZeros();
  return Flags;
}

uint64_t Site::immediate(unsigned Index) const {
  return cast<ConstantInt>(I.getOperand(Index))->getZExtValue();
}

LaneOperation operations::pairOf(LaneOperation First, LaneOperation Second) {
  return [First = std::move(First), Second = std::move(Second)](
             const LaneView &Lane, ArrayRef<ArrayRef<Scalar>> Operands,
             MutableArrayRef<Scalar> Result) {
    size_t Length = Result.size() / 2;
    const char *Undefined = First(Lane, Operands, Result.take_front(Length));
    return Undefined ? Undefined
                     : Second(Lane, Operands, Result.drop_front(Length));
  };
}

LaneOperation operations::packed(LaneOperation One) {
  return [One = std::move(One)](const LaneView &Lane,
                                ArrayRef<ArrayRef<Scalar>> Operands,
                                MutableArrayRef<Scalar> Result) {
    One(Lane, Operands, Result.take_front());
    return One(Lane, Operands.drop_front(), Result.drop_front());
  };
}

/// Whether each leaf of \p Ty is an integer, a pointer or has a Format.
static bool isKnown(Type &Ty) {
  return Ty.isMetadataTy() || all_of(leafTypes(Ty), [](const Type *Leaf) {
           return Leaf->isIntOrPtrTy() || Leaf->is16bitFPTy() ||
                  Leaf->isFloatTy() || Leaf->isDoubleTy();
         });
}

LaneOperation quadrille::check::prepareOperation(const Instruction &I,
                                                 const Processor &Chip) {
  if (I.getType()->isVoidTy() || I.getType()->isScalableTy() ||
      any_of(I.operands(),
             [](const Use &U) { return U->getType()->isScalableTy(); }))
    return {};
  Site At{I, Chip, Opcode(I)};
  if (LaneOperation Move = prepareMove(At))
    return Move;
  if (!isKnown(*I.getType()) || !all_of(I.operands(), [](const Use &U) {
        return isKnown(*U->getType());
      }))
    return {};
  for (auto Prepare :
       {prepareInteger, prepareFloat, prepareSign, prepareConversion,
        prepareAddress, prepareReduction, prepareTargetBits})
    if (LaneOperation Found = Prepare(At))
      return Found;
  return {};
}

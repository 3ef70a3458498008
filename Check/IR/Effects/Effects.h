//===- Effects.h - What each kind of instruction does -----------*- C++ -*-===//
//
// Each function here looks at the instruction of a step. If it is of its kind,
// it fills in the step's claims on memory and returns the action. If not, or
// if there is no model of it, it returns an empty one.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_CHECK_IR_EFFECTS_EFFECTS_H
#define QUADRILLE_CHECK_IR_EFFECTS_EFFECTS_H

#include "IR/Wave.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

namespace quadrille::check::ir {

/// Tries all the others, and then the operations that stay within a lane.
Action prepareAction(Step &S, Program &Whole);
/// Stops the run, since there is no model of the instruction.
void refuse(Wave &W);

Action prepareControl(Step &S, Program &Whole);
Action preparePointerOperation(Step &S, Program &Whole);
Action prepareLoadOrStore(Step &S, Program &Whole);
Action prepareBufferAccess(Step &S, Program &Whole);
Action prepareImageAccess(Step &S, Program &Whole);
Action preparePermutation(Step &S, Program &Whole);
Action prepareVote(Step &S, Program &Whole);
Action prepareMatrixProduct(Step &S, Program &Whole);
Action preparePixelOperation(Step &S, Program &Whole);
Action prepareSystemOperation(Step &S, Program &Whole);

/// An operation that stays within a lane.
Action prepareLocal(const llvm::Instruction &I, const Processor &Chip);

inline llvm::Intrinsic::ID intrinsicOf(const llvm::Value &V) {
  const auto *Call = llvm::dyn_cast<llvm::IntrinsicInst>(&V);
  return Call ? Call->getIntrinsicID() : llvm::Intrinsic::not_intrinsic;
}

/// An operand that the verifier holds to be an integer constant.
inline uint64_t immediate(const llvm::Instruction &I, unsigned Number) {
  return llvm::cast<llvm::ConstantInt>(I.getOperand(Number))->getZExtValue();
}

/// The bits of one lane's operands, and all the doubt about those read so far.
class OperandReader {
public:
  OperandReader(const Wave &W, unsigned Lane) : W(W), Lane(Lane) {}

  uint64_t bits(const Scalar &Value) {
    Doubts |= W.doubtOf(Value);
    return Value.Bits.getRawData()[0];
  }
  uint64_t operator()(unsigned Number) { return bits(W.scalar(Number, Lane)); }
  uint64_t real(unsigned Number) {
    Doubts |= W.doubtOfReal(W.scalar(Number, Lane));
    return W.scalar(Number, Lane).Bits.getZExtValue();
  }
  /// A descriptor, which is a vector of dwords or one wide pointer.
  void words(unsigned Number, llvm::MutableArrayRef<uint32_t> Into);
  /// \p Bits, with that doubt.
  Scalar result(Scalar Bits) const {
    blur(Bits, Doubts);
    return Bits;
  }

  const Wave &W;
  const unsigned Lane;
  Doubt Doubts = Doubt::None;
};

} // namespace quadrille::check::ir

#endif // QUADRILLE_CHECK_IR_EFFECTS_EFFECTS_H

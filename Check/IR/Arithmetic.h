//===- Arithmetic.h - Operations that stay within a lane --------*- C++ -*-===//
//
// Everything that is a function of one lane's operands, and touches no memory.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_CHECK_IR_ARITHMETIC_H
#define QUADRILLE_CHECK_IR_ARITHMETIC_H

#include "IR/Interpreter.h"
#include "World/Scalar.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <functional>

namespace llvm {
class Instruction;
class Value;
} // namespace llvm

namespace quadrille::check {

/// One lane's view, for the time of one operation.
struct LaneView {
  unsigned Thread;
  Choices How;
  /// The current value of a constant, an argument, or an instruction that
  /// dominates this one. Contraction looks past the operands with it.
  llvm::function_ref<llvm::ArrayRef<Scalar>(const llvm::Value &)> ValueOf;
};

/// Reads \p Operands, which for a call are its arguments, and fills in \p
/// Result, which has the right number of leaves. Returns what makes the
/// behaviour undefined, or null.
using LaneOperation = std::function<const char *(
    const LaneView &Lane, llvm::ArrayRef<llvm::ArrayRef<Scalar>> Operands,
    llvm::MutableArrayRef<Scalar> Result)>;

/// Works out once what \p I does: arithmetic, comparisons, casts other than
/// addrspacecast, select, freeze, getelementptr, the vector and aggregate
/// instructions, and such intrinsics. Empty if \p I is none of those that we
/// know.
LaneOperation prepareOperation(const llvm::Instruction &I,
                               const Processor &Chip);

} // namespace quadrille::check

#endif // QUADRILLE_CHECK_IR_ARITHMETIC_H

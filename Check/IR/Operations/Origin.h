//===- Origin.h - Where a float was computed --------------------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_IR_OPERATIONS_ORIGIN_H
#define QUADRILLE_CHECK_IR_OPERATIONS_ORIGIN_H

namespace llvm {
class Value;
} // namespace llvm

namespace quadrille::check::operations {

/// One element of a value.
struct Origin {
  const llvm::Value *From;
  unsigned Position;
  bool IsNegated = false, IsExtended = false;
};

/// Looks through what a compiler would: negations, extensions, moves of
/// elements, and operations that change nothing.
Origin originOf(const llvm::Value &V, unsigned Position);

} // namespace quadrille::check::operations

#endif // QUADRILLE_CHECK_IR_OPERATIONS_ORIGIN_H

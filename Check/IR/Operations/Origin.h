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

/// Whether \p V may hold a product with the contract flag, which has come
/// through choices, bits, aggregates, memory or calls. A compiler that sees
/// through those can fuse it.
bool mayHideProduct(const llvm::Value &V);

} // namespace quadrille::check::operations

#endif // QUADRILLE_CHECK_IR_OPERATIONS_ORIGIN_H

//===- Shape.h - Where the leaves of a value lie in memory ------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_IR_SHAPE_H
#define QUADRILLE_CHECK_IR_SHAPE_H

#include "llvm/ADT/SmallVector.h"
#include <optional>

namespace llvm {
class DataLayout;
class Type;
} // namespace llvm

namespace quadrille::check::ir {

/// A run of whole bytes. It holds one leaf, all those of a vector whose
/// elements are not whole bytes, or none, as padding does.
struct Field {
  unsigned Offset, Bytes;
  unsigned FirstLeaf, Count;
  /// Of each leaf.
  unsigned Width;
  /// If the leaf is a pointer.
  std::optional<unsigned> AddressSpace;
};

struct Shape {
  Shape(llvm::Type &Ty, const llvm::DataLayout &Layout);

  unsigned Bytes;
  llvm::SmallVector<Field, 4> Fields;
};

/// Whether each lane can hold a value of this type.
bool fitsInRegister(llvm::Type &Ty, const llvm::DataLayout &Layout);
/// A leaf with no size, such as a token, counts as one bit.
unsigned widthOfLeaf(llvm::Type &Ty, const llvm::DataLayout &Layout);

} // namespace quadrille::check::ir

#endif // QUADRILLE_CHECK_IR_SHAPE_H

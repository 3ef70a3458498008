//===- Purpose.h - What a program does with an input ------------*- C++ -*-===//
//
// Only a guide to which values are worth trying. A wrong guess costs coverage,
// and never changes what counts as right.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_CHECK_WORLD_PURPOSE_H
#define QUADRILLE_CHECK_WORLD_PURPOSE_H

#include "World/Resources.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include <optional>
#include <vector>

namespace llvm {
class BasicBlock;
class Function;
class Type;
} // namespace llvm

namespace quadrille::check {

struct Purpose {
  /// The leaf's own type.
  llvm::Type *Ty = nullptr;
  /// Tells this leaf from the others, alike in every process.
  uint64_t Site = 0;

  /// What its bits are taken for, unchanged.
  enum { Integer, Real, Address, BufferWord, ImageWord } Kind = Integer;
  Format RealFormat = Format::Single;
  /// For an address: its space. For that and a descriptor: which of its dwords
  /// this leaf starts with.
  unsigned AddressSpace = 0, Dword = 0;
  bool IsStructured = false;
  Dimension Dim = Dimension::D2;

  /// What is computed from it.
  bool IsIndex = false;
  /// An index that counts bytes, and so has to keep an access aligned.
  bool IsByteOffset = false;
  /// Multiplied by another variable on its way into an address.
  bool IsFactor = false;
  /// Held against another variable as it is, for a branch.
  bool IsBound = false;
  bool EndsLoop = false;
  bool Divides = false;
  bool PicksLane = false;
};

/// What is learnt once about a function and those that it calls.
class Purposes {
public:
  explicit Purposes(const llvm::Function &F);

  const Purpose &of(Reader Leaf);

  const llvm::Function &Entry;
  /// The constants in the code.
  std::vector<uint64_t> Integers;
  std::vector<double> Reals;
  bool HasAtomics = false;
  /// How many dimensions of the work-item ID are read.
  unsigned Dimensions = 1;

private:
  llvm::DenseSet<const llvm::BasicBlock *> LoopExits;
  llvm::DenseMap<std::pair<const llvm::Value *, unsigned>, Purpose> Known;
};

} // namespace quadrille::check

#endif // QUADRILLE_CHECK_WORLD_PURPOSE_H

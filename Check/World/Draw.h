//===- Draw.h - Making up one value -----------------------------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_WORLD_DRAW_H
#define QUADRILLE_CHECK_WORLD_DRAW_H

#include "World/Dice.h"
#include "World/Purpose.h"
#include "llvm/ADT/APInt.h"

namespace quadrille::check {

/// What the values of one run have in common.
struct Temper {
  uint64_t Seed;
  /// The share of values, in percent, that are edge cases.
  unsigned Edges;
  /// Bounds and trip counts stay at or below this.
  unsigned LargestSize;
  /// Pointer arguments that may alias do.
  bool Aliases;
  /// A kernel gets a workgroup of a few threads, if it allows one.
  bool HasSmallGroup = false;
};

/// Who asks for a value.
struct Asker {
  /// Differs from one value to the next.
  uint64_t Key;
  /// For an argument that differs between threads.
  std::optional<unsigned> Thread = {};
  /// Pointers of one group lead to the same memory.
  std::optional<uint64_t> AliasGroup = {};
};

llvm::APInt drawValue(const Purposes &Program, const Purpose &Use,
                      unsigned Width, const Temper &Run, Asker Who);
uint64_t drawReal(const Purposes &Program, Format Kind, unsigned Edges,
                  Dice &Roll);

} // namespace quadrille::check

#endif // QUADRILLE_CHECK_WORLD_DRAW_H

//===- Witnesses.h - The floats that the machine computed -------*- C++ -*-===//
//
// Where the IR allows several results, they tell which of them to go on with.
// They never make a result allowed.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_CHECK_WORLD_WITNESSES_H
#define QUADRILLE_CHECK_WORLD_WITNESSES_H

#include "World/Float.h"
#include "llvm/ADT/SmallVector.h"
#include <array>
#include <vector>

namespace quadrille::check {

class Witnesses {
public:
  /// For a result of the scalar unit.
  static constexpr unsigned EveryThread = ~0u;

  /// Signs are dropped, since a negation may move.
  void record(unsigned Thread, Float Value);
  /// Call once, between the last record() and the first query.
  void seal();

  bool contains(unsigned Thread, Float Value) const;
  /// The distinct magnitudes from \p Least to \p Most, in order.
  llvm::SmallVector<uint64_t, 4> between(unsigned Thread, Format Kind,
                                         uint64_t Least, uint64_t Most) const;

private:
  /// By thread plus one, then by format.
  std::vector<std::array<std::vector<uint64_t>, 4>> Magnitudes;
};

} // namespace quadrille::check

#endif // QUADRILLE_CHECK_WORLD_WITNESSES_H

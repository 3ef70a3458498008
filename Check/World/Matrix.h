//===- Matrix.h - Matrix products over a wave -------------------*- C++ -*-===//
//
// WMMA and MFMA, for a single block with a float result. The order and the
// rounding of the sum are not documented, so both sides use the one here, and
// what is checked is that the right values arrive in the right lanes.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_CHECK_WORLD_MATRIX_H
#define QUADRILLE_CHECK_WORLD_MATRIX_H

#include "World/Float.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <array>
#include <optional>
#include <vector>

namespace quadrille::check {

class Processor;

class MatrixProduct {
public:
  /// One dword of each lane.
  using Lanes = std::array<uint32_t, 64>;

  /// \p Name is an instruction's or an intrinsic's, from "wmma" or "mfma" on.
  /// Each lane has \p Results floats of the result. None if there is no model.
  static std::optional<MatrixProduct>
  named(llvm::StringRef Name, unsigned Results, const Processor &Chip);

  /// A times B, plus C.
  std::vector<Lanes> apply(llvm::ArrayRef<Lanes> A, llvm::ArrayRef<Lanes> B,
                           llvm::ArrayRef<Lanes> C) const;

private:
  unsigned rowOf(unsigned Group, unsigned Dword) const;
  double dot(llvm::ArrayRef<Lanes> A, unsigned LaneOfA, llvm::ArrayRef<Lanes> B,
             unsigned LaneOfB) const;

  Format Element = Format::Single;
  /// The result is a square. The wave falls into groups of Side lanes, in each
  /// of which lane N has a part of row N of A, and of column N of the others.
  unsigned Side = 0, Groups = 0;
  unsigned Generation = 0;
};

} // namespace quadrille::check

#endif // QUADRILLE_CHECK_WORLD_MATRIX_H

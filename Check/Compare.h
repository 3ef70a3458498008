//===- Compare.h - Hold one outcome against another -------------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_COMPARE_H
#define QUADRILLE_CHECK_COMPARE_H

#include "World/Outcome.h"

namespace llvm {
class Function;
} // namespace llvm

namespace quadrille::check {

struct Launch;

struct Comparison {
  /// Counts of values. What the IR leaves wholly open is in none of them.
  uint64_t Same = 0, Undecided = 0, Different = 0;
  /// Values that the IR leaves wholly open.
  uint64_t Open = 0;
  /// The first difference, or else the first doubt.
  std::string Reason;
  std::optional<unsigned> Thread;

  bool isMatch() const { return !Different && !Undecided; }
};

/// Compares what the user of \p F can see. Both runs have finished.
Comparison compare(const llvm::Function &F, const Launch &Start,
                   Outcome &Expected, Outcome &Actual);

} // namespace quadrille::check

#endif // QUADRILLE_CHECK_COMPARE_H

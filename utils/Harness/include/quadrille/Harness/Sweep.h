//===- Sweep.h - Every operation on every type ------------------*- C++ -*-===//

#ifndef QUADRILLE_HARNESS_SWEEP_H
#define QUADRILLE_HARNESS_SWEEP_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace quadrille {

/// A function that loads operands, does one thing, and stores the result.
struct SweepCase {
  llvm::StringRef Label, Operation, Code, Element;
  unsigned ElementBits;
  /// Zero for a scalar.
  unsigned Length;
  /// Which of the operands differ between lanes.
  enum class Lanes { Uniform, Divergent, First, Rest } Operands;

  /// Such as "fadd/v3half/uniform".
  std::string name() const;
  std::string buildIR() const;

private:
  std::string expand(llvm::StringRef Text) const;
};

std::vector<SweepCase> listSweep();

} // namespace quadrille

#endif // QUADRILLE_HARNESS_SWEEP_H

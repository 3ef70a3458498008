//===- Sweep.h - Every operation on every type ------------------*- C++ -*-===//

#ifndef QUADRILLE_HARNESS_SWEEP_H
#define QUADRILLE_HARNESS_SWEEP_H

#include <functional>
#include <string>
#include <vector>

namespace quadrille {

/// A function that loads operands, does one thing, and stores the result. It
/// need not be valid IR, nor have a meaning on every processor.
struct SweepCase {
  /// Such as "fadd/v3half/uniform".
  std::string Name;
  std::function<std::string()> BuildIR;
  /// Whether it is for HSA, and not for a graphics driver.
  bool IsCompute = false;
};

std::vector<SweepCase> listOperationSweep();
std::vector<SweepCase> listIntrinsicSweep();

} // namespace quadrille

#endif // QUADRILLE_HARNESS_SWEEP_H

//===- Programs.h - What the coverage benchmark compiles --------*- C++ -*-===//

#ifndef QUADRILLE_BENCH_PROGRAMS_H
#define QUADRILLE_BENCH_PROGRAMS_H

#include "quadrille/Harness/Compiler.h"
#include "quadrille/Harness/Sweep.h"

namespace quadrille {

struct Program {
  std::string Name;
  CompilerConfig Config;
  std::function<std::string()> BuildIR;

  /// The llc options that match Config.
  std::string flags() const;
};

// The processor, wave size and -O level of each program follow from its seed.
std::vector<Program> listSweepPrograms(unsigned Seed,
                                       llvm::ArrayRef<SweepCase> Cases);
std::vector<Program> listShaders(unsigned Seed, unsigned Count, bool Modern);
std::vector<Program> listStressPrograms(unsigned Seed, unsigned Count);

} // namespace quadrille

#endif // QUADRILLE_BENCH_PROGRAMS_H

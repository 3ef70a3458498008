//===- Caller.h - Starting a wave, and taking its results -------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_MACHINE_CALLER_H
#define QUADRILLE_CHECK_MACHINE_CALLER_H

#include "Machine/Convention.h"
#include "Machine/Entry.h"
#include "Machine/Loader.h"

namespace quadrille::check::machine {

struct RunningWave;

/// Where a callable function returns to. No code is there.
constexpr uint64_t ReturnAddress = CodeBase - 0x100;

/// Stands for whatever starts the function: the dispatcher, the graphics
/// pipeline, or another function.
struct Caller {
  const llvm::Function &F;
  const Processor &Chip;
  Entry Start;
  Convention Passed;

  void start(RunningWave &W) const;
  /// Fills in the threads of \p W, which has ended or returned. \p Before is
  /// how a callable function's wave started.
  void finish(RunningWave &W, const Wave *Before) const;
};

/// Where a result that has no room in registers goes, in private memory.
constexpr uint32_t ResultAddress = layout::StackBase;

} // namespace quadrille::check::machine

#endif // QUADRILLE_CHECK_MACHINE_CALLER_H

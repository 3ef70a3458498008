//===- StartStop.h - Pipelines that start late or stop early ----*- C++ -*-===//

#ifndef QUADRILLE_PIPELINE_HOOKS_STARTSTOP_H
#define QUADRILLE_PIPELINE_HOOKS_STARTSTOP_H

#include "quadrille/Pipeline/Pipeline.h"
#include "llvm/CodeGen/TargetPassConfig.h"

namespace quadrille {

/// Whether a pipeline would end with the effect of \p Opener not undone, so
/// that it has to leave that pass out.
bool stopsWhileHiddenBy(llvm::StringRef Opener);

/// For a pipeline that starts between a pass that hides something and the stock
/// pass that it hides it from: runs the first all the same.
void hideIfStartingLate(llvm::PassManagerBase &Passes, const Options &Chosen);

/// Ends the program with a message if -start-before, -start-after, -stop-before
/// or -stop-after names a place where that cannot be done.
void checkStartAndStop(llvm::PassManagerBase &Passes,
                       llvm::TargetPassConfig &Config);

/// Whether a flag names the pass at which the pipeline starts.
bool startsLate();

} // namespace quadrille

#endif // QUADRILLE_PIPELINE_HOOKS_STARTSTOP_H

//===- WQM.h - Whole quad mode, and its verifier ----------------*- C++ -*-===//

#ifndef QUADRILLE_WQM_WQM_H
#define QUADRILLE_WQM_WQM_H

#include "quadrille/Guards/Guards.h"
#include <string>

namespace llvm {
class Pass;
class raw_ostream;
} // namespace llvm

namespace quadrille {

enum class WQMPolicy {
  /// Spend mode switches to keep helper lanes from fetching texels.
  Bandwidth,
  /// Switch only where correctness demands it.
  Switches,
};

struct WQMOptions {
  WQMPolicy Policy = WQMPolicy::Bandwidth;
  /// If set, receives the needs of each block and instruction.
  llvm::raw_ostream *PrintTo = nullptr;
  /// If not empty, receives a Graphviz file for each function.
  std::string DotDirectory;
};

/// quadrille-prepare-calls: an IR pass on the module, before atomics are
/// optimized. Finds the callees that take derivatives, and gives those that
/// helper lanes may have to run the live mask for their writes.
llvm::Pass *createPrepareCallsPass();

/// quadrille-screen-helper-loads: an IR pass, before atomics are optimized.
/// Lets a helper lane load from an address that may come from an atomic, if
/// its own does not.
llvm::Pass *createScreenHelperLoadsPass();

/// quadrille-end-helper-loops: an IR pass that runs just after structurizecfg.
/// Keeps helper lanes from waiting for an atomic that they never run.
llvm::Pass *createEndHelperLoopsPass();

/// quadrille-keep-strict-values: runs just after si-opt-vgpr-liverange, and
/// undoes its work on values that all lanes have to keep.
llvm::Pass *createKeepStrictValuesPass();

/// quadrille-wqm: does the job of si-wqm, and runs in its place. For right code
/// it needs the three passes above, createOpenWindowsPass() and
/// createCopyGuardPass().
llvm::Pass *createWQMPass(const WQMOptions &Options = {});

/// quadrille-open-windows: turns helper lanes off around the instructions that
/// quadrille-wqm has marked. Runs once all registers are allocated, and before
/// the first machine-cp.
llvm::Pass *createOpenWindowsPass();

/// quadrille-hoist-helper-work: reorders instructions so that fewer mode
/// switches keep helper lanes from fetching texels. Runs between the machine
/// scheduler and quadrille-wqm, if at all.
llvm::Pass *createHoistHelperWorkPass();

/// quadrille-verify-wqm: reports each fault as an error. Runs at any point
/// after either WQM pass.
llvm::Pass *createWQMVerifierPass();

/// quadrille-verify-derivatives: an IR pass. Runs just before sink and just
/// after it, and reports a derivative that has moved into a divergent branch.
llvm::Pass *createDerivativeVerifierPass();

} // namespace quadrille

#endif // QUADRILLE_WQM_WQM_H

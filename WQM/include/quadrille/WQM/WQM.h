//===- WQM.h - Whole quad mode, and its verifier ----------------*- C++ -*-===//

#ifndef QUADRILLE_WQM_WQM_H
#define QUADRILLE_WQM_WQM_H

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

/// quadrille-wqm: does the whole job of si-wqm, and runs in its place.
/// Needs createCopyGuardPass() and createUnsealCallsPass() later on.
llvm::Pass *createWQMPass(const WQMOptions &Options = {});

/// quadrille-hoist-helper-work: reorders instructions so that fewer mode
/// switches keep helper lanes from fetching texels. Runs between the machine
/// scheduler and quadrille-wqm, if at all.
llvm::Pass *createHoistHelperWorkPass();

/// quadrille-copy-guard: runs just before each machine-cp, which would erase a
/// copy that is repeated after a change of mode.
llvm::Pass *createCopyGuardPass();

/// quadrille-unseal-calls: runs just after register allocation, from which
/// quadrille-wqm hides the exact window around a call in a bundle.
llvm::Pass *createUnsealCallsPass();

/// quadrille-verify-wqm: reports each fault as an error. Runs at any point
/// after either WQM pass.
llvm::Pass *createWQMVerifierPass();

} // namespace quadrille

#endif // QUADRILLE_WQM_WQM_H

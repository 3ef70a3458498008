//===- Plan.h - Where the mode changes --------------------------*- C++ -*-===//

#ifndef QUADRILLE_WQM_PLAN_H
#define QUADRILLE_WQM_PLAN_H

#include "Needs.h"

namespace quadrille::wqm {

struct Switch {
  enum class Kind : uint8_t {
    /// To WQM, at the top level: turn on whole quads.
    Widen,
    /// To exact, for good: keep the live lanes.
    Narrow,
    EnterStrictWQM,
    EnterStrictWWM,
    ExitStrict,
  };

  Kind Action;
  llvm::MachineBasicBlock *Block;
  /// The instruction that follows, or the end of the block.
  Index Before;
  /// There was no place at which SCC is dead.
  bool SavesSCC = false;
  /// A strict region lies in a window, or a Narrow ends one.
  bool InWindow = false;
};

/// The mode that an instruction will run in. Neither part is Any.
struct RunsIn {
  Mode Base = Mode::Exact;
  Strict Region = Strict::No;
  /// Exact, but only once registers are allocated. See Marks.h.
  bool InWindow = false;
};

struct Plan {
  /// In program order.
  std::vector<Switch> Switches;
  std::vector<RunsIn> Modes;
};

Plan planSwitches(const Code &C, const Needs &N, WQMPolicy Policy);

} // namespace quadrille::wqm

#endif // QUADRILLE_WQM_PLAN_H

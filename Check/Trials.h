//===- Trials.h - Many runs, and the verdict on them ------------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_TRIALS_H
#define QUADRILLE_CHECK_TRIALS_H

#include "Compare.h"
#include "World/Inputs.h"
#include "quadrille/Check/Check.h"

namespace quadrille::check {

/// What came of one set of inputs.
struct Trial {
  /// Finished if there was something to compare. Otherwise the reason is in
  /// Seen.
  Ending End = Ending::Finished;
  Comparison Seen = {};
  /// Of the IR.
  uint64_t Steps = 0;

  static Trial endedBy(const Outcome &Run) {
    Trial Ended{Run.End, {}, Run.Steps};
    Ended.Seen.Reason = Run.Reason;
    return Ended;
  }
};

/// Calls \p Try on fresh inputs for \p F until there is a verdict.
Report runTrials(const llvm::Function &F, const Processor &Chip,
                 const CheckOptions &Options,
                 llvm::function_ref<Trial(Inputs &)> Try);

} // namespace quadrille::check

#endif // QUADRILLE_CHECK_TRIALS_H

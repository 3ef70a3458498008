//===- Isolate.h - Run jobs that may crash or hang --------------*- C++ -*-===//

#ifndef QUADRILLE_JUDGE_ISOLATE_H
#define QUADRILLE_JUDGE_ISOLATE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include <cstdint>
#include <string>

namespace quadrille {

struct JobResult {
  bool Crashed = false;
  /// What the job returned, or else the last words of its process.
  std::string Text;
};

struct Isolation {
  /// Processor time, so that a busy machine changes no verdict.
  unsigned SecondsPerJob = 60;
  /// 0 for one process on each core.
  unsigned Processes = 0;
  /// Whether to drop what a job writes to standard error.
  bool IsQuiet = true;
};

/// Runs \p Job on the numbers below \p Count in child processes, and hands each
/// result to \p Done in this process, as it comes. Once that returns false, no
/// more jobs start. After a crash, a new child goes on with the next number.
void runIsolated(uint64_t Count, Isolation Limits,
                 llvm::function_ref<std::string(uint64_t)> Job,
                 llvm::function_ref<bool(uint64_t, const JobResult &)> Done);

} // namespace quadrille

#endif // QUADRILLE_JUDGE_ISOLATE_H

//===- Isolate.h - Run jobs that may crash or hang --------------*- C++ -*-===//

#ifndef QUADRILLE_BENCH_ISOLATE_H
#define QUADRILLE_BENCH_ISOLATE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <string>
#include <vector>

namespace quadrille {

struct JobResult {
  bool Crashed = false;
  /// What the job returned, or else the last words of its process.
  std::string Text;
};

/// Runs \p Job on each of \p Items in child processes, one for each core. After
/// a crash, a new child goes on with the next item.
std::vector<JobResult> runIsolated(llvm::ArrayRef<size_t> Items,
                                   llvm::function_ref<std::string(size_t)> Job);

} // namespace quadrille

#endif // QUADRILLE_BENCH_ISOLATE_H

//===- Probes.h - Watch single passes inside a whole pipeline ---*- C++ -*-===//

#ifndef QUADRILLE_BENCH_PROBES_H
#define QUADRILLE_BENCH_PROBES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"
#include <chrono>
#include <functional>

namespace quadrille {

/// The passes from just after one named pass to the end of another.
struct Span {
  llvm::StringRef Name;
  /// The span starts again after each of these that the pipeline has.
  llvm::SmallVector<llvm::StringRef> After;
  llvm::StringRef Through;
  /// Takes in LLVM's uniformity analysis, which the next span then finds done.
  bool HasUniformity = false;
};

/// One for each machine pass of listPasses(), with the analyses that it needs.
/// Leaves out those that run twice, or take the place of a stock pass.
llvm::ArrayRef<Span> quadrilleSpans();
inline Span stockWQMSpan() {
  return {"si-wqm", {"amdgpu-pre-ra-optimizations"}, "si-wqm"};
}

/// While it lives, every new pipeline calls back at both ends of each span.
/// Make it before the first Compiler, so that a probe runs ahead of our passes
/// that have the same anchor.
class Probes {
public:
  using Callback = std::function<void(const Span &, bool AtEnd)>;
  Probes(llvm::ArrayRef<Span> Spans, Callback Notify);

private:
  llvm::RegisterTargetPassConfigCallback Hook;
};

inline double millisecondsNow() {
  return std::chrono::duration<double, std::milli>(
             std::chrono::steady_clock::now().time_since_epoch())
      .count();
}

} // namespace quadrille

#endif // QUADRILLE_BENCH_PROBES_H

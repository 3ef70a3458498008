//===- Probes.h - Watch single passes inside a whole pipeline ---*- C++ -*-===//

#ifndef QUADRILLE_BENCH_PROBES_H
#define QUADRILLE_BENCH_PROBES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"
#include <chrono>
#include <functional>

namespace quadrille {

/// The passes from just after one named pass to the end of another.
struct Span {
  llvm::StringRef Name, After, Through;
  /// Takes in LLVM's uniformity analysis, which the next span then finds done.
  bool HasUniformity = false;
};

/// Those that hold Quadrille's machine passes, with the analyses that they
/// need.
llvm::ArrayRef<Span> quadrilleSpans();
inline constexpr Span StockWQMSpan = {"si-wqm", "amdgpu-pre-ra-optimizations",
                                      "si-wqm"};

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

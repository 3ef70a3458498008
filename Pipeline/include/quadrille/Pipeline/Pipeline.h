//===- Pipeline.h - Put Quadrille into LLVM's pipeline ----------*- C++ -*-===//

#ifndef QUADRILLE_PIPELINE_PIPELINE_H
#define QUADRILLE_PIPELINE_PIPELINE_H

#include "quadrille/Legalizer/Legalizer.h"
#include "quadrille/WQM/WQM.h"
#include <memory>
#include <vector>

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace quadrille {

struct Options {
  /// Each component can be left out, which leaves its job to the target.
  bool EnableCalls = true;
  bool EnableImages = true;
  bool EnableLegalizer = true;
  bool EnableRegBanks = true;
  bool EnableCombiner = true;
  bool EnableWQM = true;

  /// Check helper lanes after the WQM pass, and again on the code that
  /// ships. A finding is an error.
  bool Verify = false;

  ImageOptions Images;
  WQMOptions WQM;

  /// For enable(): a function that GlobalISel cannot compile is a fatal error.
  /// Otherwise SelectionDAG compiles it, and the diagnostic handler is warned.
  bool AbortOnFallback = false;

  /// Rules, peepholes and guards to leave out, by the names of listRules(). An
  /// unknown name is an error for the diagnostic handler of each module.
  std::vector<std::string> DisabledRules;

  /// Your own rules, which run ahead of ours and the target's, at every -O
  /// level.
  CustomRules Custom;
};

/// Keeps Quadrille on for one TargetMachine. Either may be destroyed first.
class [[nodiscard]] Handle {
public:
  Handle() = default;
  Handle(Handle &&) = default;
  Handle &operator=(Handle &&) = default;

private:
  friend Handle enable(llvm::TargetMachine &, Options);

  std::shared_ptr<const Options> Chosen;
};

/// Turns GlobalISel on, and adds Quadrille to the pipelines that \p TM builds
/// while the handle lives. If a machine has several handles, the newest counts.
/// After the last, it goes back to the selector and the abort mode that it had.
/// All of this is kept in TM.Options. A machine for another target is left
/// alone.
///
/// The first call registers a hook with LLVM, which must not happen while
/// another thread builds a pipeline. Later calls are safe from any thread.
Handle enable(llvm::TargetMachine &TM, Options Chosen = {});

/// For a plugin: turns Quadrille on for every AMDGPU TargetMachine that has no
/// handle, and for -run-pass. \p GetOptions is called for each pipeline. The
/// choice of selector stays with the host. Does nothing, and returns false, if
/// another copy of Quadrille in this process has done so already.
bool enableEverywhere(Options (*GetOptions)());

} // namespace quadrille

#endif // QUADRILLE_PIPELINE_PIPELINE_H

//===- Pipeline.h - Put Quadrille into LLVM's pipeline ----------*- C++ -*-===//

#ifndef QUADRILLE_PIPELINE_PIPELINE_H
#define QUADRILLE_PIPELINE_PIPELINE_H

#include "quadrille/Legalizer/Legalizer.h"
#include "quadrille/WQM/WQM.h"
#include <memory>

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

  /// Check helper lanes after the WQM pass, and again after register
  /// allocation. A finding is an error.
  bool Verify = false;

  ImageOptions Images;
  WQMOptions WQM;
};

/// Keeps Quadrille on for one TargetMachine. Destroy it before that machine.
class [[nodiscard]] Handle {
public:
  Handle() = default;

private:
  friend Handle enable(llvm::TargetMachine &, Options);
  struct Entry;
  struct Remove {
    void operator()(Entry *Registered) const;
  };

  std::unique_ptr<Entry, Remove> Registered;
};

/// Adds Quadrille to the GlobalISel pipelines that \p TM builds while the
/// handle lives. If a machine has several handles, the newest counts.
///
/// The first call registers a hook with LLVM, which must not happen while
/// another thread builds a pipeline. Later calls are safe from any thread.
Handle enable(llvm::TargetMachine &TM, Options Chosen = {});

/// For a plugin: turns Quadrille on for every AMDGPU TargetMachine that has no
/// handle, and for -run-pass. \p GetOptions is called for each pipeline.
void enableEverywhere(Options (*GetOptions)());

} // namespace quadrille

#endif // QUADRILLE_PIPELINE_PIPELINE_H

//===- Host.h - What the plugin does to its host ----------------*- C++ -*-===//

#ifndef QUADRILLE_PLUGIN_HOST_H
#define QUADRILLE_PLUGIN_HOST_H

#include "llvm/Support/Compiler.h"
#include <string>

namespace quadrille {

/// For a host that has no switches of its own for these.
struct HostOptions {
  /// Turn GlobalISel on for AMDGPU, and for no other target.
  bool TurnsOnGlobalISel = false;
  /// Keep the IR of each module here.
  std::string SaveDirectory;
  /// Note each function here, for quadrille-exec.
  std::string Log = {};
  /// A word of QUADRILLE_FLAGS that could not be set, which fails each module.
  std::string BadFlag = {};
};

/// Call this ahead of enableEverywhere(), whose hook then finds the selector
/// chosen. \p GetOptions is called for each pipeline.
LLVM_LIBRARY_VISIBILITY void adaptHost(HostOptions (*GetOptions)());

} // namespace quadrille

#endif // QUADRILLE_PLUGIN_HOST_H

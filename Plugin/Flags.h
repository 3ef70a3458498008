//===- Flags.h - Command-line flags, turned into Options --------*- C++ -*-===//

#ifndef QUADRILLE_PLUGIN_FLAGS_H
#define QUADRILLE_PLUGIN_FLAGS_H

#include "Host.h"
#include "quadrille/Pipeline/Pipeline.h"
#include "llvm/Support/Compiler.h"

namespace quadrille {

/// False if another copy of Quadrille in this process registered them first.
LLVM_LIBRARY_VISIBILITY bool ownsFlags();

// The rest is only for the copy that owns the flags.

/// Sets a flag of ours or of LLVM's, as in "-name=value". If it is unknown or
/// has a bad value, returns false.
LLVM_LIBRARY_VISIBILITY bool setFlag(llvm::StringRef Word);
LLVM_LIBRARY_VISIBILITY Options getOptionsFromFlags();
LLVM_LIBRARY_VISIBILITY HostOptions getHostOptionsFromFlags();

} // namespace quadrille

#endif // QUADRILLE_PLUGIN_FLAGS_H

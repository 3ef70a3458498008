//===- Passes.h - Put the rows of Passes.def into a pipeline ----*- C++ -*-===//

#ifndef QUADRILLE_PIPELINE_PASSES_H
#define QUADRILLE_PIPELINE_PASSES_H

#include "quadrille/Pipeline/Pipeline.h"
#include "quadrille/Pipeline/Tables.h"

namespace llvm {
class PassInfo;
class TargetPassConfig;
namespace legacy {
class PassManagerBase;
} // namespace legacy
} // namespace llvm

namespace quadrille {

/// A fatal error if there is no such pass.
const llvm::PassInfo &findPass(llvm::StringRef Argument);

/// Inserts the passes that \p Chosen asks for.
void addPasses(llvm::legacy::PassManagerBase &Passes,
               llvm::TargetPassConfig &Config, const Options &Chosen);

} // namespace quadrille

#endif // QUADRILLE_PIPELINE_PASSES_H

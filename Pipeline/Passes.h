//===- Passes.h - Quadrille's passes, by name -------------------*- C++ -*-===//

#ifndef QUADRILLE_PIPELINE_PASSES_H
#define QUADRILLE_PIPELINE_PASSES_H

#include "quadrille/Pipeline/Pipeline.h"
#include "llvm/ADT/StringRef.h"
#include <mutex>

namespace llvm {
class PassInfo;
class TargetPassConfig;
} // namespace llvm

namespace quadrille {

/// Makes the passes known to LLVM's PassRegistry.
void registerPasses();

/// A fatal error if there is no such pass.
const llvm::PassInfo &findPass(llvm::StringRef Argument);

/// For what the user should know before there is a function to report it on.
void warnOnce(std::once_flag &Said, llvm::StringRef Message);

/// Swaps the registered constructor of si-wqm, the first time.
void interceptStockWQM();

/// Whether the pipeline that this thread is about to build leaves out si-wqm.
void skipStockWQM(bool Skip);

/// The options for passes that this thread constructs through the registry.
Options currentOptions();

/// Inserts the passes that \p Chosen asks for.
void addPasses(llvm::TargetPassConfig &Config, const Options &Chosen);

/// LLVM's regbankselect does nothing between these two.
llvm::Pass *createHideFromRegBankSelectPass();
llvm::Pass *createRevealAfterRegBankSelectPass();

} // namespace quadrille

#endif // QUADRILLE_PIPELINE_PASSES_H

//===- Hooks.h - Every way into a stock LLVM --------------------*- C++ -*-===//

#ifndef QUADRILLE_PIPELINE_HOOKS_HOOKS_H
#define QUADRILLE_PIPELINE_HOOKS_HOOKS_H

#include "quadrille/Pipeline/Pipeline.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/IR/DiagnosticInfo.h"

namespace quadrille {

// Callback.cpp

/// Has LLVM call us for each new pipeline, from now on.
void hookIntoLLVM();
/// The options for machines with no handle. Returns false if another copy of
/// Quadrille in this process has set them.
bool setDefaultOptions(Options (*GetOptions)());
/// The options for passes that this thread constructs through the registry.
Options currentOptions();

// StockFlags.cpp

/// The hook runs before LLVM records its choice of selector in \p TM.
bool usesGlobalISel(const llvm::TargetMachine &TM);
/// Under this flag the target runs other passes in place of regbankselect.
bool usesNewRegBankSelect();
/// The value of one of LLVM's flags that take a string, or an empty one.
llvm::StringRef readStringFlag(llvm::StringRef Name);

// Messages.cpp

/// Hands \p Text to the context of each module that the pipeline is run on.
llvm::Pass *createMessagePass(llvm::DiagnosticSeverity Severity,
                              std::string Text);

// SkipStockWQM.cpp

/// Swaps the registered constructor of si-wqm, the first time.
void interceptStockWQM();
/// Whether the pipeline that this thread is about to build leaves out si-wqm.
void skipStockWQM(bool Skip);

// SkipIdlePasses.cpp

/// Each keeps some of the stock passes that follow from a function in which
/// they have nothing to gain.
llvm::Pass *createSkipAddressPassesPass();
llvm::Pass *createSkipFirstCSEPass();

// SkipRegBankSelect.cpp

/// LLVM's regbankselect does nothing between these two.
llvm::Pass *createHideFromRegBankSelectPass();
llvm::Pass *createRevealAfterRegBankSelectPass();

} // namespace quadrille

#endif // QUADRILLE_PIPELINE_HOOKS_HOOKS_H

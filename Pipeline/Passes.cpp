//===- Passes.cpp - Quadrille's passes, by name ---------------------------===//

#include "Passes.h"
#include "quadrille/CallLowering/PackedCallLowering.h"
#include "quadrille/Combiner/Combiner.h"
#include "quadrille/RegBankSelect/RegBankSelect.h"
#include "llvm/InitializePasses.h"
#include "llvm/Pass.h"
#include "llvm/PassInfo.h"
#include "llvm/PassRegistry.h"
#include "llvm/Support/Error.h"

using namespace llvm;
using namespace quadrille;

static constexpr std::pair<StringLiteral, PassInfo::NormalCtor_t> Passes[] = {
    {"quadrille-msaa-merge-guard", createMSAAMergeGuardPass},
    {"quadrille-expand-bfloat-atomics", createExpandBFloatAtomicsPass},
    {"quadrille-expand-bfloat", createExpandBFloatPass},
    {"quadrille-hide-boundaries", createHideBoundariesPass},
    {"quadrille-call-lowering", createCallLoweringPass},
    {"quadrille-clamp-guard", createClampGuardPass},
    {"quadrille-image-legalizer",
     [] { return createImageLegalizerPass(currentOptions().Images); }},
    {"quadrille-legalizer", createLegalizerPass},
    {"quadrille-merge-fixup", createMergeFixupPass},
    {"quadrille-median-guard", createMedianGuardPass},
    {"quadrille-hide-from-regbankselect", createHideFromRegBankSelectPass},
    {"quadrille-reveal-after-regbankselect",
     createRevealAfterRegBankSelectPass},
    {"quadrille-regbankselect", createRegBankSelectPass},
    {"quadrille-share-repeats", createShareRepeatsPass},
    {"quadrille-limit-contraction", createLimitContractionPass},
    {"quadrille-share-exit-values", createShareExitValuesPass},
    {"quadrille-combiner", createCombinerPass},
    {"quadrille-half-registers", createHalfRegistersPass},
    {"quadrille-share-m0", createShareM0Pass},
    {"quadrille-bit-test-guard", createBitTestGuardPass},
    {"quadrille-half-copy-guard", createHalfCopyGuardPass},
    {"quadrille-reuse-if-masks", createReuseIfMasksPass},
    {"quadrille-merge-exec-writes", createMergeExecWritesPass},
    {"quadrille-thread-branches", createThreadBranchesPass},
    {"quadrille-accumulate-in-place", createAccumulateInPlacePass},
    {"quadrille-image-fixup", createImageFixupPass},
    {"quadrille-debug-fixup", createDebugFixupPass},
    {"quadrille-or-guard", createOrGuardPass},
    {"quadrille-merge-guard", createMergeGuardPass},
    {"quadrille-undef-guard", createUndefGuardPass},
    {"quadrille-spill-guard", createSpillGuardPass},
    {"quadrille-hoist-helper-work", createHoistHelperWorkPass},
    {"quadrille-wqm", [] { return createWQMPass(currentOptions().WQM); }},
    {"quadrille-copy-guard", createCopyGuardPass},
    {"quadrille-open-windows", createOpenWindowsPass},
    {"quadrille-prepare-calls", createPrepareCallsPass},
    {"quadrille-end-helper-loops", createEndHelperLoopsPass},
    {"quadrille-verify-wqm", createWQMVerifierPass},
};

/// The IDs in Passes. Another copy of Quadrille may register the same names.
static AnalysisID OwnIDs[std::size(Passes)];

const PassInfo &quadrille::findPass(StringRef Argument) {
  for (auto [Row, ID] : zip(Passes, OwnIDs))
    if (Row.first == Argument)
      return *PassRegistry::getPassRegistry()->getPassInfo(ID);
  const PassInfo *Info = PassRegistry::getPassRegistry()->getPassInfo(Argument);
  if (!Info)
    reportFatalUsageError("Quadrille needs the pass '" + Argument +
                          "', which this LLVM does not have");
  return *Info;
}

void quadrille::registerPasses() {
  // Our anchors. LLVM itself registers most passes only as it constructs them.
  PassRegistry &Registry = *PassRegistry::getPassRegistry();
  initializeCodeGen(Registry);
  initializeGlobalISel(Registry);
  initializeLowerSwitchLegacyPassPass(Registry);
  initializeStructurizeCFGLegacyPassPass(Registry);
  for (auto [Row, ID] : zip(Passes, OwnIDs)) {
    auto [Argument, Create] = Row;
    // The components keep their pass classes to themselves, so ask an instance.
    std::unique_ptr<Pass> Instance(Create());
    ID = Instance->getPassID();
    Registry.registerPass(
        *new PassInfo(Instance->getPassName(), Argument, Instance->getPassID(),
                      Create, /*isCFGOnly=*/false, /*is_analysis=*/false),
        /*ShouldFree=*/true);
  }
}

//===- Passes.cpp - Quadrille's passes, by name ---------------------------===//

#include "Passes.h"
#include "quadrille/RegBankSelect/RegBankSelect.h"
#include "llvm/Pass.h"
#include "llvm/PassInfo.h"
#include "llvm/PassRegistry.h"

using namespace llvm;
using namespace quadrille;

static constexpr std::pair<StringLiteral, PassInfo::NormalCtor_t> Passes[] = {
    {"quadrille-msaa-merge-guard", createMSAAMergeGuardPass},
    {"quadrille-image-legalizer",
     [] { return createImageLegalizerPass(currentOptions().Images); }},
    {"quadrille-legalizer", createLegalizerPass},
    {"quadrille-hide-from-regbankselect", createHideFromRegBankSelectPass},
    {"quadrille-reveal-after-regbankselect",
     createRevealAfterRegBankSelectPass},
    {"quadrille-regbankselect", createRegBankSelectPass},
    {"quadrille-image-fixup", createImageFixupPass},
    {"quadrille-load-merge-guard", createLoadMergeGuardPass},
};

void quadrille::registerPasses() {
  for (auto [Argument, Create] : Passes) {
    // The components keep their pass classes to themselves, so ask an instance.
    std::unique_ptr<Pass> Instance(Create());
    PassRegistry::getPassRegistry()->registerPass(
        *new PassInfo(Instance->getPassName(), Argument, Instance->getPassID(),
                      Create, /*isCFGOnly=*/false, /*is_analysis=*/false),
        /*ShouldFree=*/true);
  }
}

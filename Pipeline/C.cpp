//===- C.cpp - Quadrille for users of LLVM's C API ------------------------===//

#include "quadrille/Pipeline/C.h"
#include "quadrille/Pipeline/Pipeline.h"
#include "llvm/ADT/StringExtras.h"

using namespace quadrille;

struct QuadrilleOpaqueHandle {
  Handle Enabled;
};

QuadrilleHandleRef QuadrilleEnable(LLVMTargetMachineRef TM, unsigned Flags) {
  return QuadrilleEnableWithoutRules(TM, Flags, nullptr);
}

QuadrilleHandleRef QuadrilleEnableWithoutRules(LLVMTargetMachineRef TM,
                                               unsigned Flags,
                                               const char *Rules) {
  Options Chosen;
  Chosen.EnableCalls = !(Flags & QuadrilleNoCalls);
  Chosen.EnableImages = !(Flags & QuadrilleNoImages);
  Chosen.EnableLegalizer = !(Flags & QuadrilleNoLegalizer);
  Chosen.EnableRegBanks = !(Flags & QuadrilleNoRegBanks);
  Chosen.EnableCombiner = !(Flags & QuadrilleNoCombiner);
  Chosen.EnableWQM = !(Flags & QuadrilleNoWQM);
  Chosen.Verify = Flags & QuadrilleVerify;
  Chosen.AbortOnFallback = Flags & QuadrilleAbortOnFallback;
  Chosen.Images.FoldNegativeLod = Flags & QuadrilleFoldNegativeLod;
  if (Flags & QuadrilleFewestSwitches)
    Chosen.WQM.Policy = WQMPolicy::Switches;
  llvm::SmallVector<llvm::StringRef> Names;
  llvm::SplitString(Rules, Names, ",");
  for (llvm::StringRef Name : Names)
    Chosen.DisabledRules.emplace_back(Name);
  // LLVM installs no unwrap() for this type.
  return new QuadrilleOpaqueHandle{
      enable(*reinterpret_cast<llvm::TargetMachine *>(TM), Chosen)};
}

void QuadrilleDisable(QuadrilleHandleRef Handle) { delete Handle; }

//===- Probes.cpp - Watch single passes inside a whole pipeline -----------===//

#include "Probes.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineUniformityAnalysis.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/PassInfo.h"

using namespace llvm;
using namespace quadrille;

ArrayRef<Span> quadrille::quadrilleSpans() {
  static constexpr Span Spans[] = {
      {"sharing", "quadrille-call-lowering", "quadrille-share-exit-values"},
      {"legalizers", "localizer", "quadrille-legalizer"},
      {"uniformity", "quadrille-reveal-after-regbankselect",
       "quadrille-reveal-after-regbankselect", true},
      {"regbanks", "quadrille-reveal-after-regbankselect",
       "quadrille-regbankselect"},
      {"combiner", "amdgpu-regbank-combiner", "quadrille-combiner"},
      {"hoisting", "machine-scheduler", "quadrille-hoist-helper-work"},
      {"wqm", "si-wqm", "quadrille-wqm"}};
  return Spans;
}

namespace {

class Probe : public MachineFunctionPass {
public:
  static char ID;

  Probe(bool NeedsUniformity, std::function<void()> Notify)
      : MachineFunctionPass(ID), NeedsUniformity(NeedsUniformity),
        Notify(std::move(Notify)) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    if (NeedsUniformity)
      AU.addRequired<MachineUniformityAnalysisPass>();
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &) override {
    Notify();
    return false;
  }

private:
  bool NeedsUniformity;
  std::function<void()> Notify;
};

} // namespace

char Probe::ID = 0;

Probes::Probes(ArrayRef<Span> Spans, Callback Notify)
    : Hook([Spans, Notify = std::move(Notify)](
               TargetMachine &, PassManagerBase &, TargetPassConfig *Config) {
        for (const Span &S : Spans)
          for (bool AtEnd : {false, true})
            // Ours are registered once some machine has Quadrille on.
            if (const PassInfo *Anchor =
                    PassRegistry::getPassRegistry()->getPassInfo(
                        AtEnd ? S.Through : S.After))
              Config->insertPass(
                  Anchor->getTypeInfo(),
                  new Probe(AtEnd && S.HasUniformity,
                            [&S, &Notify, AtEnd] { Notify(S, AtEnd); }));
      }) {}

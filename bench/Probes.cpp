//===- Probes.cpp - Watch single passes inside a whole pipeline -----------===//

#include "Probes.h"
#include "quadrille/Pipeline/Tables.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineUniformityAnalysis.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/PassInfo.h"

using namespace llvm;
using namespace quadrille;

static std::vector<Span> makeSpans() {
  auto RunsOnce = [](const PassEntry &Entry) {
    // The target runs greedy for each kind of register.
    return Entry.Place.Stock != "greedy" &&
           count_if(listPasses(), [&](const PassEntry &Other) {
             return Other.Name == Entry.Name;
           }) == 1;
  };
  ArrayRef<PassEntry> OnMIR =
      listPasses().drop_until([](const PassEntry &Entry) {
        return Entry.Place.Stock == "irtranslator";
      });

  std::vector<Span> Spans;
  StringMap<SmallVector<StringRef>> OursAfter;
  for (const PassEntry &Entry : OnMIR) {
    // LLVM can insert a probe only after a pass, and only in one place.
    if (Entry.Place.IsBefore || !RunsOnce(Entry))
      continue;
    SmallVector<StringRef> &Earlier = OursAfter[Entry.Place.Stock];
    if (Earlier.empty())
      Earlier.push_back(Entry.Place.Stock);
    if (Entry.Name == "quadrille-regbankselect")
      Spans.push_back({"uniformity", {Earlier.back()}, Earlier.back(), true});
    Spans.push_back({Entry.Name.split('-').second, Earlier, Entry.Name});
    Earlier.push_back(Entry.Name);
  }
  return Spans;
}

ArrayRef<Span> quadrille::quadrilleSpans() {
  static const std::vector<Span> Spans = makeSpans();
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
        auto Insert = [&](const Span &S, StringRef After, bool AtEnd) {
          // Ours are registered once some machine has Quadrille on.
          if (const PassInfo *Anchor =
                  PassRegistry::getPassRegistry()->getPassInfo(After))
            Config->insertPass(
                Anchor->getTypeInfo(),
                new Probe(AtEnd && S.HasUniformity,
                          [&S, &Notify, AtEnd] { Notify(S, AtEnd); }));
        };
        for (const Span &S : Spans) {
          for (StringRef Start : S.After)
            Insert(S, Start, /*AtEnd=*/false);
          Insert(S, S.Through, /*AtEnd=*/true);
        }
      }) {}

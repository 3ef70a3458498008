//===- WQMPass.cpp - Whole quad mode --------------------------------------===//
//
// docs/wqm.md has the contract. The steps are:
//
//   Role      what each instruction needs, taken by itself
//   Needs     those needs, followed back through data and control flow
//   Plan      where the mode changes
//   Lowering  the writes to EXEC, the marks for windows, and the pseudos
//
//   llc -load Quadrille.so -run-pass=quadrille-wqm shader.mir
//
//===----------------------------------------------------------------------===//

#include "Calls/Callee.h"
#include "Explain.h"
#include "Lowering.h"
#include "quadrille/Target/Liveness.h"
#include "llvm/CodeGen/MachineDominators.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

namespace {

class WholeQuadMode : public LiveIntervalsPass {
public:
  static char ID;

  explicit WholeQuadMode(WQMOptions Options)
      : LiveIntervalsPass(ID, "Quadrille whole quad mode", Purpose::Lowering,
                          Preserves::Nothing),
        Options(std::move(Options)) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addPreserved<MachineDominatorTreeWrapperPass>();
    LiveIntervalsPass::getAnalysisUsage(AU);
  }
  MachineFunctionProperties getClearedProperties() const override {
    return MachineFunctionProperties().setIsSSA().setNoVRegs();
  }

protected:
  bool run(MachineFunction &MF, const Subtarget &ST) override;

private:
  bool planAndLower(const Code &C, const Needs &N) const;

  WQMOptions Options;
};

} // namespace

char WholeQuadMode::ID = 0;

Pass *quadrille::createWQMPass(const WQMOptions &Options) {
  return new WholeQuadMode(Options);
}

static void reportImpossibleCall(const MachineInstr &Call) {
  reportError(*Call.getMF(),
              "helper lanes have to run " + describeCall(Call) +
                  " for a derivative, but it may write to memory that others "
                  "see; " +
                  suggestRemedy(Call),
              Call.getDebugLoc());
}

bool WholeQuadMode::planAndLower(const Code &C, const Needs &N) const {
  Plan P = planSwitches(C, N, Options.Policy);
  for (const MachineInstr *Call : N.ImpossibleCalls)
    reportImpossibleCall(*Call);
  emitRemarks(C, N, P);
  if (Options.PrintTo)
    printNeeds(C, N, P, *Options.PrintTo);
  if (!Options.DotDirectory.empty())
    writeGraph(C, P, Options.DotDirectory);
  return Lowering(C, N, P).run();
}

bool WholeQuadMode::run(MachineFunction &MF, const Subtarget &ST) {
  if (MF.empty())
    return false;
  StringRef Unmet = !ST.MRI.tracksLiveness() ? "tracksRegLiveness"
                    : !MF.front().pred_empty()
                        ? "an entry block with no predecessor"
                        : "";
  if (!Unmet.empty()) {
    reportError(MF, getPassName() + " needs " + Unmet);
    return false;
  }

  LiveIntervals &LIS = liveIntervals();
  std::optional<Code> C(std::in_place, MF, ST, LIS);
  Needs N = propagateNeeds(*C, Options.Policy);
  bool Changed = false;
  for (auto *Prepare :
       {maskStrictConditions, separateStrictJoins, isolateStrictDefs})
    if (Prepare(*C, N)) {
      N = propagateNeeds(C.emplace(MF, ST, LIS), Options.Policy);
      Changed = true;
    }
  return planAndLower(*C, N) || Changed;
}

//===- RegBankSelect.cpp - Register banks from uniformity -----------------===//
//
//   llc -load Quadrille.so -run-pass=quadrille-regbankselect shader.mir
//
//===----------------------------------------------------------------------===//

#include "quadrille/RegBankSelect/RegBankSelect.h"
#include "BankAssigner.h"
#include "TemporalDivergence.h"
#include "quadrille/Target/ShaderPass.h"

using namespace llvm;
using namespace quadrille;

namespace {

class UniformityBankSelect : public ShaderPass {
public:
  static char ID;

  UniformityBankSelect()
      : ShaderPass(ID, "Quadrille RegBankSelect", InputStage::Legalized,
                   Purpose::Lowering, Preserves::Nothing) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<MachineUniformityAnalysisPass>();
    ShaderPass::getAnalysisUsage(AU);
  }

  MachineFunctionProperties getClearedProperties() const override {
    // A waterfall loop adds a phi.
    return MachineFunctionProperties().setNoPHIs();
  }

protected:
  bool run(MachineFunction &MF, const Subtarget &ST) override {
    if (MF.getProperties().hasRegBankSelected())
      return false;
    MachineUniformityInfo &UI =
        getAnalysis<MachineUniformityAnalysisPass>().getUniformityInfo();
    saveValuesThatLeaveLoops(MF, ST, UI);
    assignBanks(MF, ST, BankPlan(MF, ST, UI));
    MF.getProperties().setRegBankSelected();
    return true;
  }
};

} // namespace

char UniformityBankSelect::ID = 0;

Pass *quadrille::createRegBankSelectPass() {
  return new UniformityBankSelect();
}

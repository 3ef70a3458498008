//===- SkipRegBankSelect.cpp - Keep LLVM's regbankselect from running -----===//
//
// The target adds regbankselect in a way that cannot be disabled, but the pass
// skips a function that is marked FailedISel. One pass sets the mark, and one
// takes it away. The first also sets Selected, which no function has at this
// stage, so that the second can tell our mark from a real failure.
//
//===----------------------------------------------------------------------===//

#include "Hooks.h"
#include "Placeholder.h"
#include "llvm/CodeGen/MachineFunction.h"

using namespace llvm;
using namespace quadrille;

/// Only if call lowering is off. They cannot be selected, and regbankselect is
/// where LLVM gives up on them.
static bool hasConvergenceTokens(const MachineFunction &MF) {
  return any_of(MF, [](const MachineBasicBlock &MBB) {
    return any_of(MBB, [](const MachineInstr &MI) {
      return MI.getOpcode() == TargetOpcode::CONVERGENCECTRL_ANCHOR ||
             MI.getOpcode() == TargetOpcode::CONVERGENCECTRL_ENTRY;
    });
  });
}

namespace {

class Hide : public Placeholder {
public:
  static char ID;

  Hide() : Placeholder(ID, "Quadrille: hide the function from RegBankSelect") {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    MachineFunctionProperties &Properties = MF.getProperties();
    if (!Properties.hasFailedISel() && !hasConvergenceTokens(MF))
      Properties.setFailedISel().setSelected();
    return false;
  }
};

class Reveal : public Placeholder {
public:
  static char ID;

  Reveal()
      : Placeholder(ID, "Quadrille: reveal the function after RegBankSelect") {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    MachineFunctionProperties &Properties = MF.getProperties();
    if (Properties.hasFailedISel() && Properties.hasSelected())
      Properties.resetFailedISel().resetSelected().resetRegBankSelected();
    return false;
  }
};

} // namespace

char Hide::ID = 0;
char Reveal::ID = 0;

Pass *quadrille::createHideFromRegBankSelectPass() { return new Hide(); }
Pass *quadrille::createRevealAfterRegBankSelectPass() { return new Reveal(); }

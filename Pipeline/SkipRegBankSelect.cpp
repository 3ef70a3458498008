//===- SkipRegBankSelect.cpp - Keep LLVM's regbankselect from running -----===//
//
// The target adds regbankselect in a way that cannot be disabled, but the pass
// skips a function that is marked FailedISel. One pass sets the mark, and one
// takes it away. The first also sets Selected, which no function has at this
// stage, so that the second can tell our mark from a real failure.
//
//===----------------------------------------------------------------------===//

#include "Passes.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineFunctionPass.h"

using namespace llvm;

namespace {

class MarkerPass : public MachineFunctionPass {
public:
  explicit MarkerPass(char &ID) : MachineFunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
};

class Hide : public MarkerPass {
public:
  static char ID;

  Hide() : MarkerPass(ID) {}

  StringRef getPassName() const override {
    return "Quadrille: hide the function from RegBankSelect";
  }
  bool runOnMachineFunction(MachineFunction &MF) override {
    MachineFunctionProperties &Properties = MF.getProperties();
    if (!Properties.hasFailedISel())
      Properties.setFailedISel().setSelected();
    return false;
  }
};

class Reveal : public MarkerPass {
public:
  static char ID;

  Reveal() : MarkerPass(ID) {}

  StringRef getPassName() const override {
    return "Quadrille: reveal the function after RegBankSelect";
  }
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

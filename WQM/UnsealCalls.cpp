//===- UnsealCalls.cpp - Take calls out of their bundles again ------------===//
//
// The target takes apart a sealed window around a memory access, but not one
// around a call. In a bundle, the callee's stack and registers would go
// uncounted.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Target/ShaderPass.h"
#include "quadrille/WQM/WQM.h"
#include "llvm/CodeGen/MachineFrameInfo.h"

using namespace llvm;
using namespace quadrille;

namespace {

class UnsealCalls : public ShaderPass {
public:
  static char ID;

  UnsealCalls() : ShaderPass(ID, Stage::Selected, Kind::Lowering) {}

  StringRef getPassName() const override { return "Quadrille: unseal calls"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    ShaderPass::getAnalysisUsage(AU);
  }

protected:
  bool run(MachineFunction &MF, const Subtarget &) override;
};

} // namespace

char UnsealCalls::ID = 0;

Pass *quadrille::createUnsealCallsPass() { return new UnsealCalls(); }

static void unbundle(MachineInstr &Head) {
  for (MachineInstr *MI = Head.getNextNode(); MI && MI->isBundledWithPred();
       MI = MI->getNextNode()) {
    MI->unbundleFromPred();
    for (MachineOperand &Use : MI->all_uses())
      Use.setIsInternalRead(false);
  }
  Head.eraseFromParent();
}

bool UnsealCalls::run(MachineFunction &MF, const Subtarget &) {
  if (!MF.getFrameInfo().hasCalls())
    return false;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (MI.isBundle() && MI.isCall()) {
        unbundle(MI);
        Changed = true;
      }
  return Changed;
}

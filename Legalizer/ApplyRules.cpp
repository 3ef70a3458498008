//===- ApplyRules.cpp - Drive a partial LegalizerInfo ---------------------===//
//
// LLVM's Legalizer insists that every instruction ends up legal. Our rule sets
// cover a few opcodes and leave the rest to the target, so they get a driver
// that only visits those.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Legalizer/Legalizer.h"
#include "quadrille/Target/ShaderPass.h"
#include "quadrille/Target/Versions.h"
#include "llvm/CodeGen/GlobalISel/GISelWorkList.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LegalizerHelper.h"
#include "llvm/CodeGen/GlobalISel/LostDebugLocObserver.h"
#include <bitset>

using namespace llvm;
using namespace quadrille;

namespace {

class PendingInstrs : public GISelChangeObserver {
public:
  explicit PendingInstrs(ArrayRef<unsigned> Opcodes) {
    for (unsigned Opcode : Opcodes)
      Covered.set(Opcode);
  }

  void offer(MachineInstr &MI) {
    if (isa<GIntrinsic>(MI) ||
        (isPreISelGenericOpcode(MI.getOpcode()) && Covered[MI.getOpcode()]))
      Work.insert(&MI);
  }
  MachineInstr *next() { return Work.empty() ? nullptr : Work.pop_back_val(); }
  bool sawChange() const { return Changed; }

  void createdInstr(MachineInstr &MI) override { changedInstr(MI); }
  void changingInstr(MachineInstr &) override {}
  void changedInstr(MachineInstr &MI) override {
    Changed = true;
    offer(MI);
  }
  void erasingInstr(MachineInstr &MI) override {
    Changed = true;
    Work.remove(&MI);
  }

private:
  std::bitset<TargetOpcode::PRE_ISEL_GENERIC_OPCODE_END + 1> Covered;
  GISelWorkList<64> Work;
  bool Changed = false;
};

class CustomRulesPass : public ShaderPass {
public:
  static inline char ID;

  explicit CustomRulesPass(CustomRules Custom)
      : ShaderPass(ID, "Quadrille: custom rules", InputStage::Generic,
                   Purpose::Lowering, Preserves::Nothing),
        Custom(std::move(Custom)) {}

protected:
  bool run(MachineFunction &MF, const Subtarget &) override {
    return Custom.Rules && applyRules(MF, *Custom.Rules, Custom.Opcodes);
  }

private:
  CustomRules Custom;
};

} // namespace

Pass *quadrille::createCustomRulesPass(CustomRules Custom) {
  return new CustomRulesPass(std::move(Custom));
}

bool quadrille::applyRules(MachineFunction &MF, const LegalizerInfo &Rules,
                           ArrayRef<unsigned> Opcodes) {
  PendingInstrs Pending(Opcodes);
  // The list is a stack, and remarks read best in program order.
  for (MachineBasicBlock &MBB : reverse(MF))
    for (MachineInstr &MI : reverse(MBB))
      Pending.offer(MI);

  GISelObserverWrapper Observer(&Pending);
  RAIIMFObsDelInstaller Installed(MF, Observer);
  MachineIRBuilder B(MF);
  GISelValueTracking VT(MF);
  LegalizerHelper Helper = makeLegalizerHelper(Rules, Observer, B, VT);
  LostDebugLocObserver Locations("quadrille");
  while (MachineInstr *MI = Pending.next())
    Helper.legalizeInstrStep(*MI, Locations);
  return Pending.sawChange();
}

//===- StrictRegisters.cpp - Too few VGPRs for strict code ----------------===//
//
// Stock pass: si-pre-allocate-wwm-regs
// Trigger:    Strict regions that write more values than there are VGPRs for.
//             It cannot spill, and crashes when it finds no register.
// Remedy:     Try its assignment first. If that fails, report an error, and
//             hide the regions from it.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "StrictValues.h"
#include "quadrille/Guards/Guards.h"
#include "quadrille/Target/Exec.h"
#include "quadrille/Target/Liveness.h"
#include "llvm/CodeGen/LiveRegMatrix.h"
#include "llvm/CodeGen/RegisterClassInfo.h"
#include "llvm/CodeGen/VirtRegMap.h"

using namespace llvm;
using namespace quadrille;

namespace {

class StrictGuard : public LiveIntervalsPass {
public:
  static char ID;

  StrictGuard()
      : LiveIntervalsPass(ID, "Quadrille strict guard", Purpose::Lowering,
                          Preserves::Everything) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<VirtRegMapWrapperLegacy>();
    AU.addRequired<LiveRegMatrixWrapperLegacy>();
    LiveIntervalsPass::getAnalysisUsage(AU);
  }

protected:
  bool run(MachineFunction &MF, const Subtarget &ST) override;

private:
  bool canAssign(ArrayRef<Register> Values, const MachineFunction &MF) const;
};

} // namespace

char StrictGuard::ID = 0;

Pass *quadrille::createStrictGuardPass() { return new StrictGuard(); }

bool StrictGuard::canAssign(ArrayRef<Register> Values,
                            const MachineFunction &MF) const {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  LiveRegMatrix &Matrix = getAnalysis<LiveRegMatrixWrapperLegacy>().getLRM();
  RegisterClassInfo Classes;
  Classes.runOnMachineFunction(MF);

  SmallVector<const LiveInterval *> Assigned;
  for (Register Value : Values) {
    const LiveInterval &Life = liveIntervals().getInterval(Value);
    ArrayRef<MCPhysReg> Order = Classes.getOrder(MRI.getRegClass(Value));
    const MCPhysReg *Free = find_if(Order, [&](MCRegister Reg) {
      return !MRI.isPhysRegUsed(Reg, /*SkipRegMaskTest=*/true) &&
             Matrix.checkInterference(Life, Reg) == LiveRegMatrix::IK_Free;
    });
    if (Free == Order.end())
      break;
    Matrix.assign(Life, *Free);
    Assigned.push_back(&Life);
  }
  for (const LiveInterval *Life : Assigned)
    Matrix.unassign(*Life);
  return Assigned.size() == Values.size();
}

/// Leaves code that the later passes can take, though it is never used.
static void hideRegions(MachineFunction &MF, const Subtarget &ST) {
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (startsStrictRegion(MI, ST))
        MI.setDesc(ST.desc(MaskOp::OrSaveExec));
      else if (endsStrictRegion(MI, ST))
        MI.setDesc(ST.desc(MaskOp::Move));
}

bool StrictGuard::run(MachineFunction &MF, const Subtarget &ST) {
  SetVector<Register> Values = findStrictValues(MF, ST);
  if (Values.empty() || canAssign(Values.getArrayRef(), MF))
    return false;
  emitRemark("quadrille-strict-guard", "strict-registers", MF.front(), {},
             "found too few VGPRs for strict code");
  reportError(MF, "ran out of VGPRs for the values of strict WQM or WWM code, "
                  "which cannot be spilled; allow more VGPRs, or keep fewer "
                  "such values across calls");
  hideRegions(MF, ST);
  return true;
}

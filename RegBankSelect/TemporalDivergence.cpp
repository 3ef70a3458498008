//===- TemporalDivergence.cpp - Values that leave divergent loops ---------===//

#include "TemporalDivergence.h"
#include "quadrille/Target/Generic.h"
#include "quadrille/Target/Versions.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace quadrille;

static bool readsControlMask(const MachineInstr &MI, const Subtarget &ST) {
  if (const auto *Call = dyn_cast<GIntrinsic>(&MI))
    return Call->is(Intrinsic::amdgcn_if_break) ||
           Call->is(Intrinsic::amdgcn_end_cf);
  return ST.is(MI, Op::SI_ELSE) || ST.is(MI, Op::SI_LOOP);
}

DenseSet<Register> quadrille::findControlMasks(const MachineFunction &MF,
                                               const Subtarget &ST) {
  SmallVector<const MachineInstr *> Readers;
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      if (readsControlMask(MI, ST))
        Readers.push_back(&MI);

  DenseSet<Register> Masks;
  while (!Readers.empty())
    for (const MachineOperand &Use : Readers.pop_back_val()->all_uses()) {
      Register Reg = Use.getReg();
      if (!Reg.isVirtual() || ST.MRI.getType(Reg) == S1 ||
          !Masks.insert(Reg).second)
        continue;
      const MachineInstr *Def = ST.MRI.getVRegDef(Reg);
      if (Def && (Def->isPHI() || Def->isCopy()))
        Readers.push_back(Def);
    }
  return Masks;
}

static Register buildPerLaneCopy(Register Reg, const Subtarget &ST,
                                 MachineIRBuilder &B) {
  moveAfter(*ST.MRI.getVRegDef(Reg), B);
  if (ST.MRI.getType(Reg) == S1)
    Reg = B.buildZExt(S32, Reg).getReg(0);
  return B.buildCopy(ST.MRI.getType(Reg), Reg)
      .addUse(ST.exec(), RegState::Implicit)
      .getReg(0);
}

/// Turns the saved form of a boolean back into one, where \p Use is read.
static Register restoreBoolean(Register Saved, MachineOperand &Use,
                               MachineIRBuilder &B) {
  MachineInstr &User = *Use.getParent();
  B.setInstrAndDebugLoc(User);
  if (User.isPHI() || User.isTerminator()) {
    MachineBasicBlock &MBB =
        User.isPHI() ? *User.getOperand(Use.getOperandNo() + 1).getMBB()
                     : *User.getParent();
    B.setInsertPt(MBB, MBB.getFirstTerminator());
  }
  return B.buildICmp(CmpInst::ICMP_NE, S1, Saved, B.buildConstant(S32, 0))
      .getReg(0);
}

void quadrille::saveValuesThatLeaveLoops(MachineFunction &MF,
                                         const Subtarget &ST,
                                         const MachineUniformityInfo &UI) {
  if (UI.getTemporalDivergenceList().empty())
    return;
  DenseSet<Register> Masks = findControlMasks(MF, ST);
  DenseMap<Register, Register> Copies;
  MachineIRBuilder B(MF);
  for (auto [Reg, User, Loop] : UI.getTemporalDivergenceList()) {
    // A VGPR keeps each lane's last value by itself. A lane mask does not.
    bool IsBoolean = ST.MRI.getType(Reg) == S1;
    if ((isDivergent(Reg, UI) && !IsBoolean) || User->isDebugInstr() ||
        ST.bankOf(Reg) != Bank::None || Masks.contains(Reg) ||
        isPerLaneCopy(*ST.MRI.getVRegDef(Reg)))
      continue;
    Register &Copy = Copies[Reg];
    if (!Copy)
      Copy = buildPerLaneCopy(Reg, ST, B);
    for (MachineOperand &Use : User->all_uses())
      if (Use.getReg() == Reg)
        Use.setReg(IsBoolean ? restoreBoolean(Copy, Use, B) : Copy);
  }
}

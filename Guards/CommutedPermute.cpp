//===- CommutedPermute.cpp - Keep the permuted input first ----------------===//
//
// Stock pass: si-fold-operands
// Trigger:    From GFX11 on, a commutable DPP operation whose first input is a
//             copy of an SGPR or a constant. To fold that, it swaps the inputs,
//             although only the first comes from another lane.
// Remedy:     Make that input with an instruction that is no move.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace quadrille;

static bool mayBeFolded(Register Reg, const Subtarget &ST) {
  Register Source = ST.TRI.lookThruCopyLike(Reg, &ST.MRI);
  if (!ST.isVectorRegister(MachineOperand::CreateReg(Source, /*isDef=*/false)))
    return true;
  const MachineInstr *Def =
      Source.isVirtual() ? ST.MRI.getVRegDef(Source) : nullptr;
  return Def && (Def->isRegSequence() || Def->isMoveImmediate() ||
                 ST.is(*Def, Op::V_MOV_B64_PSEUDO));
}

Guard quadrille::guardCommutedPermute(MachineFunction &MF,
                                      const Subtarget &ST) {
  if (!ST.has(Feature::GFX11Insts))
    return {};
  return [&MRI = MF.getRegInfo(), &ST](MachineInstr &MI) {
    unsigned First = TargetInstrInfo::CommuteAnyOperandIndex, Second = First;
    if (!MI.isCommutable() || !ST.isDPP(MI) ||
        !ST.TII.findCommutedOpIndices(MI, First, Second))
      return Outcome::Unchanged;
    MachineOperand &Permuted = MI.getOperand(std::min(First, Second));
    if (!Permuted.isReg() || !mayBeFolded(Permuted.getReg(), ST))
      return Outcome::Unchanged;
    Register Same = MRI.createVirtualRegister(&ST.regClass(RegClass::VGPR_32));
    Permuted.setIsKill(false);
    BuildMI(*MI.getParent(), MI, MI.getDebugLoc(), ST.desc(Op::V_MAX3_U32_e64),
            Same)
        .add(Permuted)
        .add(Permuted)
        .add(Permuted);
    Permuted.setReg(Same);
    Permuted.setSubReg(0);
    return Outcome::Changed;
  };
}

//===- LowerInitExec.cpp - Pseudos that set the first EXEC ----------------===//

#include "Lowering.h"
#include "quadrille/Target/ShaderPass.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

/// init.exec.from.input reads a lane count of this many bits.
static constexpr unsigned CountBits = 7;
/// s_bfe takes the width of the field from this bit on.
static constexpr unsigned FieldWidthShift = 16;

/// The last instruction of its block that \p Use depends on. If that only
/// copies an argument, makes \p Use the argument, and returns null.
static MachineInstr *findLocalDef(MachineOperand &Use, MachineInstr &User,
                                  const Subtarget &ST) {
  if (!Use.isReg())
    return nullptr;
  MachineBasicBlock &MBB = *User.getParent();
  LaneBitmask Parts = ST.TRI.getSubRegIndexLaneMask(Use.getSubReg());
  for (MachineInstr &MI :
       make_range(std::next(User.getReverseIterator()), MBB.instr_rend()))
    for (const MachineOperand &Def : MI.all_defs()) {
      if (Def.getReg() != Use.getReg() ||
          (ST.TRI.getSubRegIndexLaneMask(Def.getSubReg()) & Parts).none())
        continue;
      if (!MI.isCopy() || Def.getSubReg() != Use.getSubReg() ||
          !MI.getOperand(1).getReg().isPhysical() ||
          !MBB.isLiveIn(MI.getOperand(1).getReg()))
        return &MI;
      Use =
          MachineOperand::CreateReg(MI.getOperand(1).getReg(), /*isDef=*/false);
      return nullptr;
    }
  return nullptr;
}

void Lowering::lowerInitExec(MachineInstr &MI) {
  MachineBasicBlock &MBB = *MI.getParent();
  MCRegister Exec = ST.exec();
  Edit.moveTo(MBB, MBB.begin(), MI.getDebugLoc());

  if (ST.is(MI, Op::SI_INIT_EXEC)) {
    int64_t Lanes = SignExtend64(MI.getOperand(0).getImm(), ST.waveSize());
    // A literal has 32 bits.
    if (ST.waveSize() == 32 || Lanes == -1 || isUInt<32>(Lanes))
      Edit.build(MaskOp::Move, Exec).addImm(Lanes);
    else
      Edit.build(ST.desc(Op::S_MOV_B64_IMM_PSEUDO)).addDef(Exec).addImm(Lanes);
  } else if (ST.is(MI, Op::SI_INIT_WHOLE_WAVE)) {
    Register Before = Edit.createMask();
    Edit.build(MaskOp::OrSaveExec, Before).addImm(-1);
    Edit.moveTo(MI);
    Edit.build(ST.TII.get(TargetOpcode::COPY))
        .add(MI.getOperand(0))
        .addReg(Before);
  } else {
    MachineOperand Input = MI.getOperand(0);
    if (MachineInstr *Def = findLocalDef(Input, MI, ST)) {
      if (LiveMask && MBB.isEntryBlock())
        reportError(
            C.MF,
            "llvm.amdgcn.init.exec.from.input needs an argument as its input",
            MI.getDebugLoc());
      Edit.moveTo(MBB, std::next(Def->getIterator()), MI.getDebugLoc());
    }
    Register Count = C.MF.getRegInfo().createVirtualRegister(
        &ST.regClass(RegClass::SReg_32_XM0_XEXEC));
    int64_t Offset =
        MI.getOperand(1).getImm() & maskTrailingOnes<uint32_t>(CountBits);
    Edit.build(Op::S_BFE_U32, Count)
        .add(Input)
        .addImm(Offset | CountBits << FieldWidthShift);
    Edit.build(MaskOp::BitField, Exec).addReg(Count).addImm(0);
    // s_bfm takes the count modulo the wave size, so a full wave comes out
    // empty.
    Edit.build(ST.desc(Op::S_CMP_EQ_U32)).addReg(Count).addImm(ST.waveSize());
    Edit.build(MaskOp::MoveIf, Exec).addImm(-1);
  }
  Edit.erase(MI);
}

//===- LowerCopies.cpp - Pseudos that only hand a value on ----------------===//

#include "Lowering.h"
#include "Screen.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

static constexpr unsigned ActiveValueOperand = 2;
static constexpr unsigned ActiveMaskOperand = 5;

static unsigned sizeOf(const MachineOperand &MO, const Subtarget &ST) {
  if (MO.getSubReg())
    return ST.TRI.getSubRegIdxSize(MO.getSubReg());
  return ST.TRI.getRegSizeInBits(MO.getReg(), ST.MRI);
}

/// A move cannot read or write one, but a COPY can.
static bool mayBeAGPR(const MachineOperand &MO, const Subtarget &ST) {
  if (!ST.isVectorRegister(MO) || MO.getReg().isPhysical())
    return false;
  const TargetRegisterClass *RC = ST.MRI.getRegClass(MO.getReg());
  return ST.findVGPRClass(*RC) != RC;
}

/// The instruction that moves any operand to \p Result, if there is one.
static Op findMove(const MachineOperand &Result, const Subtarget &ST) {
  unsigned Size = sizeOf(Result, ST);
  if (!ST.isVectorRegister(Result))
    return Size == 64 ? Op::S_MOV_B64 : Op::S_MOV_B32;
  if (ST.bankOf(Result.getReg()) != Bank::VGPR)
    return Op::Other;
  return Size == 16   ? Op::V_MOV_B16_t16_e64
         : Size == 32 ? Op::V_MOV_B32_e32
         : Size == 64 ? Op::V_MOV_B64_PSEUDO
                      : Op::Other;
}

/// Leaves \p MI with its result and \p Source, as a \p Move or else a COPY.
static void rewriteAsMove(MachineInstr &MI, MachineOperand Source, Op Move,
                          bool ReadsExec, const Subtarget &ST) {
  while (MI.getNumOperands() > 1)
    MI.removeOperand(MI.getNumOperands() - 1);
  MI.setDesc(Move == Op::Other ? ST.TII.get(TargetOpcode::COPY)
                               : ST.desc(Move));

  Register Result = MI.getOperand(0).getReg();
  if (Move != Op::Other && mayBeAGPR(MI.getOperand(0), ST))
    MI.getMF()->getRegInfo().setRegClass(
        Result, ST.findVGPRClass(*ST.MRI.getRegClass(Result)));

  MachineInstrBuilder Builder(*MI.getMF(), MI);
  if (Move == Op::V_MOV_B16_t16_e64)
    Builder.addImm(/*Modifiers=*/0).add(Source).addImm(/*OpSel=*/0);
  else
    Builder.add(Source);
  if (ReadsExec)
    Builder.addReg(ST.reg(PhysReg::EXEC), RegState::Implicit);
}

/// Whether the input of the copy at \p I can stand in for its result.
bool Lowering::isRedundantCopy(Index I) const {
  const MachineOperand &Result = C[I].MI->getOperand(0),
                       &Source = C[I].MI->getOperand(1);
  auto IsOneValue = [&](const MachineOperand &MO) {
    return MO.isReg() && !MO.getSubReg() && !MO.isUndef() &&
           C.findOnlyDef(MO.getReg()) &&
           C.LIS.getInterval(MO.getReg()).containsOneValue();
  };
  if (!IsOneValue(Result) || !IsOneValue(Source) ||
      ST.MRI.getRegClass(Result.getReg()) !=
          ST.MRI.getRegClass(Source.getReg()))
    return false;
  Index Def = *C.findOnlyDef(Source.getReg());
  return C[Def].BlockNumber == C[I].BlockNumber && dependsOnExec(C[Def].Kind) &&
         P.Modes[Def].Region == Strict::No && P.Modes[I].Region == Strict::No;
}

void Lowering::dissolveCopy(MachineInstr &Copy) {
  Register Result = Copy.getOperand(0).getReg(),
           Source = Copy.getOperand(1).getReg();
  // This makes no code, and shows the verifier what was asked for in WQM.
  Edit.moveTo(Copy);
  Edit.build(ST.TII.get(TargetOpcode::KILL))
      .addReg(Source)
      .addReg(ST.reg(PhysReg::EXEC), RegState::Implicit);
  Edit.erase(Copy);
  C.MF.getRegInfo().replaceRegWith(Result, Source);
}

void Lowering::lowerCopy(Index I) {
  MachineInstr &MI = *C[I].MI;
  // Reading EXEC keeps a copy that has a mode from being moved out of it.
  auto BecomeCopy = [&](const MachineOperand &Source, bool HasMode) {
    const MachineOperand &Result = MI.getOperand(0);
    Op Move = Source.isReg() ? Op::Other : findMove(Result, ST);
    rewriteAsMove(MI, Source, Move,
                  ST.isVectorRegister(Result) && (HasMode || !Source.isReg()),
                  ST);
  };

  switch (C[I].Opcode) {
  case Op::WQM:
  case Op::SOFT_WQM:
    // The coalescer has run, and the allocator often leaves such a copy in.
    if (isRedundantCopy(I))
      return RedundantCopies.push_back(&MI);
    return BecomeCopy(MI.getOperand(1), N.HasHardNeed);

  case Op::STRICT_WQM:
  case Op::STRICT_WWM:
    // A real move, into a register that strict code does not own.
    if (ST.isVectorRegister(MI.getOperand(0))) {
      bool NeedsCopy = any_of(MI.explicit_operands(), [&](const auto &MO) {
        return mayBeAGPR(MO, ST);
      });
      return rewriteAsMove(MI, MI.getOperand(1),
                           NeedsCopy && MI.getOperand(1).isReg()
                               ? Op::Other
                               : findMove(MI.getOperand(0), ST),
                           /*ReadsExec=*/true, ST);
    }
    Edit.willChange(MI);
    MI.getOperand(0).setIsEarlyClobber(false);
    return BecomeCopy(MI.getOperand(1), /*HasMode=*/false);

  case Op::V_SET_INACTIVE_B32: {
    Edit.willChange(MI);
    if (P.Modes[I].Region != Strict::WWM)
      return BecomeCopy(MI.getOperand(ActiveValueOperand), N.HasHardNeed);
    const auto *Next = partition_point(
        StrictRegions, [&](const auto &Region) { return Region.first <= I; });
    MI.getOperand(ActiveMaskOperand)
        .ChangeToRegister(Next[-1].second, /*isDef=*/false);
    return Edit.willChange(MI);
  }

  case Op::SI_LIVE_MASK:
  case Op::SI_PS_LIVE:
    // STOCK-FAULT(dead-copy-reload): the allocator makes a reload of a dead
    // copy, and loses the flag that says so.
    if (MI.getOperand(0).isDead())
      return Edit.erase(MI);
    return BecomeCopy(MachineOperand::CreateReg(liveMask(), /*isDef=*/false),
                      /*HasMode=*/false);

  default:
    if (isScreen(MI))
      lowerScreen(MI);
    return;
  }
}

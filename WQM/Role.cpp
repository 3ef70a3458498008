//===- Role.cpp - What an instruction needs, taken by itself --------------===//

#include "Role.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

static std::optional<Role> classifyMemoryAccess(const MachineInstr &MI,
                                                const Subtarget &ST) {
  switch (ST.classifyWrite(MI)) {
  case MemoryWrite::Visible:
    return Role::VisibleWrite;
  case MemoryWrite::LDS:
    return Role::LDSWrite;
  case MemoryWrite::Private:
    return Role::Unchecked;
  case MemoryWrite::None:
    break;
  }

  switch (ST.family(MI)) {
  case Family::DataShare:
  case Family::Scalar:
    return std::nullopt;
  case Family::Gather4:
  case Family::Image:
    return Role::Read;
  default:
    break;
  }
  if (!MI.mayLoad() || MI.isMetaInstruction() ||
      loadsParameter(ST.identify(MI)))
    return std::nullopt;
  return ST.loadsUnchecked(MI) ? Role::Unchecked : Role::Read;
}

/// Whether \p MI reads EXEC, and has no other implicit effect.
static bool isPlainVectorInstr(const MachineInstr &MI, const Subtarget &ST) {
  const MCInstrDesc &Desc = MI.getDesc();
  return MI.getNumOperands() == Desc.getNumOperands() + Desc.NumImplicitUses &&
         !Desc.NumImplicitDefs &&
         Desc.hasImplicitUseOfPhysReg(ST.reg(PhysReg::EXEC)) &&
         !Desc.hasImplicitUseOfPhysReg(ST.reg(PhysReg::SCC));
}

ArrayRef<MachineOperand> wqm::operandsWithEffects(const MachineInstr &MI,
                                                  const Subtarget &ST) {
  return {MI.operands_begin(), isPlainVectorInstr(MI, ST)
                                   ? MI.getNumExplicitDefs()
                                   : MI.getNumOperands()};
}

Role wqm::classify(const MachineInstr &MI, const Subtarget &ST) {
  switch (ST.identify(MI)) {
  case Op::SI_DEMOTE_I1:
    return Role::Demote;
  case Op::SI_LIVE_MASK:
  case Op::SI_PS_LIVE:
    return Role::Scalar;
  case Op::V_SET_INACTIVE_B32:
  case Op::V_WRITELANE_B32:
    return Role::Vector;
  case Op::S_ENDPGM:
    return Role::Control;
  default:
    break;
  }
  if (MI.isReturn())
    return Role::Return;
  if (MI.isTerminator() ||
      (MI.isInlineAsm() && MI.modifiesRegister(ST.exec(), &ST.TRI)))
    return Role::Control;
  if (MI.isCall() || (MI.isInlineAsm() && MI.hasUnmodeledSideEffects() &&
                      !isEmptyAssembly(MI)))
    return Role::Call;
  if (MI.isImplicitDef() || MI.isKill())
    return Role::Scalar;
  if (std::optional<Role> Access = classifyMemoryAccess(MI, ST))
    return *Access;

  ArrayRef<MachineOperand> Operands = operandsWithEffects(MI, ST);
  // Operands are left out only if one of them is EXEC.
  bool UsesLanes = Operands.size() != MI.getNumOperands();
  bool HasResult = false, WritesMode = false;
  for (const MachineOperand &MO : Operands) {
    if (!MO.isReg())
      continue;
    bool IsExec = MO.getReg().isPhysical() && ST.isExec(MO.getReg());
    if (IsExec && MO.isDef())
      return Role::Control;
    HasResult |= MO.isDef();
    UsesLanes |= IsExec;
    WritesMode |= MO.isDef() && MO.getReg() == ST.reg(PhysReg::MODE);
  }
  if (HasResult && (MI.isConvergent() || ST.hidesLaneCrossing(MI)))
    return Role::CrossLane;
  UsesLanes =
      UsesLanes || any_of(MI.all_defs(), [&](const MachineOperand &Def) {
        return ST.isVectorRegister(Def);
      });
  bool HasEffect = WritesMode || MI.hasUnmodeledSideEffects() || MI.mayStore();
  if (UsesLanes && HasResult && !WritesMode)
    return HasEffect ? Role::Unchecked : Role::Vector;
  return HasEffect ? Role::ScalarEffect : Role::Scalar;
}

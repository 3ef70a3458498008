//===- LaneRules.cpp - Rules on lane masks and lane permutes --------------===//

#include "Rules.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace quadrille;

namespace {
enum class KnownMask { Unknown, Undefined, NoLane, AllLanes };

/// The last operands of llvm.amdgcn.permlane16. The first are as in a DPP move.
namespace PermLane {
enum { ReadsInactive = 6, ReadsZero };
} // namespace PermLane
} // namespace

static KnownMask classifyMask(Register Mask, const RuleContext &Ctx) {
  const MachineInstr *Def = Ctx.defOf(Mask);
  if (Def->isImplicitDef() || isa<GImplicitDef>(Def))
    return KnownMask::Undefined;
  if (std::optional<APInt> K = Ctx.intConstant(Def->getOperand(0).getReg()))
    return K->isZero() ? KnownMask::NoLane : KnownMask::AllLanes;
  return KnownMask::Unknown;
}

// Kills, demotes and the end of a branch are all intrinsics with side effects.
static bool mayChangeExec(const MachineInstr &MI) {
  return (isa<GIntrinsic>(MI) && MI.hasUnmodeledSideEffects()) || MI.isCall() ||
         MI.isInlineAsm();
}

/// Whether \p Mask is a compare that ran under the EXEC that \p User has, which
/// leaves the bits of inactive lanes clear. If only the compare runs in WQM,
/// helpers get bits that nothing needs.
static bool isWithinExec(Register Mask, const MachineInstr &User,
                         const RuleContext &Ctx) {
  static constexpr unsigned MaxDistance = 63;
  const MachineInstr *Compare = Ctx.defOf(Mask);
  return !Ctx.Lanes.HasStrictCode && isa<GAnyCmp>(Compare) &&
         Ctx.ST.bankOf(Compare->getOperand(0).getReg()) == Bank::VCC &&
         findClearDistance(*Compare, User, MaxDistance, mayChangeExec);
}

// The target lowers a divergent boolean phi to (old & ~EXEC) | (EXEC & new) on
// each edge, whatever the two masks are.
bool quadrille::simplifyMaskMerge(MachineInstr &Or, const RuleContext &Ctx) {
  const Subtarget &ST = Ctx.ST;
  auto Match = [&](unsigned Index, MaskOp Kind,
                   unsigned ExecIndex) -> MachineInstr * {
    const MachineOperand &MO = Or.getOperand(Index);
    if (!MO.isReg() || !MO.getReg().isVirtual() ||
        !Ctx.MRI.hasOneNonDBGUse(MO.getReg()))
      return nullptr;
    MachineInstr *Def = Ctx.MRI.getVRegDef(MO.getReg());
    bool IsMatch = ST.identifyMaskOp(*Def) == Kind &&
                   Def->getParent() == Or.getParent() &&
                   all_of(Def->explicit_uses(), [&](const MachineOperand &Use) {
                     return Use.isReg() && (Use.getOperandNo() == ExecIndex
                                                ? Use.getReg() == ST.exec()
                                                : Use.getReg().isVirtual());
                   });
    return IsMatch ? Def : nullptr;
  };
  MachineInstr *Kept = Match(1, MaskOp::AndNot, 2),
               *Added = Match(2, MaskOp::And, 1);
  if (!Kept || !Added)
    return false;

  Register Result = Or.getOperand(0).getReg(), Exec = ST.exec();
  Register Old = Kept->getOperand(1).getReg(),
           New = Added->getOperand(2).getReg();
  KnownMask OldIs = classifyMask(Old, Ctx), NewIs = classifyMask(New, Ctx);
  auto Build = [&](MaskOp Kind, Register A, Register B) {
    Ctx.B.buildInstr(ST.desc(Kind).getOpcode(), {Result}, {A, B});
  };

  bool IsClear = isWithinExec(New, Or, Ctx);
  if (OldIs == KnownMask::Undefined ||
      (OldIs == NewIs && OldIs != KnownMask::Unknown) ||
      (OldIs == KnownMask::NoLane && IsClear)) {
    Ctx.B.buildCopy(Result, New);
  } else if (NewIs == KnownMask::Undefined) {
    Ctx.B.buildCopy(Result, Old);
  } else if (OldIs == KnownMask::NoLane) {
    Build(MaskOp::And, Exec, New);
  } else if (OldIs == KnownMask::AllLanes) {
    Build(MaskOp::OrNot, New, Exec);
  } else if (NewIs == KnownMask::NoLane) {
    Build(MaskOp::AndNot, Old, Exec);
  } else if (NewIs == KnownMask::AllLanes) {
    Build(MaskOp::Or, Old, Exec);
  } else if (IsClear) {
    Ctx.setOperand(Or, 2, New);
    Added->eraseFromParent();
    return true;
  } else {
    return false;
  }
  for (MachineInstr *Replaced : {&Or, Kept, Added})
    Replaced->eraseFromParent();
  return true;
}

/// Whether \p MI is a permute in which no lane keeps the old value. A lane that
/// cannot be read gives zero, or is read all the same.
static bool writesEveryLane(const GIntrinsic &MI) {
  auto Field = [&](unsigned Index) { return MI.getOperand(Index).getImm(); };
  if (MI.is(Intrinsic::amdgcn_permlane16) ||
      MI.is(Intrinsic::amdgcn_permlanex16))
    return Field(PermLane::ReadsInactive) || Field(PermLane::ReadsZero);
  return MI.is(Intrinsic::amdgcn_update_dpp) && UpdateDPP::masksNoLane(MI) &&
         Field(UpdateDPP::ReadsZero);
}

// Without an old value the permute needs no copy ahead of it, and a DPP move
// can become part of its reader.
bool quadrille::forgetOldDPPValue(MachineInstr &MI, const RuleContext &Ctx) {
  using UpdateDPP::Old;
  if (!writesEveryLane(cast<GIntrinsic>(MI)) ||
      isa<GImplicitDef>(Ctx.defOf(MI.getOperand(Old).getReg())))
    return false;
  Register Undefined =
      Ctx.MRI.cloneVirtualRegister(MI.getOperand(Old).getReg());
  Ctx.B.buildUndef(Undefined);
  Ctx.setOperand(MI, Old, Undefined);
  return true;
}

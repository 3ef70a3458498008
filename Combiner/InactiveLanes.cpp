//===- InactiveLanes.cpp - The bits of a mask for lanes that are off ------===//
//
// A compare clears the bits of the lanes that are off where it runs. LLVM and
// we use that to leave out an AND with EXEC, which is right only if no more
// lanes were on at the compare than are on at its reader.
//
//===----------------------------------------------------------------------===//

#include "Rules.h"
#include "quadrille/Target/Exec.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace quadrille;

/// The most readers of a mask that are looked at.
static constexpr unsigned SearchBudget = 32;

LaneFacts LaneFacts::find(const MachineFunction &MF) {
  LaneFacts Facts;
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB) {
      Facts.DropsLanes |= MI.isCall() || MI.isInlineAsm();
      const auto *Call = dyn_cast<GIntrinsic>(&MI);
      switch (Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic) {
      case Intrinsic::amdgcn_kill:
      case Intrinsic::amdgcn_wqm_demote:
        Facts.DropsLanes = true;
        break;
      case Intrinsic::amdgcn_exp:
      case Intrinsic::amdgcn_exp_compr:
      case Intrinsic::amdgcn_exp_row:
        Facts.HasStrictCode |= isDualSourceTarget(MI.getOperand(1).getImm());
        break;
      case Intrinsic::amdgcn_init_whole_wave:
      case Intrinsic::amdgcn_set_inactive:
      case Intrinsic::amdgcn_set_inactive_chain_arg:
      case Intrinsic::amdgcn_strict_wqm:
      case Intrinsic::amdgcn_strict_wwm:
      case Intrinsic::amdgcn_wwm:
        Facts.HasStrictCode = true;
        break;
      default:
        break;
      }
    }
  return Facts;
}

/// Whether \p Reader is right whatever lanes were on at a compare that it
/// reads.
static bool acceptsCompare(const MachineInstr &Reader, const RuleContext &Ctx) {
  if (isa<GSelect, GExtOp, GPhi>(Reader) || Reader.isPHI() ||
      Ctx.ST.is(Reader, Op::SI_IF) ||
      Ctx.ST.identifyMaskOp(Reader) != MaskOp::Other)
    return true;
  // Helpers agree with the live lanes on a uniform condition.
  if (Reader.getOpcode() == TargetOpcode::G_BRCOND)
    return !Ctx.Lanes.HasStrictCode;
  if (isCallTo(Reader, Intrinsic::amdgcn_if_break))
    return !Ctx.Lanes.HasStrictCode && !Ctx.Lanes.DropsLanes;
  return isCallTo(Reader, Intrinsic::amdgcn_kill) ||
         isCallTo(Reader, Intrinsic::amdgcn_wqm_demote);
}

// STOCK-FAULT(compare-under-other-exec): The selector leaves out the AND with
// EXEC for any mask that comes from a compare, even if more lanes were on
// there.
bool RuleContext::mayBecomeCompare(Register Mask) const {
  SmallSetVector<Register, 8> Derived;
  Derived.insert(Mask);
  for (unsigned I = 0, Looked = 0; I != Derived.size(); ++I)
    for (const MachineInstr &Reader : MRI.use_nodbg_instructions(Derived[I])) {
      if (++Looked > SearchBudget)
        return false;
      bool IsMaskLogic = Reader.isCopy() || isa<GLogicalBinOp, GFreeze>(Reader);
      if (IsMaskLogic && Reader.getOperand(0).getReg().isVirtual())
        Derived.insert(Reader.getOperand(0).getReg());
      else if (!acceptsCompare(Reader, *this))
        return false;
    }
  return true;
}

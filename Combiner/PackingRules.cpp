//===- PackingRules.cpp - Rules on pairs of 16-bit values -----------------===//

#include "Rules.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;
using namespace quadrille;

// The selector packs with a mask and a shift, unless it has a pattern for the
// instructions that make the halves. It has none for selects.
bool quadrille::packSelectsWithPermute(MachineInstr &MI,
                                       const RuleContext &Ctx) {
  static constexpr uint32_t BothLowHalves = 0x05040100;
  Register Result = MI.getOperand(0).getReg();
  if (Ctx.MRI.getType(Result) != V2S16 || !Ctx.isVGPR(Result) ||
      !Ctx.ST.has(Feature::GFX9Insts) || Ctx.ST.has(Feature::RealTrue16) ||
      !all_of(MI.explicit_uses(), [&](const MachineOperand &Half) {
        return isa<GSelect>(Ctx.defOf(Half.getReg()));
      }))
    return false;

  auto Selector =
      Ctx.B.buildConstant({&Ctx.ST.bank(Bank::SGPR), S32}, BothLowHalves);
  Ctx.select(MI, Ctx.B.buildInstrNoInsert(Ctx.ST.opcode(Op::V_PERM_B32_e64))
                     .addDef(Result)
                     .addUse(Ctx.copyForSelection(MI.getOperand(2).getReg()))
                     .addUse(Ctx.copyForSelection(MI.getOperand(1).getReg()))
                     .addUse(Selector.getReg(0)));
  return true;
}

// A select that packs its result can take the condition only from VCC. A vector
// of them comes with all its compares first, which would need copies.
bool quadrille::sinkHalfCompare(MachineInstr &Select, const RuleContext &Ctx) {
  static constexpr unsigned MaxDistance = 32;
  Register Condition = cast<GSelect>(Select).getCondReg();
  auto *Compare = dyn_cast<GAnyCmp>(Ctx.MRI.getVRegDef(Condition));
  if (!Compare || Ctx.ST.bankOf(Condition) != Bank::VCC ||
      !Ctx.MRI.hasOneNonDBGUse(Condition) ||
      Ctx.MRI.getType(Compare->getLHSReg()) != S16)
    return false;

  std::optional<unsigned> Distance = findClearDistance(
      *Compare, Select, MaxDistance,
      [](const MachineInstr &MI) { return MI.hasUnmodeledSideEffects(); });
  if (!Distance || *Distance == 0)
    return false;
  Ctx.MRI.markUsesInDebugValueAsUndef(Condition);
  Compare->moveBefore(&Select);
  return true;
}

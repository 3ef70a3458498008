//===- PackingRules.cpp - Rules on pairs of 16-bit values -----------------===//

#include "Rules.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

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

// With real 16-bit registers, the selector still shifts a high half down.
bool quadrille::readHighHalf(MachineInstr &MI, const RuleContext &Ctx) {
  if (!Ctx.ST.has(Feature::RealTrue16))
    return false;
  const auto *Store = dyn_cast<GStore>(&MI);
  if (Store ? !Store->isSimple() || Store->getMMO().getMemoryType() != S16
            : !Ctx.makesVector(MI, S16))
    return false;
  const MachineInstr *Shift = Ctx.openDefOf(input(MI, 0), MI);
  if (!Shift || Shift->getOpcode() != G_LSHR || !Ctx.makesVector(*Shift, S32) ||
      Ctx.smallConstant(*Shift, 2, 32) != 16U || Ctx.isScalar(input(*Shift, 0)))
    return false;
  auto Pair = Ctx.B.buildBitcast(Ctx.vector(V2S16), input(*Shift, 0));
  Register High =
      Ctx.B.buildUnmerge({&Ctx.ST.bank(Bank::VGPR), S16}, Pair).getReg(1);
  if (!Store)
    return Ctx.replace(MI, High);
  Ctx.setOperand(MI, 0, High);
  return true;
}

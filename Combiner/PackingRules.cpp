//===- PackingRules.cpp - Rules on pairs of 16-bit values -----------------===//

#include "Rules.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;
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

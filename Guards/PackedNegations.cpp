//===- PackedNegations.cpp - Two negations of one half --------------------===//
//
// Stock pass: instruction-select
// Trigger:    A negated pair of halves, of which one was negated before it was
//             packed. Both negations become modifiers of a packed instruction,
//             and do not always cancel.
// Remedy:     Freeze the pair, which hides the first negation and ends as a
//             copy.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Generic.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

/// Whether the selector may find a negation behind \p Pair.
static bool mayHoldNegation(Register Pair, const MachineRegisterInfo &MRI) {
  constexpr size_t MostSources = 32;
  SmallSetVector<Register, 8> Sources;
  Sources.insert(Pair);
  for (size_t Next = 0; Next != Sources.size(); ++Next) {
    const MachineInstr &Def = *MRI.getVRegDef(Sources[Next]);
    if (Def.getOpcode() == G_FNEG || Next == MostSources)
      return true;
    if (is_contained({COPY, G_BITCAST, G_BUILD_VECTOR, G_BUILD_VECTOR_TRUNC,
                      G_LSHR, G_SHL, G_TRUNC, G_UNMERGE_VALUES},
                     Def.getOpcode()))
      for (const MachineOperand &Input : Def.all_uses())
        if (Input.getReg().isVirtual())
          Sources.insert(Input.getReg());
  }
  return false;
}

Guard quadrille::guardPackedNegations(MachineFunction &MF, const Subtarget &) {
  return Guard({G_FNEG}, [&MRI = MF.getRegInfo()](MachineInstr &MI) {
    MachineOperand &Pair = MI.getOperand(1);
    if (!MRI.getType(Pair.getReg()).isVector() ||
        !mayHoldNegation(Pair.getReg(), MRI))
      return Outcome::Unchanged;
    Register Frozen = MRI.cloneVirtualRegister(Pair.getReg());
    MachineIRBuilder(MI).buildFreeze(Frozen, Pair.getReg());
    Pair.setReg(Frozen);
    return Outcome::Changed;
  });
}

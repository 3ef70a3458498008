//===- PackOrder.cpp - Keep the order of a pair of halves -----------------===//
//
// Stock pass: amdgpu-postlegalizer-combiner
// Trigger:    A pair of halves, both truncated from elements of one <2 x s32>.
//             It truncates that vector instead, even if the pair has the
//             elements the other way round, or one of them twice.
// Remedy:     Where an element may reach a truncation to 16 bits, unmerge an
//             s64 in place of the vector.
// Upstream:   llvm/llvm-project pull request 185834
// LLVM:       22
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "Sources.h"
#include "quadrille/Target/Generic.h"

using namespace llvm;
using namespace quadrille;

static bool unmergesTwoDwords(const MachineInstr &MI) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  const auto *Unmerge = dyn_cast<GUnmerge>(&MI);
  return Unmerge && MRI.getType(Unmerge->getSourceReg()) == dwords(2) &&
         MRI.getType(Unmerge->getReg(0)) == S32;
}

Guard quadrille::guardPackOrder(MachineFunction &, const Subtarget &ST) {
  return [&ST, Sources = SourceFinder(ST.MRI)](MachineInstr &MI) mutable {
    // An unmerge becomes a truncation once only its first result is read.
    if ((MI.getOpcode() != TargetOpcode::G_TRUNC && !isa<GUnmerge>(MI)) ||
        ST.MRI.getType(MI.getOperand(0).getReg()).getScalarType() != S16)
      return Outcome::Unchanged;
    SmallVector<Register> Found =
        Sources.findNew(MI.uses().begin()->getReg(), unmergesTwoDwords);
    for (Register Element : Found) {
      MachineInstr &Unmerge = *ST.MRI.getVRegDef(Element);
      MachineOperand &Whole = *Unmerge.uses().begin();
      // The other element may have had its turn.
      if (unmergesTwoDwords(Unmerge))
        Whole.setReg(MachineIRBuilder(Unmerge)
                         .buildBitcast(LLT::scalar(64), Whole)
                         .getReg(0));
    }
    return changedIf(!Found.empty());
  };
}

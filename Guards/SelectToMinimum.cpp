//===- SelectToMinimum.cpp - Keep a select from becoming a minimum --------===//
//
// Stock pass: amdgpu-prelegalizer-combiner, amdgpu-postlegalizer-combiner
// Trigger:    Where the processor has minimum and maximum, a select of the
//             lesser or greater of two floats, one of which is no NaN. The
//             instruction that it makes may pick the other zero, and quiets a
//             NaN that the select hands on.
// Remedy:     Put a hint that says nothing on an input of the compare, which
//             then differs from those of the select.
// Upstream:   None known.
// LLVM:       22
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Vectors.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace quadrille;

static bool mayBecomeWrongMinimum(const GFCmp &Compare,
                                  const MachineRegisterInfo &MRI) {
  // Another reader may give way to a select, as an inversion does.
  auto MindsDifference = [&](const MachineInstr &Reader) {
    if (!isa<GSelect>(Reader))
      return Reader.getOpcode() == TargetOpcode::G_XOR;
    return MRI.getType(Reader.getOperand(0).getReg()) ==
               MRI.getType(Compare.getLHSReg()) &&
           !(Reader.getFlag(MachineInstr::FmNsz) &&
             Compare.getFlag(MachineInstr::FmNoNans));
  };
  return !CmpInst::isEquality(Compare.getCond()) &&
         any_of(MRI.use_nodbg_instructions(Compare.getReg(0)), MindsDifference);
}

Guard quadrille::guardSelectToMinimum(MachineFunction &, const Subtarget &ST) {
  if (!ST.has(Feature::GFX12Insts))
    return {};
  return [&ST](MachineInstr &MI) {
    auto *Compare = dyn_cast<GFCmp>(&MI);
    if (!Compare || !mayBecomeWrongMinimum(*Compare, ST.MRI))
      return Outcome::Unchanged;
    // A constant is still folded after selection, and a negation is not.
    MachineOperand &Input =
        MI.getOperand(matchFloatConstant(Compare->getLHSReg(), ST.MRI) ? 2 : 3);
    MachineIRBuilder B(MI);
    Input.setReg(buildOpaque(Input.getReg(), B));
    return Outcome::Changed;
  };
}

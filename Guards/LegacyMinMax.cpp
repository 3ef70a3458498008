//===- LegacyMinMax.cpp - Keep a select between two zeros -----------------===//
//
// Stock pass: amdgpu-postlegalizer-combiner
// Trigger:    Before GFX8, a select of the lesser or greater of two floats. It
//             makes a legacy min or max, and orders or negates the inputs with
//             only NaNs in mind. Of -0 and +0, that may pick the wrong one.
// Remedy:     Put a hint that says nothing on an input of the compare, which
//             then differs from those of the select.
// Upstream:   llvm/llvm-project pull request 220519
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Generic.h"

using namespace llvm;
using namespace quadrille;

static bool mayChooseBetweenZeros(const GFCmp &Compare,
                                  const MachineRegisterInfo &MRI) {
  auto MayBeZero = [&](Register Reg) {
    std::optional<APFloat> K = matchFloatConstant(Reg, MRI);
    return !K || K->isZero() || K->isDenormal();
  };
  // Another reader may give way to a select, as an inversion does.
  auto MindsSign = [](const MachineInstr &Reader) {
    return !isa<GSelect>(Reader) || !Reader.getFlag(MachineInstr::FmNsz);
  };
  return MRI.getType(Compare.getLHSReg()) == S32 &&
         !CmpInst::isEquality(Compare.getCond()) &&
         MayBeZero(Compare.getLHSReg()) && MayBeZero(Compare.getRHSReg()) &&
         any_of(MRI.use_nodbg_instructions(Compare.getReg(0)), MindsSign);
}

Guard quadrille::guardLegacyMinMax(MachineFunction &MF, const Subtarget &ST) {
  if (ST.has(Feature::GFX8Insts))
    return {};
  return Guard({TargetOpcode::G_FCMP}, [&MRI =
                                            MF.getRegInfo()](MachineInstr &MI) {
    auto *Compare = cast<GFCmp>(&MI);
    if (!mayChooseBetweenZeros(*Compare, MRI))
      return Outcome::Unchanged;
    MachineOperand &Input =
        MI.getOperand(matchFloatConstant(Compare->getLHSReg(), MRI) ? 3 : 2);
    Input.setReg(MachineIRBuilder(MI)
                     .buildAssertAlign(S32, Input.getReg(), Align(1))
                     .getReg(0));
    return Outcome::Changed;
  });
}

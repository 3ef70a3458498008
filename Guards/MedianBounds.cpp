//===- MedianBounds.cpp - The constants that become a median --------------===//
//
// Stock pass: amdgpu-regbank-combiner
// Trigger:    A min and a max with constants, of which it makes a median. For
//             each constant it takes any copy to a VGPR that there is, although
//             that may come later, be made for other lanes, or be a physical
//             register.
// Remedy:     Give each a constant that nothing else reads.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "MinMax.h"
#include "quadrille/Target/Vectors.h"

using namespace llvm::TargetOpcode;
using namespace llvm;
using namespace quadrille;

static bool ownConstants(MachineInstr &MI, const MachineRegisterInfo &MRI) {
  bool Changed = false;
  for (MachineOperand &Input : MI.explicit_uses()) {
    std::optional<ValueAndVReg> K =
        getAnyConstantVRegValWithLookThrough(Input.getReg(), MRI);
    if (!K || (K->VReg == Input.getReg() && MRI.hasOneNonDBGUse(K->VReg)))
      continue;
    MachineIRBuilder B(MI);
    LLT Ty = MRI.getType(Input.getReg());
    const ConstantFP *Float = getConstantFPVRegVal(K->VReg, MRI);
    Input.setReg((Float && MRI.getType(K->VReg) == Ty
                      ? B.buildFConstant(Ty, *Float)
                      : B.buildConstant(Ty, K->Value))
                     .getReg(0));
    Changed = true;
  }
  return Changed;
}

Guard quadrille::guardMedianBounds(MachineFunction &, const Subtarget &ST) {
  return Guard({G_FMINNUM, G_FMINNUM_IEEE, G_FMAXNUM, G_FMAXNUM_IEEE, G_SMIN,
                G_SMAX, G_UMIN, G_UMAX},
               [&ST](MachineInstr &MI) {
                 bool Changed = false;
                 for (const MachineOperand &Input : MI.explicit_uses())
                   if (MachineInstr *Inner = findOpposite(Input, ST.MRI)) {
                     Changed |= ownConstants(*Inner, ST.MRI);
                     Changed |= ownConstants(MI, ST.MRI);
                   }
                 return changedIf(Changed);
               });
}

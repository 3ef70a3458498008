//===- ClampOfNaN.cpp - A min and a max of what may be a NaN --------------===//
//
// Stock pass: amdgpu-regbank-combiner
// Trigger:    max(min(x, b), a) with constant bounds, whose result is known to
//             be no NaN. It makes a clamp or a median, which gives a for a NaN
//             in x, where the pair gives b. Without DX10 clamping, a clamp
//             hands the NaN on.
// Remedy:     Give the inner operation an integer with the bits of its bound.
//             That pass knows only floating-point constants.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "MinMax.h"
#include "quadrille/Target/Vectors.h"
#include "quadrille/Target/Versions.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

static Outcome hideBound(MachineInstr &Inner, const Subtarget &ST) {
  if (Inner.getFlag(MachineInstr::FmNoNans) ||
      (isFloatMax(Inner) && ST.clampsNaNToZero()) ||
      all_of(Inner.explicit_uses(), [&](const MachineOperand &Input) {
        return isNeverNaN(Input.getReg(), ST.MRI);
      }))
    return Outcome::Unchanged;
  for (MachineOperand &Input : Inner.explicit_uses()) {
    LLT Ty = ST.MRI.getType(Input.getReg());
    std::optional<FPValueAndVReg> K =
        Ty.isVector()
            ? getFConstantSplat(Input.getReg(), ST.MRI)
            : getFConstantVRegValWithLookThrough(Input.getReg(), ST.MRI);
    if (!K)
      continue;
    Input.setReg(MachineIRBuilder(Inner)
                     .buildConstant(Ty, K->Value.bitcastToAPInt())
                     .getReg(0));
    return Outcome::Changed;
  }
  return Outcome::Unchanged;
}

Guard quadrille::guardClampOfNaN(MachineFunction &, const Subtarget &ST) {
  return Guard({G_FMINNUM, G_FMINNUM_IEEE, G_FMAXNUM, G_FMAXNUM_IEEE},
               [&ST](MachineInstr &MI) {
                 if (!isNeverNaN(MI.getOperand(0).getReg(), ST.MRI))
                   return Outcome::Unchanged;
                 for (const MachineOperand &Input : MI.explicit_uses())
                   if (MachineInstr *Inner = findOpposite(Input, ST.MRI);
                       Inner && hideBound(*Inner, ST) == Outcome::Changed)
                     return Outcome::Changed;
                 return Outcome::Unchanged;
               });
}

//===- ZeroBound.cpp - A minimum puts -0 below +0 -------------------------===//
//
// Stock pass: amdgpu-regbank-combiner
// Trigger:    A minimum with +0, and a maximum with another constant. It makes
//             a median, which gives +0 for -0.
// Remedy:     Put a hint that says nothing on the zero.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Vectors.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

Guard quadrille::guardZeroBound(MachineFunction &, const Subtarget &ST) {
  return Guard({G_FMINNUM, G_FMINIMUM, G_FMINIMUMNUM}, [&ST](MachineInstr &MI) {
    if (MI.getFlag(MachineInstr::FmNsz))
      return Outcome::Unchanged;
    MachineIRBuilder B(MI);
    auto IsZero = [&](Register Reg) {
      std::optional<APFloat> K = matchFloatConstant(Reg, ST.MRI);
      return K && K->isPosZero();
    };
    for (MachineOperand &Input : MI.explicit_uses()) {
      const auto *Vector = getOpcodeDef<GBuildVector>(Input.getReg(), ST.MRI);
      if (Vector ? any_of(Vector->explicit_uses(),
                          [&](const MachineOperand &Element) {
                            return IsZero(Element.getReg());
                          })
                 : IsZero(Input.getReg())) {
        Input.setReg(buildOpaque(Input.getReg(), B));
        return Outcome::Changed;
      }
    }
    return Outcome::Unchanged;
  });
}

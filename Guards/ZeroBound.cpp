//===- ZeroBound.cpp - A minimum puts -0 below +0 -------------------------===//
//
// Stock pass: amdgpu-regbank-combiner
// Trigger:    A minimum with +0, and a maximum with another constant. It makes
//             a median, which gives +0 for -0. A negation can make that
//             minimum of a maximum with -0.
// Remedy:     Put a hint that says nothing on the zero, or on that maximum.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "Sources.h"
#include "quadrille/Target/Generic.h"
#include "quadrille/Target/Vectors.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

static Outcome hideZero(MachineInstr &MI, const MachineRegisterInfo &MRI) {
  if (MI.getFlag(MachineInstr::FmNsz))
    return Outcome::Unchanged;
  bool IsMax =
      is_contained({G_FMAXNUM, G_FMAXIMUM, G_FMAXIMUMNUM}, MI.getOpcode());
  MachineIRBuilder B(MI);
  auto IsZero = [&](Register Reg) {
    std::optional<APFloat> K = matchFloatConstant(Reg, MRI);
    return K && K->isZero() && K->isNegative() == IsMax;
  };
  for (MachineOperand &Input : MI.explicit_uses()) {
    const auto *Vector = getOpcodeDef<GBuildVector>(Input.getReg(), MRI);
    if (Vector ? any_of(Vector->explicit_uses(),
                        [&](const MachineOperand &Element) {
                          return IsZero(Element.getReg());
                        })
               : IsZero(Input.getReg())) {
      // A negation would move into a maximum, and fold through a hint there.
      MachineOperand *Hidden = &Input;
      if (IsMax) {
        Hidden = &hideBehind(COPY, MI.getOperand(0)).getOperand(1);
        moveAfter(MI, B);
      }
      Hidden->setReg(buildOpaque(Hidden->getReg(), B));
      return Outcome::Changed;
    }
  }
  return Outcome::Unchanged;
}

Guard quadrille::guardZeroBound(MachineFunction &, const Subtarget &ST) {
  return Guard({G_FMINNUM, G_FMINIMUM, G_FMINIMUMNUM, G_FMAXNUM, G_FMAXIMUM,
                G_FMAXIMUMNUM},
               [&ST](MachineInstr &MI) { return hideZero(MI, ST.MRI); });
}

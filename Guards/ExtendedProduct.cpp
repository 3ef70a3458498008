//===- ExtendedProduct.cpp - Round a product before it is extended --------===//
//
// Stock pass: amdgpu-postlegalizer-combiner
// Trigger:    A sum of an extended product of halves, where floats have an
//             unfused multiply-add. It fuses them with no permission to
//             contract, and the product is never rounded to half.
// Remedy:     Put a hint that says nothing between the product and the
//             extension.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Vectors.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/TargetLowering.h"

using namespace llvm::TargetOpcode;
using namespace llvm;
using namespace quadrille;

/// Whether \p MI is a product, or may end up with one as its addend.
static bool holdsProduct(const MachineInstr &MI,
                         const MachineRegisterInfo &MRI) {
  return MI.getOpcode() == G_FMUL ||
         (is_contained({G_FADD, G_FSUB, G_FMA, G_FMAD}, MI.getOpcode()) &&
          any_of(MI.explicit_uses(), [&](const MachineOperand &Input) {
            return getOpcodeDef(G_FMUL, Input.getReg(), MRI);
          }));
}

static Outcome separate(MachineInstr &Extend, const Subtarget &ST) {
  Register Result = Extend.getOperand(0).getReg();
  if (ST.MRI.getType(Result) != S32 ||
      !ST.STI.getTargetLowering()->isFMADLegal(Extend, S32))
    return Outcome::Unchanged;
  MachineOperand *Input = &Extend.getOperand(1);
  MachineInstr *Def = getDefIgnoringCopies(Input->getReg(), ST.MRI);
  while (Def->getOpcode() == G_FNEG || Def->getOpcode() == G_FCANONICALIZE) {
    Input = &Def->getOperand(1);
    Def = getDefIgnoringCopies(Input->getReg(), ST.MRI);
  }
  auto MayContract = [](const MachineInstr &MI) {
    return MI.getFlag(MachineInstr::FmContract);
  };
  if (!holdsProduct(*Def, ST.MRI) ||
      (MayContract(*Def) &&
       all_of(ST.MRI.use_nodbg_instructions(Result), MayContract)))
    return Outcome::Unchanged;
  MachineIRBuilder B(*Input->getParent());
  Input->setReg(buildOpaque(Input->getReg(), B));
  return Outcome::Changed;
}

Guard quadrille::guardExtendedProduct(MachineFunction &, const Subtarget &ST) {
  return Guard({G_FPEXT}, [&ST](MachineInstr &MI) { return separate(MI, ST); });
}

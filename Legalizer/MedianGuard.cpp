//===- MedianGuard.cpp - Medians that must not become a clamp -------------===//
//
// amdgpu-regbank-combiner makes a clamp of med3(x, 0, 1). To decide about an x
// that may be a signalling NaN, it reads an operand past the last one. And for
// x it takes the first result of the instruction that defines x. It knows only
// floating-point constants, so such a median gets integers with the same bits.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Legalizer/Legalizer.h"
#include "quadrille/Target/ShaderPass.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace quadrille;

/// GFX12 has no such mode, yet the combiner assumes it outside shaders.
static bool combinerAssumesIEEEMode(const Function &F, const Subtarget &ST) {
  if (!ST.has(Feature::GFX12Insts))
    return ST.usesIEEEMode();
  return F.hasFnAttribute("amdgpu-ieee") ||
         !is_contained({CallingConv::AMDGPU_VS, CallingConv::AMDGPU_HS,
                        CallingConv::AMDGPU_GS, CallingConv::AMDGPU_PS,
                        CallingConv::AMDGPU_CS},
                       F.getCallingConv());
}

static const ConstantFP *findConstant(const MachineOperand &MO,
                                      const MachineRegisterInfo &MRI) {
  return getConstantFPVRegVal(getSrcRegIgnoringCopies(MO.getReg(), MRI), MRI);
}

static bool misleadsCombiner(const MachineInstr &Median, const Subtarget &ST) {
  bool NeverNaN = isKnownNeverNaN(Median.getOperand(0).getReg(), ST.MRI);
  bool AsksAboutNaN =
      !NeverNaN && combinerAssumesIEEEMode(Median.getMF()->getFunction(), ST);
  return any_of(Median.explicit_uses(), [&](const MachineOperand &Input) {
    Register X = getSrcRegIgnoringCopies(Input.getReg(), ST.MRI);
    Register Taken = ST.MRI.getVRegDef(X)->getOperand(0).getReg();
    return (AsksAboutNaN && !isKnownNeverSNaN(Taken, ST.MRI)) ||
           (Taken != X && (NeverNaN || AsksAboutNaN));
  });
}

static bool guardMedians(MachineFunction &MF, const Subtarget &ST) {
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      if (!ST.is(MI, Op::G_AMDGPU_FMED3) || !misleadsCombiner(MI, ST))
        continue;
      for (MachineOperand &Input : MI.explicit_uses()) {
        const ConstantFP *K = findConstant(Input, ST.MRI);
        if (!K || !K->isExactlyValue(1))
          continue;
        Input.setReg(MachineIRBuilder(MI)
                         .buildConstant(ST.MRI.getType(Input.getReg()),
                                        K->getValue().bitcastToAPInt())
                         .getReg(0));
        Changed = true;
      }
    }
  return Changed;
}

Pass *quadrille::createMedianGuardPass() {
  return new PlainPass<guardMedians>("Quadrille median guard",
                                     InputStage::Legalized, Purpose::Lowering,
                                     Preserves::CFG);
}

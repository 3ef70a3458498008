//===- LimitContraction.cpp - Fuse a multiply only if that removes it -----===//
//
// The target fuses a multiply into every add that reads it. If some other
// reader keeps the multiply alive, that saves no instruction, takes the longer
// encoding, and keeps both factors in registers. Withdrawing the permission to
// contract is always exact.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Combiner/Combiner.h"
#include "quadrille/Target/ShaderPass.h"

using namespace llvm;
using namespace quadrille;

static bool isContractibleSum(const MachineInstr &MI) {
  return (MI.getOpcode() == TargetOpcode::G_FADD ||
          MI.getOpcode() == TargetOpcode::G_FSUB) &&
         MI.getFlag(MachineInstr::FmContract);
}

static bool absorbsProduct(const MachineInstr &Reader,
                           const MachineRegisterInfo &MRI) {
  if (Reader.getOpcode() == TargetOpcode::G_FNEG ||
      Reader.getOpcode() == TargetOpcode::G_FPEXT)
    return all_of(MRI.use_nodbg_instructions(Reader.getOperand(0).getReg()),
                  isContractibleSum);
  return isContractibleSum(Reader);
}

static bool limitContraction(MachineFunction &MF, const Subtarget &ST) {
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (MI.getOpcode() == TargetOpcode::G_FMUL &&
          MI.getFlag(MachineInstr::FmContract) &&
          !all_of(ST.MRI.use_nodbg_instructions(MI.getOperand(0).getReg()),
                  [&](const MachineInstr &Reader) {
                    return absorbsProduct(Reader, ST.MRI);
                  })) {
        emitRemark("quadrille-limit-contraction", "limit-contraction", MI,
                   "kept a multiply that has other readers from being fused");
        MI.clearFlag(MachineInstr::FmContract);
        Changed = true;
      }
  return Changed;
}

Pass *quadrille::createLimitContractionPass() {
  return new PlainPass<limitContraction>("Quadrille: limit contraction",
                                         InputStage::Generic,
                                         Purpose::Optimization, Preserves::CFG);
}

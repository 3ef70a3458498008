//===- AccumulateInPlace.cpp - The short form of a multiply-add -----------===//
//
// A multiply-add that overwrites its addend has an encoding of half the size.
// LLVM gives that form up when the addend is part of a tuple, such as a texel,
// although the allocator then often picks the same register after all.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Combiner/Combiner.h"
#include "quadrille/Target/ShaderPass.h"

using namespace llvm;
using namespace quadrille;

/// Both forms have these operands, and immediates for the modifiers.
enum { Result = 0, FirstFactor = 2, SecondFactor = 4, Addend = 6 };

static Op findAccumulatingForm(const MachineInstr &MI, const Subtarget &ST) {
  if (ST.is(MI, Op::V_MAD_F32_e64))
    return Op::V_MAC_F32_e64;
  if (ST.is(MI, Op::V_FMA_F32_e64) && ST.has(Feature::FMAC))
    return Op::V_FMAC_F32_e64;
  return Op::Other;
}

static bool fitsShortEncoding(const MachineInstr &MI, const Subtarget &ST) {
  auto IsModified = [&](const MachineOperand &MO) {
    return MO.getOperandNo() != FirstFactor &&
           MO.getOperandNo() != SecondFactor && MO.isImm() && MO.getImm();
  };
  const MachineOperand &Sum = MI.getOperand(Result),
                       &Old = MI.getOperand(Addend);
  return Old.isReg() && Old.getReg().isPhysical() &&
         Old.getReg() == Sum.getReg() &&
         none_of(MI.explicit_uses(), IsModified) &&
         (ST.isVectorRegister(MI.getOperand(FirstFactor)) ||
          ST.isVectorRegister(MI.getOperand(SecondFactor)));
}

// si-shrink-instructions then chooses the encoding.
static bool accumulateInPlace(MachineFunction &MF, const Subtarget &ST) {
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (Op Form = findAccumulatingForm(MI, ST);
          Form != Op::Other && fitsShortEncoding(MI, ST)) {
        emitRemark("quadrille-accumulate-in-place", "accumulate-in-place", MI,
                   "a multiply-add overwrites its addend");
        MI.setDesc(ST.desc(Form));
        MI.tieOperands(Result, Addend);
        Changed = true;
      }
  return Changed;
}

Pass *quadrille::createAccumulateInPlacePass() {
  return new PlainPass<accumulateInPlace>(
      "Quadrille: accumulate in place", InputStage::Selected,
      Purpose::Optimization, Preserves::CFG);
}

//===- FinishSelection.cpp - Opcodes that the selector cannot pick --------===//
//
// Such an instruction is selected as one with the same operands. The type of
// its memory operand, or a tag, says what it really is.
//
//===----------------------------------------------------------------------===//

#include "Lowerings.h"
#include "quadrille/Legalizer/Legalizer.h"
#include "quadrille/Target/Invariant.h"
#include "quadrille/Target/ShaderPass.h"

using namespace llvm;
using namespace quadrille;

static bool finishBFloatAtomic(MachineInstr &MI, const Subtarget &ST) {
  if (!MI.mayLoad() || !MI.mayStore() || !MI.hasOneMemOperand() ||
      MI.memoperands().front()->getMemoryType() != BFloatPairMemory ||
      !ST.TII.getName(MI.getOpcode()).contains("_F16"))
    return false;
  MI.setDesc(ST.findSibling(MI, "_F16", "_BF16"));
  return true;
}

static bool finishBFloatIntrinsic(MachineInstr &MI, const Subtarget &ST) {
  MachineFunction &MF = *MI.getMF();
  if (!MI.getPCSections() ||
      MI.getPCSections() != getBFloatTag(MF.getFunction().getContext()))
    return false;
  // Copies that were made for it have the tag too.
  MI.setPCSections(MF, nullptr);
  if (!ST.TII.getName(MI.getOpcode()).contains("_F16"))
    return true;
  unsigned NumOperands = MI.getDesc().getNumOperands();
  MI.setDesc(ST.findSibling(MI, "_F16", "_BF16"));
  // The functions of one bfloat have no modifiers of the result.
  for (unsigned Last = NumOperands; Last-- > MI.getDesc().getNumOperands();) {
    invariant(MI.getOperand(Last).getImm() == 0,
              "a twin has no clamp or scale");
    MI.removeOperand(Last);
  }
  return true;
}

static bool finishSelection(MachineFunction &MF, const Subtarget &ST) {
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      Changed |= finishD16Gather(MI, ST) || finishStatusLoad(MI, ST) ||
                 finishBFloatAtomic(MI, ST) || finishBFloatIntrinsic(MI, ST);
  return Changed;
}

Pass *quadrille::createImageFixupPass() {
  return new PlainPass<finishSelection>("Quadrille image fixup",
                                        InputStage::Selected, Purpose::Lowering,
                                        Preserves::Everything);
}

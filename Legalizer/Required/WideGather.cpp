//===- WideGather.cpp - D16 gathers with more registers than they fill ----===//
//
// A packed D16 gather fills two registers, and a third with its status. GFX9
// counts four for the texels all the same, and LLVM has no gather opcode with
// three. Both get the opcode of the 32-bit gather: the legalizer rule makes the
// result 32 bits wide, and a pass after selection sets the d16 bit. In between,
// the 16-bit type of the memory operand is what tells such a gather apart.
//
//===----------------------------------------------------------------------===//

#include "../Images/ImageRules.h"
#include "Lowerings.h"

using namespace llvm;
using namespace quadrille;

static constexpr LLT V4S16 = LLT::fixed_vector(4, 16);

// STOCK-FAULT(d16-gather-registers): LLVM has no gather opcode with three
// registers, and gives GFX9 too few.
void quadrille::widenD16Gather(const ImageInstr &Image, const Subtarget &ST,
                               LegalizerHelper &Helper) {
  MachineInstr &MI = Image.instr();
  if (Image.form().Kind != ImageIntrinsic::Operation::Gather4 ||
      ST.MRI.getType(MI.getOperand(0).getReg()) != V4S16 ||
      ST.has(Feature::UnpackedD16) ||
      (!Image.hasStatus() && !ST.has(Feature::Gather4D16Bug)))
    return;

  MachineFunction &MF = *MI.getMF();
  MachineRegisterInfo &MRI = MF.getRegInfo();
  Register Texels = MI.getOperand(0).getReg();
  Register Status = Image.hasStatus() ? MI.getOperand(1).getReg() : Register();
  Register Wide = MRI.createGenericVirtualRegister(LLT::fixed_vector(4, S32));

  Helper.Observer.changingInstr(MI);
  MI.getOperand(0).setReg(Wide);
  if (Status)
    MI.getOperand(1).setReg(MRI.createGenericVirtualRegister(S32));
  MI.setMemRefs(
      MF,
      MI.memoperands_empty()
          ? MF.getMachineMemOperand(MachinePointerInfo(),
                                    MachineMemOperand::MOLoad, V4S16, Align(8))
          : MF.getMachineMemOperand(MI.memoperands().front(), 0, V4S16));
  Helper.Observer.changedInstr(MI);

  MachineIRBuilder &B = Helper.MIRBuilder;
  moveAfter(MI, B);
  auto Dwords = B.buildUnmerge(S32, Wide);
  B.buildBitcast(Texels,
                 B.buildBuildVector(LLT::fixed_vector(2, S32),
                                    {Dwords.getReg(0), Dwords.getReg(1)}));
  if (Status)
    B.buildCopy(Status, Dwords.getReg(2));
}

bool quadrille::finishD16Gather(MachineInstr &MI, const Subtarget &ST) {
  if (ST.family(MI) != Family::Gather4 || !MI.hasOneMemOperand() ||
      MI.memoperands().front()->getMemoryType() != V4S16)
    return false;
  ST.imageD16Operand(MI).setImm(1);
  return true;
}

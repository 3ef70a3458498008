//===- Stack.cpp - Save and restore the stack pointer ---------------------===//
//
// The target cannot select a restore. What a save returns is good for nothing
// else, so both just copy the register, in whatever unit that counts.
//
//===----------------------------------------------------------------------===//

#include "Lowerings.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace quadrille;

/// Until selection ends, an entry point has only a placeholder.
static Register findStackPointer(const MachineFunction &MF) {
  Subtarget ST(MF);
  Register Real =
      ST.STI.getTargetLowering()->getStackPointerRegisterToSaveRestore();
  return ST.TRI.getReservedRegs(MF)[Real] ? Real
                                          : Register(ST.reg(PhysReg::SP_REG));
}

bool quadrille::lowerStackSave(MachineInstr &MI, LegalizerHelper &Helper) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  B.buildIntToPtr(MI.getOperand(0),
                  B.buildCopy(S32, findStackPointer(B.getMF())));
  MI.eraseFromParent();
  return true;
}

bool quadrille::lowerStackRestore(MachineInstr &MI, LegalizerHelper &Helper) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  Register Saved = B.buildPtrToInt(S32, MI.getOperand(0)).getReg(0);
  B.buildCopy(findStackPointer(B.getMF()),
              B.buildIntrinsic(Intrinsic::amdgcn_readfirstlane, DstOp(S32))
                  .addUse(Saved));
  MI.eraseFromParent();
  return true;
}

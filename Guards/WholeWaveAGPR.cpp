//===- WholeWaveAGPR.cpp - A spill of all lanes goes to an AGPR -----------===//
//
// Stock pass: prologepilog
// Trigger:    A callable function that spills all lanes of a VGPR, on a chip
//             with AGPRs. The spill goes to a free AGPR in place of the stack,
//             and nothing saves the lanes of that AGPR which are off, and so
//             the caller's.
// Remedy:     Reserve the free AGPRs, so that spills go to the stack.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/RegisterBankInfo.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace quadrille;

static bool reserveFreeAGPRs(MachineRegisterInfo &MRI, const Subtarget &ST) {
  bool Changed = false;
  for (unsigned ID : seq(ST.TRI.getNumRegClasses())) {
    const TargetRegisterClass *Class = ST.TRI.getRegClass(ID);
    if (!ST.bank(Bank::AGPR).covers(*Class) ||
        ST.TRI.getRegSizeInBits(*Class) != 32)
      continue;
    for (MCPhysReg Reg : *Class)
      if (MRI.isAllocatable(Reg) && !MRI.isPhysRegUsed(Reg)) {
        MRI.reserveReg(Reg, &ST.TRI);
        Changed = true;
      }
  }
  return Changed;
}

Guard quadrille::guardWholeWaveAGPR(MachineFunction &MF, const Subtarget &ST) {
  if (!isCallableCC(MF.getFunction().getCallingConv()) ||
      !MF.getFrameInfo().hasStackObjects())
    return {};
  return [&MRI = MF.getRegInfo(), &ST,
          IsDone = false](MachineInstr &MI) mutable {
    return changedIf(ST.family(MI) == Family::WholeWaveSpill &&
                     !std::exchange(IsDone, true) && reserveFreeAGPRs(MRI, ST));
  };
}

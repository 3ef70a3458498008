//===- HalfCopyGuard.cpp - A half of the second SGPR of a tuple -----------===//
//
// With real 16-bit registers, si-fold-operands shortens
//
//   %half:vgpr_16 = COPY %tuple.sub1
//   %dword:vgpr_32 = COPY %half
//
// to a copy of %tuple.sub0. Merging scalar loads makes such tuples. The fold
// leaves alone a copy that has implicit operands, so the first one gets the use
// of EXEC that si-fix-vgpr-copies would give it later.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Combiner/Combiner.h"
#include "quadrille/Target/ShaderPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace quadrille;

/// The source does not count: the fold may put an SGPR there as it goes.
static bool isHalfCopiedAgain(const MachineInstr &MI, const Subtarget &ST) {
  if (!MI.isCopy() || MI.getNumImplicitOperands())
    return false;
  Register Half = MI.getOperand(0).getReg();
  return Half.isVirtual() && ST.TRI.getRegSizeInBits(Half, ST.MRI) == 16 &&
         ST.isVectorRegister(MI.getOperand(0)) &&
         any_of(ST.MRI.use_nodbg_instructions(Half),
                [](const MachineInstr &Reader) {
                  return Reader.isCopy() &&
                         Reader.getOperand(0).getReg().isVirtual();
                });
}

static bool guardHalfCopies(MachineFunction &MF, const Subtarget &ST) {
  if (!ST.has(Feature::RealTrue16))
    return false;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (isHalfCopiedAgain(MI, ST)) {
        MachineInstrBuilder(MF, MI).addReg(ST.reg(PhysReg::EXEC),
                                           RegState::Implicit);
        Changed = true;
      }
  return Changed;
}

Pass *quadrille::createHalfCopyGuardPass() {
  return new PlainPass<guardHalfCopies>("Quadrille half copy guard",
                                        InputStage::Selected, Purpose::Lowering,
                                        Preserves::CFG);
}

//===- BitTestGuard.cpp - Two tests of one bit ----------------------------===//
//
// peephole-opt drops a compare of an S_AND with zero, and leaves its readers
// the SCC of the S_AND. If the opposite compare follows, that one is then the
// only reader of the result, and the S_AND becomes an S_BITCMP0, which sets SCC
// the other way for both. We make such pairs by repeating and inverting
// compares. The second is safe behind a copy, which si-fold-operands removes.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Combiner/Combiner.h"
#include "quadrille/Target/ShaderPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace quadrille;

/// The S_AND in its own block whose result \p MI compares, if any.
static const MachineInstr *findTestedAnd(const MachineInstr &MI,
                                         const Subtarget &ST) {
  Register Tested, Other;
  int64_t Mask, Value;
  if (!MI.isCompare() ||
      !ST.TII.analyzeCompare(MI, Tested, Other, Mask, Value) ||
      !Tested.isVirtual())
    return nullptr;
  const MachineInstr *Def = ST.MRI.getVRegDef(Tested);
  return Def && Def->getParent() == MI.getParent() &&
                 ST.identifyMaskOp(*Def) == MaskOp::And
             ? Def
             : nullptr;
}

static bool guardBitTests(MachineFunction &MF, const Subtarget &ST) {
  if (!ST.MRI.isSSA())
    return false;
  SmallPtrSet<const MachineInstr *, 8> Tested;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      const MachineInstr *And = findTestedAnd(MI, ST);
      if (!And || Tested.insert(And).second)
        continue;
      MachineOperand &Bits = MI.getOperand(0);
      Register Copy = MF.getRegInfo().cloneVirtualRegister(Bits.getReg());
      BuildMI(MBB, MI, MI.getDebugLoc(), ST.TII.get(TargetOpcode::COPY), Copy)
          .addReg(Bits.getReg());
      Bits.setReg(Copy);
      Changed = true;
    }
  return Changed;
}

Pass *quadrille::createBitTestGuardPass() {
  return new PlainPass<guardBitTests>("Quadrille bit test guard",
                                      InputStage::Selected, Purpose::Lowering,
                                      Preserves::CFG);
}

//===- RepeatedBitTest.cpp - Two tests of one bit -------------------------===//
//
// Stock pass: peephole-opt
// Trigger:    Two opposite compares of one S_AND with zero, as we make by
//             repeating and inverting compares. It drops the first, and leaves
//             its readers the SCC of the S_AND. The second is then the only
//             reader of the result, and the S_AND becomes an S_BITCMP0, which
//             sets SCC the other way for both.
// Remedy:     Put the second behind a copy, which si-fold-operands removes.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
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

Guard quadrille::guardRepeatedBitTest(MachineFunction &MF,
                                      const Subtarget &ST) {
  if (!ST.MRI.isSSA())
    return {};
  return Guard(
      {Family::Scalar}, [&MF, &ST, Tested = DenseSet<const MachineInstr *>()](
                            MachineInstr &MI) mutable {
        const MachineInstr *And = findTestedAnd(MI, ST);
        if (!And || Tested.insert(And).second)
          return Outcome::Unchanged;
        MachineOperand &Bits = MI.getOperand(0);
        Register Copy = MF.getRegInfo().cloneVirtualRegister(Bits.getReg());
        BuildMI(*MI.getParent(), MI, MI.getDebugLoc(),
                ST.TII.get(TargetOpcode::COPY), Copy)
            .addReg(Bits.getReg());
        Bits.setReg(Copy);
        return Outcome::Changed;
      });
}

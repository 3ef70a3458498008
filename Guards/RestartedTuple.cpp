//===- RestartedTuple.cpp - A tuple that a loop gives up at its end -------===//
//
// Stock pass: si-form-memory-clauses
// Trigger:    A waterfall loop that reads a tuple, and ends with an undefined
//             write to a part of it. When that pass computes the interval
//             afresh, it misses the reads of the other parts, whose registers
//             then count as free.
// Remedy:     Let the write keep the other parts.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "quadrille/Guards/Guards.h"
#include "quadrille/Target/Liveness.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace quadrille;

static bool keepTuples(MachineFunction &MF, const Subtarget &ST,
                       LiveIntervals &LIS) {
  SmallSetVector<Register, 4> Restarted;
  for (const MachineBasicBlock &MBB : MF) {
    SmallDenseSet<Register, 8> Read;
    if (none_of(MBB, std::mem_fn(&MachineInstr::isImplicitDef)))
      continue;
    for (const MachineInstr &MI : MBB) {
      for (const MachineOperand &Use : MI.all_uses())
        Read.insert(Use.getReg());
      if (!MI.isImplicitDef())
        continue;
      const MachineOperand &Def = MI.getOperand(0);
      if (Def.getSubReg() && Def.isUndef() && Read.contains(Def.getReg()) &&
          Restarted.insert(Def.getReg()))
        emitRemark("quadrille-tuple-guard", "restarted-tuple", MI,
                   "kept the parts of a tuple alive in its loop");
    }
  }
  for (Register Reg : Restarted)
    recomputeInterval(Reg, LIS, ST.MRI);
  return !Restarted.empty();
}

Pass *quadrille::createTupleGuardPass() {
  return new PlainLiveIntervalsPass<keepTuples>(
      "Quadrille tuple guard", Purpose::Lowering, Preserves::CFG);
}

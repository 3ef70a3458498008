//===- WaterfallExit.cpp - Turn the lanes on first after a waterfall ------===//
//
// Stock pass: regbankselect, greedy
// Trigger:    A waterfall loop ends with no lane on, and a terminator of the
//             next block turns them back on. The allocator puts reloads and
//             copies ahead of that terminator, where they do nothing.
// Remedy:     Restore EXEC with a plain move. At the start of a block that is a
//             prologue, and new code goes after it.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Exec.h"

using namespace llvm;
using namespace quadrille;

static bool endsWaterfall(const MachineBasicBlock &MBB, const Subtarget &ST) {
  return any_of(MBB.terminators(), [&](const MachineInstr &MI) {
    return ST.is(MI, Op::SI_WATERFALL_LOOP);
  });
}

Guard quadrille::guardWaterfallExit(MachineFunction &, const Subtarget &ST) {
  return Guard({Family::Scalar}, [&ST](MachineInstr &MI) {
    if (!MI.isTerminator() || ST.identifyMaskOp(MI) != MaskOp::MoveTerm ||
        !writesExec(MI, ST) ||
        none_of(MI.getParent()->predecessors(),
                [&](const MachineBasicBlock *From) {
                  return endsWaterfall(*From, ST);
                }))
      return Outcome::Unchanged;
    MI.setDesc(ST.desc(MaskOp::Move));
    return Outcome::Changed;
  });
}

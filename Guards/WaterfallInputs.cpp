//===- WaterfallInputs.cpp - Keep the inputs of a waterfall loop ----------===//
//
// Stock pass: si-opt-vgpr-liverange
// Trigger:    A VGPR whose last reader is in a waterfall loop. That pass calls
//             it undefined on the way back, since only lanes that are done run
//             the body. But the allocator may give its register to a reload or
//             a copy ahead of the body, which overwrites it for the lanes that
//             go round again.
// Remedy:     Lower the branch back now, so that the pass sees a plain loop.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"

using namespace llvm;
using namespace quadrille;

Guard quadrille::guardWaterfallInputs(MachineFunction &, const Subtarget &ST) {
  return Guard({Op::SI_WATERFALL_LOOP}, [&ST](MachineInstr &MI) {
    MI.setDesc(ST.desc(Op::S_CBRANCH_EXECNZ));
    return Outcome::Changed;
  });
}

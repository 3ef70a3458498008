//===- WriteBackWait.cpp - A release passes its write-back ----------------===//
//
// Stock pass: si-insert-waitcnts
// Trigger:    A release on gfx90a or gfx942 with no access pending. It does not
//             count buffer_wbl2, and so drops the wait for it.
// Remedy:     Make the wait one that it may not drop.
// Upstream:   llvm/llvm-project pull request 178316
// LLVM:       22
//
//===----------------------------------------------------------------------===//

#include "Guard.h"

using namespace llvm;
using namespace quadrille;

Guard quadrille::guardWriteBackWait(MachineFunction &, const Subtarget &ST) {
  if (!ST.has(Feature::GFX90AInsts))
    return {};
  return Guard({Op::S_WAITCNT_soft}, [&ST](MachineInstr &Wait) {
    const MachineInstr *Before = Wait.getPrevNode();
    if (!Before || !ST.is(*Before, Op::BUFFER_WBL2))
      return Outcome::Unchanged;
    Wait.setDesc(ST.findSibling(Wait, "_soft", ""));
    return Outcome::Changed;
  });
}

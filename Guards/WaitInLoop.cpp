//===- WaitInLoop.cpp - A fence waits for the round before ----------------===//
//
// Stock pass: si-insert-waitcnts
// Trigger:    A fence in a loop, with nothing to wait for in the first round.
//             It drops the wait before it has seen what the back edge brings,
//             such as a store to LDS ahead of a barrier.
// Remedy:     Make the wait one that it may not drop, if the loop has an access
//             for it.
// Upstream:   llvm/llvm-project pull request 220357
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "quadrille/Guards/Guards.h"
#include "quadrille/Target/ShaderPass.h"
#include "llvm/ADT/SCCIterator.h"

using namespace llvm;
using namespace quadrille;

namespace {
enum Accesses : unsigned {
  None = 0,
  LDS = 1,
  Loads = 2,
  Stores = 4,
  Images = 8
};
} // namespace

static unsigned findAwaited(const MachineInstr &MI, const Subtarget &ST) {
  switch (ST.identify(MI)) {
  case Op::S_WAITCNT_soft:
  case Op::S_WAIT_XCNT_soft:
    return LDS | Loads | Stores;
  case Op::S_WAIT_DSCNT_soft:
    return LDS;
  case Op::S_WAIT_LOADCNT_soft:
    return Loads;
  case Op::S_WAITCNT_VSCNT_soft:
  case Op::S_WAIT_STORECNT_soft:
    return Stores;
  case Op::S_WAIT_BVHCNT_soft:
  case Op::S_WAIT_SAMPLECNT_soft:
    return Images;
  default:
    return None;
  }
}

static unsigned findStarted(const MachineInstr &MI, const Subtarget &ST) {
  if (MI.isCall() || MI.isInlineAsm())
    return LDS | Loads | Stores | Images;
  unsigned Plain =
      (MI.mayLoad() ? Loads : None) | (MI.mayStore() ? Stores : None);
  switch (ST.family(MI)) {
  case Family::Scalar:
  case Family::Export:
    return None;
  case Family::DataShare:
  case Family::TraversalStack:
    return LDS;
  case Family::Flat:
    return Plain | LDS;
  case Family::Gather4:
  case Family::Image:
  case Family::RayIntersection:
    return Plain | Images;
  default:
    return Plain;
  }
}

static bool keepWaits(ArrayRef<MachineBasicBlock *> Loop, const Subtarget &ST) {
  unsigned InLoop = None;
  for (const MachineBasicBlock *MBB : Loop)
    for (const MachineInstr &MI : MBB->instrs())
      InLoop |= findStarted(MI, ST);

  bool Changed = false;
  for (MachineBasicBlock *MBB : Loop) {
    // The pass is right to drop a wait that repeats one of the same block.
    SmallVector<const MachineInstr *, 4> Kept;
    for (MachineInstr &MI : MBB->instrs()) {
      if (findStarted(MI, ST))
        Kept.clear();
      if (!(findAwaited(MI, ST) & InLoop))
        continue;
      const MCInstrDesc &Hard = ST.findSibling(MI, "_soft", "");
      if (any_of(Kept, [&](const MachineInstr *Earlier) {
            return &Earlier->getDesc() == &Hard &&
                   Earlier->operands().end()[-1].isIdenticalTo(
                       MI.operands().end()[-1]);
          }))
        continue;
      emitRemark("quadrille-wait-guard", "wait-in-loop", MI,
                 "kept the wait of a fence in a loop");
      MI.setDesc(Hard);
      Kept.push_back(&MI);
      Changed = true;
    }
  }
  return Changed;
}

static bool keepWaitsInLoops(MachineFunction &MF, const Subtarget &ST) {
  bool Changed = false;
  for (auto Component = scc_begin(&MF); !Component.isAtEnd(); ++Component)
    if (Component.hasCycle())
      Changed |= keepWaits(*Component, ST);
  return Changed;
}

Pass *quadrille::createWaitGuardPass() {
  return new PlainPass<keepWaitsInLoops>(
      "Quadrille wait guard", InputStage::Selected, Purpose::Lowering,
      Preserves::Everything);
}

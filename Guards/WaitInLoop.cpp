//===- WaitInLoop.cpp - A fence waits for the round before ----------------===//
//
// Stock pass: si-insert-waitcnts
// Trigger:    A fence in or after a loop, with nothing to wait for in the first
//             round. It drops the wait before it has seen what the back edge
//             brings, such as a store to LDS ahead of a barrier.
// Remedy:     Make the wait one that it may not drop, if a loop on the way to
//             it has an access for it.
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

static bool isSameWait(const MachineInstr &A, const MachineInstr &B) {
  return all_of_zip(A.explicit_operands(), B.explicit_operands(),
                    std::mem_fn(&MachineOperand::isIdenticalTo));
}

static bool keepWaits(MachineBasicBlock &MBB, unsigned FromLoops,
                      const Subtarget &ST) {
  bool Changed = false;
  // The pass is right to drop a wait that only repeats one of these.
  SmallVector<const MachineInstr *, 4> Kept;
  for (MachineInstr &MI : MBB.instrs()) {
    if (!Kept.empty() && findStarted(MI, ST))
      Kept.clear();
    if (!(findAwaited(MI, ST) & FromLoops))
      continue;
    const MCInstrDesc &Hard = ST.findSibling(MI, "_soft", "");
    if (any_of(Kept, [&](const MachineInstr *Earlier) {
          return &Earlier->getDesc() == &Hard && isSameWait(*Earlier, MI);
        }))
      continue;
    emitRemark("quadrille-wait-guard", "wait-in-loop", MI,
               "kept the wait of a fence in a loop");
    MI.setDesc(Hard);
    Kept.push_back(&MI);
    Changed = true;
  }
  return Changed;
}

static bool keepWaitsInLoops(MachineFunction &MF, const Subtarget &ST) {
  if (none_of(MF, [&](const MachineBasicBlock &MBB) {
        return any_of(MBB.instrs(), [&](const MachineInstr &MI) {
          return findAwaited(MI, ST);
        });
      }))
    return false;
  SmallVector<std::pair<std::vector<MachineBasicBlock *>, bool>> Components;
  for (auto Next = scc_begin(&MF); !Next.isAtEnd(); ++Next)
    Components.emplace_back(*Next, Next.hasCycle());

  bool Changed = false;
  std::vector<unsigned> AtEnd(MF.getNumBlockIDs());
  for (auto &[Blocks, IsLoop] : reverse(Components)) {
    unsigned FromLoops = None;
    for (const MachineBasicBlock *MBB : Blocks) {
      for (const MachineBasicBlock *From : MBB->predecessors())
        FromLoops |= AtEnd[From->getNumber()];
      if (IsLoop)
        for (const MachineInstr &MI : MBB->instrs())
          FromLoops |= findStarted(MI, ST);
    }
    for (MachineBasicBlock *MBB : Blocks) {
      Changed |= keepWaits(*MBB, FromLoops, ST);
      AtEnd[MBB->getNumber()] = FromLoops;
    }
  }
  return Changed;
}

Pass *quadrille::createWaitGuardPass() {
  return new PlainPass<keepWaitsInLoops>(
      "Quadrille wait guard", InputStage::Selected, Purpose::Lowering,
      Preserves::Everything);
}

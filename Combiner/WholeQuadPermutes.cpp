//===- WholeQuadPermutes.cpp - Derivatives that have all their lanes ------===//
//
// A DPP move keeps its old value where the lane that it reads is off. That
// costs a copy, and keeps the move from becoming part of its reader. But a
// permute within quads that feeds llvm.amdgcn.wqm runs in WQM, and outside
// divergent control flow no lane of a quad is off there.
//
//===----------------------------------------------------------------------===//

#include "Rules.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace quadrille;

/// The most instructions between a permute and the request for WQM.
static constexpr unsigned SearchBudget = 8;
static constexpr int64_t LastQuadPermControl = 0xFF;

static bool isCallTo(const MachineInstr &MI, Intrinsic::ID ID) {
  const auto *Call = dyn_cast<GIntrinsic>(&MI);
  return Call && Call->is(ID);
}

using InstrSet = SmallPtrSet<MachineInstr *, 16>;

static void addPermutesThatFeed(MachineInstr &Request, const Subtarget &ST,
                                InstrSet &Permutes) {
  SmallSetVector<MachineInstr *, 8> Inputs;
  Inputs.insert(&Request);
  for (unsigned I = 0; I != std::min<size_t>(Inputs.size(), SearchBudget);
       ++I) {
    MachineInstr &MI = *Inputs[I];
    if (isCallTo(MI, Intrinsic::amdgcn_update_dpp)) {
      if (MI.getOperand(UpdateDPP::Control).getImm() <= LastQuadPermControl)
        Permutes.insert(&MI);
    } else if (!MI.mayLoadOrStore() && !MI.hasUnmodeledSideEffects()) {
      for (const MachineOperand &Use : MI.all_uses())
        if (Use.getReg().isVirtual())
          Inputs.insert(ST.MRI.getVRegDef(Use.getReg()));
    }
  }
}

bool quadrille::markWholeQuadPermutes(MachineFunction &MF,
                                      const Subtarget &ST) {
  InstrSet Permutes;
  SmallPtrSet<const MachineBasicBlock *, 4> DivergentLoopHeaders;
  bool HasKills = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      if (isCallTo(MI, Intrinsic::amdgcn_wqm))
        addPermutesThatFeed(MI, ST, Permutes);
      if (ST.is(MI, Op::SI_LOOP))
        DivergentLoopHeaders.insert(MI.getOperand(1).getMBB());
      HasKills |= isCallTo(MI, Intrinsic::amdgcn_kill);
    }
  if (Permutes.empty())
    return false;

  // How many divergent branches and loops are open at the end of each block.
  std::vector<int> OpenAtEnd(MF.getNumBlockIDs());
  bool Changed = false;
  for (MachineBasicBlock *MBB :
       ReversePostOrderTraversal<MachineFunction *>(&MF)) {
    // A kill takes single lanes out of quads, and a loop can come back after
    // it.
    if (HasKills && !MBB->isEntryBlock())
      break;
    int Open = 0;
    for (const MachineBasicBlock *From : MBB->predecessors())
      Open = std::max(Open, OpenAtEnd[From->getNumber()]);
    Open += DivergentLoopHeaders.contains(MBB);
    for (MachineInstr &MI : *MBB) {
      if (isCallTo(MI, Intrinsic::amdgcn_kill))
        return Changed;
      Open += ST.is(MI, Op::SI_IF) - isCallTo(MI, Intrinsic::amdgcn_end_cf);
      if (Open == 0 && Permutes.contains(&MI)) {
        MI.getOperand(UpdateDPP::ReadsZero).setImm(-1);
        Changed = true;
      }
    }
    OpenAtEnd[MBB->getNumber()] = Open;
  }
  return Changed;
}

//===- WholePermutes.cpp - Permutes that have all their lanes -------------===//
//
// A DPP move keeps its old value where the lane that it reads is off. That
// costs a copy, and keeps the move from becoming part of its reader. But a
// permute within quads that feeds llvm.amdgcn.wqm runs in WQM, and outside
// divergent control flow no lane of a quad is off there. In whole wave mode no
// lane is off at all. gcn-dpp-combine moves the permute into each of its
// readers, so that must hold for them all.
//
//===----------------------------------------------------------------------===//

#include "Rules.h"
#include "quadrille/Target/Exec.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace quadrille;

/// The most readers between a permute and the requests for its mode. A
/// reduction of 64 lanes has about twenty.
static constexpr unsigned SearchBudget = 32;

/// Whether the inputs of \p MI may be computed in another mode than its result.
/// Stock WQM loses track of an index that goes through M0.
static bool changesMode(const MachineInstr &MI) {
  return isa<GExtractVectorElement, GInsertVectorElement>(MI) ||
         isCallTo(MI, Intrinsic::amdgcn_set_inactive) ||
         isCallTo(MI, Intrinsic::amdgcn_set_inactive_chain_arg) ||
         isCallTo(MI, Intrinsic::amdgcn_strict_wqm);
}

/// Whether all that is computed from \p Permute ends in one of \p Requests.
static bool feedsOnly(ArrayRef<Intrinsic::ID> Requests,
                      const MachineInstr &Permute, const Subtarget &ST) {
  SmallSetVector<Register, 8> Values;
  Values.insert(Permute.getOperand(0).getReg());
  for (unsigned I = 0, Looked = 0; I != Values.size(); ++I)
    for (const MachineInstr &Reader :
         ST.MRI.use_nodbg_instructions(Values[I])) {
      if (++Looked > SearchBudget)
        return false;
      if (const auto *Call = dyn_cast<GIntrinsic>(&Reader);
          Call && is_contained(Requests, Call->getIntrinsicID()))
        continue;
      if (Reader.isPHI() || changesMode(Reader) || Reader.mayLoadOrStore() ||
          Reader.hasUnmodeledSideEffects() || Reader.isTerminator())
        return false;
      for (const MachineOperand &Result : Reader.all_defs()) {
        if (!Result.getReg().isVirtual())
          return false;
        Values.insert(Result.getReg());
      }
    }
  return true;
}

static bool isDerivativePermute(const MachineInstr &MI, const Subtarget &ST) {
  return isCallTo(MI, Intrinsic::amdgcn_update_dpp) &&
         MI.getOperand(UpdateDPP::Control).getImm() <= LastQuadPermControl &&
         feedsOnly(Intrinsic::amdgcn_wqm, MI, ST);
}

/// Whether \p MI may take single lanes out of quads.
static bool mayKill(const MachineInstr &MI) {
  return isCallTo(MI, Intrinsic::amdgcn_kill) || MI.isCall() ||
         MI.isInlineAsm();
}

void quadrille::markWholeQuadPermutes(MachineFunction &MF, const Subtarget &ST,
                                      Announce Fired) {
  SmallPtrSet<const MachineInstr *, 16> Permutes;
  SmallDenseMap<const MachineBasicBlock *, int> DivergentLoopsAt;
  bool HasKills = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      if (isDerivativePermute(MI, ST))
        Permutes.insert(&MI);
      if (ST.is(MI, Op::SI_LOOP))
        ++DivergentLoopsAt[MI.getOperand(1).getMBB()];
      HasKills |= mayKill(MI);
    }
  if (Permutes.empty())
    return;

  // How many divergent branches and loops are open at the end of each block.
  std::vector<int> OpenAtEnd(MF.getNumBlockIDs());
  for (MachineBasicBlock *MBB :
       ReversePostOrderTraversal<MachineFunction *>(&MF)) {
    // A loop can come back after a kill.
    if (HasKills && !MBB->isEntryBlock())
      break;
    int Open = 0;
    for (const MachineBasicBlock *From : MBB->predecessors())
      Open = std::max(Open, OpenAtEnd[From->getNumber()]);
    Open += DivergentLoopsAt.lookup(MBB);
    for (MachineInstr &MI : *MBB) {
      if (mayKill(MI))
        return;
      Open += ST.is(MI, Op::SI_IF) - isCallTo(MI, Intrinsic::amdgcn_end_cf);
      if (Open == 0 && Permutes.contains(&MI)) {
        MI.getOperand(UpdateDPP::ReadsZero).setImm(-1);
        Fired(MI);
      }
    }
    OpenAtEnd[MBB->getNumber()] = Open;
  }
}

/// Whether every lane has a lane to read, as it has not in a shift.
static bool staysInRow(int64_t Control) {
  static constexpr int64_t FirstRotation = 0x121, LastRotation = 0x12F,
                           Mirror = 0x140, HalfMirror = 0x141;
  return Control <= LastQuadPermControl ||
         (Control >= FirstRotation && Control <= LastRotation) ||
         Control == Mirror || Control == HalfMirror;
}

void quadrille::markWholeWavePermutes(MachineFunction &MF, const Subtarget &ST,
                                      Announce Fired) {
  using namespace UpdateDPP;
  SmallVector<MachineInstr *> Permutes;
  // CSE could merge a marked permute with its like in another mode.
  SmallDenseSet<int64_t> UsedOutside;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      if (!isCallTo(MI, Intrinsic::amdgcn_update_dpp))
        continue;
      if (feedsOnly({Intrinsic::amdgcn_wwm, Intrinsic::amdgcn_strict_wwm}, MI,
                    ST))
        Permutes.push_back(&MI);
      else
        UsedOutside.insert(MI.getOperand(Control).getImm());
    }
  for (MachineInstr *MI : Permutes)
    if (int64_t Pattern = MI->getOperand(Control).getImm();
        staysInRow(Pattern) && !UsedOutside.contains(Pattern) &&
        masksNoLane(*MI) && !MI->getOperand(ReadsZero).getImm()) {
      MI->getOperand(ReadsZero).setImm(-1);
      Fired(*MI);
    }
}

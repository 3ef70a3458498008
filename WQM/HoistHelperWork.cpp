//===- HoistHelperWork.cpp - Bring the work for helper lanes together -----===//
//
// The scheduler knows nothing of modes. It often computes a coordinate,
// samples, and computes the next one. Each such sample then fetches texels for
// helper lanes, or takes two mode switches not to. With the coordinates ahead
// of the first sample, one switch serves them all.
//
//===----------------------------------------------------------------------===//

#include "Needs.h"
#include "Pressure.h"
#include "quadrille/Target/Invariant.h"
#include "quadrille/Target/Liveness.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

/// The most instructions that anything is moved across.
static constexpr unsigned MaxDistance = 256;

namespace {

class Hoister {
public:
  Hoister(const Code &C, const Needs &N) : C(C), N(N) {}

  bool run(const Block &B);

private:
  bool needsHelpers(Index I) const { return N.Instrs[I].Base == Mode::WQM; }
  bool isReadWithoutHelpers(Index I) const {
    return C[I].Kind == Role::Read && !needsHelpers(I);
  }
  bool isBarrier(Index I) const;
  bool partition(SmallVectorImpl<Index> &Early,
                 SmallVectorImpl<Index> &Late) const;
  bool fitsInRegisters(ArrayRef<Index> Order, Index Next);
  bool hoistPending(Index Next);

  const Code &C;
  const Needs &N;
  /// What follows a read that needs no helpers, starting with that read.
  SmallVector<Index> Pending;
  /// Made on first use, which is before anything has moved.
  SmallVector<Pressure, 2> Pressures;
};

} // namespace

static_assert(isAscending({Strict::Any, Strict::No, Strict::WQM, Strict::WWM}));

bool Hoister::isBarrier(Index I) const {
  const MachineInstr &MI = *C[I].MI;
  return C[I].Kind == Role::ScalarEffect || C[I].Kind > Role::CrossLane ||
         N.Instrs[I].Region >= Strict::WQM || MI.isCall() || MI.isBundle() ||
         MI.isInlineAsm() || MI.isPosition() || MI.hasUnmodeledSideEffects() ||
         MI.mayStore() || MI.mayRaiseFPException() || MI.hasOrderedMemoryRef();
}

/// Splits the pending instructions into the work for helpers, with all that it
/// has to follow, and the rest. Returns false if some of the first part cannot
/// move.
bool Hoister::partition(SmallVectorImpl<Index> &Early,
                        SmallVectorImpl<Index> &Late) const {
  RegisterSet Used(C.ST.TRI), Written(C.ST.TRI);
  for (Index I : reverse(Pending)) {
    const MachineInstr &MI = *C[I].MI;
    bool MustMove =
        needsHelpers(I) || any_of(MI.operands(), [&](const MachineOperand &MO) {
          return MO.isReg() &&
                 (MO.isDef() ? Used : Written).overlaps(MO.getReg());
        });
    (MustMove ? Early : Late).push_back(I);
    if (!MustMove)
      continue;
    if (isReadWithoutHelpers(I))
      return false;
    for (const MachineOperand &MO : MI.operands()) {
      if (!MO.isReg())
        continue;
      // Moving the write up could overwrite a value that is still needed.
      if (MO.isDef() && MO.getReg().isPhysical())
        return false;
      Used.insert(MO.getReg());
      if (MO.isDef())
        Written.insert(MO.getReg());
    }
  }
  std::reverse(Early.begin(), Early.end());
  std::reverse(Late.begin(), Late.end());
  return true;
}

bool Hoister::fitsInRegisters(ArrayRef<Index> Order, Index Next) {
  if (Pressures.empty())
    for (bool OfVectors : {true, false})
      Pressures.emplace_back(C, OfVectors);
  return all_of(Pressures,
                [&](const Pressure &P) { return P.allows(Order, Next); });
}

/// Moves the pending work for helpers ahead of the pending read, and returns
/// whether it could. \p Next is the instruction after all that is pending.
bool Hoister::hoistPending(Index Next) {
  SmallVector<Index> Early, Late;
  if (!partition(Early, Late) ||
      !fitsInRegisters(to_vector(concat<Index>(Early, Late)), Next))
    return false;

  invariant(!Late.empty() && Late.front() == Pending.front(),
            "work is hoisted to a read that stays in place");
  MachineInstr &Read = *C[Pending.front()].MI;
  MachineBasicBlock &MBB = *Read.getParent();
  for (Index I : Early) {
    MBB.splice(Read, &MBB, C[I].MI);
    C.LIS.handleMove(*C[I].MI, /*UpdateFlags=*/true);
  }
  Pending = std::move(Late);
  emitRemark("quadrille-hoist-helper-work", "hoist-helper-work", Read,
             "moved work for helper lanes ahead of a read that needs none");
  return true;
}

bool Hoister::run(const Block &B) {
  bool Changed = false;
  Pending.clear();
  for (Index I : seq(B.Begin, B.FirstTerminator)) {
    if (Pending.empty() && !isReadWithoutHelpers(I))
      continue;
    if (isBarrier(I)) {
      Pending.clear();
      continue;
    }
    if (isReadWithoutHelpers(I) &&
        any_of(Pending, [&](Index W) { return needsHelpers(W); })) {
      if (hoistPending(I))
        Changed = true;
      else
        Pending.clear();
    }
    Pending.push_back(I);
    if (Pending.size() > MaxDistance)
      Pending.clear();
  }
  return Changed;
}

static bool hasSeveralReads(const MachineBasicBlock &MBB, const Subtarget &ST) {
  return hasNItemsOrMore(
      MBB.begin(), MBB.end(), 2, [&](const MachineInstr &MI) {
        return MI.mayLoad() && classify(MI, ST) == Role::Read;
      });
}

static bool hoistHelperWork(MachineFunction &MF, const Subtarget &ST,
                            LiveIntervals &LIS) {
  // quadrille-wqm will report missing liveness, or a branch to the entry block.
  if (MF.empty() || !ST.MRI.tracksLiveness() || !MF.front().pred_empty())
    return false;
  if (none_of(MF, [&](const MachineBasicBlock &MBB) {
        return hasSeveralReads(MBB, ST);
      }))
    return false;
  Code C(MF, ST, LIS);
  Needs N = propagateNeeds(C, WQMPolicy::Bandwidth);
  if (!N.HasHardNeed)
    return false;
  Hoister Mover(C, N);
  bool Changed = false;
  for (const MachineBasicBlock &MBB : MF)
    Changed |= Mover.run(C[MBB]);
  return Changed;
}

Pass *quadrille::createHoistHelperWorkPass() {
  return new PlainLiveIntervalsPass<hoistHelperWork>(
      "Quadrille: hoist work for helper lanes", Purpose::Optimization,
      Preserves::CFG);
}

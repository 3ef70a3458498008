//===- ReserveLoadedDwords.cpp - Leave a load its registers ---------------===//
//
// A merged scalar load or a gather has dwords that nothing reads. The allocator
// hands their registers out at once, and the next write to one has to wait for
// the load. This keeps them in use up to an instruction that waits anyway.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Combiner/Combiner.h"
#include "quadrille/Target/Hoisting.h"
#include "quadrille/Target/Liveness.h"

using namespace llvm;
using namespace quadrille;

/// After so many instructions, the load has most likely arrived.
static constexpr unsigned MaxDistance = 64;

static bool isLoadInto(const MachineInstr &MI, bool OfVectors,
                       const Subtarget &ST) {
  return MI.mayLoad() && MI.getNumExplicitDefs() == 1 &&
         isInFile(MI.getOperand(0).getReg(), OfVectors, ST);
}

/// How many dwords nothing reads, if \p MI loads into that register file.
static int countUnreadDwords(const MachineInstr &MI, bool OfVectors,
                             const Subtarget &ST, const LiveIntervals &LIS) {
  if (!isLoadInto(MI, OfVectors, ST))
    return 0;
  const MachineOperand &Result = MI.getOperand(0);
  if (Result.getSubReg() || !ST.MRI.hasOneDef(Result.getReg()))
    return 0;
  SlotIndex After = LIS.getInstructionIndex(MI).getDeadSlot();
  return countDwords(ST.MRI.getMaxLaneMaskForVReg(Result.getReg()) &
                     ~findLiveParts(Result.getReg(), After, LIS, ST.MRI));
}

/// The first instruction that waits for \p Load. Null unless \p Dwords more
/// registers can be spared all the way to it.
static MachineInstr *findFirstWait(MachineInstr &Load, int Dwords,
                                   const LiveDwords &Live, bool OfVectors,
                                   const Subtarget &ST) {
  // From GFX10 on, every wave has all the SGPRs.
  bool AreFree = !OfVectors && ST.has(Feature::GFX10Insts);
  SmallVector<Register, 8> Awaited = {Load.getOperand(0).getReg()};
  // Scalar loads return in any order, so a wait for one is a wait for all. But
  // a further read of VCC may not fit on the constant bus.
  bool SharesWaits =
      !OfVectors &&
      !ST.MRI.getRegClass(Awaited.front())->contains(ST.reg(PhysReg::VCC));
  unsigned Distance = 0;
  for (MachineInstr &MI : instructionsWithoutDebug(
           std::next(Load.getIterator()), Load.getParent()->instr_end())) {
    // The count of SGPRs is of whole tuples, and has these already.
    int Needed = Live.before(MI) + (OfVectors ? Dwords : 0);
    bool Fits = Live.fits(Needed) &&
                (AreFree || Needed <= std::max(Live.freeLimit(), Live.peak()));
    if (++Distance > MaxDistance || MI.isCall() || !Fits)
      break;
    // Other passes expect a pseudo to have just its own operands.
    if (any_of(Awaited,
               [&](Register Reg) { return MI.readsVirtualRegister(Reg); }))
      return isTargetSpecificOpcode(MI.getOpcode()) && !MI.isTerminator() &&
                     !MI.isMoveReg() && !MI.isBundled()
                 ? &MI
                 : nullptr;
    if (SharesWaits && isLoadInto(MI, OfVectors, ST))
      Awaited.push_back(MI.getOperand(0).getReg());
  }
  return nullptr;
}

static bool reserveInFile(MachineFunction &MF, bool OfVectors,
                          const Subtarget &ST, LiveIntervals &LIS) {
  std::optional<LiveDwords> Live;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF) {
    // What was reserved for earlier loads, and the reader that ends it.
    SmallDenseMap<const MachineInstr *, int> ReservedUpTo;
    int Reserved = 0;
    for (MachineInstr &MI : MBB) {
      Reserved -= ReservedUpTo.lookup(&MI);
      int Unread = countUnreadDwords(MI, OfVectors, ST, LIS);
      if (!Unread)
        continue;
      if (!Live)
        Live.emplace(MF, ST, LIS, OfVectors, /*WholeTuples=*/!OfVectors);
      MachineInstr *Reader =
          findFirstWait(MI, Reserved + Unread, *Live, OfVectors, ST);
      if (!Reader)
        continue;
      Register Result = MI.getOperand(0).getReg();
      MachineInstrBuilder(MF, Reader).addReg(Result, RegState::Implicit);
      recomputeInterval(Result, LIS, ST.MRI);
      ReservedUpTo[Reader] += Unread;
      Reserved += Unread;
      emitRemark("quadrille-reserve-loaded-dwords", "reserve-loaded-dwords", MI,
                 "kept the unread dwords of a load until it has arrived");
      Changed = true;
    }
  }
  return Changed;
}

static bool reserveLoadedDwords(MachineFunction &MF, const Subtarget &ST,
                                LiveIntervals &LIS) {
  bool Changed = reserveInFile(MF, /*OfVectors=*/true, ST, LIS);
  return reserveInFile(MF, /*OfVectors=*/false, ST, LIS) || Changed;
}

Pass *quadrille::createReserveLoadedDwordsPass() {
  return new PlainLiveIntervalsPass<reserveLoadedDwords>(
      "Quadrille: reserve loaded dwords", Purpose::Optimization,
      Preserves::CFG);
}

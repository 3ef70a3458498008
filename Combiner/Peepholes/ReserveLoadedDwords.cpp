//===- ReserveLoadedDwords.cpp - Leave a load its registers ---------------===//
//
// A merged scalar load has dwords that nothing reads. The allocator hands their
// registers out at once, and the next write to one has to wait for the load.
// This keeps them in use up to the first reader, which waits anyway.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Combiner/Combiner.h"
#include "quadrille/Target/Hoisting.h"
#include "quadrille/Target/Liveness.h"

using namespace llvm;
using namespace quadrille;

/// After so many instructions, the load has most likely arrived.
static constexpr unsigned MaxDistance = 64;

/// How many dwords nothing reads, if \p MI is a scalar load.
static int countUnreadDwords(const MachineInstr &MI, const Subtarget &ST,
                             const LiveIntervals &LIS) {
  if (ST.family(MI) != Family::Scalar || !MI.mayLoad() ||
      MI.getNumExplicitDefs() != 1)
    return 0;
  const MachineOperand &Result = MI.getOperand(0);
  if (!Result.getReg().isVirtual() || Result.getSubReg() ||
      !ST.MRI.hasOneDef(Result.getReg()))
    return 0;
  SlotIndex After = LIS.getInstructionIndex(MI).getDeadSlot();
  return countDwords(ST.MRI.getMaxLaneMaskForVReg(Result.getReg()) &
                     ~findLiveParts(Result.getReg(), After, LIS, ST.MRI));
}

/// Null unless \p Dwords more SGPRs can be spared all the way to it.
static MachineInstr *findFirstReader(MachineInstr &Load, int Dwords,
                                     const LiveDwords &SGPRs) {
  unsigned Distance = 0;
  for (MachineInstr &MI : instructionsWithoutDebug(
           std::next(Load.getIterator()), Load.getParent()->instr_end())) {
    if (++Distance > MaxDistance || MI.isCall() ||
        !SGPRs.fits(SGPRs.before(MI) + Dwords))
      break;
    // Other passes expect a pseudo to have just its own operands.
    if (MI.readsVirtualRegister(Load.getOperand(0).getReg()))
      return isTargetSpecificOpcode(MI.getOpcode()) && !MI.isTerminator() &&
                     !MI.isMoveReg() && !MI.isBundled()
                 ? &MI
                 : nullptr;
  }
  return nullptr;
}

static bool reserveLoadedDwords(MachineFunction &MF, const Subtarget &ST,
                                LiveIntervals &LIS) {
  // Until GFX10, SGPRs can cost occupancy.
  if (!ST.has(Feature::GFX10Insts))
    return false;
  std::optional<LiveDwords> SGPRs;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF) {
    // What was reserved for earlier loads, and the reader that ends it.
    SmallDenseMap<const MachineInstr *, int> ReservedUpTo;
    int Reserved = 0;
    for (MachineInstr &MI : MBB) {
      Reserved -= ReservedUpTo.lookup(&MI);
      int Unread = countUnreadDwords(MI, ST, LIS);
      if (!Unread)
        continue;
      if (!SGPRs)
        SGPRs.emplace(MF, ST, LIS, /*OfVectors=*/false);
      MachineInstr *Reader = findFirstReader(MI, Reserved + Unread, *SGPRs);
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

Pass *quadrille::createReserveLoadedDwordsPass() {
  return new PlainLiveIntervalsPass<reserveLoadedDwords>(
      "Quadrille: reserve loaded dwords", Purpose::Optimization,
      Preserves::CFG);
}

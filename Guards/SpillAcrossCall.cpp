//===- SpillAcrossCall.cpp - Keep the SGPRs that are spilled at a call ----===//
//
// Stock pass: greedy
// Trigger:    A call that overwrites the VGPR in which SGPRs are spilled. The
//             allocator splits its live range, and may then put a spill of one
//             part after the copy that ends it. That stores whatever the
//             register holds by then.
// Remedy:     Save and restore the VGPR around each call, and name a register
//             for it, so that there is nothing to split.
// Upstream:   llvm/llvm-project issue 176538 and pull request 193880
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "quadrille/Guards/Guards.h"
#include "quadrille/Target/Liveness.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace quadrille;

/// The virtual VGPRs whose lanes hold spilled SGPRs.
static SmallVector<Register> findHolders(const MachineFunction &MF,
                                         const Subtarget &ST) {
  SmallSetVector<Register, 4> Holders;
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      if (ST.is(MI, Op::SI_SPILL_S32_TO_VGPR) &&
          MI.getOperand(0).getReg().isVirtual())
        Holders.insert(MI.getOperand(0).getReg());
  return to_vector(Holders);
}

/// The VGPRs that si-lower-sgpr-spills has set aside for the holders.
static SmallVector<MCRegister> findHomes(const MachineFunction &MF,
                                         const Subtarget &ST) {
  BitVector Reserved = ST.TRI.getReservedRegs(MF);
  SmallVector<MCRegister> Homes;
  for (MCRegister Reg : ST.regClass(RegClass::VGPR_32))
    if (!Reserved[Reg.id()])
      Homes.push_back(Reg);
  return Homes;
}

/// The calls that overwrite \p Home while \p Holder is live.
static SmallVector<MachineInstr *>
findClobbers(Register Holder, MCRegister Home, const LiveIntervals &LIS) {
  SmallVector<MachineInstr *> Calls;
  for (auto [At, Mask] : zip(LIS.getRegMaskSlots(), LIS.getRegMaskBits()))
    if (MachineInstr *Call = LIS.getInstructionFromIndex(At);
        Call && Call->isCall() && MachineOperand::clobbersPhysReg(Mask, Home) &&
        LIS.getInterval(Holder).liveAt(At))
      Calls.push_back(Call);
  return Calls;
}

static void saveAround(ArrayRef<MachineInstr *> Calls, Register Holder,
                       const Subtarget &ST, LiveIntervals &LIS) {
  const TargetRegisterClass &RC = *ST.MRI.getRegClass(Holder);
  int Slot = Calls.front()->getMF()->getFrameInfo().CreateSpillStackObject(
      ST.TRI.getSpillSize(RC), ST.TRI.getSpillAlign(RC));
  for (MachineInstr *Call : Calls) {
    emitRemark("quadrille-call-spill-guard", "spill-across-call", *Call,
               "saved the lanes for spilled SGPRs around a call");
    MachineBasicBlock &MBB = *Call->getParent();
    ST.TII.storeRegToStackSlot(MBB, Call, Holder, /*isKill=*/false, Slot, &RC,
                               Holder);
    ST.TII.loadRegFromStackSlot(MBB, std::next(Call->getIterator()), Holder,
                                Slot, &RC, Holder);
    LIS.InsertMachineInstrInMaps(*Call->getPrevNode());
    LIS.InsertMachineInstrInMaps(*Call->getNextNode());
  }
}

static bool guardCalls(MachineFunction &MF, const Subtarget &ST,
                       LiveIntervals &LIS) {
  // The fast allocator splits nothing.
  if (LIS.getRegMaskSlots().empty() ||
      MF.getTarget().getOptLevel() == CodeGenOptLevel::None)
    return false;
  SmallVector<Register> Holders = findHolders(MF, ST);
  if (Holders.empty())
    return false;

  SmallVector<MCRegister> Homes = findHomes(MF, ST);
  for (auto [Holder, Home] : zip(Holders, Homes)) {
    SmallVector<LiveInterval *> Parts;
    if (auto Calls = findClobbers(Holder, Home, LIS); !Calls.empty()) {
      saveAround(Calls, Holder, ST, LIS);
      LIS.removeInterval(Holder);
      LIS.splitSeparateComponents(LIS.createAndComputeVirtRegInterval(Holder),
                                  Parts);
    }
    MF.getRegInfo().setSimpleHint(Holder, Home);
    for (const LiveInterval *Part : Parts)
      MF.getRegInfo().setSimpleHint(Part->reg(), Home);
  }
  return true;
}

Pass *quadrille::createCallSpillGuardPass() {
  return new PlainLiveIntervalsPass<guardCalls>(
      "Quadrille call spill guard", Purpose::Lowering, Preserves::Everything);
}

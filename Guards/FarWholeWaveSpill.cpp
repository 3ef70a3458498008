//===- FarWholeWaveSpill.cpp - A spill of all lanes has no VGPR to spare --===//
//
// Stock pass: prologepilog
// Trigger:    A spill of all lanes at an offset too large for the instruction,
//             while SCC is live. It puts the offset in a VGPR, whose lanes that
//             are off hold other values.
// Remedy:     Save SCC around the spill, which then gets an SGPR.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/ShaderPass.h"
#include "llvm/CodeGen/LiveRegUnits.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace quadrille;

/// Every instruction holds twice this, which leaves room for saved registers.
static constexpr uint64_t SmallFrame = 1024;

/// For each spill of all lanes while SCC is live, an SGPR that is free there,
/// or none.
static DenseMap<const MachineInstr *, MCRegister>
findSpareRegisters(const MachineFunction &MF, const Subtarget &ST) {
  LiveRegUnits CalleeSaved(ST.TRI);
  for (const MCPhysReg *Reg = ST.MRI.getCalleeSavedRegs(); *Reg; ++Reg)
    CalleeSaved.addReg(*Reg);
  DenseMap<const MachineInstr *, MCRegister> Spares;
  for (const MachineBasicBlock &MBB : MF) {
    LiveRegUnits Live(ST.TRI);
    Live.addLiveOuts(MBB);
    auto IsSpare = [&](MCPhysReg Reg) {
      return ST.MRI.isAllocatable(Reg) && Live.available(Reg) &&
             CalleeSaved.available(Reg);
    };
    for (const MachineInstr &MI : reverse(MBB)) {
      if (!MI.isDebugInstr())
        Live.stepBackward(MI);
      if (ST.family(MI) != Family::WholeWaveSpill ||
          Live.available(ST.reg(PhysReg::SCC)))
        continue;
      const TargetRegisterClass &File = ST.regClass(RegClass::SGPR_32);
      const MCPhysReg *Spare = find_if(File, IsSpare);
      Spares[&MI] = Spare != File.end() ? MCRegister(*Spare) : MCRegister();
    }
  }
  return Spares;
}

Guard quadrille::guardFarWholeWaveSpill(MachineFunction &MF,
                                        const Subtarget &ST) {
  if (!MF.getFrameInfo().hasStackObjects() ||
      MF.getFrameInfo().estimateStackSize(MF) <= SmallFrame)
    return {};
  return [&ST, Spares = findSpareRegisters(MF, ST)](MachineInstr &MI) {
    auto Found = Spares.find(&MI);
    if (Found == Spares.end())
      return Outcome::Unchanged;
    MCRegister Spare = Found->second;
    if (!Spare) {
      reportError(*MI.getMF(),
                  "no SGPR is free for the offset of a spill in a large frame; "
                  "raise \"amdgpu-num-sgpr\"",
                  MI.getDebugLoc());
      return Outcome::Unchanged;
    }
    MachineBasicBlock &MBB = *MI.getParent();
    BuildMI(MBB, MI, MI.getDebugLoc(), ST.desc(Op::S_CSELECT_B32), Spare)
        .addImm(1)
        .addImm(0);
    BuildMI(MBB, std::next(MI.getIterator()), MI.getDebugLoc(),
            ST.desc(Op::S_CMP_LG_U32))
        .addReg(Spare, RegState::Kill)
        .addImm(0);
    return Outcome::Changed;
  };
}

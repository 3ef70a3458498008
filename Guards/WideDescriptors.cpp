//===- WideDescriptors.cpp - Merged descriptors that do not fit -----------===//
//
// Stock pass: greedy
// Trigger:    Descriptors that have been merged into a load of 16 dwords, under
//             a low limit on SGPRs. The tuple is reloaded whole for each use of
//             a part, and then another operand finds no room.
// Remedy:     Load each half by itself, from a copy of the base that keeps
//             si-load-store-opt from merging them again.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace quadrille;

/// Room for two wide tuples, the masks of a window and what is reserved.
static constexpr unsigned EnoughSGPRs = 48;
static constexpr unsigned HalfBits = 256, HalfBytes = HalfBits / 8;
/// Every generation that counts in bytes can encode an offset of this width.
static constexpr unsigned OffsetBits = 20;

/// The index of a part of \p RC, or zero if there is none.
static unsigned findPart(const TargetRegisterClass &RC, unsigned Offset,
                         unsigned Size, const TargetRegisterInfo &TRI) {
  for (unsigned Index : seq(1U, TRI.getNumSubRegIndices()))
    if (TRI.getSubRegIdxOffset(Index) == Offset &&
        TRI.getSubRegIdxSize(Index) == Size &&
        TRI.getSubClassWithSubReg(&RC, Index) == &RC)
      return Index;
  return 0;
}

/// Lets the readers of \p Wide that need only the half at \p Start read that.
static void redirectReaders(Register Wide, unsigned Start, Register Half,
                            MachineRegisterInfo &MRI) {
  const TargetRegisterInfo &TRI = *MRI.getTargetRegisterInfo();
  for (MachineOperand &Use : make_early_inc_range(MRI.use_operands(Wide))) {
    if (!Use.getSubReg() || TRI.getSubRegIdxOffset(Use.getSubReg()) < Start)
      continue;
    unsigned Offset = TRI.getSubRegIdxOffset(Use.getSubReg()) - Start,
             Size = TRI.getSubRegIdxSize(Use.getSubReg());
    unsigned Part = findPart(*MRI.getRegClass(Half), Offset, Size, TRI);
    if (!Part && (Offset || Size != HalfBits))
      continue;
    Use.setReg(Half);
    Use.setSubReg(Part);
    Use.setIsKill(false);
  }
}

static void split(MachineInstr &Load, Op HalfLoad, const Subtarget &ST) {
  MachineFunction &MF = *Load.getMF();
  MachineRegisterInfo &MRI = MF.getRegInfo();
  auto Build = [&](MachineInstr &Before, const MCInstrDesc &Desc, Register To) {
    return BuildMI(*Load.getParent(), Before, Load.getDebugLoc(), Desc, To);
  };
  Register Wide = Load.getOperand(0).getReg();
  const MachineOperand &Base = Load.getOperand(1);
  const TargetRegisterClass &RC = *MRI.getRegClass(Wide);
  MachineInstrBuilder Whole =
      Build(Load, ST.TII.get(TargetOpcode::REG_SEQUENCE), Wide);
  for (unsigned Start : {0U, HalfBits}) {
    unsigned Part = findPart(RC, Start, HalfBits, ST.TRI);
    Register Copy = MRI.cloneVirtualRegister(Base.getReg()),
             Half = MRI.createVirtualRegister(
                 ST.TRI.getSubRegisterClass(&RC, Part));
    Build(*Whole, ST.TII.get(TargetOpcode::COPY), Copy)
        .addReg(Base.getReg(), getUndefRegState(Base.isUndef()));
    MachineInstrBuilder New =
        Build(*Whole, ST.desc(HalfLoad), Half)
            .addReg(Copy, {}, Base.getSubReg())
            .addImm(Load.getOperand(2).getImm() + Start / 8)
            .add(Load.getOperand(3));
    for (const MachineMemOperand *Memory : Load.memoperands())
      New.addMemOperand(MF.getMachineMemOperand(
          Memory, Start / 8, LLT::fixed_vector(HalfBits / 32, 32)));
    redirectReaders(Wide, Start, Half, MRI);
    Whole.addReg(Half).addImm(Part);
  }
  Load.eraseFromParent();
}

Guard quadrille::guardWideDescriptors(MachineFunction &MF,
                                      const Subtarget &ST) {
  int Set = *ST.TRI.getRegClassPressureSets(&ST.regClass(RegClass::SReg_32));
  if (!ST.has(Feature::GFX8Insts) ||
      ST.TRI.getRegPressureSetLimit(MF, Set) >= EnoughSGPRs)
    return {};
  return [&ST](MachineInstr &MI) {
    bool ClobbersEarly = ST.is(MI, Op::S_LOAD_DWORDX16_IMM_ec);
    if ((!ClobbersEarly && !ST.is(MI, Op::S_LOAD_DWORDX16_IMM)) ||
        !MI.getOperand(1).getReg().isVirtual() || MI.hasOrderedMemoryRef() ||
        !isUInt<OffsetBits>(MI.getOperand(2).getImm() + HalfBytes))
      return Outcome::Unchanged;
    split(MI,
          ClobbersEarly ? Op::S_LOAD_DWORDX8_IMM_ec : Op::S_LOAD_DWORDX8_IMM,
          ST);
    return Outcome::Erased;
  };
}

//===- SplatIntoArgument.cpp - A constant goes back in time ---------------===//
//
// Stock pass: si-fold-operands
// Trigger:    A tuple of equal constants, of which one is copied to a register
//             for a call or a return. It follows that copy to every read of the
//             register, and so puts the constant in place of an argument.
// Remedy:     Give the copy a constant of its own.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace quadrille;

/// The input of \p Tuple that has the dword at \p Offset, which is then made
/// the offset in that input.
static const MachineOperand *findPart(const MachineInstr &Tuple,
                                      unsigned &Offset,
                                      const TargetRegisterInfo &TRI) {
  for (unsigned I = 1; I != Tuple.getNumExplicitOperands(); I += 2) {
    unsigned Part = Tuple.getOperand(I + 1).getImm();
    unsigned Start = TRI.getSubRegIdxOffset(Part);
    if (Start <= Offset && Offset + 32 <= Start + TRI.getSubRegIdxSize(Part)) {
      Offset -= Start;
      return &Tuple.getOperand(I);
    }
  }
  return nullptr;
}

/// The dword that \p Copy reads, if that is a constant out of a tuple.
static std::optional<int32_t> findConstantInTuple(const MachineInstr &Copy,
                                                  const Subtarget &ST) {
  bool IsFromTuple = false;
  unsigned Offset = 0;
  const MachineOperand *Source = &Copy.getOperand(1);
  while (Source && Source->isReg() && Source->getReg().isVirtual()) {
    if (Source->getSubReg())
      Offset += ST.TRI.getSubRegIdxOffset(Source->getSubReg());
    const MachineInstr *Def = ST.MRI.getUniqueVRegDef(Source->getReg());
    if (Def && Def->isRegSequence()) {
      IsFromTuple = true;
      Source = findPart(*Def, Offset, ST.TRI);
    } else if (Def && (Def->isCopy() || Def->isMoveImmediate()) &&
               Def->getNumExplicitOperands() == 2) {
      Source = &Def->getOperand(1);
    } else {
      return std::nullopt;
    }
  }
  if (!IsFromTuple || !Source || !Source->isImm() || Offset > 32)
    return std::nullopt;
  return int32_t(Source->getImm() >> Offset);
}

Guard quadrille::guardSplatIntoArgument(MachineFunction &MF,
                                        const Subtarget &ST) {
  if (!ST.MRI.isSSA())
    return {};
  return Guard({TargetOpcode::COPY}, [&MRI = MF.getRegInfo(),
                                      &ST](MachineInstr &Copy) {
    Register To = Copy.getOperand(0).getReg();
    std::optional<int32_t> Bits =
        To.isPhysical() ? findConstantInTuple(Copy, ST) : std::nullopt;
    if (!Bits || ST.TRI.getRegSizeInBits(To, MRI) != 32)
      return Outcome::Unchanged;
    Register Own = MRI.createVirtualRegister(&ST.regClass(RegClass::SReg_32));
    BuildMI(*Copy.getParent(), Copy, Copy.getDebugLoc(), ST.desc(Op::S_MOV_B32),
            Own)
        .addImm(*Bits);
    Copy.getOperand(1).ChangeToRegister(Own, /*isDef=*/false);
    return Outcome::Changed;
  });
}

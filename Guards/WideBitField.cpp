//===- WideBitField.cpp - Bit fields of whole dwords ----------------------===//
//
// Stock pass: regbankselect, whose lowerings quadrille-regbankselect uses too
// Trigger:    A divergent bit field of 32 or 64 bits. It takes a whole dword
//             with V_BFE, which reads five bits of the width, and so gives 0.
// Remedy:     Shift the field down, and extend it.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Generic.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

Guard quadrille::guardWideBitField(MachineFunction &, const Subtarget &ST) {
  return Guard({G_SBFX, G_UBFX}, [&ST](MachineInstr &MI) {
    bool IsSigned = MI.getOpcode() == G_SBFX;
    auto [Result, Value, Offset, Width] = MI.getFirst4Regs();
    auto Bits = getIConstantVRegValWithLookThrough(Width, ST.MRI);
    if (!Bits || (Bits->Value != 32 && Bits->Value != 64))
      return Outcome::Unchanged;

    MachineIRBuilder B(MI);
    LLT Ty = ST.MRI.getType(Result);
    unsigned Shift = IsSigned ? G_ASHR : G_LSHR;
    if (Bits->Value.uge(Ty.getSizeInBits())) {
      B.buildInstr(Shift, {Result}, {Value, Offset});
    } else {
      auto Low = B.buildTrunc(S32, B.buildInstr(Shift, {Ty}, {Value, Offset}));
      B.buildInstr(IsSigned ? G_SEXT : G_ZEXT, {Result}, {Low});
    }
    MI.eraseFromParent();
    return Outcome::Erased;
  });
}

//===- BitFieldWidth.cpp - The width of ubfe and sbfe wraps ---------------===//
//
// Stock pass: regbankselect, whose lowerings quadrille-regbankselect uses too
// Trigger:    llvm.amdgcn.ubfe or sbfe, whose width counts modulo that of the
//             type. It gives a uniform one to S_BFE, which reads seven bits.
//             For a divergent i64, it mistakes a width of 32 for 0, and leaves
//             the result undefined if the width is no constant.
// Remedy:     Mask the width. For an i64, use shifts.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Generic.h"
#include "llvm/CodeGen/GlobalISel/GISelValueTracking.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

static void extractByShifts(MachineInstr &MI, unsigned ShiftRight) {
  MachineIRBuilder B(MI);
  LLT Ty = LLT::scalar(64);
  auto Mask = B.buildConstant(S32, 63);
  auto One = B.buildConstant(S32, 1);
  auto Offset = B.buildAnd(S32, MI.getOperand(3), Mask);
  // 64 - width is too far for one shift if the width is 0.
  auto Rest = B.buildXor(S32, B.buildAnd(S32, MI.getOperand(4), Mask), Mask);
  auto Low = B.buildInstr(ShiftRight, {Ty}, {MI.getOperand(2), Offset});
  auto Top = B.buildShl(Ty, B.buildShl(Ty, Low, One), Rest);
  B.buildInstr(ShiftRight, {MI.getOperand(0)},
               {B.buildInstr(ShiftRight, {Ty}, {Top, Rest}), One});
  MI.eraseFromParent();
}

Guard quadrille::guardBitFieldWidth(MachineFunction &MF, const Subtarget &ST) {
  return Guard({G_INTRINSIC}, [&MF, &ST](MachineInstr &MI) {
    bool IsSigned = isCallTo(MI, Intrinsic::amdgcn_sbfe);
    if (!IsSigned && !isCallTo(MI, Intrinsic::amdgcn_ubfe))
      return Outcome::Unchanged;
    MachineOperand &Width = MI.getOperand(4);
    KnownBits Known = GISelValueTracking(MF).getKnownBits(Width.getReg());
    bool IsWide = ST.MRI.getType(MI.getOperand(0).getReg()) == LLT::scalar(64);
    if (Known.getMaxValue().ult(32) && !IsWide)
      return Outcome::Unchanged;
    if (IsWide) {
      extractByShifts(MI, IsSigned ? G_ASHR : G_LSHR);
      return Outcome::Erased;
    }
    MachineIRBuilder B(MI);
    Width.setReg(B.buildAnd(S32, Width, B.buildConstant(S32, 31)).getReg(0));
    return Outcome::Changed;
  });
}

//===- ShortFactors.cpp - A 24-bit multiply ignores the top byte ----------===//
//
// Stock pass: instruction-select
// Trigger:    A sum with the 64-bit result of llvm.amdgcn.mul.u24. It makes a
//             multiply-add of whole dwords.
// Remedy:     Freeze the product, unless the top bytes are known to be zero.
// Upstream:   llvm/llvm-project 198729
// LLVM:       22
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "Sources.h"
#include "quadrille/Target/Generic.h"
#include "llvm/CodeGen/GlobalISel/GISelValueTracking.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

Guard quadrille::guardShortFactors(MachineFunction &MF, const Subtarget &ST) {
  return Guard({G_INTRINSIC}, [&MF, &ST](MachineInstr &MI) {
    auto IsShort = [&](unsigned Factor) {
      return GISelValueTracking(MF)
                 .getKnownBits(MI.getOperand(Factor).getReg())
                 .countMaxActiveBits() <= 24;
    };
    if (!isCallTo(MI, Intrinsic::amdgcn_mul_u24) ||
        ST.MRI.getType(MI.getOperand(0).getReg()) != S64 ||
        (IsShort(2) && IsShort(3)))
      return Outcome::Unchanged;
    hideBehind(G_FREEZE, MI.getOperand(0));
    return Outcome::Changed;
  });
}

//===- LateWideProduct.cpp - A 64-bit product after the legalizer ---------===//
//
// Stock pass: amdgpu-postlegalizer-combiner
// Trigger:    A loaded vector of which one element is read, by a variable
//             index. It loads that element alone, and scales the index with a
//             64-bit multiply that only GFX12 has.
// Remedy:     Shift instead.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Generic.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace quadrille;

Guard quadrille::guardLateWideProduct(MachineFunction &, const Subtarget &ST) {
  if (ST.has(Feature::GFX12Insts))
    return {};
  return Guard(
      {TargetOpcode::G_MUL, Op::G_AMDGPU_S_MUL_U64_U32,
       Op::G_AMDGPU_S_MUL_I64_I32},
      [&ST](MachineInstr &MI) {
        auto [Result, Index, Scale] = MI.getFirst3Regs();
        std::optional<APInt> Bytes = getIConstantVRegVal(Scale, ST.MRI);
        if (ST.MRI.getType(Result) != S64 || !Bytes || !Bytes->isPowerOf2())
          return Outcome::Unchanged;
        MachineIRBuilder B(MI);
        B.buildShl(Result, Index, B.buildConstant(S32, Bytes->logBase2()));
        MI.eraseFromParent();
        return Outcome::Erased;
      });
}

//===- OddPairMove.cpp - A 64-bit move to an odd register -----------------===//
//
// Stock pass: postrapseudos
// Trigger:    From gfx90a on, a 64-bit constant that is made in the middle of a
//             tuple, at an odd VGPR. It expands that to one move, which needs
//             an even one.
// Remedy:     Move each half.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace quadrille;

Guard quadrille::guardOddPairMove(MachineFunction &, const Subtarget &ST) {
  if (!ST.has(Feature::GFX90AInsts))
    return {};
  return Guard({Op::AV_MOV_B64_IMM_PSEUDO, Op::V_MOV_B64_PSEUDO},
               [&ST](MachineInstr &MI) {
                 if (!MI.getOperand(1).isImm())
                   return Outcome::Unchanged;
                 MCRegister Pair = MI.getOperand(0).getReg().asMCReg();
                 if (ST.TRI.getEncodingValue(Pair) % 2 == 0 ||
                     ST.bankOf(Pair) != Bank::VGPR)
                   return Outcome::Unchanged;
                 uint64_t Bits = MI.getOperand(1).getImm();
                 for (MCPhysReg Half : ST.TRI.subregs(Pair)) {
                   if (!ST.regClass(RegClass::VGPR_32).contains(Half))
                     continue;
                   bool IsLow = ST.TRI.getEncodingValue(Half) % 2;
                   BuildMI(*MI.getParent(), MI, MI.getDebugLoc(),
                           ST.desc(Op::V_MOV_B32_e32), Half)
                       .addImm(int32_t(IsLow ? Lo_32(Bits) : Hi_32(Bits)));
                 }
                 MI.eraseFromParent();
                 return Outcome::Erased;
               });
}

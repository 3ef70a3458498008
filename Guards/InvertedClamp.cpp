//===- InvertedClamp.cpp - A clamp whose bounds cross ---------------------===//
//
// Stock pass: amdgpu-prelegalizer-combiner
// Trigger:    A signed min and max of 64 bits, truncated to 16. It makes a
//             median of them, even if the lower bound is above the upper.
// Remedy:     Put a hint that says nothing ahead of the truncation.
// Upstream:   llvm/llvm-project 216306
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Generic.h"
#include "quadrille/Target/Vectors.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace llvm::MIPatternMatch;
using namespace llvm::TargetOpcode;
using namespace quadrille;

static bool isOrderedClamp(Register Reg, const MachineRegisterInfo &MRI) {
  int64_t Low, High;
  return mi_match(
             Reg, MRI,
             m_any_of(m_GSMin(m_GSMax(m_Reg(), m_ICst(Low)), m_ICst(High)),
                      m_GSMax(m_GSMin(m_Reg(), m_ICst(High)), m_ICst(Low)))) &&
         Low <= High;
}

Guard quadrille::guardInvertedClamp(MachineFunction &, const Subtarget &ST) {
  return Guard({G_TRUNC}, [&MRI = ST.MRI](MachineInstr &MI) {
    auto [Result, Wide] = MI.getFirst2Regs();
    if (MRI.getType(Result) != S16 || MRI.getType(Wide) != S64 ||
        !is_contained({G_SMIN, G_SMAX},
                      getDefIgnoringCopies(Wide, MRI)->getOpcode()) ||
        isOrderedClamp(Wide, MRI))
      return Outcome::Unchanged;
    MachineIRBuilder B(MI);
    MI.getOperand(1).setReg(buildOpaque(Wide, B));
    return Outcome::Changed;
  });
}

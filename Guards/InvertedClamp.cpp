//===- InvertedClamp.cpp - A clamp whose bounds cross ---------------------===//
//
// Stock pass: amdgpu-prelegalizer-combiner
// Trigger:    A signed min and max of 64 bits, truncated to 16. It makes a
//             median of them, even if the lower bound is above the upper.
// Remedy:     Fold them to the outer bound first.
// Upstream:   llvm/llvm-project 216306
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Generic.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace llvm::MIPatternMatch;
using namespace llvm::TargetOpcode;
using namespace quadrille;

/// The result of a min and a max, if their bounds cross.
static std::optional<int64_t> findOnlyResult(Register Reg,
                                             const MachineRegisterInfo &MRI) {
  int64_t Low, High;
  if (mi_match(Reg, MRI,
               m_GSMin(m_GSMax(m_Reg(), m_ICst(Low)), m_ICst(High))) &&
      Low > High)
    return High;
  if (mi_match(Reg, MRI,
               m_GSMax(m_GSMin(m_Reg(), m_ICst(High)), m_ICst(Low))) &&
      Low > High)
    return Low;
  return std::nullopt;
}

Guard quadrille::guardInvertedClamp(MachineFunction &, const Subtarget &ST) {
  return Guard({G_SMIN, G_SMAX}, [&MRI = ST.MRI](MachineInstr &MI) {
    Register Result = MI.getOperand(0).getReg();
    std::optional<int64_t> Bound =
        MRI.getType(Result) == S64 ? findOnlyResult(Result, MRI) : std::nullopt;
    if (!Bound)
      return Outcome::Unchanged;
    MachineIRBuilder(MI).buildConstant(Result, *Bound);
    MI.eraseFromParent();
    return Outcome::Erased;
  });
}

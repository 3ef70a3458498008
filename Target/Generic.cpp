//===- Generic.cpp - Small helpers for generic MIR ------------------------===//

#include "quadrille/Target/Generic.h"
#include "quadrille/Target/Invariant.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/LowLevelTypeUtils.h"

using namespace llvm;

std::optional<APFloat>
quadrille::matchFloatConstant(Register Reg, const MachineRegisterInfo &MRI) {
  LLT Ty = MRI.getType(Reg);
  if (!Ty.isScalar())
    return std::nullopt;
  if (auto Bits = getAnyConstantVRegValWithLookThrough(Reg, MRI))
    return APFloat(getFltSemanticForLLT(Ty), Bits->Value);
  return std::nullopt;
}

void quadrille::moveAfter(MachineInstr &MI, MachineIRBuilder &B) {
  invariant(!MI.isTerminator(), "an instruction may follow this one");
  MachineBasicBlock &MBB = *MI.getParent();
  B.setInsertPt(MBB, MBB.SkipPHIsAndLabels(std::next(MI.getIterator())));
  B.setDebugLoc(MI.getDebugLoc());
}

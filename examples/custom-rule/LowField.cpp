#include "LowField.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LegalizerHelper.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::MIPatternMatch;

bool LowField::legalizeIntrinsic(LegalizerHelper &Helper,
                                 MachineInstr &MI) const {
  // After the result come the intrinsic, the value, the offset and the width.
  MachineIRBuilder &B = Helper.MIRBuilder;
  int64_t Width = 0;
  if (!cast<GIntrinsic>(MI).is(Intrinsic::amdgcn_ubfe) ||
      B.getMRI()->getType(MI.getOperand(0).getReg()) != LLT::scalar(32) ||
      !mi_match(MI.getOperand(3).getReg(), *B.getMRI(), m_ZeroInt()) ||
      !mi_match(MI.getOperand(4).getReg(), *B.getMRI(), m_ICst(Width)))
    return true;

  // The instruction reads five bits of the width. Forget that, and the test
  // names a lane whose value changes.
  APInt Mask = APInt::getLowBitsSet(32, Width & 31);
  B.buildAnd(MI.getOperand(0), MI.getOperand(2),
             B.buildConstant(LLT::scalar(32), Mask));
  MI.eraseFromParent();
  return true;
}

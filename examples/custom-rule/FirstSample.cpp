#include "FirstSample.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LegalizerHelper.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::MIPatternMatch;

bool FirstSample::legalizeIntrinsic(LegalizerHelper &Helper,
                                    MachineInstr &MI) const {
  // After the results come the intrinsic, the dmask, x, y and the sample.
  unsigned Name = MI.getNumExplicitDefs(), Sample = Name + 4;
  if (!cast<GIntrinsic>(MI).is(Intrinsic::amdgcn_image_load_2dmsaa) ||
      !mi_match(MI.getOperand(Sample).getReg(), *Helper.MIRBuilder.getMRI(),
                m_ZeroInt()))
    return true;

  Helper.Observer.changingInstr(MI);
  MI.getOperand(Name).setIntrinsicID(Intrinsic::amdgcn_image_load_2d);
  MI.removeOperand(Sample);
  Helper.Observer.changedInstr(MI);
  return true;
}

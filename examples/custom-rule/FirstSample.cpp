#include "FirstSample.h"
#include "quadrille/Target/ImageIntrinsic.h"
#include "llvm/CodeGen/GlobalISel/LegalizerHelper.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::MIPatternMatch;
using namespace quadrille;

bool FirstSample::legalizeIntrinsic(LegalizerHelper &Helper,
                                    MachineInstr &MI) const {
  std::optional<ImageInstr> Image = ImageInstr::match(MI);
  if (!Image || Image->form().ID != Intrinsic::amdgcn_image_load_2dmsaa)
    return true;
  MachineOperand &Sample = Image->operands(ImageArg::Coordinates).back();
  if (!mi_match(Sample.getReg(), *Helper.MIRBuilder.getMRI(), m_ZeroInt()))
    return true;

  Helper.Observer.changingInstr(MI);
  MI.getOperand(MI.getNumExplicitDefs())
      .setIntrinsicID(Intrinsic::amdgcn_image_load_2d);
  MI.removeOperand(Sample.getOperandNo());
  Helper.Observer.changedInstr(MI);
  return true;
}

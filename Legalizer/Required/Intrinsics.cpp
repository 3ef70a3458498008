//===- Intrinsics.cpp - Rules for intrinsics other than images ------------===//

#include "Lowerings.h"
#include "quadrille/Target/Subtarget.h"
#include "llvm/CodeGen/GlobalISel/CombinerHelper.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace quadrille;

/// Gives \p MI a new result, and moves the builder to just after it.
static Register replaceResult(MachineInstr &MI, LLT Ty,
                              LegalizerHelper &Helper) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  MachineRegisterInfo &MRI = *B.getMRI();
  CombinerHelper(Helper.Observer, B, /*IsPreLegalize=*/true)
      .replaceRegOpWith(MRI, MI.getOperand(0),
                        MRI.createGenericVirtualRegister(Ty));
  moveAfter(MI, B);
  return MI.getOperand(0).getReg();
}

static bool lowerReverse(MachineInstr &MI, MachineIRBuilder &B) {
  Registers Elements = buildElements(MI.getOperand(2).getReg(), B);
  std::reverse(Elements.begin(), Elements.end());
  buildFromParts(MI.getOperand(0).getReg(), Elements, B);
  MI.eraseFromParent();
  return true;
}

// A boolean is a lane mask, and these intrinsics want a value in each lane.
static bool widenBoolean(MachineInstr &MI, LegalizerHelper &Helper) {
  unsigned Data = MI.getNumExplicitDefs() + 1;
  if (MI.getNumOperands() <= Data || !MI.getOperand(Data).isReg() ||
      Helper.MIRBuilder.getMRI()->getType(MI.getOperand(Data).getReg()) != S1)
    return false;
  Helper.Observer.changingInstr(MI);
  Helper.widenScalarSrc(MI, S32, Data, TargetOpcode::G_ZEXT);
  if (MI.getNumExplicitDefs())
    Helper.widenScalarDst(MI, S32);
  Helper.Observer.changedInstr(MI);
  return true;
}

// The selector has patterns for these only on integers.
static bool permuteAsIntegers(MachineInstr &MI, LegalizerHelper &Helper) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  Register Result = MI.getOperand(0).getReg();
  LLT Ty = B.getMRI()->getType(Result);
  if (!Ty.isPointerOrPointerVector() && Ty != V2S16)
    return false;
  LLT Integers =
      Ty.isPointerOrPointerVector()
          ? Ty.changeElementType(LLT::scalar(Ty.getScalarSizeInBits()))
          : S32;
  MI.getOperand(2).setReg(B.buildCast(Integers, MI.getOperand(2)).getReg(0));
  B.buildCast(Result, replaceResult(MI, Integers, Helper));
  return true;
}

// The selector makes only masks that are as wide as the wave.
static bool resizeLaneMask(MachineInstr &MI, LegalizerHelper &Helper) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  Register Result = MI.getOperand(0).getReg();
  LLT WaveTy = LLT::scalar(Subtarget(B.getMF()).waveSize());
  if (B.getMRI()->getType(Result) == WaveTy)
    return false;
  B.buildZExtOrTrunc(Result, replaceResult(MI, WaveTy, Helper));
  return true;
}

static bool lowerHalfRsqClamp(MachineInstr &MI, MachineIRBuilder &B) {
  if (B.getMRI()->getType(MI.getOperand(0).getReg()) != S16)
    return false;
  APFloat Largest = APFloat::getLargest(APFloat::IEEEhalf());
  auto Root = B.buildIntrinsic(Intrinsic::amdgcn_rsq, DstOp(S16))
                  .addUse(MI.getOperand(2).getReg());
  auto Capped = B.buildFMinNum(S16, Root, B.buildFConstant(S16, Largest));
  B.buildFMaxNum(MI.getOperand(0), Capped, B.buildFConstant(S16, -Largest));
  MI.eraseFromParent();
  return true;
}

// The selector takes these intrinsics only on GFX12, but the plain atomic on
// older processors too.
static bool lowerFloatAtomic(MachineInstr &MI, unsigned Opcode,
                             MachineIRBuilder &B) {
  if (Subtarget(B.getMF()).has(Feature::GFX12Insts) || !MI.hasOneMemOperand())
    return false;
  B.buildAtomicRMW(Opcode, MI.getOperand(0), MI.getOperand(2), MI.getOperand(3),
                   *MI.memoperands().front());
  MI.eraseFromParent();
  return true;
}

bool quadrille::lowerIntrinsic(MachineInstr &MI, LegalizerHelper &Helper) {
  switch (Intrinsic::ID ID = cast<GIntrinsic>(MI).getIntrinsicID()) {
  case Intrinsic::vector_reverse:
    return lowerReverse(MI, Helper.MIRBuilder);
  case Intrinsic::amdgcn_flat_atomic_fmax_num:
  case Intrinsic::amdgcn_global_atomic_fmax_num:
    return lowerFloatAtomic(MI, TargetOpcode::G_ATOMICRMW_FMAX,
                            Helper.MIRBuilder);
  case Intrinsic::amdgcn_flat_atomic_fmin_num:
  case Intrinsic::amdgcn_global_atomic_fmin_num:
    return lowerFloatAtomic(MI, TargetOpcode::G_ATOMICRMW_FMIN,
                            Helper.MIRBuilder);
  case Intrinsic::amdgcn_fcmp:
  case Intrinsic::amdgcn_icmp:
    return resizeLaneMask(MI, Helper);
  case Intrinsic::amdgcn_rsq_clamp:
    return lowerHalfRsqClamp(MI, Helper.MIRBuilder);
  case Intrinsic::amdgcn_permlane64:
  case Intrinsic::amdgcn_wave_shuffle:
    return permuteAsIntegers(MI, Helper);
  case Intrinsic::amdgcn_softwqm:
  case Intrinsic::amdgcn_strict_wqm:
  case Intrinsic::amdgcn_strict_wwm:
  case Intrinsic::amdgcn_wqm:
  case Intrinsic::amdgcn_wwm:
    return widenBoolean(MI, Helper);
  default:
    return lowerOddBufferData(MI, Helper) ||
           (!MI.getNumExplicitDefs() &&
            Intrinsic::getBaseName(ID).contains("buffer.store") &&
            widenBoolean(MI, Helper));
  }
}

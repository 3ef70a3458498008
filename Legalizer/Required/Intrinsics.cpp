//===- Intrinsics.cpp - Rules for intrinsics other than images ------------===//

#include "Lowerings.h"
#include "quadrille/Target/Subtarget.h"
#include "llvm/CodeGen/GlobalISel/CombinerHelper.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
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

static bool lowerReverse(MachineInstr &MI, LegalizerHelper &Helper) {
  MachineIRBuilder &B = Helper.MIRBuilder;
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
  Helper.widenScalarSrc(MI, S32, Data, G_ZEXT);
  if (MI.getNumExplicitDefs())
    Helper.widenScalarDst(MI, S32);
  Helper.Observer.changedInstr(MI);
  return true;
}

template <unsigned Extension>
static bool widenNarrowValue(MachineInstr &MI, LegalizerHelper &Helper) {
  LLT Ty = Helper.MIRBuilder.getMRI()->getType(MI.getOperand(0).getReg());
  if (!Ty.isScalar() || Ty.getSizeInBits() >= 32)
    return false;
  Helper.Observer.changingInstr(MI);
  Helper.widenScalarSrc(MI, S32, 2, Extension);
  Helper.widenScalarDst(MI, S32);
  Helper.Observer.changedInstr(MI);
  return true;
}

/// A prologue cannot save the other lanes of half a register.
static bool widenWholeWaveValue(MachineInstr &MI, LegalizerHelper &Helper) {
  return widenBoolean(MI, Helper) ||
         (hasFeature(MI.getMF()->getSubtarget(), Feature::RealTrue16) &&
          widenNarrowValue<G_ANYEXT>(MI, Helper));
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

static bool lowerIntegerVote(MachineInstr &MI, LegalizerHelper &Helper) {
  if (Helper.MIRBuilder.getMRI()->getType(MI.getOperand(2).getReg()) != S1)
    return resizeLaneMask(MI, Helper);
  bool IsSigned =
      CmpInst::isSigned(CmpInst::Predicate(MI.getOperand(4).getImm()));
  Helper.Observer.changingInstr(MI);
  for (unsigned Input : {2, 3})
    Helper.widenScalarSrc(MI, S32, Input, IsSigned ? G_SEXT : G_ZEXT);
  Helper.Observer.changedInstr(MI);
  return true;
}

static bool lowerFence(MachineInstr &MI, LegalizerHelper &Helper) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  B.buildCopy(MI.getOperand(0), buildOpaque(MI.getOperand(2).getReg(), B));
  MI.eraseFromParent();
  return true;
}

static bool lowerHalfRsqClamp(MachineInstr &MI, LegalizerHelper &Helper) {
  MachineIRBuilder &B = Helper.MIRBuilder;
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
template <unsigned Opcode>
static bool lowerFloatAtomic(MachineInstr &MI, LegalizerHelper &Helper) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  if (Subtarget(B.getMF()).has(Feature::GFX12Insts) || !MI.hasOneMemOperand())
    return false;
  B.buildAtomicRMW(Opcode, MI.getOperand(0), MI.getOperand(2), MI.getOperand(3),
                   *MI.memoperands().front());
  MI.eraseFromParent();
  return true;
}

static constexpr IntrinsicRule Rules[] = {
    {Intrinsic::arithmetic_fence, lowerFence},
    {Intrinsic::vector_reverse, lowerReverse},
    {Intrinsic::amdgcn_flat_atomic_fmax_num,
     lowerFloatAtomic<G_ATOMICRMW_FMAX>},
    {Intrinsic::amdgcn_flat_atomic_fmin_num,
     lowerFloatAtomic<G_ATOMICRMW_FMIN>},
    {Intrinsic::amdgcn_global_atomic_fmax_num,
     lowerFloatAtomic<G_ATOMICRMW_FMAX>},
    {Intrinsic::amdgcn_global_atomic_fmin_num,
     lowerFloatAtomic<G_ATOMICRMW_FMIN>},
    {Intrinsic::amdgcn_fcmp, resizeLaneMask},
    {Intrinsic::amdgcn_icmp, lowerIntegerVote},
    {Intrinsic::amdgcn_rsq_clamp, lowerHalfRsqClamp},
    {Intrinsic::amdgcn_permlane64, permuteAsIntegers},
    {Intrinsic::amdgcn_wave_shuffle, permuteAsIntegers},
    {Intrinsic::amdgcn_wave_reduce_add, widenNarrowValue<G_ZEXT>},
    {Intrinsic::amdgcn_wave_reduce_and, widenNarrowValue<G_ZEXT>},
    {Intrinsic::amdgcn_wave_reduce_max, widenNarrowValue<G_SEXT>},
    {Intrinsic::amdgcn_wave_reduce_min, widenNarrowValue<G_SEXT>},
    {Intrinsic::amdgcn_wave_reduce_or, widenNarrowValue<G_ZEXT>},
    {Intrinsic::amdgcn_wave_reduce_sub, widenNarrowValue<G_ZEXT>},
    {Intrinsic::amdgcn_wave_reduce_umax, widenNarrowValue<G_ZEXT>},
    {Intrinsic::amdgcn_wave_reduce_umin, widenNarrowValue<G_ZEXT>},
    {Intrinsic::amdgcn_wave_reduce_xor, widenNarrowValue<G_ZEXT>},
    {Intrinsic::amdgcn_softwqm, widenBoolean},
    {Intrinsic::amdgcn_strict_wqm, widenWholeWaveValue},
    {Intrinsic::amdgcn_strict_wwm, widenWholeWaveValue},
    {Intrinsic::amdgcn_wqm, widenBoolean},
    {Intrinsic::amdgcn_wwm, widenWholeWaveValue},
};

ArrayRef<IntrinsicRule> quadrille::listIntrinsicRules() { return Rules; }

bool quadrille::lowerIntrinsic(MachineInstr &MI, LegalizerHelper &Helper) {
  Intrinsic::ID ID = cast<GIntrinsic>(MI).getIntrinsicID();
  for (const IntrinsicRule &Rule : Rules)
    if (Rule.ID == ID)
      return Rule.Apply(MI, Helper);
  return lowerOddBufferData(MI, Helper) ||
         (!MI.getNumExplicitDefs() &&
          Intrinsic::getBaseName(ID).contains("buffer.store") &&
          widenBoolean(MI, Helper));
}

//===- MissingOperations.cpp - What LegalizerHelper cannot lower ----------===//

#include "Lowerings.h"
#include "quadrille/Target/Subtarget.h"
#include "quadrille/Target/Versions.h"
#include "llvm/CodeGen/GlobalISel/CombinerHelper.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

Register quadrille::buildOffset(Register Pointer, unsigned Offset,
                                MachineIRBuilder &B) {
  LLT Ty = B.getMRI()->getType(Pointer);
  LLT IndexTy =
      LLT::scalar(B.getDataLayout().getIndexSizeInBits(Ty.getAddressSpace()));
  Register Address;
  B.materializeObjectPtrOffset(Address, Pointer, IndexTy, Offset);
  return Address;
}

static bool changeOpcode(MachineInstr &MI, unsigned Opcode,
                         LegalizerHelper &Helper) {
  CombinerHelper(Helper.Observer, Helper.MIRBuilder, /*IsPreLegalize=*/true)
      .replaceOpcodeWith(MI, Opcode);
  return true;
}

// The two differ only in an exception flag that nothing can read.
bool quadrille::lowerNearbyInt(MachineInstr &MI, LegalizerHelper &Helper) {
  return changeOpcode(MI, G_FRINT, Helper);
}

bool quadrille::lowerFoldBarrier(MachineInstr &MI, LegalizerHelper &Helper) {
  // A copy of a wide vector would keep it whole, and the legalizer at it for
  // ever.
  auto [Result, Source] = MI.getFirst2Regs();
  MachineRegisterInfo &MRI = *Helper.MIRBuilder.getMRI();
  if (!canReplaceReg(Result, Source, MRI))
    return changeOpcode(MI, COPY, Helper);
  MI.eraseFromParent();
  MRI.replaceRegWith(Result, Source);
  return true;
}

// The IR optimizer turns sign(x) into a three-way compare with zero. As a clamp
// to [-1, 1], that is one v_med3.
bool quadrille::lowerSignedCompare(MachineInstr &MI, LegalizerHelper &Helper) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  auto [Order, Value, Other] = MI.getFirst3Regs();
  LLT Ty = B.getMRI()->getType(Value);
  if (Ty != S32 || getIConstantVRegSExtVal(Other, *B.getMRI()) != 0)
    return Helper.lowerThreewayCompare(MI) == LegalizerHelper::Legalized;
  auto AtLeast = B.buildSMax(Ty, Value, B.buildConstant(Ty, -1));
  B.buildSExtOrTrunc(Order, B.buildSMin(Ty, AtLeast, B.buildConstant(Ty, 1)));
  MI.eraseFromParent();
  return true;
}

bool quadrille::lowerSinCos(MachineInstr &MI, LegalizerHelper &Helper) {
  auto [Sine, Cosine, Angle] = MI.getFirst3Regs();
  Helper.MIRBuilder.buildInstr(G_FSIN, {Sine}, {Angle}, MI.getFlags());
  Helper.MIRBuilder.buildInstr(G_FCOS, {Cosine}, {Angle}, MI.getFlags());
  MI.eraseFromParent();
  return true;
}

bool quadrille::lowerSubvector(MachineInstr &MI, LegalizerHelper &Helper) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  auto [Result, ResultTy, Whole, WholeTy] = MI.getFirst2RegLLTs();
  Registers Elements = buildElements(Whole, B);
  if (const auto *Insert = dyn_cast<GInsertSubvector>(&MI)) {
    copy(buildElements(Insert->getSubVec(), B),
         Elements.begin() + Insert->getIndexImm());
    B.buildBuildVector(Result, Elements);
  } else {
    B.buildBuildVector(Result, ArrayRef(Elements).slice(
                                   cast<GExtractSubvector>(MI).getIndexImm(),
                                   ResultTy.getNumElements()));
  }
  MI.eraseFromParent();
  return true;
}

// STOCK-FAULT(wide-odd-access): The target splits a wide integer of an odd size
// into extending loads that are wider than any that it has. This moves a dword
// at a time, and extends afterwards.
bool quadrille::splitWideAccess(MachineInstr &MI, LegalizerHelper &Helper) {
  auto &Access = cast<GLoadStore>(MI);
  if (Access.isAtomic())
    return false;
  MachineIRBuilder &B = Helper.MIRBuilder;
  Register Value = Access.getReg(0);
  LLT MemoryTy = Access.getMMO().getMemoryType();
  unsigned Bytes = divideCeil(MemoryTy.getSizeInBits(), 8),
           NumDwords = divideCeil(Bytes, 4);
  LLT PaddedTy = LLT::scalar(32 * NumDwords);
  auto Part = [&](unsigned I) -> MachineMemOperand & {
    return *B.getMF().getMachineMemOperand(
        &Access.getMMO(), 4 * I, LLT::scalar(8 * std::min(4U, Bytes - 4 * I)));
  };

  if (isa<GStore>(MI)) {
    auto Dwords = B.buildUnmerge(
        S32, B.buildZExtOrTrunc(PaddedTy, B.buildZExtOrTrunc(MemoryTy, Value)));
    for (unsigned I : seq(NumDwords))
      B.buildStore(Dwords.getReg(I),
                   buildOffset(Access.getPointerReg(), 4 * I, B), Part(I));
  } else {
    Registers Dwords;
    for (unsigned I : seq(NumDwords))
      Dwords.push_back(
          B.buildLoad(S32, buildOffset(Access.getPointerReg(), 4 * I, B),
                      Part(I))
              .getReg(0));
    Register Bits = NumDwords == 1
                        ? Dwords.front()
                        : B.buildMergeValues(PaddedTy, Dwords).getReg(0);
    B.buildExtOrTrunc(isa<GSExtLoad>(MI) ? G_SEXT : G_ZEXT, Value,
                      B.buildAnyExtOrTrunc(MemoryTy, Bits));
  }
  MI.eraseFromParent();
  return true;
}

// STOCK-FAULT(zero-partial-products): The target leaves out the products of
// dwords that it knows to be zero. On CDNA it adds their sum even if none is
// left for the top dword. This hides one of them, until the combiner folds it.
bool quadrille::keepTopProduct(MachineInstr &MI, LegalizerHelper &Helper) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  LLT Ty = B.getMRI()->getType(MI.getOperand(0).getReg());
  if (Ty.getSizeInBits() % 32 ||
      !Subtarget(B.getMF()).has(Feature::GFX90AInsts))
    return false;
  auto FreezeDword = [&](MachineOperand &Factor, unsigned Index) {
    Registers Dwords;
    for (const MachineOperand &Part : B.buildUnmerge(S32, Factor)->defs())
      Dwords.push_back(Part.getReg());
    Dwords[Index] = B.buildFreeze(S32, Dwords[Index]).getReg(0);
    Factor.setReg(B.buildMergeValues(Ty, Dwords).getReg(0));
  };
  // The observer is not told, or it would offer the multiply again.
  FreezeDword(MI.getOperand(1), 0);
  FreezeDword(MI.getOperand(2), Ty.getSizeInBits() / 32 - 1);
  return true;
}

bool quadrille::lowerFixedPointMultiply(MachineInstr &MI,
                                        LegalizerHelper &Helper) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  auto [Result, Ty, Left, LeftTy, Right, RightTy] = MI.getFirst3RegLLTs();
  bool IsSigned = MI.getOpcode() == G_SMULFIX || MI.getOpcode() == G_SMULFIXSAT;
  unsigned Width = Ty.getScalarSizeInBits(), Wide = PowerOf2Ceil(2 * Width);
  LLT WideTy = Ty.changeElementSize(Wide);
  auto Extend = [&](Register Reg) {
    return B.buildInstr(IsSigned ? G_SEXT : G_ZEXT, {WideTy}, {Reg});
  };
  auto Apply = [&](unsigned Opcode, SrcOp Value, const APInt &Constant) {
    return B.buildInstr(Opcode, {WideTy},
                        {Value, B.buildConstant(WideTy, Constant)});
  };

  auto Product =
      Apply(IsSigned ? G_ASHR : G_LSHR,
            B.buildInstr(G_MUL, {WideTy}, {Extend(Left), Extend(Right)}),
            APInt(Wide, MI.getOperand(3).getImm()));
  if (MI.getOpcode() == G_UMULFIXSAT)
    Product = Apply(G_UMIN, Product, APInt::getMaxValue(Width).zext(Wide));
  if (MI.getOpcode() == G_SMULFIXSAT)
    Product = Apply(
        G_SMAX,
        Apply(G_SMIN, Product, APInt::getSignedMaxValue(Width).sext(Wide)),
        APInt::getSignedMinValue(Width).sext(Wide));
  B.buildTrunc(Result, Product);
  MI.eraseFromParent();
  return true;
}

// The target cannot select an atomic access of a pointer.
// STOCK-FAULT(pointer-vector-access): It would bitcast a vector of pointers,
// and its combiner would then cast a pointer to a vector.
bool quadrille::accessPointersAsIntegers(MachineInstr &MI,
                                         LegalizerHelper &Helper) {
  auto &Access = cast<GLoadStore>(MI);
  MachineIRBuilder &B = Helper.MIRBuilder;
  Register Value = Access.getReg(0);
  LLT Pointers = B.getMRI()->getType(Value);
  LLT Integers =
      Pointers.changeElementType(LLT::scalar(Pointers.getScalarSizeInBits()));
  MachineMemOperand &Memory =
      *B.getMF().getMachineMemOperand(&Access.getMMO(), 0, Integers);
  if (isa<GStore>(MI))
    B.buildStore(B.buildPtrToInt(Integers, Value), Access.getPointerReg(),
                 Memory);
  else
    B.buildIntToPtr(Value,
                    B.buildLoad(Integers, Access.getPointerReg(), Memory));
  MI.eraseFromParent();
  return true;
}

bool quadrille::exchangeAsIntegers(MachineInstr &MI, LegalizerHelper &Helper) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  auto [Old, Address, New] = MI.getFirst3Regs();
  LLT Integer = LLT::scalar(B.getMRI()->getType(Old).getSizeInBits());
  auto Exchange = B.buildAtomicRMW(
      G_ATOMICRMW_XCHG, Integer, Address, B.buildPtrToInt(Integer, New),
      *B.getMF().getMachineMemOperand(MI.memoperands().front(), 0, Integer));
  B.buildIntToPtr(Old, Exchange);
  MI.eraseFromParent();
  return true;
}

// The target's rule for a vector of these never ends.
bool quadrille::splitPointerMask(MachineInstr &MI, LegalizerHelper &Helper) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  auto [Result, Pointers, Masks] = MI.getFirst3Regs();
  Registers Elements = buildElements(Pointers, B);
  for (auto [Element, Mask] : zip(Elements, buildElements(Masks, B)))
    Element =
        B.buildPtrMask(B.getMRI()->getType(Element), Element, Mask).getReg(0);
  B.buildBuildVector(Result, Elements);
  MI.eraseFromParent();
  return true;
}

// The target would reduce the amount with a division that it does not have.
bool quadrille::lowerWideFunnelShift(MachineInstr &MI,
                                     LegalizerHelper &Helper) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  // A rotation has one input for both.
  auto [Result, High] = MI.getFirst2Regs();
  Register Low = MI.getOperand(MI.getNumOperands() - 2).getReg(),
           Amount = MI.getOperand(MI.getNumOperands() - 1).getReg();
  LLT Ty = B.getMRI()->getType(Result);
  unsigned Width = Ty.getSizeInBits();
  auto Constant = [&](unsigned Value) { return B.buildConstant(S32, Value); };

  // Long division, by digits so small that no step leaves a dword.
  LLT PaddedTy = LLT::scalar(alignTo(Width, 32));
  auto Dwords = B.buildUnmerge(S32, B.buildZExtOrTrunc(PaddedTy, Amount));
  auto Rest = Constant(0);
  for (unsigned Byte : reverse(seq(divideCeil(Width, 8U)))) {
    auto Shifted =
        B.buildLShr(S32, Dwords.getReg(Byte / 4), Constant(Byte % 4 * 8));
    auto Digit = B.buildAnd(S32, Shifted, Constant(0xFF));
    Rest = B.buildURem(
        S32, B.buildOr(S32, B.buildShl(S32, Rest, Constant(8)), Digit),
        Constant(Width));
  }

  // The other side moves by Width - Rest, in two steps since Rest may be 0.
  auto Other = B.buildSub(S32, Constant(Width - 1), Rest);
  if (MI.getOpcode() == G_FSHL || MI.getOpcode() == G_ROTL) {
    auto Lower = B.buildLShr(Ty, B.buildLShr(Ty, Low, Constant(1)), Other);
    B.buildOr(Result, B.buildShl(Ty, High, Rest), Lower);
  } else {
    auto Upper = B.buildShl(Ty, B.buildShl(Ty, High, Constant(1)), Other);
    B.buildOr(Result, Upper, B.buildLShr(Ty, Low, Rest));
  }
  MI.eraseFromParent();
  return true;
}

// STOCK-FAULT(minimum-drops-nan): The legalizer leaves out the test for a NaN
// if either input cannot be one.
bool quadrille::lowerMinimum(MachineInstr &MI, LegalizerHelper &Helper) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  auto [Result, Left, Right] = MI.getFirst3Regs();
  LLT Ty = B.getMRI()->getType(Result);
  const LegalizerInfo &Target = *B.getMF().getSubtarget().getLegalizerInfo();
  if (MI.getFlag(MachineInstr::FmNoNans) ||
      Target.isLegal({MI.getOpcode(), {Ty.getScalarType()}}))
    return false;
  // These put -0 below +0.
  auto Number = B.buildInstr(MI.getOpcode() == G_FMINIMUM ? G_FMINNUM_IEEE
                                                          : G_FMAXNUM_IEEE,
                             {Ty}, {Left, Right});
  auto IsOrdered =
      B.buildFCmp(CmpInst::FCMP_ORD, Ty.changeElementType(S1), Left, Right);
  APFloat NaN = APFloat::getQNaN(getFltSemanticForLLT(Ty.getScalarType()));
  B.buildSelect(Result, IsOrdered, Number, B.buildFConstant(Ty, NaN));
  MI.eraseFromParent();
  return true;
}

// The target has no rule for an extension to fewer than 16 bits. It compiles
// one only if the legalizer happens to combine it away.
bool quadrille::extendThroughDword(MachineInstr &MI, LegalizerHelper &Helper) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  auto [Result, Ty, Source, SourceTy] = MI.getFirst2RegLLTs();
  LLT Wide =
      Ty.changeElementSize(std::max(32U, bit_ceil(Ty.getScalarSizeInBits())));
  B.buildTrunc(Result, B.buildInstr(MI.getOpcode(), {Wide}, {Source}));
  MI.eraseFromParent();
  return true;
}

// Between integers first: the target mixes up the kinds of the elements.
bool quadrille::recastThroughIntegers(MachineInstr &MI,
                                      LegalizerHelper &Helper) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  auto [To, ToTy, From, FromTy] = MI.getFirst2RegLLTs();
  LLT OfFloats = kindOf(ToTy) == ValueKind::Float ? ToTy : FromTy;
  B.buildBitcast(To,
                 B.buildBitcast(withKind(OfFloats, ValueKind::Integer), From));
  MI.eraseFromParent();
  return true;
}

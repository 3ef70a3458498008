//===- Lifter.cpp - Says in IR what one machine instruction does ----------===//

#include "MIR/Lifter.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace quadrille::check;

Lifter::Lifter(const MachineFunction &MF, LLVMContext &Context)
    : MF(MF), MRI(MF.getRegInfo()), Chip(MF.getTarget(), MF.getFunction()),
      B(Context) {}

void Lifter::moveTo(const MachineInstr &Next) {
  MI = &Next;
  FastMathFlags Flags;
  Flags.setNoNaNs(MI->getFlag(MachineInstr::FmNoNans));
  Flags.setNoInfs(MI->getFlag(MachineInstr::FmNoInfs));
  Flags.setNoSignedZeros(MI->getFlag(MachineInstr::FmNsz));
  Flags.setAllowReciprocal(MI->getFlag(MachineInstr::FmArcp));
  Flags.setAllowContract(MI->getFlag(MachineInstr::FmContract));
  Flags.setApproxFunc(MI->getFlag(MachineInstr::FmAfn));
  Flags.setAllowReassoc(MI->getFlag(MachineInstr::FmReassoc));
  B.setFastMathFlags(Flags);
}

StringRef Lifter::opcodeName() const {
  return MF.getSubtarget().getInstrInfo()->getName(MI->getOpcode());
}

Value *Lifter::refuse(const Twine &What, Type *Ty) {
  if (Refusal.empty())
    Refusal = ("no model of " + What + opcodeName()).str();
  return Ty ? PoisonValue::get(Ty) : nullptr;
}

int64_t Lifter::immediate(unsigned Index) {
  if (MI->getOperand(Index).isImm())
    return MI->getOperand(Index).getImm();
  refuse("an operand of ");
  return 0;
}

Type *Lifter::plainType(LLT Ty) {
  if (!Ty.isValid() || Ty.isScalableVector())
    return refuse("a register with no type in ", B.getInt32Ty())->getType();
  Type *Element = B.getIntNTy(Ty.getScalarSizeInBits());
  if (Ty.isPointerOrPointerVector())
    Element = B.getPtrTy(Ty.getAddressSpace());
  return Ty.isVector() ? FixedVectorType::get(Element, Ty.getNumElements())
                       : Element;
}

Type *Lifter::plainType(unsigned Index) {
  const MachineOperand &MO = MI->getOperand(Index);
  return MO.isReg() ? plainType(MRI.getType(MO.getReg())) : B.getInt32Ty();
}

static Type *withoutPointers(Type *Ty, const DataLayout &Layout) {
  if (!Ty->isPtrOrPtrVectorTy())
    return Ty;
  return Ty->getWithNewType(
      Type::getIntNTy(Ty->getContext(), Layout.getPointerTypeSizeInBits(Ty)));
}

Type *Lifter::integerType(unsigned Index) {
  return withoutPointers(plainType(Index), MF.getDataLayout());
}

Type *Lifter::realsLike(Type *Integers) {
  for (Type *Real : {B.getHalfTy(), B.getFloatTy(), B.getDoubleTy()})
    if (Real->getScalarSizeInBits() == Integers->getScalarSizeInBits())
      return Integers->getWithNewType(Real);
  refuse("floats of this size in ");
  return Integers->getWithNewType(B.getFloatTy());
}

unsigned Lifter::widthOf(Type *Ty) const {
  return withoutPointers(Ty, MF.getDataLayout())->getPrimitiveSizeInBits();
}

Value *Lifter::operand(unsigned Index) {
  const MachineOperand &MO = MI->getOperand(Index);
  if (MO.isCImm())
    return B.getInt(MO.getCImm()->getValue());
  if (MO.isFPImm())
    return ConstantFP::get(B.getContext(), MO.getFPImm()->getValueAPF());
  if (MO.isReg() && !MO.getSubReg())
    if (Value *Known = Values.lookup(MO.getReg()))
      return Known;
  return refuse("an operand of ", B.getInt32Ty());
}

Value *Lifter::as(Type *Ty, unsigned Index) {
  const MachineOperand &MO = MI->getOperand(Index);
  if (!MO.isImm())
    return convert(operand(Index), Ty);
  return convert(B.getInt(APInt(64, MO.getImm()).sextOrTrunc(widthOf(Ty))), Ty);
}

Value *Lifter::condition(unsigned Index) {
  Value *Flag = integer(Index);
  return Flag->getType()->isIntOrIntVectorTy(1) ? Flag
                                                : B.CreateIsNotNull(Flag);
}

void Lifter::define(unsigned Index, Value *Result) {
  const MachineOperand &MO = MI->getOperand(Index);
  if (!MO.getReg().isVirtual() || MO.getSubReg() ||
      !Values.try_emplace(MO.getReg(), Result).second)
    refuse("a result outside SSA form in ");
}

Value *Lifter::ballot(Value *Boolean) {
  return B.CreateIntrinsic(Intrinsic::amdgcn_ballot, {maskType()}, {Boolean});
}

// A constant covers every lane, and a compare clears the lanes that are off
// where it runs. Otherwise nothing is known of those.
Value *Lifter::maskOf(Value *Boolean) {
  if (const auto *Known = dyn_cast<ConstantInt>(Boolean))
    return ConstantInt::getSigned(maskType(), Known->getSExtValue());
  if (auto *Compare = dyn_cast<CmpInst>(Boolean)) {
    IRBuilderBase::InsertPointGuard Restore(B);
    B.SetInsertPoint(Compare->getParent(), std::next(Compare->getIterator()));
    return ballot(Boolean);
  }
  if (isa<UndefValue>(Boolean))
    return UndefValue::get(maskType());
  Value *Off = B.CreateNot(ballot(B.getTrue()));
  Value *Junk = B.CreateAnd(Off, UndefValue::get(maskType()));
  return B.CreateOr(ballot(Boolean), Junk);
}

Value *Lifter::convert(Value *From, Type *Ty) {
  Type *FromTy = From->getType();
  if (FromTy == Ty)
    return From;
  if (FromTy->isIntegerTy(1) && Ty == maskType())
    return maskOf(From);
  if (FromTy == maskType() && Ty->isIntegerTy(1))
    return B.CreateIntrinsic(Intrinsic::amdgcn_inverse_ballot, {FromTy},
                             {From});
  if (widthOf(FromTy) != widthOf(Ty))
    return refuse("operands of these sizes in ", Ty);

  const DataLayout &Layout = MF.getDataLayout();
  if (FromTy->isPtrOrPtrVectorTy())
    From = B.CreatePtrToInt(From, withoutPointers(FromTy, Layout));
  Type *BitsTy = withoutPointers(Ty, Layout);
  // The drawing of inputs looks for the program's constants.
  if (isa<ConstantInt, ConstantFP>(From) && !BitsTy->isVectorTy())
    From = ConstantExpr::getBitCast(cast<Constant>(From), BitsTy);
  From = B.CreateBitCast(From, BitsTy);
  return Ty->isPtrOrPtrVectorTy() ? B.CreateIntToPtr(From, Ty) : From;
}

Value *Lifter::resize(Value *From, Type *Ty) {
  unsigned Old = From->getType()->getScalarSizeInBits(),
           New = Ty->getScalarSizeInBits();
  if (New <= Old)
    return B.CreateTrunc(From, Ty);
  Value *Junk =
      B.CreateAnd(UndefValue::get(Ty),
                  ConstantInt::get(Ty, APInt::getBitsSetFrom(New, Old)));
  return B.CreateOr(B.CreateZExt(From, Ty), Junk);
}

//===- Arithmetic.cpp - The generic opcodes that compute ------------------===//

#include "MIR/Lifter.h"
#include "Versions.h"
#include "llvm/CodeGen/TargetOpcodes.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille::check;

static Value *keepFlags(const MachineInstr &MI, Value *Result) {
  auto *I = dyn_cast<Instruction>(Result);
  if (!I)
    return Result;
  if (isa<OverflowingBinaryOperator, TruncInst>(I)) {
    I->setHasNoUnsignedWrap(MI.getFlag(MachineInstr::NoUWrap));
    I->setHasNoSignedWrap(MI.getFlag(MachineInstr::NoSWrap));
  } else if (isa<PossiblyExactOperator>(I)) {
    I->setIsExact(MI.getFlag(MachineInstr::IsExact));
  } else if (isa<PossiblyNonNegInst>(I)) {
    I->setNonNeg(MI.getFlag(MachineInstr::NonNeg));
  } else if (auto *Or = dyn_cast<PossiblyDisjointInst>(I)) {
    Or->setIsDisjoint(MI.getFlag(MachineInstr::Disjoint));
  } else if (auto *Compare = dyn_cast<ICmpInst>(I)) {
    Compare->setSameSign(MI.getFlag(MachineInstr::SameSign));
  }
  return Result;
}

// The amount of a shift has a type of its own.
template <Instruction::BinaryOps Opcode> static Value *onIntegers(Lifter &L) {
  Value *Left = L.integer(1);
  Value *Right = L.B.CreateZExtOrTrunc(L.integer(2), Left->getType());
  return keepFlags(L.instr(), L.B.CreateBinOp(Opcode, Left, Right));
}

template <Instruction::BinaryOps Opcode> static Value *onReals(Lifter &L) {
  return L.B.CreateBinOp(Opcode, L.real(1), L.real(2));
}

template <Instruction::CastOps Opcode> static Value *castTo(Lifter &L) {
  bool Resizes = Opcode == Instruction::FPExt || Opcode == Instruction::FPTrunc;
  bool FromReal =
      Resizes || Opcode == Instruction::FPToSI || Opcode == Instruction::FPToUI;
  bool ToReal =
      Resizes || Opcode == Instruction::SIToFP || Opcode == Instruction::UIToFP;
  return keepFlags(L.instr(),
                   L.B.CreateCast(Opcode, FromReal ? L.real(1) : L.integer(1),
                                  ToReal ? L.realType(0) : L.integerType(0)));
}

template <Intrinsic::ID ID, bool PrefersReals = false>
static Value *call(Lifter &L) {
  liftAsCall(L, ID, PrefersReals);
  return nullptr;
}

static Value *compare(Lifter &L) {
  auto Predicate = CmpInst::Predicate(L.instr().getOperand(1).getPredicate());
  Value *Holds = CmpInst::isFPPredicate(Predicate)
                     ? L.B.CreateFCmp(Predicate, L.real(2), L.real(3))
                     : L.B.CreateICmp(Predicate, L.integer(2), L.integer(3));
  return L.B.CreateZExt(keepFlags(L.instr(), Holds), L.integerType(0));
}

// Only a select of floats can have fast-math flags.
static Value *choose(Lifter &L) {
  Type *Ty = L.plainType(0);
  if (L.B.getFastMathFlags().any())
    Ty = L.realType(0);
  return L.B.CreateSelect(L.condition(1), L.as(Ty, 2), L.as(Ty, 3));
}

template <Intrinsic::ID ID, bool ZeroIsPoison>
static Value *countBits(Lifter &L) {
  SmallVector<Value *, 2> Arguments = {L.integer(1)};
  if (ID != Intrinsic::ctpop)
    Arguments.push_back(L.B.getInt1(ZeroIsPoison));
  return L.B.CreateZExtOrTrunc(
      L.B.CreateIntrinsic(ID, {L.integerType(1)}, Arguments), L.integerType(0));
}

static Value *absolute(Lifter &L) {
  return L.B.CreateBinaryIntrinsic(Intrinsic::abs, L.integer(1),
                                   L.B.getFalse());
}

template <bool IsSigned> static Value *multiplyHigh(Lifter &L) {
  Type *Ty = L.integerType(0), *Wide = Ty->getExtendedType();
  Value *Product =
      L.B.CreateMul(L.B.CreateIntCast(L.integer(1), Wide, IsSigned),
                    L.B.CreateIntCast(L.integer(2), Wide, IsSigned));
  return L.B.CreateTrunc(L.B.CreateLShr(Product, Ty->getScalarSizeInBits()),
                         Ty);
}

/// An addition or subtraction with a carry in and a carry out.
template <Intrinsic::ID ID> static Value *withCarry(Lifter &L) {
  Value *Carry = L.B.CreateZExt(L.condition(4), L.integerType(0));
  Value *First = L.B.CreateBinaryIntrinsic(ID, L.integer(2), L.integer(3));
  Value *Second =
      L.B.CreateBinaryIntrinsic(ID, L.B.CreateExtractValue(First, 0), Carry);
  // Two signed overflows cancel, and two unsigned ones cannot happen.
  Value *Out = L.B.CreateXor(L.B.CreateExtractValue(First, 1),
                             L.B.CreateExtractValue(Second, 1));
  L.define(1, L.B.CreateZExt(Out, L.integerType(1)));
  return L.B.CreateExtractValue(Second, 0);
}

template <Intrinsic::ID ID> static Value *rotateBits(Lifter &L) {
  Value *Bits = L.integer(1);
  Type *Ty = Bits->getType();
  if (L.integerType(2) != Ty && !isPowerOf2_32(Ty->getScalarSizeInBits()))
    return L.refuse("operands of these sizes in ");
  return L.B.CreateIntrinsic(
      ID, {Ty}, {Bits, Bits, L.B.CreateZExtOrTrunc(L.integer(2), Ty)});
}

/// With \p IsPromise the result is poison unless that changes nothing.
template <bool IsSigned, bool IsPromise>
static Value *extendInRegister(Lifter &L) {
  Type *Ty = L.integerType(0);
  Value *Low =
      L.B.CreateTrunc(L.integer(1), Ty->getWithNewBitWidth(L.immediate(2)), "",
                      IsPromise && !IsSigned, IsPromise && IsSigned);
  return L.B.CreateIntCast(Low, Ty, IsSigned);
}

static Value *addToPointer(Lifter &L) {
  GEPNoWrapFlags Flags;
  if (L.instr().getFlag(MachineInstr::InBounds))
    Flags |= GEPNoWrapFlags::inBounds();
  if (L.instr().getFlag(MachineInstr::NoUSWrap))
    Flags |= GEPNoWrapFlags::noUnsignedSignedWrap();
  if (L.instr().getFlag(MachineInstr::NoUWrap))
    Flags |= GEPNoWrapFlags::noUnsignedWrap();
  return L.B.CreatePtrAdd(L.plain(1), L.integer(2), "", Flags);
}

static Value *changePointerness(Lifter &L) {
  return L.B.CreateZExtOrTrunc(L.integer(1), L.integerType(0));
}

/// A sum or product of the elements, in any order.
template <bool IsSum> static Value *reduceFreely(Lifter &L) {
  Type *Ty = L.realType(0);
  auto *Result = cast<Instruction>(
      IsSum ? L.B.CreateFAddReduce(ConstantFP::getNegativeZero(Ty), L.real(1))
            : L.B.CreateFMulReduce(ConstantFP::get(Ty, 1.0), L.real(1)));
  Result->setHasAllowReassoc(true);
  return Result;
}

Value *quadrille::check::buildIEEEMinOrMax(Lifter &L, bool IsMin, Value *X,
                                           Value *Y) {
  Value *Signals = L.B.CreateOr(L.B.createIsFPClass(X, fcSNan),
                                L.B.createIsFPClass(Y, fcSNan));
  Value *Number = L.B.CreateBinaryIntrinsic(
      IsMin ? Intrinsic::minimumnum : Intrinsic::maximumnum, X, Y);
  return L.B.CreateSelect(Signals, L.B.CreateFAdd(X, Y), Number);
}

template <bool IsMin> static Value *ieeeMinOrMax(Lifter &L) {
  return buildIEEEMinOrMax(L, IsMin, L.real(1), L.real(2));
}

Value *quadrille::check::buildUnfusedMultiplyAdd(Lifter &L, Value *X, Value *Y,
                                                 Value *Addend) {
  L.B.getFastMathFlags().setAllowContract(false);
  return L.B.CreateFAdd(L.B.CreateFMul(X, Y), Addend);
}

static constexpr std::pair<unsigned, Lifting> Rows[] = {
    {G_ADD, onIntegers<Instruction::Add>},
    {G_SUB, onIntegers<Instruction::Sub>},
    {G_MUL, onIntegers<Instruction::Mul>},
    {G_SDIV, onIntegers<Instruction::SDiv>},
    {G_UDIV, onIntegers<Instruction::UDiv>},
    {G_SREM, onIntegers<Instruction::SRem>},
    {G_UREM, onIntegers<Instruction::URem>},
    {G_AND, onIntegers<Instruction::And>},
    {G_OR, onIntegers<Instruction::Or>},
    {G_XOR, onIntegers<Instruction::Xor>},
    {G_SHL, onIntegers<Instruction::Shl>},
    {G_LSHR, onIntegers<Instruction::LShr>},
    {G_ASHR, onIntegers<Instruction::AShr>},
    {G_FSHL, call<Intrinsic::fshl>},
    {G_FSHR, call<Intrinsic::fshr>},
    {G_ROTL, rotateBits<Intrinsic::fshl>},
    {G_ROTR, rotateBits<Intrinsic::fshr>},
    {G_SMIN, call<Intrinsic::smin>},
    {G_SMAX, call<Intrinsic::smax>},
    {G_UMIN, call<Intrinsic::umin>},
    {G_UMAX, call<Intrinsic::umax>},
    {G_ABS, absolute},
    {G_CTLZ, countBits<Intrinsic::ctlz, false>},
    {LeadingZerosOfNonzero, countBits<Intrinsic::ctlz, true>},
    {G_CTTZ, countBits<Intrinsic::cttz, false>},
    {TrailingZerosOfNonzero, countBits<Intrinsic::cttz, true>},
    {G_CTPOP, countBits<Intrinsic::ctpop, false>},
    {G_BSWAP, call<Intrinsic::bswap>},
    {G_BITREVERSE, call<Intrinsic::bitreverse>},
    {G_SMULH, multiplyHigh<true>},
    {G_UMULH, multiplyHigh<false>},
    {G_SADDO, call<Intrinsic::sadd_with_overflow>},
    {G_UADDO, call<Intrinsic::uadd_with_overflow>},
    {G_SSUBO, call<Intrinsic::ssub_with_overflow>},
    {G_USUBO, call<Intrinsic::usub_with_overflow>},
    {G_SMULO, call<Intrinsic::smul_with_overflow>},
    {G_UMULO, call<Intrinsic::umul_with_overflow>},
    {G_SADDE, withCarry<Intrinsic::sadd_with_overflow>},
    {G_UADDE, withCarry<Intrinsic::uadd_with_overflow>},
    {G_SSUBE, withCarry<Intrinsic::ssub_with_overflow>},
    {G_USUBE, withCarry<Intrinsic::usub_with_overflow>},
    {G_SADDSAT, call<Intrinsic::sadd_sat>},
    {G_UADDSAT, call<Intrinsic::uadd_sat>},
    {G_SSUBSAT, call<Intrinsic::ssub_sat>},
    {G_USUBSAT, call<Intrinsic::usub_sat>},
    {G_SSHLSAT, call<Intrinsic::sshl_sat>},
    {G_USHLSAT, call<Intrinsic::ushl_sat>},
    {G_SMULFIX, call<Intrinsic::smul_fix>},
    {G_UMULFIX, call<Intrinsic::umul_fix>},
    {G_SMULFIXSAT, call<Intrinsic::smul_fix_sat>},
    {G_UMULFIXSAT, call<Intrinsic::umul_fix_sat>},
    {G_PTR_ADD, addToPointer},
    {G_PTRMASK, call<Intrinsic::ptrmask>},

    {G_ICMP, compare},
    {G_FCMP, compare},
    {G_SCMP, call<Intrinsic::scmp>},
    {G_UCMP, call<Intrinsic::ucmp>},
    {G_IS_FPCLASS, call<Intrinsic::is_fpclass>},
    {G_SELECT, choose},

    {G_TRUNC, castTo<Instruction::Trunc>},
    {G_SEXT, castTo<Instruction::SExt>},
    {G_ZEXT, castTo<Instruction::ZExt>},
    {G_ANYEXT,
     [](Lifter &L) { return L.resize(L.integer(1), L.integerType(0)); }},
    {G_SEXT_INREG, extendInRegister<true, false>},
    {G_ASSERT_SEXT, extendInRegister<true, true>},
    {G_ASSERT_ZEXT, extendInRegister<false, true>},
    {G_PTRTOINT, changePointerness},
    {G_INTTOPTR, changePointerness},
    {G_ADDRSPACE_CAST,
     [](Lifter &L) {
       return L.B.CreateAddrSpaceCast(L.plain(1), L.plainType(0));
     }},
    {G_FPEXT, castTo<Instruction::FPExt>},
    {G_FPTRUNC, castTo<Instruction::FPTrunc>},
    {G_FPTOSI, castTo<Instruction::FPToSI>},
    {G_FPTOUI, castTo<Instruction::FPToUI>},
    {G_SITOFP, castTo<Instruction::SIToFP>},
    {G_UITOFP, castTo<Instruction::UIToFP>},
    {G_FPTOSI_SAT, call<Intrinsic::fptosi_sat>},
    {G_FPTOUI_SAT, call<Intrinsic::fptoui_sat>},

    {G_FADD, onReals<Instruction::FAdd>},
    {G_FSUB, onReals<Instruction::FSub>},
    {G_FMUL, onReals<Instruction::FMul>},
    {G_FDIV, onReals<Instruction::FDiv>},
    {G_FREM, onReals<Instruction::FRem>},
    {G_FMA, call<Intrinsic::fma>},
    {G_FMAD,
     [](Lifter &L) {
       return buildUnfusedMultiplyAdd(L, L.real(1), L.real(2), L.real(3));
     }},
    {G_FNEG, [](Lifter &L) { return L.B.CreateFNeg(L.real(1)); }},
    {G_FABS, call<Intrinsic::fabs>},
    {G_FCOPYSIGN, call<Intrinsic::copysign>},
    {G_FCANONICALIZE, call<Intrinsic::canonicalize>},
    {G_FMINNUM, call<Intrinsic::minnum>},
    {G_FMAXNUM, call<Intrinsic::maxnum>},
    {G_FMINNUM_IEEE, ieeeMinOrMax<true>},
    {G_FMAXNUM_IEEE, ieeeMinOrMax<false>},
    {G_FMINIMUM, call<Intrinsic::minimum>},
    {G_FMAXIMUM, call<Intrinsic::maximum>},
    {G_FMINIMUMNUM, call<Intrinsic::minimumnum>},
    {G_FMAXIMUMNUM, call<Intrinsic::maximumnum>},
    {G_FCEIL, call<Intrinsic::ceil>},
    {G_FFLOOR, call<Intrinsic::floor>},
    {G_FRINT, call<Intrinsic::rint>},
    {G_FNEARBYINT, call<Intrinsic::nearbyint>},
    {G_INTRINSIC_TRUNC, call<Intrinsic::trunc>},
    {G_INTRINSIC_ROUND, call<Intrinsic::round>},
    {G_INTRINSIC_ROUNDEVEN, call<Intrinsic::roundeven>},
    {G_FLDEXP, call<Intrinsic::ldexp>},
    {G_FFREXP, call<Intrinsic::frexp>},
    {G_FSQRT, call<Intrinsic::sqrt>},
    {G_FEXP, call<Intrinsic::exp>},
    {G_FEXP2, call<Intrinsic::exp2>},
    {G_FEXP10, call<Intrinsic::exp10>},
    {G_FLOG, call<Intrinsic::log>},
    {G_FLOG2, call<Intrinsic::log2>},
    {G_FLOG10, call<Intrinsic::log10>},
    {G_FPOW, call<Intrinsic::pow>},
    {G_FPOWI, call<Intrinsic::powi>},
    {G_FSIN, call<Intrinsic::sin>},
    {G_FCOS, call<Intrinsic::cos>},
    {G_FSINCOS, call<Intrinsic::sincos>},

    {G_VECREDUCE_ADD, call<Intrinsic::vector_reduce_add>},
    {G_VECREDUCE_MUL, call<Intrinsic::vector_reduce_mul>},
    {G_VECREDUCE_AND, call<Intrinsic::vector_reduce_and>},
    {G_VECREDUCE_OR, call<Intrinsic::vector_reduce_or>},
    {G_VECREDUCE_XOR, call<Intrinsic::vector_reduce_xor>},
    {G_VECREDUCE_SMIN, call<Intrinsic::vector_reduce_smin>},
    {G_VECREDUCE_SMAX, call<Intrinsic::vector_reduce_smax>},
    {G_VECREDUCE_UMIN, call<Intrinsic::vector_reduce_umin>},
    {G_VECREDUCE_UMAX, call<Intrinsic::vector_reduce_umax>},
    {G_VECREDUCE_FMIN, call<Intrinsic::vector_reduce_fmin, true>},
    {G_VECREDUCE_FMAX, call<Intrinsic::vector_reduce_fmax, true>},
    {G_VECREDUCE_FMINIMUM, call<Intrinsic::vector_reduce_fminimum, true>},
    {G_VECREDUCE_FMAXIMUM, call<Intrinsic::vector_reduce_fmaximum, true>},
    {G_VECREDUCE_SEQ_FADD, call<Intrinsic::vector_reduce_fadd, true>},
    {G_VECREDUCE_SEQ_FMUL, call<Intrinsic::vector_reduce_fmul, true>},
    {G_VECREDUCE_FADD, reduceFreely<true>},
    {G_VECREDUCE_FMUL, reduceFreely<false>},
};

Lifting quadrille::check::findArithmetic(const Lifter &L) {
  return findRow(Rows, L.instr().getOpcode());
}

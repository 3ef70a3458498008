//===- TargetInstructions.cpp - AMDGPU's own opcodes ----------------------===//
//
// Its generic opcodes, and the few selected ones that stand among generic code
// because no generic opcode says the same. They are known by name.
//
//===----------------------------------------------------------------------===//

#include "MIR/Lifter.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace quadrille::check;

/// A bit of the mode register. GFX12 has no such bits.
static bool isModeSet(const Lifter &L, StringRef Attribute, bool Default) {
  StringRef Setting =
      L.MF.getFunction().getFnAttribute(Attribute).getValueAsString();
  return Setting.empty() ? Default : Setting == "true";
}

static bool hasIEEEMinAndMax(const Lifter &L) {
  CallingConv::ID Convention = L.MF.getFunction().getCallingConv();
  bool IsCompute =
      isCallableCC(Convention) || Convention == CallingConv::AMDGPU_KERNEL;
  return L.Chip.Generation < 12 && isModeSet(L, "amdgpu-ieee", IsCompute);
}

static Value *saturate(Lifter &L) {
  Value *X = L.real(1);
  Constant *Zero = ConstantFP::getZero(X->getType()),
           *One = ConstantFP::get(X->getType(), 1.0);
  // These take a NaN to zero, and those keep it.
  if (L.Chip.Generation >= 12 || isModeSet(L, "amdgpu-dx10-clamp", true))
    return L.B.CreateMinimumNum(L.B.CreateMaximumNum(X, Zero), One);
  return L.B.CreateMinimum(L.B.CreateMaximum(X, Zero), One);
}

template <Intrinsic::ID ID> static Value *call(Lifter &L) {
  liftAsCall(L, ID);
  return nullptr;
}

template <Intrinsic::ID Min, Intrinsic::ID Max>
static Value *integerMedian(Lifter &L) {
  Value *X = L.integer(1), *Y = L.integer(2);
  Value *Low = L.B.CreateBinaryIntrinsic(Min, X, Y);
  Value *High = L.B.CreateBinaryIntrinsic(Max, X, Y);
  return L.B.CreateBinaryIntrinsic(
      Max, Low, L.B.CreateBinaryIntrinsic(Min, High, L.integer(3)));
}

/// A register of up to 32 bits, as a selected instruction sees it.
static Value *dword(Lifter &L, unsigned Index) {
  Type *Ty = L.B.getIntNTy(L.widthOf(L.plainType(Index)));
  return L.resize(L.as(Ty, Index), L.B.getInt32Ty());
}

static Value *single(Lifter &L, unsigned Index) {
  return L.as(L.B.getFloatTy(), Index);
}

/// A float, after the source modifiers in the operand before it.
static Value *modified(Lifter &L, unsigned Index) {
  constexpr int64_t Negate = 1, Absolute = 2;
  int64_t Modifiers = L.immediate(Index - 1);
  Value *X = single(L, Index);
  if (Modifiers & Absolute)
    X = L.B.CreateUnaryIntrinsic(Intrinsic::fabs, X);
  return Modifiers & Negate ? L.B.CreateFNeg(X) : X;
}

template <bool IsMin> static Value *ofThreeFloats(Lifter &L) {
  if (L.immediate(7) || L.immediate(8))
    return L.refuse("an output modifier of ");
  Value *Result = modified(L, 2);
  for (unsigned Index : {4, 6}) {
    Value *Next = modified(L, Index);
    Result = hasIEEEMinAndMax(L) ? buildIEEEMinOrMax(L, IsMin, Result, Next)
             : IsMin             ? L.B.CreateMinimumNum(Result, Next)
                                 : L.B.CreateMaximumNum(Result, Next);
  }
  return Result;
}

template <Intrinsic::ID ID> static Value *ofThreeIntegers(Lifter &L) {
  Value *Two = L.B.CreateBinaryIntrinsic(ID, dword(L, 1), dword(L, 2));
  return L.B.CreateBinaryIntrinsic(ID, Two, dword(L, 3));
}

static Value *permuteBytes(Lifter &L) {
  return L.B.CreateIntrinsic(Intrinsic::amdgcn_perm,
                             {dword(L, 1), dword(L, 2), dword(L, 3)});
}

template <unsigned Byte> static Value *byteToFloat(Lifter &L) {
  return L.B.CreateUIToFP(
      L.B.CreateAnd(L.B.CreateLShr(dword(L, 1), 8 * Byte), 255),
      L.B.getFloatTy());
}

template <bool IsSigned> static Value *bitField(Lifter &L) {
  Value *X = L.integer(1);
  auto Count = [&](unsigned Index) {
    return L.B.CreateZExtOrTrunc(L.integer(Index), X->getType());
  };
  Value *Rest = L.B.CreateSub(
      ConstantInt::get(X->getType(), X->getType()->getScalarSizeInBits()),
      Count(3));
  Value *AtTop = L.B.CreateShl(X, L.B.CreateSub(Rest, Count(2)));
  return IsSigned ? L.B.CreateAShr(AtTop, Rest) : L.B.CreateLShr(AtTop, Rest);
}

static Value *shiftAndAddWide(Lifter &L) {
  Type *Ty = L.B.getInt64Ty();
  return L.B.CreateAdd(L.B.CreateShl(L.as(Ty, 1), L.immediate(2)), L.as(Ty, 3));
}

template <bool IsSigned> static Value *multiplyAndAddWide(Lifter &L) {
  if (!L.MRI.use_nodbg_empty(L.instr().getOperand(1).getReg()))
    return L.refuse("the carry of ");
  auto Factor = [&](unsigned Index) {
    return L.B.CreateIntCast(dword(L, Index), L.B.getInt64Ty(), IsSigned);
  };
  return L.B.CreateAdd(L.B.CreateMul(Factor(2), Factor(3)),
                       L.as(L.B.getInt64Ty(), 4));
}

/// An operand of the scalar unit, which may be a lane mask or EXEC.
static Value *scalar(Lifter &L, unsigned Index) {
  Type *Ty = L.B.getIntNTy(L.opcodeName().ends_with("64") ? 64 : 32);
  const MachineOperand &MO = L.instr().getOperand(Index);
  if (MO.isReg() && MO.getReg().isPhysical() &&
      L.MRI.getTargetRegisterInfo()->getName(MO.getReg()) ==
          StringRef(L.Chip.WaveSize == 64 ? "EXEC" : "EXEC_LO"))
    return L.convert(L.ballot(L.B.getTrue()), Ty);
  return L.as(Ty, Index);
}

template <Instruction::BinaryOps Opcode, bool InvertsSecond = false>
static Value *scalarLogic(Lifter &L) {
  Value *First = scalar(L, 1), *Second = scalar(L, 2);
  return L.B.CreateBinOp(Opcode, First,
                         InvertsSecond ? L.B.CreateNot(Second) : Second);
}

static Value *scalarMove(Lifter &L) { return scalar(L, 1); }

static constexpr std::pair<StringLiteral, Lifting> Rows[] = {
    {"G_SBFX", bitField<true>},
    {"G_UBFX", bitField<false>},
    {"G_AMDGPU_CLAMP", saturate},
    {"G_AMDGPU_CVT_F32_UBYTE0", byteToFloat<0>},
    {"G_AMDGPU_CVT_F32_UBYTE1", byteToFloat<1>},
    {"G_AMDGPU_CVT_F32_UBYTE2", byteToFloat<2>},
    {"G_AMDGPU_CVT_F32_UBYTE3", byteToFloat<3>},
    {"G_AMDGPU_FMED3", call<Intrinsic::amdgcn_fmed3>},
    {"G_AMDGPU_MAD_I64_I32", multiplyAndAddWide<true>},
    {"G_AMDGPU_MAD_U64_U32", multiplyAndAddWide<false>},
    {"G_AMDGPU_SMED3", integerMedian<Intrinsic::smin, Intrinsic::smax>},
    {"G_AMDGPU_UMED3", integerMedian<Intrinsic::umin, Intrinsic::umax>},
    {"G_AMDGPU_S_BUFFER_LOAD", call<Intrinsic::amdgcn_s_buffer_load>},
    {"G_AMDGPU_READANYLANE", call<Intrinsic::amdgcn_readfirstlane>},

    {"V_MIN3_F32_e64", ofThreeFloats<true>},
    {"V_MAX3_F32_e64", ofThreeFloats<false>},
    {"V_MIN3_I32_e64", ofThreeIntegers<Intrinsic::smin>},
    {"V_MAX3_I32_e64", ofThreeIntegers<Intrinsic::smax>},
    {"V_MIN3_U32_e64", ofThreeIntegers<Intrinsic::umin>},
    {"V_MAX3_U32_e64", ofThreeIntegers<Intrinsic::umax>},
    {"V_FMAAK_F32",
     [](Lifter &L) -> Value * {
       return L.B.CreateFMA(single(L, 1), single(L, 2), single(L, 3));
     }},
    {"V_MADAK_F32",
     [](Lifter &L) {
       return buildUnfusedMultiplyAdd(L, single(L, 1), single(L, 2),
                                      single(L, 3));
     }},
    {"V_PERM_B32_e64", permuteBytes},
    {"V_LSHL_ADD_U64_e64", shiftAndAddWide},

    {"S_MOV_B32", scalarMove},
    {"S_MOV_B64", scalarMove},
    {"S_AND_B32", scalarLogic<Instruction::And>},
    {"S_AND_B64", scalarLogic<Instruction::And>},
    {"S_ANDN2_B32", scalarLogic<Instruction::And, true>},
    {"S_ANDN2_B64", scalarLogic<Instruction::And, true>},
    {"S_OR_B32", scalarLogic<Instruction::Or>},
    {"S_OR_B64", scalarLogic<Instruction::Or>},
    {"S_ORN2_B32", scalarLogic<Instruction::Or, true>},
    {"S_ORN2_B64", scalarLogic<Instruction::Or, true>},
    {"S_XOR_B32", scalarLogic<Instruction::Xor>},
    {"S_XOR_B64", scalarLogic<Instruction::Xor>},
};

Lifting quadrille::check::findTargetInstruction(const Lifter &L) {
  return findRow(Rows, L.opcodeName());
}

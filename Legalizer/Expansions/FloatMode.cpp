//===- FloatMode.cpp - Read and set the rounding mode ---------------------===//
//
// The MODE register has two bits for the rounding of floats, and above them two
// for that of doubles and halves. Where both agree, llvm.get.rounding gives the
// number that C has for it. LLVM numbers the twelve other pairs from 8.
//
//===----------------------------------------------------------------------===//

#include "Expansions.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace quadrille;

/// The operand of s_getreg and s_setreg for the low \p Bits of MODE.
static constexpr unsigned modeField(unsigned Bits) {
  return 1 | (Bits - 1) << 11;
}
/// Rounding, denormals, clamping, IEEE mode, the traps, and overflow of halves.
static constexpr unsigned FloatModeBits = 0x87F3FF;
/// Between the numbers of C and those of mixed modes.
static constexpr unsigned Gap = 4;

/// The number of the rounding bits \p Field, without the gap.
static unsigned rankOf(unsigned Field) {
  unsigned Floats = Field % 4, Doubles = Field / 4;
  // The hardware has "toward zero" last, and C has it first.
  if (Floats == Doubles)
    return (Floats + 1) % 4;
  return 4 + 3 * Floats + Doubles - (Doubles > Floats);
}

/// Nibble \p Index of \p Table.
static Value *lookUp(uint64_t Table, Value *Index, IRBuilder<> &B) {
  Value *Shift =
      B.CreateZExt(B.CreateShl(B.CreateAnd(Index, 15), 2), B.getInt64Ty());
  return B.CreateAnd(
      B.CreateTrunc(B.CreateLShr(B.getInt64(Table), Shift), B.getInt32Ty()),
      15);
}

bool quadrille::expandModeAccess(IntrinsicInst &Call) {
  IRBuilder<> B(&Call);
  auto Read = [&](unsigned Bits) {
    return B.CreateIntrinsic(Intrinsic::amdgcn_s_getreg,
                             {B.getInt32(modeField(Bits))});
  };
  if (Call.getIntrinsicID() == Intrinsic::get_fpmode)
    return replaceInstruction(
        Call, B.CreateZExtOrTrunc(B.CreateAnd(Read(24), FloatModeBits),
                                  Call.getType()));

  uint64_t Ranks = 0, Fields = 0;
  for (uint64_t Field = 0; Field != 16; ++Field) {
    Ranks |= uint64_t(rankOf(Field)) << 4 * Field;
    Fields |= Field << 4 * rankOf(Field);
  }
  auto StepIfMixed = [&](Value *Number, int Step) {
    Value *IsPlain = B.CreateICmpULT(Number, B.getInt32(4));
    Value *Moved =
        B.CreateAdd(Number, ConstantInt::getSigned(B.getInt32Ty(), Step));
    return B.CreateSelect(IsPlain, Number, Moved);
  };
  if (Call.getIntrinsicID() == Intrinsic::get_rounding)
    return replaceInstruction(
        Call, B.CreateZExtOrTrunc(StepIfMixed(lookUp(Ranks, Read(4), B), Gap),
                                  Call.getType()));
  Value *Field =
      lookUp(Fields, StepIfMixed(Call.getArgOperand(0), -int(Gap)), B);
  B.CreateIntrinsic(Intrinsic::amdgcn_s_setreg,
                    {B.getInt32(modeField(4)), Field});
  return replaceInstruction(Call, nullptr);
}

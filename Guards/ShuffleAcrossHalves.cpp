//===- ShuffleAcrossHalves.cpp - Shuffle 64 lanes on GFX10 and GFX11 ------===//
//
// Stock pass: instruction-select
// Trigger:    llvm.amdgcn.wave.shuffle in wave64, where ds_bpermute stays
//             within a half of the wave. It picks the half by bit 5 of the byte
//             address, not of the lane. It also swaps the halves with an
//             instruction that GFX10 lacks.
//             On any processor, it cannot take every size.
// Remedy:     Lower the shuffle in the IR.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace quadrille;

static constexpr unsigned HalfWave = 32;

using DwordShuffle = Value *(IRBuilder<> &, Value *Dword, Value *Lane);

static Value *shuffleByPermute(IRBuilder<> &B, Value *Dword, Value *Lane) {
  return B.CreateIntrinsic(Intrinsic::amdgcn_ds_bpermute,
                           {B.CreateShl(Lane, 2), Dword});
}

/// Permutes the dword as it is and with the halves swapped, and picks one.
static Value *shuffleBySwap(IRBuilder<> &B, Value *Dword, Value *Lane) {
  Type *Ty = B.getInt32Ty();
  auto Permute = [&](Value *Address, Value *Data) {
    return B.CreateIntrinsic(Intrinsic::amdgcn_ds_bpermute, {Address, Data});
  };
  auto InAllLanes = [&](Value *V) {
    return B.CreateIntrinsic(Ty, Intrinsic::amdgcn_set_inactive,
                             {V, B.getInt32(0)});
  };
  Value *Address = B.CreateShl(Lane, 2);
  Value *Near = Permute(Address, Dword);
  // The swap may bring a value to a lane that is off.
  Value *Swapped =
      B.CreateIntrinsic(Ty, Intrinsic::amdgcn_permlane64, {InAllLanes(Dword)});
  Value *Far = B.CreateIntrinsic(Ty, Intrinsic::amdgcn_strict_wwm,
                                 {Permute(InAllLanes(Address), Swapped)});
  // This is 32 in all of the upper half.
  Value *Self = B.CreateIntrinsic(Intrinsic::amdgcn_mbcnt_lo,
                                  {B.getInt32(~0U), B.getInt32(0)});
  Value *Crosses = B.CreateAnd(B.CreateXor(Self, Lane), HalfWave);
  return B.CreateSelect(B.CreateIsNull(Crosses), Near, Far);
}

/// Offers the dword of each lane in turn, in a loop that leaves EXEC alone.
static Value *shuffleByLoop(IRBuilder<> &B, Value *Dword, Value *Lane) {
  Type *Ty = B.getInt32Ty();
  Value *Wanted = B.CreateAnd(Lane, 2 * HalfWave - 1);
  BasicBlock *Before = B.GetInsertBlock();
  BasicBlock::iterator Rest = B.GetInsertPoint();
  auto [Body, Turn] =
      SplitBlockAndInsertSimpleForLoop(B.getInt32(2 * HalfWave), Rest);
  BasicBlock *Loop = Body->getParent();

  B.SetInsertPoint(Loop, Loop->begin());
  PHINode *SoFar = B.CreatePHI(Ty, 2);
  B.SetInsertPoint(Body);
  Value *Offer =
      B.CreateIntrinsic(Ty, Intrinsic::amdgcn_readlane, {Dword, Turn});
  Value *Result = B.CreateSelect(B.CreateICmpEQ(Wanted, Turn), Offer, SoFar);
  SoFar->addIncoming(B.getInt32(0), Before);
  SoFar->addIncoming(Result, Loop);
  B.SetInsertPoint(Rest);
  return Result;
}

static void lowerShuffle(IntrinsicInst &Shuffle, DwordShuffle &Method) {
  IRBuilder<> B(&Shuffle);
  const DataLayout &DL = Shuffle.getDataLayout();
  Type *Ty = Shuffle.getType();
  Type *Plain = Ty->isPtrOrPtrVectorTy() ? DL.getIntPtrType(Ty) : Ty;
  unsigned Size = DL.getTypeSizeInBits(Ty);
  unsigned Count = divideCeil(Size, 32);
  Type *Exact = B.getIntNTy(Size), *Padded = B.getIntNTy(32 * Count);

  Value *Bits = B.CreateBitOrPointerCast(Shuffle.getArgOperand(0), Plain);
  Bits = B.CreateZExt(B.CreateBitCast(B.CreateFreeze(Bits), Exact), Padded);
  Value *Result = nullptr;
  for (uint64_t Shift = 0; Shift < Size; Shift += 32) {
    Value *Dword =
        B.CreateTrunc(Shift ? B.CreateLShr(Bits, Shift) : Bits, B.getInt32Ty());
    Dword = Method(B, Dword, Shuffle.getArgOperand(1));
    Dword = B.CreateZExt(Dword, Padded);
    Result = Shift ? B.CreateOr(Result, B.CreateShl(Dword, Shift)) : Dword;
  }
  Result = B.CreateBitCast(B.CreateTrunc(Result, Exact), Plain);
  Shuffle.replaceAllUsesWith(B.CreateBitOrPointerCast(Result, Ty));
  Shuffle.eraseFromParent();
}

IRGuard quadrille::guardShuffleAcrossHalves(Function &F,
                                            const TargetMachine &TM) {
  const TargetSubtargetInfo &STI = *TM.getSubtargetImpl(F);
  if (!hasFeature(STI, Feature::GFX8Insts))
    return {};
  bool HasHalves = getWaveSize(STI) != HalfWave &&
                   hasFeature(STI, Feature::GFX10Insts) &&
                   !hasFeature(STI, Feature::GFX12Insts);
  DwordShuffle *Method = !HasHalves ? shuffleByPermute
                         : hasFeature(STI, Feature::GFX11Insts) ? shuffleBySwap
                                                                : shuffleByLoop;
  return IRGuard({Instruction::Call}, [HasHalves, Method](Instruction &I) {
    IntrinsicInst *Shuffle =
        matchIntrinsic(&I, {Intrinsic::amdgcn_wave_shuffle});
    if (!Shuffle || !I.getType()->isSingleValueType() ||
        (!HasHalves && I.getDataLayout().getTypeSizeInBits(I.getType()) == 32))
      return Outcome::Unchanged;
    lowerShuffle(*Shuffle, *Method);
    return Outcome::Erased;
  });
}

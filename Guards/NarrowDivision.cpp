//===- NarrowDivision.cpp - Divisions that are given too few bits ---------===//
//
// Stock pass: amdgpu-codegenprepare
// Trigger:    A division or remainder of integers that fit in 24 bits. It
//             estimates the quotient in float, and corrects it only upward. For
//             a dividend of more than 22 bits, the estimate can be too large.
//             It also cuts a signed quotient to the bits of its operands,
//             although the least value divided by -1 needs one more.
// Remedy:     Divide in 32 bits, and hide the range of the dividend behind
//             llvm.expect, which becomes a copy. For -1, select the negation.
// Upstream:   llvm/llvm-project pull requests 201186 and 202753
// LLVM:       22
//
//===----------------------------------------------------------------------===//

#include "quadrille/Guards/Guards.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Pass.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace quadrille;

namespace {

enum class Risk { None, Estimate, Overflow };

/// Knows as much about ranges as the stock pass.
class Ranges {
public:
  explicit Ranges(Function &F) : Assumptions(F), Dominators(F) {}

  Risk assess(const BinaryOperator &Division, Value *X, Value *Y);

private:
  AssumptionCache Assumptions;
  DominatorTree Dominators;
};

class DivisionGuard : public FunctionPass {
public:
  static char ID;

  DivisionGuard() : FunctionPass(ID) {}

  StringRef getPassName() const override { return "Quadrille division guard"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
  }
  bool runOnFunction(Function &F) override;
};

} // namespace

char DivisionGuard::ID = 0;

Pass *quadrille::createDivisionGuardPass() { return new DivisionGuard(); }

static bool isSigned(const BinaryOperator &Division) {
  return Division.getOpcode() == Instruction::SDiv ||
         Division.getOpcode() == Instruction::SRem;
}

static bool isUnusedForMinusOne(const BinaryOperator &Division) {
  return Division.hasOneUse() &&
         match(Division.user_back(),
               m_Select(m_SpecificICmp(CmpInst::ICMP_EQ,
                                       m_Specific(Division.getOperand(1)),
                                       m_AllOnes()),
                        m_Value(), m_Specific(&Division)));
}

Risk Ranges::assess(const BinaryOperator &Division, Value *X, Value *Y) {
  constexpr unsigned SafeMagnitude = 22, FloatBits = 24;
  unsigned Width = X->getType()->getIntegerBitWidth();
  // That becomes a multiplication.
  if (isa<Constant>(Y) && Width <= 32)
    return Risk::None;

  SimplifyQuery Query(Division.getDataLayout(), &Dominators, &Assumptions,
                      &Division);
  auto CountBits = [&](Value *V) {
    return isSigned(Division) ? ComputeMaxSignificantBits(V, Query.DL, Query.AC,
                                                          Query.CxtI, Query.DT)
                              : computeKnownBits(V, Query).countMaxActiveBits();
  };
  unsigned Bits = CountBits(X);
  if (Bits > SafeMagnitude + isSigned(Division) && Bits <= FloatBits &&
      CountBits(Y) <= FloatBits)
    return Risk::Estimate;
  bool IsNarrowed = Bits < Width && Bits <= (Width > 32 ? 32 : FloatBits);
  if (Division.getOpcode() == Instruction::SDiv && IsNarrowed &&
      CountBits(Y) <= Bits && !isKnownNonNegative(X, Query) &&
      !computeKnownBits(Y, Query).Zero.getBoolValue() &&
      !isUnusedForMinusOne(Division))
    return Risk::Overflow;
  return Risk::None;
}

static Value *divide(const BinaryOperator &Division, Value *X, Value *Y,
                     Risk Avoided, IRBuilder<> &B) {
  Type *Ty = X->getType(), *Dword = B.getInt32Ty();
  if (Avoided == Risk::Estimate) {
    bool IsSigned = isSigned(Division);
    Value *Hidden =
        B.CreateIntrinsic(Dword, Intrinsic::expect,
                          {B.CreateIntCast(X, Dword, IsSigned), B.getInt32(0)});
    Value *Result = B.CreateBinOp(Division.getOpcode(), Hidden,
                                  B.CreateIntCast(Y, Dword, IsSigned));
    return B.CreateIntCast(Result, Ty, IsSigned);
  }
  Value *Result = B.CreateBinOp(Division.getOpcode(), X, Y);
  if (Avoided == Risk::None)
    return Result;
  Value *IsMinusOne = B.CreateICmpEQ(Y, Constant::getAllOnesValue(Ty));
  return B.CreateSelect(IsMinusOne, B.CreateNeg(X), Result);
}

/// Null if \p Division can stay. The stock pass looks at each element alone.
static Value *divideSafely(BinaryOperator &Division, Ranges &Known) {
  IRBuilder<> B(&Division);
  Value *Dividend = Division.getOperand(0), *Divisor = Division.getOperand(1);
  auto *Vector = dyn_cast<FixedVectorType>(Division.getType());
  if (!Vector) {
    Risk Found = Known.assess(Division, Dividend, Divisor);
    return Found == Risk::None ? nullptr
                               : divide(Division, Dividend, Divisor, Found, B);
  }

  Instruction *Before = Division.getPrevNode();
  Value *Result = PoisonValue::get(Vector);
  bool IsNeeded = false;
  for (unsigned I : seq(Vector->getNumElements())) {
    Value *X = B.CreateExtractElement(Dividend, I);
    Value *Y = B.CreateExtractElement(Divisor, I);
    Risk Found = Known.assess(Division, X, Y);
    IsNeeded |= Found != Risk::None;
    Result = B.CreateInsertElement(Result, divide(Division, X, Y, Found, B), I);
  }
  if (IsNeeded)
    return Result;
  while (Division.getPrevNode() != Before)
    Division.getPrevNode()->eraseFromParent();
  return nullptr;
}

bool DivisionGuard::runOnFunction(Function &F) {
  std::optional<Ranges> Known;
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!I.isIntDivRem() || I.getType()->isScalableTy())
      continue;
    if (!Known)
      Known.emplace(F);
    Value *Result = divideSafely(cast<BinaryOperator>(I), *Known);
    if (!Result)
      continue;
    OptimizationRemarkEmitter(&F, nullptr).emit([&] {
      return OptimizationRemark("quadrille-division-guard", "narrow-division",
                                &I)
             << "kept a division from being done in too few bits";
    });
    I.replaceAllUsesWith(Result);
    I.eraseFromParent();
    Changed = true;
  }
  return Changed;
}

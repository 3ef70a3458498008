//===- Mutator.cpp - Small changes to any IR ------------------------------===//

#include "quadrille/Generators/Mutator.h"
#include "Values.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/NoFolder.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::generators;

static bool isNumber(const Value &V) {
  return V.getType()->isIntOrIntVectorTy() || V.getType()->isFPOrFPVectorTy();
}

/// Whether \p Call only writes out its argument \p Index.
static bool isPayload(const CallBase &Call, unsigned Index) {
  Intrinsic::ID ID = Call.getIntrinsicID();
  if (ID == Intrinsic::amdgcn_exp || ID == Intrinsic::amdgcn_exp_compr)
    return true;
  return ID && Index == 0 && Intrinsic::getBaseName(ID).contains(".store");
}

/// Whether any value at all will do for \p U.
static bool takesAnything(const Use &U) {
  const auto &I = *cast<Instruction>(U.getUser());
  if (!isNumber(*U) || isa<ScalableVectorType>(U->getType()))
    return false;
  if (I.isIntDivRem())
    return false;
  if (const auto *Call = dyn_cast<CallBase>(&I)) {
    if (!Call->isArgOperand(&U) || Call->isInlineAsm())
      return false;
    unsigned Index = Call->getArgOperandNo(&U);
    if (Call->paramHasAttr(Index, Attribute::ImmArg) ||
        Call->paramHasAttr(Index, Attribute::InReg))
      return false;
    return U->getType()->isFPOrFPVectorTy() || isPayload(*Call, Index) ||
           (isa<IntrinsicInst>(Call) && Call->doesNotAccessMemory() &&
            !Call->isConvergent() && Call->hasFnAttr(Attribute::Speculatable) &&
            !Call->getCalledFunction()->isTargetIntrinsic());
  }
  // A shader returns its integers in SGPRs.
  if (isa<ReturnInst, InsertValueInst>(I))
    return U->getType()->isFPOrFPVectorTy();
  return !isa<GetElementPtrInst, AllocaInst, IntToPtrInst, SwitchInst>(I);
}

/// The instructions whose values may change.
static std::vector<Instruction *> findFreeInstructions(Function &F) {
  SmallPtrSet<const Value *, 32> Settled;
  SmallVector<const Instruction *> Work;
  auto Settle = [&](const Value *V) {
    if (isa<Instruction>(V) && Settled.insert(V).second)
      Work.push_back(cast<Instruction>(V));
  };
  for (auto Blocks = scc_begin(&F); !Blocks.isAtEnd(); ++Blocks)
    if (Blocks.hasCycle())
      for (const BasicBlock *Block : *Blocks)
        Settle(Block->getTerminator());
  for (const Instruction &I : instructions(F))
    for (const Use &U : I.operands())
      if (!takesAnything(U) && !U->getType()->isAggregateType())
        Settle(U);
  while (!Work.empty())
    for (const Value *Operand : Work.pop_back_val()->operands())
      Settle(Operand);

  std::vector<Instruction *> Free;
  for (Instruction &I : instructions(F))
    if (!Settled.contains(&I) && !isa<PHINode>(I))
      Free.push_back(&I);
  return Free;
}

static Use *drawOperand(Instruction &I, Random &Dice) {
  if (!I.getNumOperands())
    return nullptr;
  Use &U = I.getOperandUse(Dice.below(I.getNumOperands()));
  return takesAnything(U) ? &U : nullptr;
}

static bool useConstant(Instruction &I, Random &Dice) {
  Use *U = drawOperand(I, Dice);
  // A constant in place of a variable leaves less to compile.
  if (!U || (!isa<Constant>(*U) && Dice.chance(70)))
    return false;
  Type *Ty = U->get()->getType();
  U->set(I.isShift() && U->getOperandNo() == 1 ? shiftConstant(Ty, Dice)
                                               : edgeConstant(Ty, Dice));
  return true;
}

static bool useEarlierValue(Instruction &I, Random &Dice) {
  Use *U = drawOperand(I, Dice);
  if (!U)
    return false;
  SmallVector<Value *> Earlier(make_pointer_range(I.getFunction()->args()));
  for (Instruction &Before :
       make_range(I.getParent()->begin(), I.getIterator()))
    Earlier.push_back(&Before);
  erase_if(Earlier,
           [&](Value *V) { return V->getType() != U->get()->getType(); });
  if (Earlier.empty())
    return false;
  U->set(Dice.pick(Earlier));
  return true;
}

static bool swapOperands(Instruction &I, Random &Dice) {
  Use *A = drawOperand(I, Dice);
  Use *B = drawOperand(I, Dice);
  if (!A || !B || A->get()->getType() != B->get()->getType())
    return false;
  A->swap(*B);
  return true;
}

/// With something that a combine would like to fold into its user.
static bool wrapOperand(Instruction &I, Random &Dice) {
  Use *U = drawOperand(I, Dice);
  if (!U || isa<Constant>(*U))
    return false;
  IRBuilder<NoFolder> Builder(&I);
  Value *Old = *U;
  Type *Ty = Old->getType();
  if (Ty->isIntOrIntVectorTy()) {
    auto Opcode = Dice.pick({Instruction::And, Instruction::Xor,
                             Instruction::Add, Instruction::Or});
    U->set(Builder.CreateBinOp(Opcode, Old, edgeConstant(Ty, Dice)));
  } else if (Dice.chance(40)) {
    U->set(Builder.CreateFNeg(Old));
  } else if (Dice.chance(50)) {
    U->set(Builder.CreateUnaryIntrinsic(Intrinsic::fabs, Old));
  } else {
    Intrinsic::ID Bound = Dice.pick({Intrinsic::minnum, Intrinsic::maxnum});
    U->set(Builder.CreateBinaryIntrinsic(Bound, Old, edgeConstant(Ty, Dice)));
  }
  return true;
}

/// One of the group that has \p Old, or else 0. A group ends at its first 0.
template <size_t Groups, size_t Size>
static unsigned drawSibling(const unsigned (&Table)[Groups][Size], unsigned Old,
                            Random &Dice) {
  for (ArrayRef<unsigned> Group : Table)
    if (is_contained(Group, Old))
      return Dice.pick(Group.take_while([](unsigned Op) { return Op != 0; }));
  return 0;
}

static bool changeOpcode(Instruction &I, Random &Dice) {
  using Op = Instruction;
  static constexpr unsigned Siblings[][6] = {
      {Op::Add, Op::Sub, Op::Mul, Op::And, Op::Or, Op::Xor},
      {Op::Shl, Op::LShr, Op::AShr},
      {Op::FAdd, Op::FSub, Op::FMul},
      {Op::ZExt, Op::SExt},
      {Op::UIToFP, Op::SIToFP},
      {Op::FPToUI, Op::FPToSI}};
  unsigned Opcode = drawSibling(Siblings, I.getOpcode(), Dice);
  if (!Opcode)
    return false;
  IRBuilder<NoFolder> Builder(&I);
  I.replaceAllUsesWith(
      I.isCast() ? Builder.CreateCast(static_cast<Op::CastOps>(Opcode),
                                      I.getOperand(0), I.getType())
                 : Builder.CreateBinOp(static_cast<Op::BinaryOps>(Opcode),
                                       I.getOperand(0), I.getOperand(1)));
  I.eraseFromParent();
  return true;
}

static bool changeIntrinsic(Instruction &I, Random &Dice) {
  namespace Op = Intrinsic;
  static constexpr unsigned Siblings[][6] = {
      {Op::smin, Op::smax, Op::umin, Op::umax, Op::uadd_sat, Op::ssub_sat},
      {Op::minnum, Op::maxnum, Op::minimum, Op::maximum, Op::copysign},
      {Op::floor, Op::ceil, Op::trunc, Op::rint, Op::fabs, Op::canonicalize},
      {Op::fma, Op::fmuladd},
      {Op::fshl, Op::fshr},
      {Op::ctlz, Op::cttz}};
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  Op::ID New = Call ? drawSibling(Siblings, Call->getIntrinsicID(), Dice) : 0;
  if (New)
    Call->setCalledFunction(
        Op::getOrInsertDeclaration(I.getModule(), New, I.getType()));
  return New != 0;
}

static bool changePredicate(Instruction &I, Random &Dice) {
  auto *Compare = dyn_cast<CmpInst>(&I);
  if (!Compare)
    return false;
  Compare->setPredicate(static_cast<CmpInst::Predicate>(
      Compare->isFPPredicate()
          ? Dice.between(CmpInst::FCMP_OEQ, CmpInst::FCMP_UNE)
          : Dice.between(CmpInst::ICMP_EQ, CmpInst::ICMP_SLE)));
  return true;
}

static bool changeFlags(Instruction &I, Random &Dice) {
  if (!isa<FPMathOperator>(I) || Dice.chance(50))
    return false;
  I.copyFastMathFlags(drawFastMathFlags(Dice));
  return true;
}

/// Each may decline an instruction, and may draw what is there already.
static constexpr bool (*Mutations[])(Instruction &, Random &) = {
    useConstant,  useEarlierValue, swapOperands,    wrapOperand,
    changeOpcode, changeIntrinsic, changePredicate, changeFlags};

static void mutateOnce(Module &M, Random &Dice) {
  std::vector<Instruction *> Free;
  for (Function &F : M)
    if (!F.isDeclaration())
      append_range(Free, findFreeInstructions(F));
  for (unsigned Tries = 0; Tries != 100 && !Free.empty(); ++Tries) {
    Instruction &I = *Dice.pick(Free);
    if (Dice.pick(Mutations)(I, Dice))
      return;
  }
}

Expected<std::string> generators::mutate(StringRef IR, uint64_t Seed) {
  LLVMContext Context;
  std::string Problem;
  std::unique_ptr<Module> M = parseValid(IR, Context, Problem);
  if (!M)
    return createStringError(Problem);
  Random Dice(Seed);
  std::string Original = printModule(*M);
  for (unsigned Tries = 0; Tries != 10; ++Tries) {
    for (unsigned Left = Dice.between(1, 4); Left; --Left)
      mutateOnce(*M, Dice);
    if (std::string Mutant = printModule(*M); Mutant != Original)
      return Mutant;
  }
  return createStringError("it has nothing that is safe to change");
}

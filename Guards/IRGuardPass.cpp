//===- IRGuardPass.cpp - One walk for all the guards of an IR pass --------===//

#include "IRGuard.h"
#include "Walk.h"
#include "quadrille/Guards/Guards.h"
#include "quadrille/Target/Tokens.h"
#include "quadrille/Target/Versions.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Pass.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace quadrille;

namespace {

struct IRGuardRow {
  StringLiteral Name;
  const char *Pass;
  IRGuardFactory *Create;
  bool IsForThisLLVM;
  StringLiteral Remark;
};

class IRGuardPass : public FunctionPass {
public:
  IRGuardPass(char &ID, StringLiteral Argument, StringRef Name, bool KeepsCFG,
              RuleNames Disabled);

  StringRef getPassName() const override { return Name; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
    if (KeepsCFG)
      AU.setPreservesCFG();
  }
  bool runOnFunction(Function &F) override;

private:
  StringRef Name;
  bool KeepsCFG;
  SmallVector<const IRGuardRow *, 4> Enabled;
  Walk<IRGuardRow, Instruction> Guards;
};

} // namespace

static constexpr IRGuardRow Rows[] = {
#define GUARD(...)
#define IR_GUARD(Name, Pass, Function, First, Last, Remark)                    \
  {Name, Pass, Function, isLLVMBetween(First, Last), Remark},
#define GUARD_PASS(...)
#include "quadrille/Guards/Guards.def"
};

bool quadrille::isBufferPointer(const Type *Ty) {
  return Ty->isPtrOrPtrVectorTy() &&
         Ty->getPointerAddressSpace() == AMDGPUAS::BUFFER_FAT_POINTER;
}

bool quadrille::flushConstants(MutableArrayRef<Use> Inputs,
                               const Instruction &Reader) {
  bool Changed = false;
  for (Use &Input : Inputs) {
    auto *K = dyn_cast<Constant>(Input);
    Constant *Flushed =
        K ? FlushFPConstant(K, &Reader, /*IsOutput=*/false) : nullptr;
    if (Flushed && Flushed != K) {
      Input.set(Flushed);
      Changed = true;
    }
  }
  return Changed;
}

bool quadrille::hasEdgeBack(const Function &F) {
  return any_of(F, [](const BasicBlock &From) {
    return any_of(successors(&From), [&](const BasicBlock *To) {
      return To->getNumber() <= From.getNumber();
    });
  });
}

bool quadrille::makeInputDivergent(Use &Input) {
  using namespace PatternMatch;
  if (auto *Earlier = dyn_cast<SelectInst>(Input);
      Earlier && Earlier->getTrueValue() == Earlier->getFalseValue() &&
      match(Earlier->getCondition(),
            m_Trunc(m_Intrinsic<Intrinsic::amdgcn_mbcnt_lo>())))
    return false;
  IRBuilder<> B(cast<Instruction>(Input.getUser()));
  Value *Lane = B.CreateIntrinsic(Intrinsic::amdgcn_mbcnt_lo,
                                  {B.getInt32(~0U), B.getInt32(0)});
  Input.set(B.CreateSelect(B.CreateTrunc(Lane, B.getInt1Ty()), Input, Input));
  return true;
}

IRGuardPass::IRGuardPass(char &ID, StringLiteral Argument, StringRef Name,
                         bool KeepsCFG, RuleNames Disabled)
    : FunctionPass(ID), Name(Name), KeepsCFG(KeepsCFG) {
  for (const IRGuardRow &Row : Rows)
    if (Row.Pass == Argument && Row.IsForThisLLVM &&
        !is_contained(Disabled, Row.Name))
      Enabled.push_back(&Row);
}

static void reportChange(const IRGuardRow &Row, const BasicBlock &BB,
                         const DebugLoc &Location) {
  OptimizationRemarkEmitter(BB.getParent(), nullptr).emit([&] {
    return OptimizationRemark(Row.Pass, Row.Name, Location, &BB) << Row.Remark;
  });
}

bool IRGuardPass::runOnFunction(Function &F) {
  const auto &TM = getAnalysis<TargetPassConfig>().getTM<TargetMachine>();
  static_assert(Instruction::OtherOpsEnd <= InstrKind::FirstOp);
  for (const IRGuardRow *Row : Enabled)
    Guards.add(*Row, Row->Create(F, TM));
  bool Changed = Guards.run(F, reportChange);
  if (Changed)
    addMissingTokens(F);
  return Changed;
}

#define DEFINE_IR_GUARD_PASS(Factory, Argument, Name, KeepsCFG)                \
  Pass *quadrille::Factory(RuleNames Disabled) {                               \
    static char ID;                                                            \
    return new IRGuardPass(ID, Argument, Name, KeepsCFG, Disabled);            \
  }

DEFINE_IR_GUARD_PASS(createWaveGuardPass, "quadrille-wave-guard",
                     "Quadrille wave guard", false)
DEFINE_IR_GUARD_PASS(createUniformityGuardPass, "quadrille-uniformity-guard",
                     "Quadrille uniformity guard", true)
DEFINE_IR_GUARD_PASS(createDerivativeGuardPass, "quadrille-derivative-guard",
                     "Quadrille derivative guard", true)
DEFINE_IR_GUARD_PASS(createDenormalGuardPass, "quadrille-denormal-guard",
                     "Quadrille denormal guard", true)
DEFINE_IR_GUARD_PASS(createIndexGuardPass, "quadrille-index-guard",
                     "Quadrille index guard", true)
DEFINE_IR_GUARD_PASS(createVectorizerGuardPass, "quadrille-vectorizer-guard",
                     "Quadrille vectorizer guard", true)
DEFINE_IR_GUARD_PASS(createOffsetGuardPass, "quadrille-offset-guard",
                     "Quadrille offset guard", true)
DEFINE_IR_GUARD_PASS(createEntryGuardPass, "quadrille-entry-guard",
                     "Quadrille entry guard", true)
DEFINE_IR_GUARD_PASS(createBufferGuardPass, "quadrille-buffer-guard",
                     "Quadrille buffer guard", true)
DEFINE_IR_GUARD_PASS(createStructurizerGuardPass,
                     "quadrille-structurizer-guard",
                     "Quadrille structurizer guard", true)
DEFINE_IR_GUARD_PASS(createNestGuardPass, "quadrille-nest-guard",
                     "Quadrille nest guard", false)
DEFINE_IR_GUARD_PASS(createCycleGuardPass, "quadrille-cycle-guard",
                     "Quadrille cycle guard", false)
DEFINE_IR_GUARD_PASS(createPrepareGuardPass, "quadrille-prepare-guard",
                     "Quadrille prepare guard", true)
DEFINE_IR_GUARD_PASS(createVectorGuardPass, "quadrille-vector-guard",
                     "Quadrille vector guard", true)

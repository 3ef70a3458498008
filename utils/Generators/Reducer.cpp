//===- Reducer.cpp - Shrinks a program that fails -------------------------===//
//
// Each kind of edit is tried on long runs of instructions first, and then on
// shorter ones. What an edit leaves unused goes with it.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Generators/Reducer.h"
#include "Values.h"
#include "quadrille/Target/Versions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include <set>

using namespace llvm;
using namespace quadrille;
using namespace quadrille::generators;

/// Leaves \p F, which nothing calls, with the arguments that it uses, and one
/// more in place of any \p Input.
static void rebuildArguments(Function &F, Instruction *Input, bool IsUniform) {
  LLVMContext &Context = F.getContext();
  SmallVector<std::pair<Value *, AttributeSet>> Sources;
  if (Input && IsUniform)
    Sources.emplace_back(
        Input, AttributeSet().addAttribute(Context, Attribute::InReg));
  for (Argument &A : F.args())
    if (!A.use_empty())
      Sources.emplace_back(&A, A.getAttributes());
  if (Input && !IsUniform)
    Sources.emplace_back(Input, AttributeSet());

  SmallVector<Type *> Types;
  for (Value *Source : make_first_range(Sources))
    Types.push_back(Source->getType());
  Function *New =
      Function::Create(FunctionType::get(F.getReturnType(), Types, false),
                       F.getLinkage(), F.getAddressSpace());
  F.getParent()->getFunctionList().insert(F.getIterator(), New);
  New->copyAttributesFrom(&F);
  New->copyMetadata(&F, 0);
  New->setAttributes(AttributeList::get(Context, F.getAttributes().getFnAttrs(),
                                        F.getAttributes().getRetAttrs(),
                                        to_vector(make_second_range(Sources))));
  New->takeName(&F);
  New->splice(New->begin(), &F);
  for (auto [Source, A] : zip(make_first_range(Sources), New->args())) {
    Source->replaceAllUsesWith(&A);
    A.takeName(Source);
  }
  F.eraseFromParent();
}

static void tidy(Module &M) {
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    EliminateUnreachableBlocks(F);
    for (BasicBlock &Block : make_early_inc_range(F))
      MergeBlockIntoPredecessor(&Block);
    SmallVector<WeakTrackingVH> All(make_pointer_range(instructions(F)));
    for (Value *V : All) {
      if (auto *Phi = dyn_cast_or_null<PHINode>(V))
        RecursivelyDeleteDeadPHINode(Phi);
      else if (V)
        RecursivelyDeleteTriviallyDeadInstructions(V);
    }
  }
  for (Function &F : make_early_inc_range(M))
    if (F.isDeclaration() && F.use_empty())
      F.eraseFromParent();
  for (GlobalVariable &G : make_early_inc_range(M.globals()))
    if (G.use_empty())
      G.eraseFromParent();
}

static bool isThreadNumber(const Value *V) {
  const auto *Call = dyn_cast<IntrinsicInst>(V);
  return Call && (Call->getCalledFunction()->getName().contains("mbcnt") ||
                  Call->getCalledFunction()->getName().contains("workitem"));
}

/// Threads that lost their own addresses would race.
static bool findsSlot(const Instruction &I) {
  return isThreadNumber(&I) ||
         (I.getOpcode() == Instruction::Mul && isThreadNumber(I.getOperand(0)));
}

static bool isNumber(const Instruction &I) {
  return (I.getType()->isIntOrIntVectorTy() ||
          I.getType()->isFPOrFPVectorTy()) &&
         !findsSlot(I);
}

static bool isOutput(const Instruction &I) {
  return isa<InsertValueInst>(I) || (I.use_empty() && !I.isTerminator());
}

static void dropOutput(Instruction &I) {
  if (isa<InsertValueInst>(I))
    I.replaceAllUsesWith(I.getOperand(0));
  I.eraseFromParent();
}

static bool isChoice(const Instruction &I) {
  return isa<ConditionalBranch, SwitchInst>(I) && I.getNumSuccessors() > 1;
}

template <unsigned Choice> static void decide(Instruction &I) {
  I.setOperand(0, ConstantInt::get(I.getOperand(0)->getType(), Choice));
  ConstantFoldTerminator(I.getParent());
}

template <unsigned Index> static bool canSkip(const Instruction &I) {
  return Index < I.getNumOperands() && isNumber(I) &&
         I.getOperand(Index)->getType() == I.getType() &&
         I.getOperand(Index) != &I && !isa<Constant>(I.getOperand(Index));
}

template <unsigned Index> static void skip(Instruction &I) {
  if (canSkip<Index>(I))
    I.replaceAllUsesWith(I.getOperand(Index));
}

static bool isUsedNumber(const Instruction &I) {
  return isNumber(I) && !I.use_empty();
}

static void useZero(Instruction &I) {
  I.replaceAllUsesWith(Constant::getNullValue(I.getType()));
}

template <bool IsUniform> static bool canBeArgument(const Instruction &I) {
  bool IsKernel =
      I.getFunction()->getCallingConv() == CallingConv::AMDGPU_KERNEL;
  bool MayBeDescriptor = I.getType()->isIntOrIntVectorTy(32) &&
                         I.getType()->getPrimitiveSizeInBits() >= 128;
  return isUsedNumber(I) && !(IsUniform ? IsKernel : MayBeDescriptor) &&
         I.getFunction()->use_empty() && I.getFunction()->arg_size() < 24 &&
         I.getType()->getScalarSizeInBits() % 16 == 0 &&
         none_of(I.users(), IsaPred<GetElementPtrInst>);
}

template <bool IsUniform> static void makeArgument(Instruction &I) {
  rebuildArguments(*I.getFunction(), &I, IsUniform);
}

static bool hasFlags(const Instruction &I) {
  return I.hasPoisonGeneratingFlags() ||
         (isa<FPMathOperator>(I) && I.getFastMathFlags().any());
}

static void dropFlags(Instruction &I) {
  I.dropPoisonGeneratingFlags();
  if (isa<FPMathOperator>(I))
    I.copyFastMathFlags(FastMathFlags());
}

static bool startsFunction(const Instruction &I) {
  return &I == &I.getFunction()->front().front();
}

static void dropAttributes(Instruction &I) {
  setDenormalModes(*I.getFunction(), DenormalMode::getIEEE(),
                   DenormalMode::getIEEE());
  for (StringRef Name : {"amdgpu-num-vgpr", "amdgpu-num-sgpr"})
    I.getFunction()->removeFnAttr(Name);
}

static void dropArguments(Instruction &I) {
  if (I.getFunction()->use_empty())
    rebuildArguments(*I.getFunction(), nullptr, false);
}

namespace {

struct Edit {
  bool (*AppliesTo)(const Instruction &);
  void (*Apply)(Instruction &);
  /// Whether it is worth trying on several instructions at once.
  bool ComesInRuns;
};

class Reducer {
public:
  Reducer(std::unique_ptr<Module> M, StringRef IR,
          function_ref<bool(StringRef)> StillFails, unsigned Attempts)
      : Text(IR), Best(std::move(M)), StillFails(StillFails),
        Attempts(Attempts) {}

  /// Whether anything has changed.
  bool sweep(const Edit &Kind);

  std::string Text;

private:
  bool attempt(const Edit &Kind, size_t First, size_t Count);

  std::unique_ptr<Module> Best;
  function_ref<bool(StringRef)> StillFails;
  unsigned Attempts;
  std::set<size_t> Tried;
};

} // namespace

static constexpr Edit Edits[] = {
    {isOutput, dropOutput, true},
    {isChoice, decide<0>, true},
    {isChoice, decide<1>, false},
    {hasFlags, dropFlags, true},
    {canSkip<0>, skip<0>, true},
    {canSkip<1>, skip<1>, false},
    {startsFunction, dropArguments, false},
    {canBeArgument<false>, makeArgument<false>, false},
    {canBeArgument<true>, makeArgument<true>, false},
    {isUsedNumber, useZero, false},
    {startsFunction, dropAttributes, false}};

/// The last come first, since more goes with them.
static SmallVector<WeakVH> findSites(Module &M, const Edit &Kind) {
  SmallVector<WeakVH> Sites;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (Kind.AppliesTo(I))
        Sites.emplace_back(&I);
  std::reverse(Sites.begin(), Sites.end());
  return Sites;
}

bool Reducer::attempt(const Edit &Kind, size_t First, size_t Count) {
  std::unique_ptr<Module> M = CloneModule(*Best);
  SmallVector<WeakVH> Sites = findSites(*M, Kind);
  for (Value *Site : ArrayRef(Sites).drop_front(First).take_front(Count))
    if (Site)
      Kind.Apply(*cast<Instruction>(Site));
  if (verifyModule(*M))
    return false;
  tidy(*M);
  std::string Candidate = printModule(*M);
  if (Candidate == Text ||
      !Tried.insert(std::hash<std::string>()(Candidate)).second)
    return false;
  --Attempts;
  if (!StillFails(Candidate))
    return false;
  Best = std::move(M);
  Text = std::move(Candidate);
  return true;
}

bool Reducer::sweep(const Edit &Kind) {
  bool HasChanged = false;
  size_t Sites = findSites(*Best, Kind).size();
  for (size_t Count = Kind.ComesInRuns ? Sites : 1; Count; Count /= 2) {
    for (size_t First = 0; First < Sites && Attempts;) {
      size_t Before = Sites;
      if (attempt(Kind, First, Count)) {
        HasChanged = true;
        Sites = findSites(*Best, Kind).size();
      }
      if (Sites >= Before)
        First += Count;
    }
  }
  return HasChanged;
}

std::string generators::reduce(StringRef IR,
                               function_ref<bool(StringRef)> StillFails,
                               unsigned Attempts) {
  LLVMContext Context;
  std::string Problem;
  std::unique_ptr<Module> M = parseValid(IR, Context, Problem);
  if (!M)
    return IR.str();
  Reducer Work(std::move(M), IR, StillFails, Attempts);
  for (bool HasChanged = true; std::exchange(HasChanged, false);)
    for (const Edit &Kind : Edits)
      HasChanged |= Work.sweep(Kind);
  return Work.Text;
}

/// Empty for what only moves values, or finds their places.
static std::string describe(const Instruction &I) {
  if (I.isTerminator() || isa<InsertValueInst, ExtractValueInst,
                              GetElementPtrInst, LoadInst, StoreInst>(I))
    return "";
  if (findsSlot(I))
    return "";
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return Call->getCalledFunction()
        ->getName()
        .drop_front(strlen("llvm."))
        .str();
  if (any_of(I.users(), IsaPred<GetElementPtrInst>))
    return "";
  std::string Text = I.getOpcodeName();
  raw_string_ostream(Text) << '.' << *I.getType()->getScalarType();
  return Text;
}

std::string generators::fingerprint(StringRef IR) {
  LLVMContext Context;
  std::string Problem;
  std::set<std::string> Operations;
  if (std::unique_ptr<Module> M = parseValid(IR, Context, Problem))
    for (const Function &F : *M)
      for (const Instruction &I : instructions(F))
        Operations.insert(describe(I));
  Operations.erase("");
  return join(Operations, " ");
}

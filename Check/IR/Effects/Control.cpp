//===- Control.cpp - Branches, calls and inline assembly ------------------===//

#include "IR/Effects/Access.h"
#include "IR/Effects/Effects.h"
#include "Versions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::ir;

/// Sends each lane to the successor that \p Choose finds for the first operand.
static void branchBy(Wave &W, function_ref<unsigned(const APInt &)> Choose) {
  SmallVector<std::pair<unsigned, LaneMask>, 4> Ways;
  LaneMask Guessing = 0;
  bool IsShared = W.operand(0).isShared();
  for (unsigned Lane : LanesIn(W.active())) {
    LaneMask Lanes = IsShared ? W.active() : only(Lane);
    const Scalar &Condition = W.scalar(0, Lane);
    if (W.doubtOf(Condition) != Doubt::None)
      Guessing |= Lanes;
    unsigned Successor = Choose(Condition.Bits);
    auto *Way =
        find_if(Ways, [&](auto Known) { return Known.first == Successor; });
    (Way == Ways.end() ? Ways.emplace_back(Successor, 0) : *Way).second |=
        Lanes;
    if (IsShared)
      break;
  }
  W.guess(Guessing);
  for (auto [Successor, Lanes] : Ways)
    W.branch(Successor, Lanes);
}

static Action prepareSwitch(const SwitchInst &Switch) {
  // Cases that share a block go there together, which keeps phis shared.
  DenseMap<const BasicBlock *, unsigned> Successors = {
      {Switch.getDefaultDest(), 0}};
  DenseMap<APInt, unsigned> Cases;
  for (const auto &Case : Switch.cases())
    Cases[Case.getCaseValue()->getValue()] =
        Successors
            .try_emplace(Case.getCaseSuccessor(), Case.getSuccessorIndex())
            .first->second;
  return [Cases = std::move(Cases)](Wave &W) {
    branchBy(W, [&](const APInt &Value) { return Cases.lookup(Value); });
  };
}

/// Gives the callee its own copy of what a byval argument points to.
static void copyToStack(Wave &W, const Argument &Arg, WaveValue &Pointers,
                        LaneMask Lanes) {
  const DataLayout &Layout = W.Group.Code.Layout;
  uint64_t Bytes = Arg.getPassPointeeByValueCopySize(Layout);
  const StackSlot *Copy =
      W.allocate(Bytes, Arg.getParamAlign().value_or(Align(64)), Lanes);
  if (!Copy)
    return;
  Scalar Address(32, Copy->Address);
  unsigned AddressSpace = Arg.getType()->getPointerAddressSpace();
  W.forEachLane(Lanes, [&](unsigned Lane) {
    Access::through(W, Lane, Address, AddressSpace, Bytes, Align(1))
        .copyFrom(Access::through(W, Lane, Pointers[Lane][0], AddressSpace,
                                  Bytes, Align(1)),
                  Bytes);
  });
  Pointers.fill(Lanes, Address, W.Size);
}

static void passArguments(Wave &W, const CallBase &Call, Frame &Callee) {
  const Function &F = Callee.Code.Source;
  LaneMask Lanes = Callee.Callers;
  for (const Argument &Arg : F.args()) {
    unsigned Number = Arg.getArgNo();
    WaveValue &Into = Callee.Registers[Number];
    ArrayRef<Scalar> Undef = W.Group.Code.Values.undefOf(*Arg.getType())[0];
    if (Callee.LiveOutside && Number == 0) {
      for (unsigned Lane = 0; Lane != W.Size; ++Lane)
        Into.write(Lane, W.Size)[0] = Scalar(1, has(Lanes, Lane));
      continue;
    }
    if (Arg.hasInRegAttr()) {
      Leaves Value;
      for (unsigned Leaf = 0; Leaf != Undef.size(); ++Leaf)
        Value.push_back(W.uniform(Number, Leaf));
      Into.fill(W.Group.Code.Chip.allLanes(), Value, W.Size);
    } else {
      if (Callee.LiveOutside)
        Into.fill(Callee.Active, Undef, W.Size);
      Into.copy(Lanes, W.operand(Number), W.Size);
    }

    Promise Promised(*Arg.getType(),
                     {F.getAttributes().getParamAttrs(Number),
                      Call.getAttributes().getParamAttrs(Number)});
    if (Arg.hasByValAttr())
      copyToStack(W, Arg, Into, Lanes);
    else if (Promised.rulesOutValues())
      W.forEachLane(Lanes, [&](unsigned Lane) {
        if (const char *Why = Promised.hold(Into.write(Lane, W.Size)))
          W.undefined(Why);
      });
  }
}

/// Calls for the lanes that have the same callee as the first.
static void call(Wave &W) {
  const auto &Call = cast<CallBase>(*W.step().Source);
  bool IsWholeWave = isa<IntrinsicInst>(Call);
  unsigned Target = IsWholeWave ? 0 : Call.getNumOperands() - 1;
  const Scalar &First = W.scalar(Target, firstOf(W.active()));
  LaneMask Lanes = 0;
  for (unsigned Lane : LanesIn(W.active()))
    if (W.scalar(Target, Lane).Bits == First.Bits) {
      Lanes |= only(Lane);
      if (W.doubtOf(W.scalar(Target, Lane)) != Doubt::None)
        W.guess(only(Lane));
    }
  W.frame().Uncalled = W.active() & ~Lanes;

  const Function *Callee =
      W.Group.Code.Objects.functionAt(First.Bits.getLimitedValue());
  if (!Callee ||
      (!IsWholeWave && (Callee->getFunctionType() != Call.getFunctionType() ||
                        Callee->getCallingConv() != Call.getCallingConv())))
    return W.forEachLane(Lanes, [&](unsigned) {
      W.undefined("a call to what is no function of its type");
    });
  if (Callee->isDeclaration())
    return W.stop(Ending::NoModel, "@" + Callee->getName() + " has no body");
  if (Callee->isVarArg() || isEntryPoint(*Callee) ||
      any_of(Callee->args(), [&](const Argument &Arg) {
        return Arg.hasByValAttr() &&
               Arg.getType()->getPointerAddressSpace() !=
                   W.Group.Code.Layout.getAllocaAddrSpace();
      }))
    return refuse(W);
  passArguments(W, Call, W.enter(*Callee, Lanes));
}

/// Assembly with no instructions passes each tied operand on.
static Action prepareAssembly(const CallBase &Call, const InlineAsm &Assembly) {
  for (StringRef Line : split(Assembly.getAsmString(), '\n'))
    if (!Line.trim().empty() && !Line.trim().starts_with(";"))
      return {};

  struct Output {
    Type *Ty;
    bool IsScalar;
    std::optional<unsigned> TiedTo;
  };
  SmallVector<Output, 1> Outputs;
  unsigned Number = 0;
  auto *Several = dyn_cast<StructType>(Call.getType());
  for (const InlineAsm::ConstraintInfo &Info : Assembly.ParseConstraints()) {
    StringRef Code = Info.Codes.empty() ? "" : StringRef(Info.Codes.front());
    if (Info.isIndirect)
      return {};
    if (Info.Type == InlineAsm::isOutput)
      Outputs.push_back(
          {Several ? Several->getElementType(Outputs.size()) : Call.getType(),
           !Code.ltrim('{').starts_with("v") &&
               !Code.ltrim('{').starts_with("a"),
           std::nullopt});
    if (Info.Type != InlineAsm::isInput)
      continue;
    if (unsigned Tied = 0; to_integer(Code, Tied)) {
      if (Call.getArgOperand(Number)->getType() != Outputs[Tied].Ty)
        return {};
      Outputs[Tied].TiedTo = Number;
    }
    ++Number;
  }

  if (Outputs.empty())
    return [](Wave &) {};
  return [Outputs](Wave &W) {
    W.compute([&](unsigned Lane, MutableArrayRef<Scalar> Result) {
      for (const Output &O : Outputs)
        for (auto [Leaf, Undef] :
             enumerate(W.Group.Code.Values.undefOf(*O.Ty)[0]))
          Result.consume_front() = !O.TiedTo    ? Undef
                                   : O.IsScalar ? W.uniform(*O.TiedTo, Leaf)
                                                : W.in(*O.TiedTo, Lane)[Leaf];
    });
  };
}

Action ir::prepareControl(Step &S, Program &) {
  const Instruction &I = *S.Source;
  if (check::isBranch(&I)) {
    if (I.getNumSuccessors() == 1)
      return [](Wave &W) { W.branch(0, W.active()); };
    return [](Wave &W) {
      branchBy(W, [](const APInt &Condition) { return Condition.isZero(); });
    };
  }
  if (const auto *Switch = dyn_cast<SwitchInst>(&I))
    return prepareSwitch(*Switch);
  if (isa<ReturnInst>(I))
    return [](Wave &W) { W.leave(); };
  if (isa<UnreachableInst>(I))
    return [](Wave &W) { W.undefined("unreachable code is reached"); };

  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || (isa<IntrinsicInst>(I) &&
                intrinsicOf(I) != Intrinsic::amdgcn_call_whole_wave))
    return {};
  if (const auto *Assembly = dyn_cast<InlineAsm>(Call->getCalledOperand()))
    return prepareAssembly(*Call, *Assembly);
  S.Memory.Writes = Call->onlyReadsMemory() ? 0 : ~Spaces(0);
  return call;
}

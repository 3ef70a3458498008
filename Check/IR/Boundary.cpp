//===- Boundary.cpp - How a wave starts and ends --------------------------===//

#include "IR/Attributes.h"
#include "IR/Effects/Access.h"
#include "IR/Wave.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::ir;

/// The lanes that are on after the intrinsics that set EXEC, which take effect
/// at the start of the function wherever they stand in its first block.
/// None if they ask for more lanes than there are.
static std::optional<LaneMask> initialLanes(const Function &F,
                                            const Launch &Start, LaneMask Given,
                                            unsigned WaveSize) {
  auto NumberIn = [&](const Value *V) -> uint64_t {
    if (const auto *Arg = dyn_cast<Argument>(V);
        Arg && !F.hasKernelCallingConv())
      return Start.Arguments[Arg->getArgNo()][0][0].Bits.getZExtValue();
    const auto *Number = dyn_cast<ConstantInt>(V);
    return Number ? Number->getZExtValue() : 0;
  };
  for (const Instruction &I : F.getEntryBlock()) {
    const auto *Call = dyn_cast<IntrinsicInst>(&I);
    switch (Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic) {
    case Intrinsic::amdgcn_init_exec:
      return NumberIn(Call->getArgOperand(0));
    case Intrinsic::amdgcn_init_exec_from_input: {
      uint64_t Count = NumberIn(Call->getArgOperand(0)) >>
                           NumberIn(Call->getArgOperand(1)) % 32 &
                       0x7f;
      if (Count > WaveSize)
        return {};
      return maskTrailingOnes<LaneMask>(Count);
    }
    case Intrinsic::amdgcn_init_whole_wave:
      return ~LaneMask(0);
    default:
      break;
    }
  }
  return Given;
}

void Wave::launch() {
  const Program &Code = Group.Code;
  const Function &F = Code.Entry;
  const Launch &Start = Group.Given.launch();
  std::optional<LaneMask> Lanes =
      initialLanes(F, Start, Start.Exec[Index], Size);
  if (!Lanes)
    return stop(Ending::Undefined, "it asks for more lanes than a wave has");
  if (!(*Lanes & Code.Chip.allLanes()))
    return stop(Ending::Undefined, "it starts with no lane on");
  Launched = Live = *Lanes & Code.Chip.allLanes();
  for (const Argument &Arg : F.args())
    if (!fitsInRegister(*Arg.getType(), Code.Layout))
      return stop(Ending::NoModel, "an argument is too large");

  Frame &First = enter(F, Live);
  if (Code.UsesHelpers)
    First.Active = quadsOf(First.Active);
  Acting = Running = Active = First.Active;
  if (F.hasKernelCallingConv())
    readKernelArguments(First);
  else
    takeArguments(First, isEntryPoint(F) ? Code.Chip.allLanes() : Live);
}

void Wave::readKernelArguments(Frame &First) {
  const Function &F = Group.Code.Entry;
  const DataLayout &Layout = Group.Code.Layout;
  // With no known system, nine dwords of sizes come first.
  uint64_t Base =
      layout::KernelArguments +
      (F.getParent()->getTargetTriple().getOS() == Triple::UnknownOS ? 36 : 0);
  uint64_t End = 0;
  for (const Argument &Arg : F.args()) {
    if (Arg.hasAttribute("amdgpu-hidden-argument"))
      return stop(Ending::NoModel, "a hidden argument is preloaded");
    bool IsByRef = Arg.hasByRefAttr();
    Type &Ty = *(IsByRef ? Arg.getParamByRefType() : Arg.getType());
    End = alignTo(End, Layout.getValueOrABITypeAlignment(
                           IsByRef ? Arg.getParamAlign() : MaybeAlign(), &Ty));
    Leaves Value(Group.Code.Values.undefOf(*Arg.getType())[0]);
    if (IsByRef)
      Value[0] = Scalar(Value[0].width(), Base + End);
    else
      Access::untracked(*this, {Space::Global, Base + End})
          .load(Shape(Ty, Layout), &Arg, Value);
    End += Layout.getTypeAllocSize(&Ty);

    AttributeSet Attributes = F.getAttributes().getParamAttrs(Arg.getArgNo());
    if (const char *Why = Promise(*Arg.getType(), Attributes).hold(Value))
      return stop(Ending::Undefined, Why);
    First.Registers[Arg.getArgNo()].fill(Group.Code.Chip.allLanes(), Value,
                                         Size);
  }
}

void Wave::takeArguments(Frame &First, LaneMask Lanes) {
  const Function &F = Group.Code.Entry;
  LaneMask All = Group.Code.Chip.allLanes();
  for (const Argument &Arg : F.args()) {
    unsigned Number = Arg.getArgNo();
    WaveValue &Into = First.Registers[Number];
    const std::vector<Leaves> &Given = Group.Given.launch().Arguments[Number];
    Promise Promised(*Arg.getType(), F.getAttributes().getParamAttrs(Number));
    for (unsigned Lane : LanesIn(Arg.hasInRegAttr() ? only(0) : All)) {
      Leaves Value = Given[threadOf(Lane)];
      if (First.LiveOutside && Number == 0)
        Value = {Scalar(1, has(Launched, Lane))};
      const char *Why = Promised.hold(Value);
      if (Why && (Arg.hasInRegAttr() || has(Live, Lane)))
        return stop(Ending::Undefined, Why);
      if (Arg.hasInRegAttr())
        Into.fill(All, Value, Size);
      else if (has(Lanes, Lane))
        copy(Value, Into.write(Lane, Size).begin());
      else
        copy(Group.Code.Values.undefOf(*Arg.getType())[0],
             Into.write(Lane, Size).begin());
    }
  }
}

/// A shader returns all but its floats in scalar registers.
static bool isReturnedUniform(const Function &F, const Type &Leaf) {
  bool IsShader = isEntryPoint(F) && !F.hasKernelCallingConv();
  return IsShader && !Leaf.isFloatTy() && !Leaf.isHalfTy() &&
         !F.hasFnAttribute(ResultsPerLane);
}

void Wave::leave() {
  Frame &Top = frame();
  const Function &F = Top.Code.Source;
  Top.Active = 0;
  if (isInEntryFunction())
    Returned |= Active;
  if (Operands.empty())
    return;

  const auto *Call =
      isInEntryFunction() ? nullptr : cast<CallBase>(Top.Call->Source);
  Promise Promised(
      *F.getReturnType(),
      {F.getAttributes().getRetAttrs(),
       Call ? Call->getAttributes().getRetAttrs() : AttributeSet()},
      Call);
  SmallVector<Type *, 4> Types = leafTypes(*F.getReturnType());
  Leaves Uniform(Types.size());
  for (auto [Leaf, Ty] : enumerate(Types))
    if (isReturnedUniform(F, *Ty))
      Uniform[Leaf] = uniform(0, Leaf);

  forEachLane(Active & (Call ? Top.Callers : Live), [&](unsigned Lane) {
    Leaves Value(in(0, Lane));
    if (const char *Why = Promised.hold(Value))
      undefined(Why);
    if (Call) {
      WaveValue &Into = Frames.end()[-2]->Registers[Top.Call->Result.Own];
      copy(Value, Into.write(Lane, Size).begin());
      return;
    }
    for (auto [Leaf, Ty] : enumerate(Types)) {
      if (isReturnedUniform(F, *Ty)) {
        Value[Leaf] = Uniform[Leaf];
        blur(Value[Leaf], doubtOfLanes(Live));
      }
      if (Ty->isPointerTy())
        Group.hide(Value[Leaf], Ty->getPointerAddressSpace());
    }
    Group.Into.Threads[threadOf(Lane)].Result = std::move(Value);
  });
}

void Wave::finish() {
  const Function &F = Group.Code.Entry;
  LaneMask Survivors = Exported.value_or(Returned & Live);
  // Only a pixel shader tells the hardware which lanes it has killed.
  if (isEntryPoint(F) && F.getCallingConv() != CallingConv::AMDGPU_PS &&
      (Survivors || F.getReturnType()->isVoidTy()))
    Survivors = ~LaneMask(0);
  Survivors &= Group.Given.launch().Exec[Index];
  for (unsigned Lane = 0; Lane != Size; ++Lane) {
    ThreadOutcome &Thread = Group.Into.Threads[threadOf(Lane)];
    Thread.Survives = has(Survivors, Lane);
    Thread.IsUndecided = has(Undecided, Lane);
    Thread.IsOpen = Thread.IsUndecided && !Group.keepsAll();
  }
}

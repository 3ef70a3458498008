//===- Wave.cpp - The lanes that run the IR together ----------------------===//

#include "IR/Wave.h"
#include "World/Inputs.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::ir;

Wave::Wave(Workgroup &Group, unsigned Index)
    : Group(Group), Index(Index), Size(Group.Code.Chip.WaveSize) {}

Wave::~Wave() {
  while (!Frames.empty())
    popFrame();
}

void Wave::run() {
  if (Group.Order)
    Group.Order->switchTo(Index);
  if (!std::exchange(HasStarted, true))
    launch();
  IsWaiting = false;
  while (!Frames.empty() && !IsWaiting && !Group.hasStopped()) {
    Frame &Top = frame();
    Top.Active &= ~Off;
    Top.Uncalled &= ~Off;
    if (Top.Active || findNextBlock(Top)) {
      Top.NextStep += !Top.Uncalled;
      execute(Top, Top.Code.Blocks[Top.Position].Steps[Top.NextStep - 1]);
      continue;
    }
    popFrame();
    if (Frames.empty())
      finish();
  }
}

bool Wave::findNextBlock(Frame &Top) {
  // Only in an irreducible cycle can an edge lead straight back.
  if (Top.Code.IsIrreducible)
    Top.Position = 0;
  while (Top.Position != Top.Waiting.size()) {
    LaneMask Lanes = std::exchange(Top.Waiting[Top.Position], 0) & ~Off;
    const Block &B = Top.Code.Blocks[Top.Position];
    if (!Lanes) {
      ++Top.Position;
    } else if (B.Steps.empty()) {
      Top.Position = B.Edges.front().To;
      Top.Waiting[Top.Position] |= Lanes;
    } else {
      Top.Active = Lanes;
      Top.NextStep = 0;
      return true;
    }
  }
  return false;
}

/// If \p I tests loaded integers for equality, says what would have passed.
static void wishForEquality(Wave &W, const Instruction &I) {
  const auto *Test = dyn_cast<ICmpInst>(&I);
  if (!Test || !Test->isEquality() || !W.visible() ||
      any_of(Test->operands(), IsaPred<Constant>))
    return;
  unsigned Lane = countr_zero(W.visible());
  for (unsigned Side : {1, 0}) {
    const auto *Load = dyn_cast<LoadInst>(Test->getOperand(Side));
    if (!Load ||
        !AMDGPU::isExtendedGlobalAddrSpace(Load->getPointerAddressSpace()) ||
        !is_contained({32u, 64u}, Load->getType()->getScalarSizeInBits()))
      continue;
    const APInt &Address = W.valueOf(*Load->getPointerOperand(), Lane)[0].Bits;
    APInt Other = concatenate(W.in(1 - Side, Lane)).Bits;
    if (Address.getBitWidth() == 64 &&
        Other != concatenate(W.in(Side, Lane)).Bits)
      W.Group.Given.wish({Test, Address.getZExtValue(), std::move(Other)});
    return;
  }
}

void Wave::execute(Frame &Top, const Step &S) {
  Current = &S;
  CurrentFrame = &Top;
  if (++Group.Into.Steps > Group.Limit.Steps)
    return stop(Ending::OverBudget,
                "more than " + Twine(Group.Limit.Steps) + " instructions ran");
  Active = Top.Uncalled ? Top.Uncalled : Top.Active;
  Running = S.Lanes.Strict == Strictness::Wave   ? Group.Code.Chip.allLanes()
            : S.Lanes.Strict == Strictness::Quad ? quadsOf(Active)
                                                 : Active;
  Acting = Running;
  Operands.clear();
  for (const Operand &Source : S.Operands)
    Operands.push_back(&Top[Source]);
  Result = S.Result.Own == NoSlot ? nullptr : &Top.Registers[S.Result.Own];
  if (Group.Order)
    Group.Order->begin(S, Active);
  wishForEquality(*this, *S.Source);

  if (S.Result.Wide == NoSlot) {
    S.Run(*this);
  } else {
    // Lanes that are off keep what they had, for when they come back.
    WaveValue &Own = *std::exchange(Result, &Top.Registers[S.Result.Wide]);
    Result->clear();
    S.Run(*this);
    if (!Group.hasStopped())
      Own.copy(Active, *Result, Size);
  }
  if (Group.Into.Final.bytesTouched() > Group.Limit.Bytes)
    stop(Ending::OverBudget,
         "more than " + Twine(Group.Limit.Bytes) + " bytes were touched");
}

ArrayRef<Scalar> Wave::valueIn(const Operand &Source, unsigned Lane) const {
  Slot From = has(Active, Lane) ? Source.Own : Source.Wide;
  if (From != NoSlot && has(CurrentFrame->Registers[From].written(), Lane))
    return CurrentFrame->Registers[From][Lane];
  return (*Source.Fallback)[0];
}

ArrayRef<Scalar> Wave::valueOf(const Value &V, unsigned Lane) const {
  auto Found = CurrentFrame->Code.Values.find(&V);
  if (Found == CurrentFrame->Code.Values.end())
    return Group.Code.Values.undefOf(*V.getType())[0];
  return valueIn(Found->second, Lane);
}

Scalar Wave::uniform(unsigned Number, unsigned Leaf) const {
  LaneMask Lanes = visible() ? visible() : Active;
  Scalar Found = in(Number, firstOf(Lanes))[Leaf];
  if (!Operands[Number]->isShared())
    for (unsigned Lane : LanesIn(Active))
      Found = either(Found, in(Number, Lane)[Leaf]);
  return Found;
}

void Wave::copyOperand(unsigned Number) {
  if (Running == Active)
    return Result->copy(Active, *Operands[Number], Size);
  for (unsigned Lane : LanesIn(Running))
    copy(in(Number, Lane), out(Lane).begin());
}

void Wave::amend(LaneResult Change) {
  if (Group.hasStopped() || !Result->isShared())
    return computeEach(Change);
  Acting = Running;
  Scratch.assign((*Result)[0].begin(), (*Result)[0].end());
  Change(firstOf(Active), Scratch);
  fill(Scratch);
}

void Wave::forEachLane(LaneMask Lanes, function_ref<void(unsigned)> Visit) {
  for (unsigned Lane : LanesIn(Lanes)) {
    if (Group.hasStopped())
      return;
    Acting = only(Lane);
    Visit(Lane);
  }
}

void Wave::computeEach(LaneResult Find) {
  for (unsigned Lane : LanesIn(Running)) {
    if (Group.hasStopped())
      return;
    Acting = only(Lane);
    Find(Lane, out(Lane));
  }
}

void Wave::compute(LaneResult Find) {
  if (Running != Active ||
      !all_of(Operands, [](const WaveValue *R) { return R->isShared(); }))
    return computeEach(Find);
  Acting = Running;
  Scratch.resize((*Current->Result.Fallback)[0].size());
  Find(firstOf(visible() ? visible() : Active), Scratch);
  if (!Group.hasStopped())
    fill(Scratch);
}

Attendance Wave::attendance() const {
  const Mode &Lanes = Current->Lanes;
  if (Lanes.FeedsOnlyStrict && Lanes.Strict == Strictness::Wave)
    return {Running, 0};
  LaneMask Sure = Lanes.FeedsOnlyWQM ? Active : visible();
  if (Lanes.FeedsOnlyStrict)
    Sure = quadsOf(Sure);
  if (CurrentFrame->Code.IsIrreducible)
    return {0, Group.Code.Chip.allLanes()};
  LaneMask Widest = Lanes.AtMost == Strictness::Wave
                        ? Group.Code.Chip.allLanes()
                    : Lanes.AtMost == Strictness::Quad ? quadsOf(Active)
                                                       : 0;
  return {Sure, (Running | Ghosts | Widest) & ~Sure};
}

Doubt Wave::doubtOfLanes(LaneMask Lanes) const {
  if (!(Lanes & Undecided))
    return Doubt::None;
  // Under PickOne it is undef that they branched on.
  return Group.keepsAll() ? Doubt::Unsure : Doubt::Undef;
}

static std::string describe(const Twine &Why, const Step *At) {
  if (!At)
    return Why.str();
  std::string Text;
  raw_string_ostream(Text) << *At->Source;
  return (Why + ": " + StringRef(Text).ltrim().split('\n').first).str();
}

void Wave::stop(Ending How, const Twine &Why) {
  if (Group.hasStopped())
    return;
  Group.Into.End = How;
  Group.Into.Reason = describe(Why, Current);
}

void Wave::undefined(const char *Why) {
  if (Acting & visible())
    return stop(Acting & visible() & ~Undecided ? Ending::Undefined
                                                : Ending::Undecided,
                Why);
  guess(Acting & Active);
}

void Wave::loseTrackOf(Spaces Written, const char *Why) {
  Group.Lost |= Written;
  // Nobody sees these once the function is over.
  if (Group.Code.Entry.hasKernelCallingConv() ||
      Group.Code.Objects.isLocalLayoutOpen())
    Written &= ~spaceBit(Space::Local);
  if (isEntryPoint(Group.Code.Entry))
    Written &= ~spaceBit(Space::Private);
  if (Written && Group.Into.MemoryDoubt.empty())
    Group.Into.MemoryDoubt = describe(Why, Current);
}

void Wave::guess(LaneMask Lanes) {
  const char *Why =
      "a branch or an address depends on a value that the IR leaves open";
  // A helper is given up, since it might never leave a loop on a guess.
  Ghosts |= Lanes & ~Live;
  Off |= Lanes & ~Live;
  if (!(Lanes & Live))
    return;
  Undecided |= Lanes & Live;
  if (Group.Into.ThreadDoubt.empty())
    Group.Into.ThreadDoubt = describe(Why, Current);

  Spaces Later = 0;
  for (const std::unique_ptr<Frame> &F : Frames) {
    const Block &B = F->Code.Blocks[F->Position];
    for (const Step &S : drop_begin(B.Steps, F->NextStep - 1))
      Later |= S.Memory.Writes;
    for (const Edge &E : B.Edges)
      Later |= F->Code.Blocks[E.To].LaterWrites;
  }
  loseTrackOf(Later, "a store may follow a choice by a value that is open");

  // Other inputs are a better use of the time than a wave of guesses.
  if (popcount(Undecided) * 2 > popcount(Launched) && !Group.keepsAll())
    stop(Ending::Undecided, Why);
}

void Wave::branch(unsigned Successor, LaneMask Lanes) {
  Frame &Top = frame();
  const Edge &E = Top.Code.Blocks[Top.Position].Edges[Successor];
  Top.Active &= ~Lanes;
  Top.Waiting[E.To] |= Lanes;
  if (!Lanes)
    return;
  SmallVector<WaveValue, 0> Staged;
  if (E.IsTangled)
    for (const auto &[To, From] : E.Copies)
      Staged.push_back(Top[From]);
  for (auto [I, Copy] : enumerate(E.Copies))
    Top.Registers[Copy.first].copy(
        Lanes, E.IsTangled ? Staged[I] : Top[Copy.second], Size);
}

Frame &Wave::enter(const Function &Callee, LaneMask Lanes) {
  Frames.push_back(Group.Code.takeFrame(Callee));
  Frame &Entered = frame();
  Entered.Call = Current;
  Entered.Active = Entered.Callers = Lanes;
  Entered.SlotsBelow = Stack.size();
  if (Callee.getCallingConv() == CallingConv::AMDGPU_Gfx_WholeWave) {
    Entered.LiveOutside = Live;
    Live = Entered.Active = Group.Code.Chip.allLanes();
  }
  constexpr size_t MostRegisters = 1 << 18, MostFrames = 1 << 10;
  if (Frames.size() > MostFrames ||
      (Frames.size() - 1) * Entered.Registers.size() > MostRegisters)
    stop(Ending::OverBudget,
         "calls nest more than " + Twine(Frames.size() - 1) + " deep");
  return Entered;
}

void Wave::popFrame() {
  Stack.truncate(std::min<size_t>(frame().SlotsBelow, Stack.size()));
  Live = frame().LiveOutside.value_or(Live);
  Group.Code.giveBack(std::move(Frames.back()));
  Frames.pop_back();
}

const StackSlot *Wave::allocate(uint64_t Bytes, Align Alignment,
                                LaneMask Lanes) {
  uint64_t Address = alignTo(Stack.empty() ? FirstStackSlot
                                           : uint64_t(Stack.back().Address) +
                                                 Stack.back().Size + ObjectGap,
                             std::max(Alignment, Align(16)));
  uint64_t Most = std::min(Group.Limit.Bytes / Size,
                           INT32_MAX - std::min<uint64_t>(Address, INT32_MAX));
  if (Bytes > Most) {
    stop(Ending::OverBudget,
         "a stack slot has more than " + Twine(Most) + " bytes");
    return nullptr;
  }
  for (unsigned Lane : LanesIn(Lanes))
    Group.Into.Final.forget(Place::ofPrivate(threadOf(Lane), Address), Bytes);
  Stack.push_back({uint32_t(Address), uint32_t(Bytes), 0});
  return &Stack.back();
}

/// Turns off \p Lanes, and the helpers that have no one left to help.
void Wave::turnOff(LaneMask Lanes) {
  if (Group.Code.UsesHelpers) {
    Lanes |= quadsOf(Launched) & ~quadsOf(Live);
    Ghosts |= Lanes;
  }
  Off |= Lanes;
}

void Wave::kill(LaneMask Lanes) {
  Live &= ~Lanes;
  turnOff(Lanes);
}

void Wave::demote(LaneMask Lanes) {
  Live &= ~Lanes;
  turnOff(Group.Code.UsesHelpers ? 0 : Lanes);
}

void Wave::end(LaneMask Lanes) {
  Returned |= Lanes;
  Off |= Lanes;
}

//===- Machine.cpp - What the object code does ----------------------------===//
//
// An instruction is decoded and bound to its meaning when it is first reached.
// Waves take turns in order, each up to its next barrier.
//
//===----------------------------------------------------------------------===//

#include "Machine/Machine.h"
#include "Machine/ALU/ALU.h"
#include "Machine/Caller.h"
#include "Machine/Control.h"
#include "Machine/Decoder.h"
#include "Machine/Operation.h"
#include "World/Inputs.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/IR/Function.h"
#include "llvm/MC/MCSubtargetInfo.h"

using namespace llvm;
using namespace quadrille::check::machine;

namespace quadrille::check {

namespace {

struct Step {
  Instruction I;
  Operation Bound;
  /// One more than the highest VGPR that it names.
  unsigned VGPRs = 0;
  bool IsCall = false;
};

} // namespace

struct Machine::State {
  State(Program Linked, Caller From)
      : Linked(std::move(Linked)), From(std::move(From)),
        Decode(this->From.Chip), Steps(this->Linked.Code.size() / 4) {}

  /// Null if there is no instruction at \p Address.
  const Step *stepAt(uint64_t Address);
  void execute(const Step &Next, RunningWave &W) const;
  void runToBarrier(RunningWave &W, Budget Limit);
  void runWorkgroup(MutableArrayRef<RunningWave> Waves, Budget Limit);

  Program Linked;
  Caller From;
  Decoder Decode;
  /// By dword of the code: the instructions that have been reached.
  std::vector<std::unique_ptr<Step>> Steps;
};

static Operation bindMeaning(const Instruction &I, const Processor &Chip) {
  if (ALUOperation Compute = bindALU(I, Chip))
    return {[Compute = std::move(Compute)](RunningWave &W) {
      if (const char *Unknown = Compute(W))
        W.stop(Ending::NoModel, Twine("has no model for ") + Unknown);
    }};
  for (auto *Bind : {bindControl, bindGraphics, bindAccess})
    if (Operation Bound = Bind(I, Chip); Bound.Run)
      return Bound;
  return {};
}

const Step *Machine::State::stepAt(uint64_t Address) {
  uint64_t Index = (Address - CodeBase) / 4;
  if (Index >= Steps.size() || Address % 4)
    return nullptr;
  std::unique_ptr<Step> &Known = Steps[Index];
  if (Known)
    return Known.get();
  std::optional<Instruction> Decoded =
      Decode.decode(Linked.bytesFrom(Address), Address);
  if (!Decoded)
    return nullptr;

  Known = std::make_unique<Step>();
  const Instruction &I = Known->I = std::move(*Decoded);
  Known->Bound = bindMeaning(I, From.Chip);
  Known->IsCall = I.Name == "s_swappc_b64" || I.Name == "s_call_b64";
  for (Registers Used : concat<const Registers>(I.Reads, I.Writes))
    if (Used.IsVector && Used.First < FirstAGPR)
      Known->VGPRs = std::max<unsigned>(Known->VGPRs, Used.First + Used.Count);
  return Known.get();
}

void Machine::State::execute(const Step &Next, RunningWave &W) const {
  const auto &[Run, Joins, Loads, ExportsLeft] = Next.Bound;
  W.Current = &Next.I;
  W.PC += Next.I.Size;
  if (!Run)
    return W.stop(Ending::NoModel, "has no model");
  if (std::optional<uint32_t> Most = From.Start.VGPRs;
      Most && Next.VGPRs > Most)
    return W.stop(Ending::Fault,
                  "goes beyond the kernel's " + Twine(*Most) + " VGPRs");

  if (ExportsLeft)
    W.InFlight.wait(Queue::Export, *ExportsLeft);
  if (W.InFlight.anyLoad()) {
    for (Registers Used : Next.I.Reads)
      W.checkRead(Used);
    for (Registers Used : Next.I.Writes)
      W.checkWrite(Used, Joins);
  }
  Run(W);
  if (Joins)
    W.InFlight.issue(*Joins, Next.I, Loads, W.exec());
}

void Machine::State::runToBarrier(RunningWave &W, Budget Limit) {
  const Entry &Start = From.Start;
  bool HasEpilog =
      Start.Kind == Entry::Shader && !From.F.getReturnType()->isVoidTy();
  while (W.Status == RunningWave::Running) {
    const Step *Next = stepAt(W.PC);
    if (!Next) {
      StringRef Callee = Linked.undefinedAt(W.PC);
      if (!Callee.empty())
        return W.stop(Ending::NoModel,
                      "calls " + Callee + ", which is not defined");
      return W.stop(Ending::Fault, "leads to 0x" + utohexstr(W.PC, true) +
                                       ", where there is no instruction");
    }
    execute(*Next, W);

    if (++W.Into.Steps > Limit.Steps)
      return W.stop(Ending::OverBudget,
                    "is over the budget of " + Twine(Limit.Steps) + " steps");
    if (W.Into.Final.bytesTouched() > Limit.Bytes)
      return W.stop(Ending::OverBudget,
                    "is over the budget of " + Twine(Limit.Bytes) + " bytes");
    // A shader with results runs on into whatever the driver appends.
    if (W.Status == RunningWave::Running &&
        (HasEpilog ? W.PC == Start.End && !Next->IsCall
                   : W.PC == ReturnAddress))
      W.Status = RunningWave::Returned;
  }
}

void Machine::State::runWorkgroup(MutableArrayRef<RunningWave> Waves,
                                  Budget Limit) {
  auto IsWaiting = [](const RunningWave &W) {
    return W.Status == RunningWave::AtBarrier;
  };
  while (true) {
    for (RunningWave &W : Waves) {
      runToBarrier(W, Limit);
      if (W.Into.End != Ending::Finished)
        return;
    }

    // A wave that has ended no longer counts.
    unsigned Completed = ~0u;
    for (const RunningWave &W : make_filter_range(Waves, IsWaiting))
      if (Waves.size() > 1)
        Completed = std::min(Completed, W.Signals);
    bool GoesOn = false;
    for (RunningWave &W : Waves)
      if (IsWaiting(W) && W.Waits <= Completed) {
        W.Status = RunningWave::Running;
        GoesOn = true;
      }
    if (GoesOn)
      continue;
    if (auto *Stuck = find_if(Waves, IsWaiting); Stuck != Waves.end())
      Stuck->stop(Ending::Fault, "waits for a signal that never comes");
    return;
  }
}

Machine::Machine(std::unique_ptr<State> Loaded) : Loaded(std::move(Loaded)) {}
Machine::~Machine() = default;

Expected<std::unique_ptr<Machine>> Machine::load(const Function &F,
                                                 ArrayRef<StringRef> Objects,
                                                 const Processor &Chip) {
  if (Chip.Generation < 9 || Chip.Generation > 12 || Chip.has("gfx1250-insts"))
    return createStringError("no model of the processor " +
                             Chip.Subtarget.getCPU());
  Expected<Program> Linked = link(Objects, *F.getParent());
  if (!Linked)
    return Linked.takeError();
  Expected<Entry> Start = findEntry(F, *Linked, Chip);
  if (!Start)
    return Start.takeError();
  Expected<Convention> Passed = conventionOf(F, *Start, Chip);
  if (!Passed)
    return Passed.takeError();
  return std::unique_ptr<Machine>(new Machine(std::make_unique<State>(
      std::move(*Linked), Caller{F, Chip, *Start, std::move(*Passed)})));
}

void Machine::run(Inputs &Given, Budget Limit, Outcome &Into,
                  Witnesses *Computed) {
  const Caller &From = Loaded->From;
  Into.Final.initialize({Space::Global, DataBase}, Loaded->Linked.Data);
  for (const auto &[Name, Found] : Loaded->Linked.Symbols)
    if (Found.Type == ELF::STT_OBJECT || Found.Type == ELF::STT_COMMON)
      Into.Variables[Name] = Found.At;

  unsigned Count = Given.launch().Exec.size();
  Into.Threads.resize(Count * From.Chip.WaveSize);
  Into.Messages.resize(Count);
  std::vector<RunningWave> Waves;
  Waves.reserve(Count);
  for (unsigned Index = 0; Index != Count; ++Index) {
    RunningWave &W = Waves.emplace_back(From.Chip, Given, Into, Index);
    W.Computed = Computed;
    From.start(W);
    // A shader that only passes its arguments on has no code at all.
    if (From.Start.Kind == Entry::Shader && From.Start.Begin == From.Start.End)
      W.Status = RunningWave::Returned;
  }
  std::optional<Wave> Before;
  if (From.Start.Kind == Entry::Callable)
    Before = Waves.front();

  Loaded->runWorkgroup(Waves, Limit);
  for (RunningWave &W : Waves)
    if (Into.End == Ending::Finished)
      From.finish(W, Before ? &*Before : nullptr);
}

double Machine::coverage() const {
  const Entry &Start = Loaded->From.Start;
  uint64_t End = std::min(Start.End, CodeBase + 4 * Loaded->Steps.size());
  unsigned All = 0, Ran = 0;
  for (uint64_t At = std::max(Start.Begin, CodeBase); At < End; ++All) {
    if (const std::unique_ptr<Step> &Known =
            Loaded->Steps[(At - CodeBase) / 4]) {
      At += Known->I.Size;
      ++Ran;
      continue;
    }
    std::optional<Instruction> Skipped =
        Loaded->Decode.decode(Loaded->Linked.bytesFrom(At), At);
    At += Skipped ? Skipped->Size : 4;
  }
  return All ? double(Ran) / All : 1;
}

std::vector<Executed> Machine::executed() const {
  std::vector<Executed> Ran;
  for (const Section &Code : Loaded->Linked.CodeSections)
    for (uint64_t Offset = 0; Offset + 4 <= Code.Size; Offset += 4)
      if (const std::unique_ptr<Step> &Known =
              Loaded->Steps[(Code.Address + Offset - CodeBase) / 4])
        Ran.push_back({Code.Object, Code.FileOffset + Offset, Known->I.Size});
  return Ran;
}

std::optional<std::string> Machine::findUnmodelled() const {
  SetVector<uint64_t> Reachable;
  auto Follow = [&](const Instruction &I) {
    for (uint64_t Next : successorsOf(I))
      if (Next != Loaded->From.Start.End && Next % 4 == 0 &&
          (Next - CodeBase) / 4 < Loaded->Steps.size() &&
          !Loaded->Steps[(Next - CodeBase) / 4])
        Reachable.insert(Next);
  };
  for (const std::unique_ptr<Step> &Known : Loaded->Steps)
    if (Known)
      Follow(Known->I);
  for (size_t Index = 0; Index != Reachable.size(); ++Index) {
    uint64_t At = Reachable[Index];
    std::optional<Instruction> I =
        Loaded->Decode.decode(Loaded->Linked.bytesFrom(At), At);
    if (!I)
      return "0x" + utohexstr(At, true);
    if (!bindMeaning(*I, Loaded->From.Chip).Run)
      return I->Text;
    Follow(*I);
  }
  return {};
}

} // namespace quadrille::check

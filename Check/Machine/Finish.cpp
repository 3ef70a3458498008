//===- Finish.cpp - What a wave leaves behind -----------------------------===//

#include "Machine/Caller.h"
#include "Machine/Operation.h"
#include "World/Inputs.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace quadrille::check::machine {

static void takeResult(const Convention &Passed, RunningWave &W,
                       unsigned Lane) {
  unsigned Thread = W.FirstThread + Lane;
  ThreadOutcome &Out = W.Into.Threads[Thread];
  for (unsigned Width : Passed.ResultWidths)
    Out.Result.emplace_back(Width, 0);
  for (const Piece &Part : Passed.Result.Pieces) {
    unsigned Index = Part.At.Index;
    uint64_t Held =
        Part.At.In == Slot::SGPR ? W.S[Index]
        : Part.At.In == Slot::VGPR
            ? W.V[Index][Lane]
            : W.Into.Final.read(Place::ofPrivate(Thread, ResultAddress + Index),
                                8);
    uint32_t Bits = Held >> Part.Shift & maskTrailingOnes<uint32_t>(Part.Width);
    Out.Result[Part.Leaf].Bits.insertBits(Bits, Part.FirstBit, Part.Width);
    if (Part.Rest == Extension::Sign)
      Bits = SignExtend32(Bits, Part.Width);
    if (Part.Rest != Extension::Junk && Passed.ResultWidths.size() == 1)
      Out.LacksExtension |= Bits != Held;
  }
}

static bool mayKill(const Module &M) {
  return M.getFunction("llvm.amdgcn.kill") ||
         M.getFunction("llvm.amdgcn.wqm.demote");
}

/// The lanes in which a callee may compute: its caller's, and with derivatives
/// the rest of their quads.
static uint64_t lanesOfCallee(const Module &M, uint64_t Exec) {
  bool UsesQuads = any_of(M, [](const Function &F) {
    StringRef Name = F.getName();
    return Name.consume_front("llvm.amdgcn.") &&
           (Name.starts_with("wqm.") || Name.starts_with("image."));
  });
  uint64_t Quads =
      (Exec | Exec >> 1 | Exec >> 2 | Exec >> 3) & 0x1111'1111'1111'1111;
  return UsesQuads ? Quads * 0xf : Exec;
}

/// Names a register that a callee has not given back, if there is one.
static std::string findClobbered(const Caller &From, const Wave &Before,
                                 const Wave &After) {
  if (After.exec() != Before.exec() &&
      ((After.exec() & ~Before.exec()) || !mayKill(*From.F.getParent())))
    return "EXEC";
  const Convention &Passed = From.Passed;
  for (unsigned Index = 0; Index != Passed.SavedSGPRs.size(); ++Index)
    if (Passed.SavedSGPRs[Index] && After.S[Index] != Before.S[Index])
      return "s" + std::to_string(Index);

  uint64_t Own = lanesOfCallee(*From.F.getParent(), Before.exec());
  auto Saved = Passed.SavedVGPRs;
  for (const Piece &Part : Passed.Result.Pieces)
    if (Part.At.In == Slot::VGPR)
      Saved.reset(Part.At.Index);
  for (unsigned Index = 0; Index != After.V.size(); ++Index) {
    if (After.V[Index] == Before.V[Index])
      continue;
    // The lanes that are off belong to the caller, in every register.
    for (unsigned Lane = 0; Lane != After.Size; ++Lane)
      if ((Saved[Index] || !(Own >> Lane & 1)) &&
          After.V[Index][Lane] != Before.V[Index][Lane])
        return ("lane " + Twine(Lane) + " of " +
                (Index < FirstAGPR ? "v" : "a") + Twine(Index % FirstAGPR))
            .str();
  }
  return "";
}

void Caller::finish(RunningWave &W, const Wave *Before) const {
  W.Current = nullptr;
  uint64_t Survivors = W.Given.launch().Exec[W.Index];
  if (F.getCallingConv() == CallingConv::AMDGPU_PS)
    Survivors &= W.ValidMask.value_or(W.exec());

  if (W.Status == RunningWave::Returned) {
    if (const Instruction *Load = W.InFlight.anyLoad())
      return W.stop(Ending::Fault, "the code returns without waiting for '" +
                                       Load->Text + "'");
    if (Before) {
      if (std::string Name = findClobbered(*this, *Before, W); !Name.empty())
        return W.stop(Ending::Fault,
                      "the code returns without giving back " + Name);
      Survivors &= W.exec();
    }
    for (unsigned Lane = 0; Lane != W.Size; ++Lane)
      takeResult(Passed, W, Lane);
  } else if (Before || !Passed.ResultWidths.empty()) {
    // Nobody gets the results of a wave that has ended.
    Survivors = 0;
  }
  forEachLane(Survivors, [&](unsigned Lane) {
    W.Into.Threads[W.FirstThread + Lane].Survives = true;
  });
}

} // namespace quadrille::check::machine

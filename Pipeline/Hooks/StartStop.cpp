//===- StartStop.cpp - Pipelines that start late or stop early ------------===//
//
// LLVM adds an inserted pass only if it runs the pass that this follows. So it
// never sees one that it is told to start at, and it can part two of ours that
// work only as a pair.
//
//===----------------------------------------------------------------------===//

#include "StartStop.h"
#include "../Passes.h"
#include "Hooks.h"
#include "Placeholder.h"
#include "quadrille/Target/Versions.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/PassInfo.h"
#include "llvm/PassRegistry.h"
#include "llvm/Support/Error.h"

using namespace llvm;
using namespace quadrille;

namespace {

/// Where one of the four flags cuts the pipeline.
struct Cut {
  std::string Spelling;
  StringRef Pass;
  unsigned Instance = 0;
  bool IsAfter = false;

  bool isBefore(StringRef Name) const { return !IsAfter && Pass == Name; }
  bool isAfter(StringRef Name) const { return IsAfter && Pass == Name; }
  [[noreturn]] void reject(const Twine &Reason) const {
    reportFatalUsageError(Spelling + ": " + Reason);
  }
};

/// Opener, inserted after Anchor, hides something from the passes from Stock to
/// LastStock. Closer undoes it.
struct Bracket {
  StringLiteral Anchor, Opener, Stock, LastStock, Closer;
  bool Options::*IsEnabled;

  /// Whether \p At is past the anchor, and short of the last stock pass.
  bool isOpenAt(const Cut &At) const {
    // LLVM verifies the IR a second time here, and may print it.
    if (Stock == "irtranslator" &&
        ((At.Pass == "verify" && At.Instance) || At.Pass == "print-function"))
      return true;
    return !At.Instance && (At.isAfter(Anchor) || At.isBefore(Stock) ||
                            At.isBefore(LastStock) ||
                            (Stock != LastStock && At.isAfter(Stock)));
  }
};

} // namespace

static constexpr Bracket Brackets[] = {
    {"stack-protector", "quadrille-hide-boundaries", "irtranslator",
     "irtranslator", "quadrille-call-lowering", &Options::EnableCalls},
    {"amdgpu-global-isel-divergence-lowering",
     "quadrille-hide-from-regbankselect", FirstBankPass, LastBankPass,
     "quadrille-reveal-after-regbankselect", &Options::EnableRegBanks}};

static bool isOurs(StringRef Pass) { return Pass.starts_with("quadrille-"); }

/// \p Verb is "start" or "stop". LLVM has checked the syntax by now.
static std::optional<Cut> readCut(StringRef Verb) {
  for (bool IsAfter : {false, true}) {
    std::string Name = (Verb + (IsAfter ? "-after" : "-before")).str();
    StringRef Value = readStringFlag(Name);
    if (Value.empty())
      continue;
    auto [Pass, Number] = Value.split(',');
    Cut At{("-" + Name + "=" + Value).str(), Pass, 0, IsAfter};
    Number.getAsInteger(10, At.Instance);
    return At;
  }
  return std::nullopt;
}

bool quadrille::stopsWhileHiddenBy(StringRef Opener) {
  std::optional<Cut> Stop = readCut("stop");
  return Stop && any_of(Brackets, [&](const Bracket &B) {
           return B.Opener == Opener && B.isOpenAt(*Stop);
         });
}

void quadrille::hideIfStartingLate(PassManagerBase &Passes,
                                   const Options &Chosen) {
  std::optional<Cut> Start = readCut("start");
  for (const Bracket &B : Brackets)
    if (Start && Chosen.*B.IsEnabled && B.isOpenAt(*Start) &&
        !stopsWhileHiddenBy(B.Opener))
      Passes.add(findPass(B.Opener).createPass());
}

static void checkStart(const Cut &Start, const TargetPassConfig &Config) {
  // One that goes before a stock pass takes its place, and has it inserted.
  for (const PassEntry &Ours : listPasses()) {
    if (!Ours.Place.IsBefore ||
        Config.getPassSubstitution(findPass(Ours.Place.Stock).getTypeInfo())
                .getID() != findPass(Ours.Name).getTypeInfo())
      continue;
    if (Start.isBefore(Ours.Name))
      return;
    if (Start.Pass == Ours.Place.Stock)
      Start.reject("Quadrille inserts this pass after " + Ours.Name +
                   "; start before that, or before the pass that follows");
  }
  if (isOurs(Start.Pass))
    Start.reject("LLVM cannot start at a pass that Quadrille inserts; name a "
                 "stock pass next to it, or use -run-pass");
}

static void checkStop(const Cut &Stop) {
  for (const Bracket &B : Brackets)
    if (Stop.isAfter(B.Opener) || Stop.isBefore(B.Closer))
      Stop.reject("a function is incomplete between " + B.Opener + " and " +
                  B.Closer + "; stop before " + B.Stock + " or after " +
                  B.LastStock);
}

/// Whether the pipeline that this thread built last has a Sentinel.
static thread_local bool RunsToEnd;

namespace {

class Sentinel : public Placeholder {
public:
  static char ID;

  Sentinel() : Placeholder(ID, "Quadrille: end of the pipeline") {}

  void preparePassManager(PMStack &) override { RunsToEnd = true; }
};

/// LLVM does not say whether it found the pass that a flag names. This tells
/// from the Sentinel, before any pass runs.
class CutCheck : public ImmutablePass {
public:
  static char ID;

  CutCheck(Cut At, bool IsStart)
      : ImmutablePass(ID), At(std::move(At)), IsStart(IsStart) {}

  StringRef getPassName() const override {
    return "Quadrille: check where the pipeline is cut";
  }
  bool doInitialization(Module &) override {
    if (IsStart && !RunsToEnd)
      At.reject("this pipeline does not run that pass, or not that often, or "
                "inserts it after another, where LLVM cannot start");
    if (!IsStart && RunsToEnd)
      At.reject("this pipeline does not run that pass, or not that often");
    return false;
  }

private:
  Cut At;
  bool IsStart;
};

} // namespace

char Sentinel::ID = 0;
char CutCheck::ID = 0;

bool quadrille::startsLate() { return readCut("start").has_value(); }

void quadrille::checkStartAndStop(PassManagerBase &Passes,
                                  TargetPassConfig &Config) {
  std::optional<Cut> Start = readCut("start"), Stop = readCut("stop");
  if (Start)
    checkStart(*Start, Config);
  if (Stop)
    checkStop(*Stop);

  constexpr StringLiteral LastPass = "amdgpu-preload-kern-arg-prolog";
  auto Expect = [&](const Cut &At, bool IsStart) {
    static const auto *Info =
        new RegisterPass<Sentinel>("quadrille-end", "End of the pipeline");
    RunsToEnd = false;
    Config.insertPass(findPass(LastPass).getTypeInfo(), Info->getTypeInfo());
    Passes.add(new CutCheck(At, IsStart));
  };
  // LLVM itself reports a stop that comes before the start.
  if (Start && !Stop && !Start->isAfter(LastPass))
    Expect(*Start, /*IsStart=*/true);
  if (Stop && (isOurs(Stop->Pass) || any_of(Brackets, [&](const Bracket &B) {
                 return B.isOpenAt(*Stop);
               })))
    Expect(*Stop, /*IsStart=*/false);
}

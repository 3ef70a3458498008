//===- RateChecker.cpp - How fast and how keen the checker is -------------===//
//
// quadrille-rate-checker -mcpu=gfx1030 [-mutants=N] FILE...
//
// Times the check of each file. Then changes one executed instruction at a
// time. A mutant is live if, on other inputs than the checker will use, the
// machine gives another visible result than for the original, where the IR
// defines one. The checker should call each live mutant wrong.
//
//===----------------------------------------------------------------------===//

#include "Compare.h"
#include "IR/Interpreter.h"
#include "Machine/Machine.h"
#include "Mutants.h"
#include "Trials.h"
#include "quadrille/Judge/Isolate.h"
#include "quadrille/Judge/Judge.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Target/TargetMachine.h"
#include <ctime>

using namespace llvm;
using namespace quadrille;
using namespace quadrille::check;

static cl::list<std::string> Files(cl::Positional, cl::OneOrMore,
                                   cl::desc("<IR files>"));
static cl::opt<std::string> CPU("mcpu", cl::init("gfx1030"),
                                cl::desc("The processor"));
static cl::opt<unsigned>
    MutantsPerFile("mutants",
                   cl::desc("Live mutants to try for each file that is right"));
static cl::opt<uint64_t> Seed("seed", cl::init(1),
                              cl::desc("Chooses the mutants"));

/// Opens in \p Value what the IR leaves open for good: undef bits, or a
/// payload.
static void excuse(Scalar &Value, const Scalar &Meaning) {
  if (!Meaning.isExact() && !Meaning.IsUnsure && Meaning.allows(Value.Bits))
    Value = Meaning;
}

static void excuse(Outcome &Run, Outcome &Meaning) {
  for (auto [Thread, Meant] : zip(Run.Threads, Meaning.Threads)) {
    Thread.IsUndecided = Meant.IsUndecided;
    for (auto [Leaf, MeantLeaf] : zip(Thread.Result, Meant.Result))
      excuse(Leaf, MeantLeaf);
    for (auto &[Target, Exported] : Thread.Exports)
      for (auto [Channel, MeantChannel] :
           zip(Exported.Channels, Meant.Exports[Target].Channels))
        if (Channel && MeantChannel)
          excuse(*Channel, *MeantChannel);
  }
  Meaning.Final.forEachWritten([&](Place At) {
    Scalar Byte = Run.Final.load(At, 1);
    excuse(Byte, Meaning.Final.load(At, 1));
    Run.Final.store(At, Byte);
  });
  Run.MemoryDoubt = Meaning.MemoryDoubt;
}

static bool isLive(const Function &F, const Processor &Chip, Machine &Original,
                   StringRef Object) {
  std::unique_ptr<Machine> Mutant = cantFail(Machine::load(F, Object, Chip));
  Interpreter IR(F, Chip);
  CheckOptions Options;
  Options.Seed = ~Options.Seed;
  Options.Runs = 8;
  Budget Limit{Options.StepBudget, Options.MemoryBudget};
  Report Found = runTrials(F, Chip, Options, [&](Inputs &Given) {
    Outcome Meaning(Given), Before(Given), After(Given);
    IR.run(Given, {}, Limit, Meaning);
    if (Meaning.End != Ending::Finished)
      return Trial::endedBy(Meaning);
    Original.run(Given, {50 * Limit.Steps, Limit.Bytes}, Before, nullptr);
    Mutant->run(Given, {4 * Before.Steps + 1000, Limit.Bytes}, After, nullptr);
    for (const Outcome *Run : {&Before, &After})
      if (Run->End != Ending::Finished)
        return Trial::endedBy(*Run);
    excuse(Before, Meaning);
    return Trial{Ending::Finished, compare(F, Given.launch(), Before, After),
                 Meaning.Steps};
  });
  return Found.Result == Verdict::Wrong;
}

/// A line for each live mutant, which starts with "caught" or "missed".
static std::string tryMutants(const Function &F, const TargetMachine &TM,
                              const std::string &Object, Dice Roll) {
  constexpr unsigned TriesPerMutant = 20;
  Processor Chip(TM, F);
  std::unique_ptr<Machine> Original =
      cantFail(Machine::load(F, StringRef(Object), Chip));
  // Which also finds the instructions that run.
  if (isLive(F, Chip, *Original, Object))
    reportFatalInternalError("the machine does not repeat itself");
  std::vector<Executed> Places = Original->executed();
  InstructionMutator Mutator(Chip);

  std::string Lines;
  for (unsigned Live = 0, Try = 0; !Places.empty() && Live != MutantsPerFile &&
                                   Try != TriesPerMutant * MutantsPerFile;
       ++Try) {
    std::string Mutant = Object;
    const Executed &Place = Roll.among<Executed>(Places);
    std::optional<std::string> Change =
        Mutator.mutate({&Mutant[Place.FileOffset], Place.Bytes}, Roll);
    if (!Change || !isLive(F, Chip, *Original, Mutant))
      continue;
    ++Live;
    Report Found = checkFunction(F, StringRef(Mutant), TM);
    Lines +=
        Found.Result == Verdict::Wrong
            ? "caught\n"
            : formatv("missed: {0}: {1}\n", *Change,
                      Found.Result == Verdict::Right ? "right" : Found.Reason)
                  .str();
  }
  return Lines;
}

/// The seconds that the check took, on a line before those of the mutants.
static std::string rate(uint64_t Index) {
  std::clock_t Start = std::clock();
  LLVMContext Context;
  std::unique_ptr<Module> M;
  if (Error Problem = judge::readModule(Files[Index], Context).moveInto(M))
    reportFatalUsageError(std::move(Problem));
  judge::Job Task{CPU};
  judge::Judgement Found = judge::judge(*M, Task);
  if (Found.Result == judge::Status::BadInput)
    reportFatalUsageError(Twine(Found.Failure));
  std::string Lines =
      std::to_string(double(std::clock() - Start) / CLOCKS_PER_SEC) + "\n";
  if (Found.Result != judge::Status::Right || !MutantsPerFile)
    return Lines;

  TargetMachine *TM = cantFail(judge::prepare(*M, Task));
  std::string Object = cantFail(judge::compile(*M, *TM, Task.Select));
  return Lines + tryMutants(*M->getFunction(Found.Functions.front().Function),
                            *TM, Object, Dice(mix(Seed, Index)));
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::ParseCommandLineOptions(Argc, Argv, "Measures the checker\n");

  std::vector<double> Seconds;
  unsigned Live = 0, Caught = 0;
  runIsolated(Files.size(), {/*SecondsPerJob=*/60 * (1 + MutantsPerFile)}, rate,
              [&](uint64_t Index, const JobResult &Done) {
                if (Done.Crashed) {
                  errs() << Files[Index] << ": " << Done.Text << "\n";
                  return true;
                }
                SmallVector<StringRef> Lines;
                SplitString(Done.Text, Lines, "\n");
                to_float(Lines.front(), Seconds.emplace_back());
                for (StringRef Line : drop_begin(Lines)) {
                  ++Live;
                  if (Line == "caught")
                    ++Caught;
                  else
                    outs() << Files[Index] << ": " << Line << "\n";
                }
                return true;
              });
  if (Seconds.empty())
    return 1;

  sort(Seconds);
  outs() << formatv(
      "{0} files: median {1:F2} s, slowest {2:F2} s of processor time\n",
      Seconds.size(), Seconds[Seconds.size() / 2], Seconds.back());
  if (Live)
    outs() << formatv("{0} of {1} live mutants caught ({2:P1})\n", Caught, Live,
                      double(Caught) / Live);
  return Seconds.size() != Files.size();
}

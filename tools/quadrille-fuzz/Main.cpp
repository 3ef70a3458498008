//===- Main.cpp - Checks generated programs -------------------------------===//
//
// Exits with 1 if Quadrille has a wrong value where stock LLVM has none, and
// with 2 on bad input. See docs/checking.md.
//
//===----------------------------------------------------------------------===//

#include "Tally.h"
#include "Triage.h"
#include "quadrille/Target/Versions.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"
#include <chrono>

using namespace llvm;
using namespace quadrille;
using namespace quadrille::fuzz;
using generators::Family;
using judge::Selector;

namespace {

struct Flags {
  cl::OptionCategory Ours{"quadrille-fuzz options"};
  cl::opt<uint64_t> Programs{"programs", cl::cat(Ours), cl::init(1000),
                             cl::desc("How many programs to check")};
  cl::opt<double> Minutes{"minutes", cl::cat(Ours),
                          cl::desc("Start no program after this time")};
  cl::opt<uint64_t> Seed{"seed", cl::cat(Ours), cl::init(1),
                         cl::desc("Of the first program; the rest count up")};
  cl::list<std::string> Processors{
      "mcpu", cl::cat(Ours), cl::CommaSeparated,
      cl::desc("Processors (default: one of each of five kinds)")};
  cl::list<std::string> Families{"family", cl::cat(Ours), cl::CommaSeparated,
                                 cl::desc("Families (default: all)")};
  cl::opt<Selector> Select{
      "selector", cl::cat(Ours), cl::desc("Whose code to check"),
      cl::init(Selector::Quadrille),
      cl::values(clEnumValN(Selector::Quadrille, "quadrille", "The default"),
                 clEnumValN(Selector::Stock, "stock", "Stock GlobalISel"),
                 clEnumValN(Selector::DAG, "dag", "SelectionDAG"))};
  cl::opt<std::string> Mutate{
      "mutate", cl::cat(Ours), cl::value_desc("path"),
      cl::desc("Check mutants of this file, or of those in this folder")};
  cl::opt<std::string> Save{"save", cl::cat(Ours), cl::value_desc("folder"),
                            cl::desc("Save failures here, reduced")};
  cl::opt<unsigned> Runs{"runs", cl::cat(Ours), cl::init(4),
                         cl::desc("Sets of inputs for each program")};
  cl::opt<unsigned> Processes{"j", cl::cat(Ours), cl::Prefix,
                              cl::desc("Processes (default: one a core)")};
  cl::opt<bool> Print{"print", cl::cat(Ours),
                      cl::desc("Only print the program of the seed")};
};

} // namespace

/// Failures wait in memory for the end of their batch.
static constexpr uint64_t BatchSize = 1000;
/// A generated program takes a small part of a second.
static constexpr unsigned SecondsToHang = 3;

static Expected<std::vector<std::string>> findOriginals(StringRef Path) {
  if (sys::fs::is_regular_file(Path))
    return std::vector{Path.str()};
  std::vector<std::string> Files;
  std::error_code Problem;
  for (sys::fs::recursive_directory_iterator Entry(Path, Problem), End;
       !Problem && Entry != End; Entry.increment(Problem))
    if (is_contained({".ll", ".bc"}, sys::path::extension(Entry->path())))
      Files.push_back(Entry->path());
  if (Problem)
    return createFileError(Path, Problem);
  if (Files.empty())
    return createStringError(Path + " has no .ll or .bc file");
  sort(Files);
  return Files;
}

static Expected<Plan> makePlan(const Flags &Given) {
  Plan Result{{Given.Processors.begin(), Given.Processors.end()},
              {},
              {},
              Given.Select,
              Given.Runs};
  if (Result.Processors.empty())
    Result.Processors = {"gfx900", "gfx942", "gfx1030", "gfx1100", "gfx1200"};
  for (const std::string &Processor : Result.Processors)
    if (AMDGPU::getIsaVersion(Processor).Major < 9)
      return createStringError(Processor + " is no processor from GFX9 on");

  if (!Given.Mutate.empty()) {
    if (Error Problem = findOriginals(Given.Mutate).moveInto(Result.Originals))
      return Problem;
    for (const std::string &Path : Result.Originals)
      if (Error Problem = readOriginal(Path).takeError())
        return createFileError(Path, std::move(Problem));
    return Result;
  }
  for (const std::string &Name : Given.Families)
    if (none_of(generators::families(),
                [&](const Family &Kind) { return Kind.Name == Name; }))
      return createStringError("no family is named " + Name + "; see -help");
  for (const Family &Kind : generators::families())
    if ((Given.Families.empty() || is_contained(Given.Families, Kind.Name)) &&
        any_of(Result.Processors, [&](StringRef Processor) {
          return generators::Chip(Processor, 64).has(Kind.Needs);
        }))
      Result.Families.push_back(&Kind);
  if (Result.Families.empty())
    return createStringError("none of the families suits these processors");
  return Result;
}

static Finding run(const Trial &Next) {
  Expected<std::string> IR = Next.text();
  if (!IR)
    return {Outcome::NotJudged,
            "no mutant: " +
                StringRef(toString(IR.takeError())).split('\n').first.str()};
  return examine(*IR, Next.Task);
}

/// Each child would otherwise set up the code generator for itself.
static void warmUp(const Plan &From) {
  judge::Job Task{From.Processors.front()};
  examine("define amdgpu_ps float @f(float %x) { ret float %x }", Task);
}

/// Returns whether any wrong value is ours.
static Expected<bool> runCampaign(const Plan &From, const Flags &Given) {
  auto Start = std::chrono::steady_clock::now();
  bool IsTimed = Given.Minutes.getNumOccurrences();
  auto HasTime = [&] {
    return !IsTimed || std::chrono::steady_clock::now() - Start <
                           std::chrono::duration<double>(60 * Given.Minutes);
  };
  uint64_t Programs = IsTimed && !Given.Programs.getNumOccurrences()
                          ? UINT64_MAX
                          : Given.Programs.getValue();
  warmUp(From);
  Tally Counts;
  Triage Sorter(Given.Save, Given.Processes);
  double Seconds = 0;
  for (uint64_t Begun = 0; Begun < Programs && HasTime(); Begun += BatchSize) {
    auto TrialAt = [&](uint64_t Index) {
      return Trial(From, Given.Seed + Begun + Index);
    };
    std::vector<Failure> Failures;
    Seconds -= secondsInChildren();
    runIsolated(
        std::min(BatchSize, Programs - Begun),
        {From.Originals.empty() ? SecondsToHang : SecondsToExamine,
         Given.Processes},
        [&](uint64_t Index) { return run(TrialAt(Index)).encode(); },
        [&](uint64_t Index, const JobResult &Result) {
          Finding Found = Finding::decode(Result);
          if (Found.Kind == Outcome::Right || Found.Kind == Outcome::NotJudged)
            Counts.add(TrialAt(Index), Found);
          else
            Failures.push_back({TrialAt(Index), Found});
          return HasTime();
        });
    Seconds += secondsInChildren();

    // What is saved must not depend on which child was quicker.
    sort(Failures, [](const Failure &A, const Failure &B) {
      return A.Source.Seed < B.Source.Seed;
    });
    if (Error Problem = Sorter.handle(Failures))
      return Problem;
    for (const Failure &Failed : Failures)
      Counts.add(Failed.Source, Failed.Found);
    if (sys::Process::StandardErrIsDisplayed())
      errs() << Counts.programs() << " programs\r";
  }
  Counts.print(outs(), Seconds);
  if (Sorter.Repeats)
    outs() << "failures that look like a saved one, and were not reduced: "
           << Sorter.Repeats << "\n";
  return Counts.count(Outcome::Ours) != 0;
}

int main(int Argc, char **Argv) {
  std::string Overview = "Checks the code of generated programs. Families:\n\n";
  for (const Family &Kind : generators::families())
    Overview += formatv("  {0,-12}{1}\n", Kind.Name, Kind.Description);
  Flags Given;
  cl::HideUnrelatedOptions(Given.Ours);
  if (!cl::ParseCommandLineOptions(Argc, Argv, Overview, &errs()))
    return 2;

  ExitOnError Check("quadrille-fuzz: ", 2);
  Plan From = Check(makePlan(Given));
  if (Given.Print) {
    Trial Only(From, Given.Seed);
    std::string IR = Check(Only.text());
    outs() << "; quadrille-check FILE " << Only.Task.commandLine() << "\n"
           << IR;
    return 0;
  }
  if (!Given.Save.empty())
    if (std::error_code Problem = sys::fs::create_directories(Given.Save))
      Check(createFileError(Given.Save, Problem));
  return Check(runCampaign(From, Given));
}

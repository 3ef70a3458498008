//===- Main.cpp - quadrille-check -----------------------------------------===//
//
// Compiles IR, runs it as IR and as object code, and compares the two:
//
//   quadrille-check shader.ll -mcpu=gfx1100
//
//===----------------------------------------------------------------------===//

#include "Flags.h"
#include "Results.h"
#include "quadrille/Judge/Isolate.h"
#include "quadrille/Pipeline/Tables.h"
#include "quadrille/Target/Versions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::judge;

static cl::OptionCategory Category("quadrille-check options");
static const cl::cat Ours(Category);
static const auto Selectors = cl::values(
    clEnumValN(Selector::Quadrille, "quadrille",
               "GlobalISel with Quadrille (the default)"),
    clEnumValN(Selector::Stock, "stock", "GlobalISel as LLVM has it"),
    clEnumValN(Selector::DAG, "dag", "SelectionDAG"));

static cl::list<std::string>
    Paths(cl::Positional, cl::OneOrMore,
          cl::desc("<.ll or .bc files, or folders of them>"), Ours);
static cl::opt<std::string> CPU("mcpu", cl::Required,
                                cl::desc("The processor, such as gfx1100"),
                                cl::value_desc("name"), Ours);
static cl::list<std::string> Features("mattr", cl::CommaSeparated,
                                      cl::desc("Target features, as for llc"),
                                      cl::value_desc("+a,-b"), Ours);
static cl::opt<char> OptLevel("O", cl::Prefix, cl::init('2'),
                              cl::desc("-O0 to -O3 (default -O2)"), Ours);
static cl::opt<Selector> Select("selector", cl::desc("What makes the code"),
                                Selectors, Ours);
static cl::opt<Selector> CalleeSelect(
    "callee-selector",
    cl::desc("Compile the functions that are called on their own, with this"),
    Selectors, Ours);
static cl::opt<std::string> OnlyFunction("function",
                                         cl::desc("Check only this function"),
                                         cl::value_desc("name"), Ours);
static cl::opt<uint64_t> Seed("seed", cl::init(check::CheckOptions().Seed),
                              cl::desc("Chooses the inputs"), Ours);
static cl::opt<unsigned> Runs("runs", cl::init(check::CheckOptions().Runs),
                              cl::desc("Sets of inputs for each function"),
                              Ours);
static cl::opt<uint64_t> Steps(
    "steps", cl::init(check::CheckOptions().StepBudget),
    cl::desc("The most IR instructions that the waves of a run may execute"),
    Ours);
static cl::opt<bool>
    Blame("blame",
          cl::desc("For wrong code, name the rule or component at fault"),
          Ours);
static cl::opt<bool> JSON("json", cl::desc("Print the results as JSON"), Ours);

[[noreturn]] static void refuse(const Twine &Problem) {
  WithColor::error(errs(), "quadrille-check") << Problem << "\n";
  exit(int(Status::BadInput));
}

static std::vector<std::string> findFiles() {
  std::vector<std::string> Files;
  for (const std::string &Path : Paths) {
    if (!sys::fs::is_directory(Path)) {
      Files.push_back(Path);
      continue;
    }
    size_t First = Files.size();
    std::error_code Error;
    for (sys::fs::recursive_directory_iterator At(Path, Error, false), End;
         !Error && At != End; At.increment(Error))
      if (is_contained({".ll", ".bc"}, sys::path::extension(At->path())) &&
          !sys::fs::is_directory(At->path()))
        Files.push_back(At->path());
    if (Error)
      refuse(Path + ": " + Error.message());
    if (Files.size() == First)
      refuse(Path + " has no .ll or .bc file");
    sort(drop_begin(Files, First));
  }
  return Files;
}

static Job jobFromFlags() {
  std::optional<CodeGenOptLevel> Level = CodeGenOpt::parseLevel(OptLevel);
  if (!Level)
    refuse("the optimization level has to be -O0 to -O3");
  if (!Runs || !Steps)
    refuse("-runs and -steps have to be at least 1");
  Job Task{CPU, join(Features, ","), *Level, Select};
  if (CalleeSelect.getNumOccurrences())
    Task.Callees = CalleeSelect;
  Task.Check.Seed = Seed;
  Task.Check.Runs = Runs;
  Task.Check.StepBudget = Steps;
  Task.Function = OnlyFunction;
  Task.Quadrille = getOptionsFromFlags();

  for (const std::string &Name : Task.Quadrille.DisabledRules)
    if (!isRuleName(Name))
      refuse("no rule is named '" + Name + "'");

  LLVMContext Context;
  Module Empty("", Context);
  if (Error Unknown = prepare(Empty, Task).takeError())
    refuse(toString(std::move(Unknown)));
  return Task;
}

/// The command line, for one function of one file.
static std::string commandFor(ArrayRef<char *> Words, StringRef Path,
                              StringRef Function) {
  std::string Command =
      quoteForShell(Words.front()) + " " + quoteForShell(Path);
  for (StringRef Word : Words.drop_front())
    if (!is_contained(Paths, Word) && Word.ltrim('-') != "json")
      Command += " " + quoteForShell(Word);
  if (OnlyFunction.empty())
    Command += " " + quoteForShell(("-function=" + Function).str());
  return Command;
}

static FileResult checkFile(ArrayRef<char *> Words, const std::string &Path,
                            const Job &Task) {
  LLVMContext Context;
  std::unique_ptr<Module> M;
  if (Error Problem = readModule(Path, Context).moveInto(M))
    return {Path, Status::BadInput, toString(std::move(Problem))};
  if (StringRef Own = findOtherProcessor(*M, Task.Processor); !Own.empty())
    return {Path, Status::BadInput,
            ("its \"target-cpu\" is " + Own + ", which would override -mcpu")
                .str()};
  if (any_of(*M, hasIgnoredDenormalMode))
    WithColor::warning() << Path
                         << ": this LLVM ignores \"denormal-fp-math\" in text; "
                            "llvm-as upgrades it\n";

  Judgement Found = judge::judge(*M, Task);
  FileResult Result{Path, Found.Result, Found.Failure};
  for (check::Report &Report : Found.Functions) {
    FunctionResult &Entry =
        Result.Functions.emplace_back(FunctionResult{std::move(Report)});
    if (Entry.Report.Result != check::Verdict::Wrong)
      continue;
    Job Alone = Task;
    Alone.Function = Entry.Report.Function;
    Entry.Command = commandFor(Words, Path, Alone.Function);
    if (Blame)
      Entry.Blame = blame(*M, Alone);
  }
  return Result;
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::HideUnrelatedOptions(Category);
  if (!cl::ParseCommandLineOptions(
          Argc, Argv,
          "Runs each function as IR and as AMDGPU object code, and compares "
          "them.\n"
          "Exits with 0 if all are right, 1 if one is wrong, 2 for bad input, "
          "and 3 if one is not judged.\n",
          &errs()))
    return int(Status::BadInput);
  Job Task = jobFromFlags();
  std::vector<std::string> Files = findFiles();

  Results All(Files.size(), JSON,
              Files.size() > 1 || sys::fs::is_directory(Paths.front()));
  Isolation Limits;
  Limits.IsQuiet = false;
  runIsolated(
      Files.size(), Limits,
      [&](uint64_t Index) {
        return checkFile(ArrayRef(Argv, Argc), Files[Index], Task).serialize();
      },
      [&](uint64_t Index, const JobResult &Done) {
        All.add(Index,
                Done.Crashed
                    ? FileResult{Files[Index], Status::NotJudged,
                                 "the compiler or the checker stopped: " +
                                     Done.Text}
                    : FileResult::deserialize(Files[Index], Done.Text));
        return true;
      });
  return int(All.finish());
}

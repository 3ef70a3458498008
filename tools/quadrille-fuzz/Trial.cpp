//===- Trial.cpp - One program, and how it is compiled --------------------===//

#include "Trial.h"
#include "quadrille/Generators/Mutator.h"
#include "quadrille/Generators/Random.h"
#include "quadrille/Target/Versions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"
#include <sys/resource.h>

using namespace llvm;
using namespace quadrille;
using namespace quadrille::fuzz;
using namespace quadrille::generators;
using judge::Selector;

static const Family *drawFamily(const Plan &From, Random &Dice) {
  SmallVector<const Family *, 128> Tickets;
  for (const Family *Kind : From.Families)
    Tickets.append(Kind->Weight, Kind);
  return Dice.pick(Tickets);
}

Trial::Trial(const Plan &From, uint64_t Seed) : Seed(Seed) {
  // The program draws from the seed itself.
  Random Dice(~Seed);
  Task.Select = From.Select;
  Task.Check.Seed = Seed;
  Task.Check.Runs = From.Runs;
  Task.OptLevel = *CodeGenOpt::getLevel(Dice.pick({0, 1, 2, 2, 2, 3}));
  if (!From.Originals.empty()) {
    Original = Dice.pick(From.Originals);
    Task.Processor = Dice.pick(From.Processors);
    return;
  }

  Kind = drawFamily(From, Dice);
  // Their loops are short, until the reducer makes them endless.
  Task.Check.StepBudget = 20000;
  do
    Task.Processor = Dice.pick(From.Processors);
  while (!Chip(Task.Processor, WaveSize).has(Kind->Needs));
  if (AMDGPU::getIsaVersion(Task.Processor).Major >= 10) {
    WaveSize = Dice.pick({32, 64});
    Task.Features = "+wavefrontsize" + utostr(WaveSize);
  }
  // SelectionDAG defines the ABI, so it is on one side of most calls.
  if (Kind->Name == "calls" && From.Select != Selector::DAG &&
      Dice.chance(80)) {
    Task.Callees = Selector::DAG;
    if (Dice.chance(50))
      std::swap(Task.Select, *Task.Callees);
  }
}

Expected<std::string> Trial::text() const {
  if (Kind)
    return generate(*Kind, Chip(Task.Processor, WaveSize), Seed);
  Expected<std::string> IR = readOriginal(Original);
  return IR ? mutate(*IR, Seed) : IR.takeError();
}

Expected<std::string> fuzz::readOriginal(StringRef Path) {
  LLVMContext Context;
  std::unique_ptr<Module> M;
  if (Error Problem = judge::readModule(Path, Context).moveInto(M))
    return Problem;
  if (M->getFunctionDefs().empty())
    return createStringError("the module defines no function");
  return formatv("{0}", *M).str();
}

StringRef fuzz::nameOf(Outcome Kind) {
  static constexpr StringLiteral Names[OutcomeCount] = {
      "right",      "not judged", "ours",    "inherited",
      "other side", "crash",      "fallback"};
  return Names[to_underlying(Kind)];
}

std::string Finding::gist() const {
  std::string Gist;
  for (StringRef Word : split(Reason, ' ')) {
    if (Gist.size() > 100)
      break;
    if (Word.empty() || isDigit(Word.front()) || Word.contains('%'))
      continue;
    if (!Gist.empty())
      Gist += ' ';
    bool IsRegister = is_contained({'a', 's', 'v'}, Word.front()) &&
                      all_of(Word.drop_front(), isDigit);
    Gist += IsRegister ? Word.take_front() : Word;
  }
  return Gist;
}

static std::string firstLine(StringRef Text) {
  return Text.ltrim().split('\n').first.take_front(400).str();
}

Finding Finding::decode(const JobResult &Result) {
  if (Result.Crashed || Result.Text.empty())
    return {Outcome::Crash, firstLine(Result.Text)};
  return {static_cast<Outcome>(Result.Text.front()), Result.Text.substr(1)};
}

Finding fuzz::examine(StringRef IR, const judge::Job &Task) {
  LLVMContext Context;
  SMDiagnostic Error;
  std::unique_ptr<Module> M = parseAssemblyString(IR, Error, Context);
  if (!M)
    return {Outcome::NotJudged, Error.getMessage().str()};
  judge::Judgement Verdict = judge::judge(*M, Task);
  if (Verdict.Result == judge::Status::Right)
    return {Outcome::Right, ""};
  bool IsWrong = Verdict.Result == judge::Status::Wrong;
  for (const check::Report &Report : Verdict.Functions)
    if (Report.Result ==
        (IsWrong ? check::Verdict::Wrong : check::Verdict::NotJudged))
      return {IsWrong ? Outcome::Ours : Outcome::NotJudged,
              firstLine(Report.Reason)};
  return {Verdict.Result == judge::Status::BadInput ? Outcome::NotJudged
                                                    : Outcome::Fallback,
          firstLine(Verdict.Failure)};
}

Finding fuzz::examineApart(StringRef IR, const judge::Job &Task) {
  Finding Found{Outcome::Crash, ""};
  runIsolated(
      1, {SecondsToExamine, /*Processes=*/1},
      [&](uint64_t) { return examine(IR, Task).encode(); },
      [&](uint64_t, const JobResult &Result) {
        Found = Finding::decode(Result);
        return true;
      });
  return Found;
}

double fuzz::secondsInChildren() {
  rusage Used;
  getrusage(RUSAGE_CHILDREN, &Used);
  return Used.ru_utime.tv_sec + Used.ru_stime.tv_sec +
         (Used.ru_utime.tv_usec + Used.ru_stime.tv_usec) / 1e6;
}

//===- Blame.cpp - Whose fault is a wrong value? --------------------------===//

#include "quadrille/Judge/Isolate.h"
#include "quadrille/Judge/Judge.h"
#include "quadrille/Pipeline/Tables.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::judge;

/// With a part left out, the code generator may well crash.
static Status statusOf(Module &M, const Job &Task) {
  Status Result = Status::NotJudged;
  runIsolated(
      1, {},
      [&](uint64_t) {
        return std::string(1, char(judge::judge(M, Task).Result));
      },
      [&](uint64_t, const JobResult &Done) {
        if (!Done.Crashed)
          Result = Status(Done.Text.front());
        return true;
      });
  return Result;
}

static std::optional<std::string> blameRule(Module &M, const Job &Task) {
  SmallVector<RuleEntry> Suspects(make_filter_range(
      listRules(), [](const RuleEntry &Rule) { return Rule.Kind != "guard"; }));
  auto IsRightWithout = [&](ArrayRef<RuleEntry> Rules) {
    Job Fewer = Task;
    for (const RuleEntry &Rule : Rules)
      Fewer.Quadrille.DisabledRules.emplace_back(Rule.Name);
    return statusOf(M, Fewer) == Status::Right;
  };
  // A guard is the last suspect: without it, stock faults come back.
  if (!IsRightWithout(Suspects)) {
    for (const RuleEntry &Rule : listRules())
      if (Rule.Kind == "guard" && IsRightWithout(Rule))
        return ("it is right without the guard " + Rule.Name).str();
    return {};
  }

  SmallVector<std::string> Names;
  for (const RuleEntry &Rule : Suspects)
    if (IsRightWithout(Rule))
      Names.push_back(("the " + Rule.Kind + " " + Rule.Name).str());
  return Names.empty()
             ? "it is right without all rules, but with no single one left out"
             : "it is right without " + join(Names, ", or without ");
}

static std::optional<std::string> blameComponent(Module &M, const Job &Task) {
  static constexpr std::pair<StringLiteral, bool Options::*> Components[] = {
      {"calls", &Options::EnableCalls},
      {"images", &Options::EnableImages},
      {"legalizer", &Options::EnableLegalizer},
      {"regbanks", &Options::EnableRegBanks},
      {"combiner", &Options::EnableCombiner},
      {"wqm", &Options::EnableWQM}};
  SmallVector<std::string> Flags;
  for (auto [Name, IsOn] : Components) {
    Job Fewer = Task;
    Fewer.Quadrille.*IsOn = false;
    if (statusOf(M, Fewer) == Status::Right)
      Flags.push_back(("-quadrille-disable=" + Name).str());
  }
  if (Flags.empty())
    return {};
  return "it is right with " + join(Flags, ", or with ");
}

std::string judge::blame(Module &M, const Job &Task) {
  auto StatusWith = [&](Selector Select) {
    Job Other = Task;
    Other.Select = Select;
    if (Other.Callees)
      Other.Callees = Select;
    return statusOf(M, Other);
  };
  auto Say = [](StringRef Who, Status Result) {
    return Who.str() + (Result == Status::Right   ? " is right"
                        : Result == Status::Wrong ? " is wrong too"
                                                  : " is not judged");
  };
  if (Task.Select != Selector::Quadrille)
    return "stock LLVM has the fault; " +
           Say("Quadrille", StatusWith(Selector::Quadrille));

  Status Stock = StatusWith(Selector::Stock);
  if (Stock == Status::Wrong)
    return "stock GlobalISel has the fault too; " +
           Say("SelectionDAG", StatusWith(Selector::DAG));
  std::optional<std::string> Culprit = blameRule(M, Task);
  if (!Culprit)
    Culprit = blameComponent(M, Task);
  return Culprit.value_or("no single rule or component explains it") + "; " +
         Say("stock GlobalISel", Stock);
}

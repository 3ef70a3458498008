//===- Triage.cpp - Sorts, reduces and saves failures ---------------------===//

#include "Triage.h"
#include "quadrille/Generators/Reducer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::fuzz;
using judge::Selector;

static constexpr unsigned ReductionAttempts = 150;
/// For programs that are slow to compile.
static constexpr double SecondsToReduce = 8;
/// So many failures are reduced side by side, knowing nothing of each other.
static constexpr size_t GroupSize = 8;
/// Bounds the memory and the disk space of a long run.
static constexpr size_t MostSignatures = 2000;

static bool isWrong(Outcome Kind) {
  return Kind == Outcome::Ours || Kind == Outcome::Inherited;
}

static judge::Job replaceQuadrille(judge::Job Task, Selector With) {
  if (Task.Select == Selector::Quadrille)
    Task.Select = With;
  if (Task.Callees == Selector::Quadrille)
    Task.Callees = With;
  return Task;
}

/// Whose fault a wrong value is, if \p Other has a verdict on the program.
static std::optional<Outcome> compareWith(Selector Other, StringRef IR,
                                          const judge::Job &Task) {
  if (Task.Select != Selector::Quadrille && Task.Callees != Selector::Quadrille)
    return Outcome::Inherited;
  Outcome Kind = examineApart(IR, replaceQuadrille(Task, Other)).Kind;
  if (Kind == Outcome::Right)
    return Outcome::Ours;
  return isWrong(Kind) ? std::optional(Outcome::Inherited) : std::nullopt;
}

/// Where stock GlobalISel gives up, its users get SelectionDAG's code.
static Outcome attribute(StringRef IR, const judge::Job &Task) {
  if (std::optional<Outcome> Kind = compareWith(Selector::Stock, IR, Task))
    return *Kind;
  return compareWith(Selector::DAG, IR, Task).value_or(Outcome::Ours);
}

/// Whether a call between us and SelectionDAG is also wrong with SelectionDAG
/// on both sides, and not with us on both.
static bool isOnOtherSide(StringRef IR, const judge::Job &Task) {
  auto IsWrongWith = [&](Selector OnBoth) {
    judge::Job Same = Task;
    Same.Callees = Same.Select = OnBoth;
    return isWrong(examineApart(IR, Same).Kind);
  };
  return (Task.Select == Selector::Quadrille
              ? Task.Callees == Selector::DAG
              : Task.Callees == Selector::Quadrille) &&
         IsWrongWith(Selector::DAG) && !IsWrongWith(Selector::Quadrille);
}

/// A smaller program gets other inputs, so it needs more to show its fault.
static judge::Job withMoreRuns(judge::Job Task) {
  Task.Check.Runs = std::max(Task.Check.Runs, 12u);
  return Task;
}

Triage::Signature Triage::sign(const Failure &Failed, StringRef IR) {
  // Code that breaks a rule of the machine does so whatever it computes.
  if (!StringRef(Failed.Found.Reason).contains("should be"))
    return {Failed.Found.Kind, Failed.Found.gist(), ""};
  return {Failed.Found.Kind, Failed.Source.familyName().str(),
          generators::fingerprint(IR)};
}

/// Whether \p IR has all the operations of a failure that has come up often
/// enough. That is a guess, so ours get more tries.
bool Triage::isRepeat(const Failure &Failed, StringRef IR) const {
  auto [Kind, Group, Operations] = sign(Failed, IR);
  SmallVector<StringRef> Present, Needed;
  SplitString(Operations, Present);
  for (const auto &[Known, Count] : Saved) {
    if (std::get<0>(Known) != Kind || std::get<1>(Known) != Group ||
        Count < (Kind == Outcome::Ours ? 5 : 1))
      continue;
    Needed.clear();
    SplitString(std::get<2>(Known), Needed);
    if (llvm::includes(Present, Needed))
      return true;
  }
  return Saved.size() >= MostSignatures;
}

/// Runs in a child. Returns the finding, and then any reduced program.
std::string Triage::investigate(Failure Failed) const {
  Finding &Found = Failed.Found;
  judge::Job Task = withMoreRuns(Failed.Source.Task);
  std::string IR = expectedToOptional(Failed.Source.text()).value_or("");
  if (isWrong(Found.Kind) && isOnOtherSide(IR, Task))
    return Finding{Outcome::OtherSide, Found.Reason}.encode();
  // What stock GlobalISel gives up on may have no part in the fault. Only the
  // reduced program can tell then.
  std::optional<Outcome> Kind =
      isWrong(Found.Kind) ? compareWith(Selector::Stock, IR, Task) : Found.Kind;
  Found.Kind = Kind.value_or(Found.Kind);
  if (Kind && (Folder.empty() || isRepeat(Failed, IR)))
    return Found.encode();

  double Deadline = secondsInChildren() + SecondsToReduce;
  auto StillFails = [&](StringRef Smaller) {
    if (secondsInChildren() > Deadline)
      return false;
    Finding Now = examineApart(Smaller, Task);
    bool IsSame = isWrong(Found.Kind)
                      ? isWrong(Now.Kind)
                      : Now.Kind == Found.Kind && Now.gist() == Found.gist();
    if (!IsSame || (Kind == Outcome::Ours &&
                    compareWith(Selector::Stock, Smaller, Task) != Kind))
      return false;
    Found.Reason = Now.Reason;
    return true;
  };
  std::string Reduced = generators::reduce(IR, StillFails, ReductionAttempts);
  // A fault of stock's may also have hidden one of ours.
  if (isWrong(Found.Kind) && Kind != Outcome::Ours)
    Found.Kind = attribute(Reduced, Task);
  if (Folder.empty() || (!Kind && isRepeat(Failed, Reduced)))
    return Found.encode();
  return Found.encode() + "\n" + Reduced;
}

Error Triage::record(const Failure &Failed, StringRef Reduced) {
  const Trial &Source = Failed.Source;
  const Finding &Found = Failed.Found;
  std::string Name = formatv("{0}-{1}-{2}", nameOf(Found.Kind),
                             Source.familyName(), Source.Seed);
  if (Reduced.empty()) {
    Repeats += !Folder.empty() && Found.Kind != Outcome::OtherSide;
    if (Found.Kind == Outcome::Ours)
      outs() << Name << ": " << Found.Reason << "\n";
    return Error::success();
  }
  ++Saved[sign(Failed, Reduced)];
  SmallString<128> Path(Folder);
  sys::path::append(Path, Name + ".ll");
  outs() << Path << ": " << Found.Reason << "\n";
  return writeToOutput(Path, [&](raw_ostream &OS) {
    OS << "; quadrille-check " << judge::quoteForShell(Path) << " "
       << withMoreRuns(Source.Task).commandLine() << "\n; " << Found.Reason
       << "\n";
    if (!Source.Original.empty())
      OS << "; A mutant of " << sys::path::filename(Source.Original) << "\n";
    OS << Reduced;
    return Error::success();
  });
}

Error Triage::handle(MutableArrayRef<Failure> Failures) {
  while (!Failures.empty()) {
    MutableArrayRef<Failure> Group = Failures.take_front(GroupSize);
    Failures = Failures.drop_front(Group.size());
    std::vector<std::string> Reduced(Group.size());
    runIsolated(
        Group.size(), {/*SecondsPerJob=*/60, Processes},
        [&](uint64_t Index) { return investigate(Group[Index]); },
        [&](uint64_t Index, const JobResult &Result) {
          if (Result.Crashed)
            return true;
          auto [Head, IR] = StringRef(Result.Text).split('\n');
          Group[Index].Found = Finding::decode({false, Head.str()});
          Reduced[Index] = IR;
          return true;
        });
    for (auto [Failed, IR] : zip(Group, Reduced))
      if (Error Problem = record(Failed, IR))
        return Problem;
    outs().flush();
  }
  return Error::success();
}

//===- Trial.h - One program, and how it is compiled ------------*- C++ -*-===//

#ifndef QUADRILLE_FUZZ_TRIAL_H
#define QUADRILLE_FUZZ_TRIAL_H

#include "quadrille/Generators/Generators.h"
#include "quadrille/Judge/Isolate.h"
#include "quadrille/Judge/Judge.h"
#include <vector>

namespace quadrille::fuzz {

/// What trials are drawn from.
struct Plan {
  std::vector<std::string> Processors;
  /// Each has a processor that suits it.
  std::vector<const generators::Family *> Families;
  /// If there are any, trials are mutants of these files.
  std::vector<std::string> Originals;
  judge::Selector Select;
  unsigned Runs;
};

struct Trial {
  /// All of it follows from \p Seed. It is cheap until its text is asked for.
  Trial(const Plan &From, uint64_t Seed);

  llvm::StringRef familyName() const { return Kind ? Kind->Name : "mutants"; }
  llvm::Expected<std::string> text() const;

  uint64_t Seed;
  judge::Job Task;
  const generators::Family *Kind = nullptr;
  llvm::StringRef Original;
  unsigned WaveSize = 64;
};

/// The text of a module to mutate, which may be stored as bitcode.
llvm::Expected<std::string> readOriginal(llvm::StringRef Path);

/// Ours is any wrong value until stock LLVM has been asked.
enum class Outcome : uint8_t {
  Right,
  NotJudged,
  Ours,
  Inherited,
  /// In the side of a call that SelectionDAG compiled.
  OtherSide,
  Crash,
  Fallback
};
constexpr unsigned OutcomeCount = 7;
llvm::StringRef nameOf(Outcome Kind);

struct Finding {
  Outcome Kind;
  /// One line.
  std::string Reason;

  /// The reason without its numbers and names, which differ between programs.
  std::string gist() const;

  /// To and from a child process.
  std::string encode() const { return static_cast<char>(Kind) + Reason; }
  static Finding decode(const JobResult &Result);
};

/// In this process, which it may end.
Finding examine(llvm::StringRef IR, const judge::Job &Task);
/// In a child.
Finding examineApart(llvm::StringRef IR, const judge::Job &Task);

/// The processor time of the children that have ended.
double secondsInChildren();

/// For one program.
constexpr unsigned SecondsToExamine = 20;

} // namespace quadrille::fuzz

#endif // QUADRILLE_FUZZ_TRIAL_H

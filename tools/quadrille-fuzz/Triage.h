//===- Triage.h - Sorts, reduces and saves failures -------------*- C++ -*-===//

#ifndef QUADRILLE_FUZZ_TRIAGE_H
#define QUADRILLE_FUZZ_TRIAGE_H

#include "Trial.h"
#include <map>

namespace quadrille::fuzz {

struct Failure {
  Trial Source;
  Finding Found;
};

class Triage {
public:
  /// Without a \p Folder nothing is saved.
  Triage(llvm::StringRef Folder, unsigned Processes)
      : Folder(Folder), Processes(Processes) {}

  /// Tells inherited wrong values from ours, in place. Prints a line for each
  /// failure that it saves, and for each of ours.
  llvm::Error handle(llvm::MutableArrayRef<Failure> Failures);

  /// The failures that looked like one that was saved, and were not.
  uint64_t Repeats = 0;

private:
  /// What was left of a failure after reduction. Where values differ, its
  /// family and its operations; otherwise, the gist of its message.
  using Signature = std::tuple<Outcome, std::string, std::string>;

  static Signature sign(const Failure &Failed, llvm::StringRef IR);
  bool isRepeat(const Failure &Failed, llvm::StringRef IR) const;
  std::string investigate(Failure Failed) const;
  llvm::Error record(const Failure &Failed, llvm::StringRef Reduced);

  std::string Folder;
  unsigned Processes;
  std::map<Signature, unsigned> Saved;
};

} // namespace quadrille::fuzz

#endif // QUADRILLE_FUZZ_TRIAGE_H

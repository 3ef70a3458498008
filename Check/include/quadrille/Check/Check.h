//===- Check.h - Is this object code right for this IR? ---------*- C++ -*-===//
//
// Runs a function twice on the same made-up inputs, as IR and as object code,
// and compares what is visible. See docs/checking.md.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_CHECK_CHECK_H
#define QUADRILLE_CHECK_CHECK_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace llvm {
class Function;
class TargetMachine;
class raw_ostream;
} // namespace llvm

namespace quadrille::check {

/// The values are the exit codes of quadrille-check.
enum class Verdict { Right = 0, Wrong = 1, NotJudged = 3 };

struct CheckOptions {
  uint64_t Seed = 1;
  /// How many sets of inputs to compare; a short function gets more. A set on
  /// which the IR has undefined behaviour does not count, and is drawn again.
  unsigned Runs = 24;
  /// The most instructions that the waves of one run may execute, as IR.
  uint64_t StepBudget = 200'000;
  /// The most bytes that one run may touch.
  uint64_t MemoryBudget = 64 << 20;
};

struct Report {
  std::string Function;
  Verdict Result = Verdict::NotJudged;
  /// One line: what differs, with the lane and both values, or why there is no
  /// verdict. Empty if the code is right.
  std::string Reason;
  /// If the code is wrong, the inputs of that lane, one to a line.
  std::string Inputs;
  /// The sets of inputs, and the values in them, that were compared.
  unsigned Runs = 0;
  uint64_t Values = 0;
  /// Further values, of which it cannot be told whether the IR allows them.
  uint64_t Undecided = 0;
  /// The share of the function's machine instructions that ran.
  double Coverage = 0;

  void print(llvm::raw_ostream &OS) const;
};

/// Compares \p F with its code in \p Objects, ELF files that are linked with
/// each other. \p TM gives the processor. Code generation changes IR, so the
/// objects have to come from a copy of the module.
Report checkFunction(const llvm::Function &F,
                     llvm::ArrayRef<llvm::StringRef> Objects,
                     const llvm::TargetMachine &TM,
                     const CheckOptions &Options = {});

/// Whether \p After does only what \p Before allows. They have one signature.
Report checkRefinement(const llvm::Function &Before,
                       const llvm::Function &After,
                       const llvm::TargetMachine &TM,
                       const CheckOptions &Options = {});

} // namespace quadrille::check

#endif // QUADRILLE_CHECK_CHECK_H

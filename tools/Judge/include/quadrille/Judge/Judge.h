//===- Judge.h - Compile a module, and check its code -----------*- C++ -*-===//

#ifndef QUADRILLE_JUDGE_JUDGE_H
#define QUADRILLE_JUDGE_JUDGE_H

#include "quadrille/Check/Check.h"
#include "quadrille/Pipeline/Pipeline.h"
#include "llvm/Support/CodeGen.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace quadrille::judge {

enum class Selector { Quadrille, Stock, DAG };
/// As -selector spells it.
llvm::StringRef nameOf(Selector Select);

struct Job {
  std::string Processor;
  std::string Features = {};
  llvm::CodeGenOptLevel OptLevel = llvm::CodeGenOptLevel::Default;
  Selector Select = Selector::Quadrille;
  /// Compiles the functions that others call on their own, with this selector.
  std::optional<Selector> Callees = {};
  Options Quadrille = {};
  check::CheckOptions Check = {};
  /// If not empty, checks only this function.
  std::string Function = {};

  /// The options of quadrille-check that give this job, quoted for a shell.
  std::string commandLine() const;
};

/// \p Word, in quotes if a shell would make anything else of it.
std::string quoteForShell(llvm::StringRef Word);

/// The values are the exit codes of quadrille-check.
enum class Status { Right = 0, Wrong = 1, BadInput = 2, NotJudged = 3 };

struct Judgement {
  /// The worst of the functions'.
  Status Result = Status::NotJudged;
  /// If there are no reports: what is wrong with the input, or why it has no
  /// code. A fallback from GlobalISel is such a reason.
  std::string Failure;
  std::vector<check::Report> Functions;
};

/// Text or bitcode. The error does not repeat \p Path.
llvm::Expected<std::unique_ptr<llvm::Module>>
readModule(llvm::StringRef Path, llvm::LLVMContext &Context);

/// The "target-cpu" of a function, if that differs from \p Processor. LLVM lets
/// the attribute win.
llvm::StringRef findOtherProcessor(const llvm::Module &M,
                                   llvm::StringRef Processor);

/// This thread's machine for \p M, which gets its triple, if it has none, and
/// its data layout. Fails if the module is not valid, or LLVM does not know the
/// processor.
llvm::Expected<llvm::TargetMachine *> prepare(llvm::Module &M, const Job &Task);

/// The object file for a copy of \p M. Like any use of the code generator, it
/// may end the process; see Isolate.h.
llvm::Expected<std::string> compile(const llvm::Module &M,
                                    llvm::TargetMachine &TM, Selector Select,
                                    const Options &Chosen = {});

/// Compiles \p M, and checks each function that it defines.
Judgement judge(llvm::Module &M, const Job &Task);

/// For a function that judge() found wrong: one sentence on whose fault that
/// is.
std::string blame(llvm::Module &M, const Job &Task);

} // namespace quadrille::judge

#endif // QUADRILLE_JUDGE_JUDGE_H

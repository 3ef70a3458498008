//===- InterpreterRun.h - Runs IR, and prints what lanes did ----*- C++ -*-===//

#ifndef QUADRILLE_UNITTESTS_CHECK_INTERPRETERRUN_H
#define QUADRILLE_UNITTESTS_CHECK_INTERPRETERRUN_H

#include "IR/Attributes.h"
#include "IR/Interpreter.h"
#include "World/Inputs.h"
#include "quadrille/Judge/Judge.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetMachine.h"

namespace quadrille::check {

/// One run of @main under KeepAll. A value prints as a signed number, as u if
/// it is open, as ? if it is unsure, and as - if there is none.
class InterpreterRun {
public:
  explicit InterpreterRun(const llvm::Twine &Text) {
    llvm::SMDiagnostic Problem;
    M = llvm::parseAssemblyString(Text.str(), Problem, Context);
    if (!M)
      llvm::reportFatalUsageError(Problem.getMessage() + " in " +
                                  Problem.getLineContents());
    TM = llvm::cantFail(judge::prepare(*M, {"gfx1030"}));
    llvm::Function &F = *M->getFunction("main");
    F.addFnAttr(ResultsPerLane);
    Processor Chip(*TM, F);
    Program.emplace(F);
    Given.emplace(*Program, Chip, Temper{1, 0, 64, true});
    Done.emplace(*Given);
    Interpreter(F, Chip).run(*Given, {Choices::KeepAll}, {10'000, 1 << 20},
                             *Done);
  }

  /// The results of the first threads, or why the run did not finish.
  std::string results(unsigned Count) const {
    return list(Count, [&](unsigned Thread) -> std::string {
      const ThreadOutcome &Out = Done->Threads[Thread];
      return Out.IsUndecided      ? "?"
             : Out.Result.empty() ? "-"
                                  : print(Out.Result.front());
    });
  }

  /// The first dwords of @out.
  std::string stored(unsigned Count) {
    return list(Count, [&](unsigned Index) {
      return print(
          Done->Final.load(Done->Variables.lookup("out") + 4 * Index, 4));
    });
  }

  const Outcome &outcome() const { return *Done; }

private:
  static std::string print(const Scalar &Value) {
    return Value.isExact()  ? llvm::toString(Value.Bits, 10, Value.width() > 1)
           : Value.IsUnsure ? "?"
                            : "u";
  }

  std::string list(unsigned Count,
                   llvm::function_ref<std::string(unsigned)> Item) const {
    if (Done->End != Ending::Finished)
      return Done->Reason.substr(0, Done->Reason.find(':'));
    return llvm::join(llvm::map_range(llvm::seq(Count), Item), " ");
  }

  llvm::LLVMContext Context;
  std::unique_ptr<llvm::Module> M;
  llvm::TargetMachine *TM = nullptr;
  std::optional<Purposes> Program;
  std::optional<Inputs> Given;
  std::optional<Outcome> Done;
};

/// A shader that starts in \p Lanes, has its lane's number in %id and a pointer
/// to its own dword of @out in %mine, and returns the i32 %r. A $ stands for
/// @llvm.amdgcn.
inline std::string shader(llvm::StringRef Stage, uint32_t Lanes,
                          const llvm::Twine &Body,
                          llvm::StringRef Others = "") {
  std::string Text =
      ("@out = addrspace(1) global [64 x i32] zeroinitializer\n" + Others +
       "\ndefine amdgpu_" + Stage + " i32 @main() {\nentry:\n" +
       "call void $init.exec(i64 " + llvm::Twine(Lanes) + ")\n" +
       "%id = call i32 $mbcnt.lo(i32 -1, i32 0)\n" +
       "%mine = getelementptr i32, ptr addrspace(1) @out, i32 %id\n" + Body +
       "\nret i32 %r\n}")
          .str();
  return llvm::join(llvm::split(Text, '$'), "@llvm.amdgcn.");
}

} // namespace quadrille::check

#endif // QUADRILLE_UNITTESTS_CHECK_INTERPRETERRUN_H

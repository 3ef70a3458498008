//===- MIRTest.h - A GoogleTest fixture for MIR snippets --------*- C++ -*-===//
//
//   TEST_F(MIRTest, DropsZeroMip) {
//     load("gfx1030", R"(
//       %zero:_(s32) = G_CONSTANT i32 0
//       ...
//     )");
//     run(createImageLegalizerPass());
//     check("CHECK: intrinsic(@llvm.amdgcn.image.load.1d)");
//     EXPECT_TRUE(keepsValues());
//   }
//
// The function is verified before and after each step. A step that goes wrong
// fails the test with the reason, and later steps then do nothing.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_TESTING_MIRTEST_H
#define QUADRILLE_TESTING_MIRTEST_H

#include "quadrille/Check/Check.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSet.h"
#include "gtest/gtest.h"
#include <memory>
#include <string>
#include <vector>

namespace llvm {
class LegalizerInfo;
class MachineFunction;
class Pass;
class TargetMachine;
} // namespace llvm

namespace quadrille {

/// Whether \p Text satisfies the FileCheck directives in \p Checks. Unless
/// those name a type such as i32 or f32, s32 stands for both.
::testing::AssertionResult matchesChecks(llvm::StringRef Text,
                                         llvm::StringRef Checks);

/// Whether the verdict is "right". Any other comes with the whole report.
::testing::AssertionResult isRight(const check::Report &Found);

class MIRTest : public ::testing::Test {
protected:
  /// How far a snippet has come through the pipeline.
  enum class Stage { Generic, Legalized, Banked, Selected };

  MIRTest();
  ~MIRTest() override;

  // Set these before load().
  Stage SnippetStage = Stage::Generic;
  std::string CallingConvention = "amdgpu_ps";
  /// IR function attributes, such as "target-features"="+wavefrontsize64".
  std::string Attributes;

  /// Starts from the body of a machine function. The label of its first block
  /// may be left out, and live-in registers are worked out.
  void load(llvm::StringRef Processor, llvm::StringRef Body);

  /// Runs a pass, and takes ownership of it.
  void run(llvm::Pass *Pass);
  /// Runs the registered pass with this command-line name.
  void run(llvm::StringRef PassName);
  /// Applies \p Rules as quadrille::applyRules does.
  void run(const llvm::LegalizerInfo &Rules,
           llvm::ArrayRef<unsigned> Opcodes = {});
  /// Calls \p Action, which may inspect or change the function.
  void run(llvm::function_ref<void(llvm::MachineFunction &)> Action);

  /// Matches the function against FileCheck directives with the prefix CHECK.
  void check(llvm::StringRef Checks);
  /// Expects that the function is as load() left it.
  void checkUnchanged();
  /// Expects an error that contains \p Text. Any other error fails the test.
  void checkError(llvm::StringRef Text);

  /// Whether the function has changed since load(), and still does only what it
  /// was allowed to then. quadrille/Check/MIR.h says what is compared. What
  /// cannot be judged is a failure. \p Rule, if given, must have made a remark.
  ::testing::AssertionResult keepsValues(llvm::StringRef Rule = {});
  /// An SGPR takes just one value in a run, so there are many runs.
  quadrille::check::CheckOptions ValueOptions = {/*Seed=*/1, /*Runs=*/24};

  /// The blocks of the function, as text.
  llvm::StringRef body() const;
  /// The optimization remarks since load(), one to a line.
  const std::string &remarks() const { return Remarks; }

private:
  struct Parsed;
  void step(std::unique_ptr<llvm::Pass> Pass,
            llvm::function_ref<void(llvm::MachineFunction &)> Action);
  bool isReady();
  void fail(const std::string &Reason);
  void failOnUnexpectedErrors();

  std::unique_ptr<llvm::TargetMachine> TM;
  /// The function is kept as MIR between steps.
  std::string Text;
  /// What load() and the last step left, since parsing again is slow.
  std::unique_ptr<Parsed> Loaded, Latest;
  bool HasFailed = false;
  std::string LoadedBody;
  std::string Remarks;
  llvm::StringSet<> RemarkNames;
  std::vector<std::string> Errors;
};

} // namespace quadrille

#endif // QUADRILLE_TESTING_MIRTEST_H

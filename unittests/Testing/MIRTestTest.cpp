#include "quadrille/Testing/MIRTest.h"
#include "quadrille/Pipeline/Tables.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/PassRegistry.h"
#include "gtest/gtest-spi.h"

using namespace llvm;
using namespace quadrille;

static constexpr const char *Sum = R"(
  %a:_(s32) = COPY $vgpr0
  %sum:_(s32) = G_SMIN %a, %a
  $vgpr0 = COPY %sum
)";

TEST_F(MIRTest, AppliesARuleOfOnesOwn) {
  LegalizerInfo Rules;
  Rules.getActionDefinitionsBuilder(TargetOpcode::G_SMIN).lower();
  load("gfx900", Sum);
  run(Rules, TargetOpcode::G_SMIN);
  check("CHECK: %sum:_(s32) = G_SELECT");
  EXPECT_NONFATAL_FAILURE(checkUnchanged(), "G_SMIN");
}

TEST_F(MIRTest, RunsAPassByName) {
  load("gfx900", Sum);
  run("legalizer");
  checkUnchanged();
  EXPECT_NONFATAL_FAILURE(run("no-such-pass"), "no-such-pass");
}

TEST_F(MIRTest, RunsOurOwnPassesByName) {
  load("gfx900", R"(%a:_(s32) = COPY $vgpr0
                    %first:_(s32) = G_MUL %a, %a
                    %again:_(s32) = G_MUL %a, %a
                    $vgpr0 = COPY %again)");
  run("quadrille-share-repeats");
  check("CHECK: $vgpr0 = COPY %first");
  EXPECT_EQ(remarks(), "reused a value that the block has computed\n");
  for (const PassEntry &Entry : listPasses())
    EXPECT_TRUE(PassRegistry::getPassRegistry()->getPassInfo(Entry.Name))
        << Entry.Name.str();
}

TEST_F(MIRTest, FailsOnBadInput) {
  EXPECT_NONFATAL_FAILURE(check("CHECK: a"), "call load() first");
  EXPECT_NONFATAL_FAILURE(load("gfx900", "%a:_(s32) = G_NOPE"), "G_NOPE");
  EXPECT_NONFATAL_FAILURE(load("gfx900", "%a:_(s32) = G_CONSTANT i64 0"),
                          "inconsistent constant size");
}

TEST_F(MIRTest, FailsWhenAStepBreaksTheFunction) {
  load("gfx900", Sum);
  EXPECT_NONFATAL_FAILURE(
      run([](MachineFunction &MF) { MF.front().front().eraseFromParent(); }),
      "does not verify");
}

TEST_F(MIRTest, FailsOnAWrongOrEmptyCheck) {
  load("gfx900", Sum);
  EXPECT_NONFATAL_FAILURE(check("CHECK: G_SMAX"), "expected string not found");
  EXPECT_FALSE(matchesChecks("text", "no directive"));
  EXPECT_NONFATAL_FAILURE(checkError("anything"), "no error contains");
}

static constexpr const char *Least = R"(
  %a:_(s32) = COPY $vgpr0
  %b:_(s32) = COPY $vgpr1
  %least:_(s32) = G_SMIN %a, %b
  $vgpr0 = COPY %least
)";

static testing::AssertionResult
failsWith(const testing::AssertionResult &Result, StringRef Checks) {
  return Result ? testing::AssertionFailure() << "it passes"
                : matchesChecks(Result.message(), Checks);
}

TEST_F(MIRTest, TellsARightRuleFromAWrongOne) {
  LegalizerInfo Rules;
  Rules.getActionDefinitionsBuilder(TargetOpcode::G_SMIN).lower();
  load("gfx900", Least);
  run(Rules, TargetOpcode::G_SMIN);
  EXPECT_TRUE(keepsValues());

  run([](MachineFunction &MF) {
    for (MachineInstr &MI : MF.front())
      if (MI.getOpcode() == TargetOpcode::G_ICMP)
        MI.getOperand(1).setPredicate(CmpInst::ICMP_ULT);
  });
  EXPECT_TRUE(failsWith(keepsValues(), R"(CHECK: wrong: lane
                                          CHECK: %a = 0x
                                          CHECK: G_SMIN
                                          CHECK: intpred(ult))"));
}

TEST_F(MIRTest, KeepsNoValuesUnlessARuleFiredAndWasJudged) {
  load("gfx900", Least);
  EXPECT_TRUE(failsWith(keepsValues(), "CHECK: nothing has changed"));
  run([](MachineFunction &MF) { MF.front().back().eraseFromParent(); });
  EXPECT_TRUE(failsWith(keepsValues("min3-max3"), "CHECK: did not fire"));

  load("gfx900", "%a:_(s32) = COPY $vgpr0");
  run([](MachineFunction &MF) { MF.front().clear(); });
  EXPECT_TRUE(failsWith(keepsValues(), "CHECK: not judged"));
}

#include "quadrille/Guards/Guards.h"
#include "quadrille/Testing/MIRTest.h"

using namespace quadrille;
using CombinerGuards = MIRTest;

TEST_F(CombinerGuards, OnlyASecondTestOfABitReadsACopy) {
  auto Guard = [&](const std::string &Operation, const std::string &More) {
    SnippetStage = Stage::Selected;
    load("gfx1030",
         "%flags:sreg_32 = COPY $sgpr0\n%bit:sreg_32 = " + Operation +
             " %flags, 8, implicit-def dead $scc\n"
             "S_CMP_LG_U32 %bit, 0, implicit-def $scc\n" +
             More);
    run(createBitTestGuardPass());
  };
  const std::string Opposite = "S_CMP_EQ_U32 %bit, 0, implicit-def $scc";
  Guard("S_AND_B32", Opposite);
  check(R"(CHECK: S_CMP_LG_U32 %bit
           CHECK-NEXT: [[COPY:%[0-9]+]]:sreg_32 = COPY %bit
           CHECK-NEXT: S_CMP_EQ_U32 [[COPY]])");
  Guard("S_AND_B32", "");
  checkUnchanged();
  Guard("S_AND_B32", "bb.1:\n" + Opposite);
  checkUnchanged();
  Guard("S_OR_B32", Opposite);
  checkUnchanged();
}

TEST_F(CombinerGuards, OnlyAHalfThatIsCopiedAgainReadsExec) {
  auto Guard = [&](const std::string &Reader) {
    SnippetStage = Stage::Selected;
    load("gfx1100", R"(%pair:sreg_64 = COPY $sgpr0_sgpr1
                       %second:sreg_32 = COPY %pair.sub1
                       %half:vgpr_16 = COPY %second
                       )" +
                        Reader);
    run(createFoldGuardPass());
  };
  Guard("%dword:vgpr_32 = COPY %half");
  check(R"(CHECK: COPY %pair.sub1{{$}}
           CHECK: COPY %second, implicit $exec)");
  Guard("S_NOP 0, implicit %half");
  checkUnchanged();
}

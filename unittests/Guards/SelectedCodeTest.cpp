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

TEST_F(CombinerGuards, OnlyAFloatForA16BitIntegerGoesBackToAVGPR) {
  auto Guard = [&](const std::string &Compare) {
    SnippetStage = Stage::Selected;
    load("gfx1030", "%x:vgpr_32 = COPY $vgpr0\n%less:sreg_32 = " + Compare +
                        ", %x, implicit $exec");
    run(createUndefGuardPass());
  };
  Guard("V_CMP_LT_I16_e64 1082130432");
  check(R"(CHECK: [[FOUR:%[0-9]+]]:vgpr_32 = V_MOV_B32_e32 1082130432
           CHECK-NEXT: V_CMP_LT_I16_e64 [[FOUR]], %x)");
  for (const char *Safe : {"V_CMP_LT_I32_e64 1082130432", "V_CMP_LT_I16_e64 -4",
                           "V_CMP_LT_I16_e64 17408"}) {
    Guard(Safe);
    checkUnchanged();
  }
}

TEST_F(CombinerGuards, OnlyAReaderAfterADivergentLoopGetsAPinnedCopy) {
  auto Guard = [&](const std::string &Branch, const std::string &Read) {
    SnippetStage = Stage::Selected;
    load("gfx1030", R"(
        %x:vgpr_32 = COPY $vgpr0
        %done:sreg_32 = COPY $sgpr0
      bb.1:
        successors: %bb.1, %bb.2
        %lanes:sreg_32 = COPY $exec_lo
        %bits:vgpr_32 = V_OR_B32_e64 %lanes, 0, implicit $exec
        S_NOP 0, implicit %bits
        )" + Branch + "\nbb.2:\nS_NOP 0, implicit " +
                        Read);
    run(createFoldGuardPass());
  };
  const std::string Divergent = "SI_LOOP %done, %bb.1, implicit-def $exec, "
                                "implicit-def $scc, implicit $exec";
  Guard(Divergent, "%bits");
  check(R"(CHECK: [[PINNED:%[0-9]+]]:vgpr_32 = COPY %bits, implicit $exec
           CHECK-NEXT: S_NOP 0, implicit %bits
           CHECK: S_NOP 0, implicit [[PINNED]])");
  Guard(Divergent, "%x");
  checkUnchanged();
  Guard("S_CBRANCH_SCC1 %bb.1, implicit undef $scc", "%bits");
  checkUnchanged();
}

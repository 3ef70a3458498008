#include "WQMTest.h"

using namespace llvm;
using namespace quadrille;

using Plan = WQMTest;

static constexpr const char *TwoReadsBeforeWQMWork = R"(
  %a <- SAMPLE(%u)
  %b <- SAMPLE_LZ(%u)
  %x <- NOT(%u)
  %c <- SAMPLE(%x))";

TEST_F(Plan, AFunctionWithNothingToDoIsLeftAlone) {
  lower("%a <- SAMPLE_LZ(%u)\nSTORE(%a)\nS_ENDPGM 0");
  checkUnchanged();
}

TEST_F(Plan, HelpersComeOnLateAndGoOffEarly) {
  loadShader(R"(STORE($vgpr1)
                %x <- NOT($vgpr0)
                %y <- NOT($vgpr1)
                %a <- SAMPLE(%x))");
  run(createWQMPass());
  check(R"(CHECK: [[LIVE:%[0-9]+]]:{{.*}} = S_MOV_B32 $exec_lo
           CHECK-NEXT: BUFFER_STORE
           CHECK-NEXT: S_WQM_B32
           CHECK-NEXT: %x:
           CHECK-NEXT: %y:vgpr_32 = samesign
           CHECK-NEXT: %a:vgpr_32 = samesign {{.*}} implicit [[LIVE]]
           CHECK-NEXT: $exec_lo = samesign S_AND_B32 $exec_lo, [[LIVE]])");
}

TEST_F(Plan, AWriteAheadOfWQMWorkIsMarkedAndStaysInWQM) {
  lower(R"(  %c:sreg_32 = TEST(%u)
             IF(%c, %bb.2)
           bb.1:
             STORE(%u)
             S_SENDMSG 1, implicit $exec, implicit $m0
           bb.2:
             ENDIF
             %x <- NOT(%u)
             %a <- SAMPLE(%x))");
  check(R"(CHECK: [[LIVE:%[0-9]+]]:{{.*}} = S_MOV_B32 $exec_lo
           CHECK: bb.1:
           CHECK-NOT: $exec_lo =
           CHECK: {{^ *}}BUFFER_STORE{{.*}} implicit-def dead early-clobber {{.*}}, implicit [[LIVE]]
           CHECK-NEXT: {{^ *}}S_SENDMSG)");
}

TEST_F(Plan, AMaskThatWasSavedInWQMIsRestoredInWQM) {
  lower(R"(%saved:sreg_32 = S_MOV_B32 $exec_lo
           %x <- NOT(%u)
           %a <- SAMPLE(%x)
           $exec_lo = S_MOV_B32 %saved
           STORE(%a))");
  check("CHECK: $exec_lo = S_MOV_B32 %saved\nCHECK-NEXT: $exec_lo = S_AND_B32");
}

TEST_F(Plan, ASwitchWaitsForSCCToDie) {
  lower(R"(S_CMP_EQ_U32 $sgpr0, 0, implicit-def $scc
           %x <- WQM %u, implicit $exec
           %s:sreg_32 = S_CSELECT_B32 1, 2, implicit $scc
           STORE(%x))");
  check("CHECK: S_CSELECT_B32\nCHECK-NEXT: $exec_lo = S_AND_B32");
}

TEST_F(Plan, ASwitchThatCannotWaitSavesSCC) {
  lower(R"(S_CMP_EQ_U32 $sgpr0, 0, implicit-def $scc
           %x <- WQM %u, implicit $exec
           STORE(%x)
           %s:sreg_32 = S_CSELECT_B32 1, 2, implicit $scc)");
  check(R"(CHECK: [[SCC:%[0-9]+]]:{{.*}} = COPY $scc
           CHECK-NEXT: $exec_lo = S_AND_B32
           CHECK-NEXT: $scc = COPY [[SCC]])");
}

TEST_F(Plan, AReturnIsExactBesideAnUnreachableBlock) {
  Attributes = R"("amdgpu-ps-wqm-outputs")";
  lower(R"(  S_CBRANCH_SCC0 %bb.2, implicit undef $scc
           bb.1:
             successors:
           bb.2:
             $vgpr0 = NOT(%u)
             SI_RETURN_TO_EPILOG implicit $vgpr0)");
  check(R"(CHECK: S_WQM_B32
           CHECK: $vgpr0 = V_NOT
           CHECK-NEXT: $exec_lo = S_AND_B32
           CHECK-NEXT: SI_RETURN_TO_EPILOG)");
}

TEST_F(Plan, AFunctionMayNeverReturn) {
  lower("bb.1:\n%u <- SAMPLE(%u)\nSTORE(%u)\nS_BRANCH %bb.1");
  checkNeeds("CHECK: runs WQM {{.*}} IMAGE_SAMPLE\nCHECK: runs exact BUFFER");
}

TEST_F(Plan, ScalarCodeDoesNotSplitAStrictRegion) {
  lower(R"(%x <- NOT(%u)
           %s:sreg_32 = S_MOV_B32 1
           %y <- NOT(%x)
           early-clobber %all <- STRICT_WWM %y, implicit $exec)");
  check("CHECK: ENTER_STRICT_WWM\nCHECK-NOT: STRICT\nCHECK: %y:\nCHECK-NEXT: "
        "EXIT_STRICT_WWM");
}

TEST_F(Plan, AParameterLoadNeedsNoRegionInsideWQM) {
  Processor = "gfx1100";
  std::string Load =
      "%p <- LDS_PARAM_LOAD 0, 0, 0, implicit $m0, implicit $exec\n";
  lower(Load + "STORE(%p)");
  check("CHECK: ENTER_STRICT_WQM\nCHECK-NEXT: LDS_PARAM_LOAD\nCHECK-NEXT: "
        "EXIT_STRICT_WQM");
  lower(Load + "%x <- WQM %p, implicit $exec");
  check("CHECK: S_WQM_B32\nCHECK-NOT: STRICT");
}

TEST_F(Plan, OnlyTheBandwidthPolicyOpensWindowsForReads) {
  lower(TwoReadsBeforeWQMWork);
  checkNeeds("CHECK: runs WQM {{.*}}%a:\nCHECK: runs WQM {{.*}}%b:");
  Policy = WQMPolicy::Bandwidth;
  lower(TwoReadsBeforeWQMWork);
  checkNeeds("CHECK: runs exact {{.*}}%a:\nCHECK: runs exact {{.*}}%b:\nCHECK: "
             "runs WQM %x:");
}

TEST_F(Plan, RegisterPressureChangesNoMode) {
  Policy = WQMPolicy::Bandwidth;
  Attributes = R"("amdgpu-num-vgpr"="8")";
  lower(TwoReadsBeforeWQMWork);
  checkNeeds("CHECK-COUNT-3: runs exact {{.*}} IMAGE_SAMPLE");
}

TEST_F(Plan, OneReadGetsAWindow) {
  Policy = WQMPolicy::Bandwidth;
  lower("%a <- SAMPLE(%u)\n%x <- WQM %u, implicit $exec");
  checkNeeds("CHECK: runs exact {{.*}}%a:");
}

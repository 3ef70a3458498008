#include "WQMTest.h"
#include "llvm/CodeGen/ISDOpcodes.h"

using namespace llvm;
using namespace quadrille;

using Lowering = WQMTest;

TEST_F(Lowering, AKillAfterTheLastWQMWorkIsExact) {
  lower("%a <- SAMPLE(%u)\n%keep:sreg_32_xm0_xexec = TEST(%a)\nKILL(%keep, "
        "0)\nbb.1:\nSTORE(%a)");
  check(R"(CHECK: IMAGE_SAMPLE
           CHECK-NEXT: S_AND_B32 $exec_lo, [[LIVE:%[0-9]+]]
           CHECK: [[LIVE]]:{{.*}} = S_AND_B32 [[LIVE]], %keep
           CHECK-NEXT: SI_EARLY_TERMINATE_SCC0
           CHECK-NEXT: $exec_lo = S_AND_B32_term $exec_lo, %keep)");
}

TEST_F(Lowering, AKillBeforeWQMWorkNeedsItsConditionThere) {
  lower("%keep:sreg_32_xm0_xexec = TEST(%u)\nKILL(%keep, 0)\nbb.1:\n%x <- WQM "
        "%u, implicit $exec");
  checkNeeds("CHECK: needs WQM {{.*}} %keep:\nCHECK: needs WQM {{.*}} SI_KILL");
}

TEST_F(Lowering, AKillInABranchHitsOnlyActiveLanes) {
  lower(R"(  %c:sreg_32_xm0_xexec = TEST(%u)
             IF(%c, %bb.2)
           bb.1:
             KILL(%c, -1)
           bb.2:
             ENDIF)");
  check(R"(CHECK: [[HIT:%[0-9]+]]:{{.*}} = S_AND_B32 $exec_lo, %c
           CHECK-NEXT: = S_ANDN2_B32 %{{[0-9]+}}, [[HIT]]
           CHECK: $exec_lo = S_ANDN2_B32_term $exec_lo, %c)");
}

TEST_F(Lowering, AConstantKillHitsAllLanesOrNone) {
  lower("KILL(0, 0)\nbb.1:");
  check("CHECK: = S_ANDN2_B32 %{{[0-9]+}}, $exec_lo\nCHECK-NEXT: SI_EARLY");
  lower("KILL(-1, 0)\nbb.1:");
  check("CHECK-NOT: exec");
}

TEST_F(Lowering, AFloatKillInvertsItsCompareAndKeepsSCC) {
  for (auto [Survives, Compare] : {std::pair(ISD::SETOGT, "NGT"),
                                   {ISD::SETUGT, "LE"},
                                   {ISD::SETUNE, "EQ"},
                                   {ISD::SETO, "U"}}) {
    lower("S_CMP_EQ_U32 $sgpr0, 0, implicit-def $scc\n"
          "SI_KILL_F32_COND_IMM_TERMINATOR %u, 0, " +
          std::to_string(Survives) + R"(, implicit-def $vcc, implicit $exec
          bb.1:
            %s:sreg_32 = S_CSELECT_B32 1, 2, implicit $scc)");
    check(std::string("CHECK: $vcc_lo = V_CMP_") + Compare +
          R"(_F32_e64 0, %u, 0, 0
           CHECK-NEXT: [[SCC:%[0-9]+]]:{{.*}} = COPY $scc
           CHECK: $scc = COPY [[SCC]]
           CHECK-NEXT: $exec_lo = S_MOV_B32_term)");
  }
}

TEST_F(Lowering, ADemoteInWQMKeepsQuadsWithALiveLane) {
  lower(R"(%keep:sreg_32_xm0_xexec = TEST(%u)
           %x <- NOT(%u)
           DEMOTE(%keep, 0)
           %live:sreg_32 = SI_LIVE_MASK implicit $exec
           %y <- WQM %x, implicit $exec
           S_NOP 0, implicit %live)");
  check(R"(CHECK: [[LIVE:%[0-9]+]]:{{.*}} = S_AND_B32 [[LIVE]], %keep
           CHECK: [[QUADS:%[0-9]+]]:{{.*}} = S_WQM_B32 [[LIVE]]
           CHECK-NEXT: $exec_lo = S_AND_B32_term $exec_lo, [[QUADS]]
           CHECK: bb.1:
           CHECK: %live:sreg_32 = COPY [[LIVE]])");
}

TEST_F(Lowering, ManyDemotesEachEndABlock) {
  std::string Body = "%keep:sreg_32_xm0_xexec = TEST(%u)\n";
  for (unsigned I = 0; I != 40; ++I)
    Body += "DEMOTE(%keep, 0)\nSTORE(%u)\n";
  lower(Body);
  check("CHECK-COUNT-40: S_AND_B32_term\nCHECK: bb.40:");
}

TEST_F(Lowering, ALoopDoesNotReviveALaneThatWasKilledOnItsWayOut) {
  lower(R"(  %done:sreg_32 = S_MOV_B32 0
           bb.1:
             %c:sreg_32_xm0_xexec = TEST(%u)
             %done:sreg_32 = S_OR_B32 %c, %done, implicit-def $scc
             KILL(%c, -1)
           bb.2:
             $exec_lo = S_ANDN2_B32_term $exec_lo, %done, implicit-def $scc
             S_CBRANCH_EXECNZ %bb.1, implicit $exec
           bb.3:
             $exec_lo = S_OR_B32 $exec_lo, %done, implicit-def $scc)");
  check(R"(CHECK: [[LIVE:%[0-9]+]]:{{.*}} = S_MOV_B32 $exec_lo
           CHECK: %done:sreg_32 = S_AND_B32 %done, [[LIVE]]
           CHECK-NEXT: S_ANDN2_B32_term $exec_lo, %done)");
}

TEST_F(Lowering, CopiesBecomeMovesOfTheRightKind) {
  lower(R"(%k <- WQM 5, implicit $exec
           %pair:vreg_64 = V_MOV_B64_PSEUDO 1, implicit $exec
           early-clobber %wide:vreg_64 = STRICT_WWM %pair, implicit $exec
           %s:sreg_32 = S_MOV_B32 1
           early-clobber %scalar:sreg_32 = STRICT_WQM %s, implicit $exec
           %p <- V_SET_INACTIVE_B32 0, %u, 0, %k, undef %m:sreg_32_xm0_xexec, implicit $exec)");
  check(R"(CHECK: %k:vgpr_32 = V_MOV_B32_e32 5
           CHECK: %wide:vreg_64 = V_MOV_B64_PSEUDO %pair
           CHECK: {{^ +(dead )?}}%scalar:sreg_32 = COPY %s{{$}}
           CHECK: %p:vgpr_32 = COPY %u)");
}

TEST_F(Lowering, SetInactiveGetsTheMaskThatItsRegionSaved) {
  lower(
      R"(%p <- V_SET_INACTIVE_B32 0, %u, 0, 0, undef %m:sreg_32_xm0_xexec, implicit $exec
           early-clobber %all <- STRICT_WWM %p, implicit $exec)");
  check(R"(CHECK: [[SAVED:%[0-9]+]]:{{.*}} = ENTER_STRICT_WWM
           CHECK-NEXT: V_SET_INACTIVE_B32 0, %u, 0, 0, [[SAVED]])");
}

TEST_F(Lowering, TheLiveMaskFollowsInitExec) {
  lower(R"(%count:sreg_32 = COPY $sgpr3
           SI_INIT_EXEC_FROM_INPUT %count, 8, implicit-def $exec
           %a <- SAMPLE(%u))");
  check(R"(CHECK: [[COUNT:%[0-9]+]]:{{.*}} = S_BFE_U32 $sgpr3, 458760
           CHECK-NEXT: $exec_lo = S_BFM_B32 [[COUNT]], 0
           CHECK-NEXT: S_CMP_EQ_U32 [[COUNT]], 32
           CHECK-NEXT: $exec_lo = S_CMOV_B32 -1
           CHECK-NEXT: = S_MOV_B32 $exec_lo
           CHECK-NEXT: S_WQM_B32)");
}

TEST_F(Lowering, InitWholeWaveComesFirst) {
  CallingConvention = "amdgpu_cs";
  lower("%was:sreg_32 = SI_INIT_WHOLE_WAVE implicit-def $exec, implicit $exec");
  check(R"(CHECK: [[WAS:%[0-9]+]]:{{.*}} = S_OR_SAVEEXEC_B32 -1
           CHECK-NEXT: %u:
           CHECK-NEXT: %was:sreg_32 = COPY [[WAS]])");
}

TEST_F(Lowering, ARequestForOneValueLeavesNoCopy) {
  lower("%x <- NOT(%u)\n%w <- WQM %x, implicit $exec\nSTORE(%w)");
  check(R"(CHECK: %x:
           CHECK-NEXT: KILL %x, implicit $exec
           CHECK-NEXT: $exec_lo = S_AND_B32
           CHECK-NEXT: BUFFER_STORE_DWORD_OFFSET_exact %x,)");
}

TEST_F(Lowering, ARequestForAValueThatIsOverwrittenKeepsItsCopy) {
  lower(R"(%x <- NOT(%u)
           %w <- WQM %x, implicit $exec
           %x <- NOT(%x)
           STORE(%w)
           STORE(%x))");
  check("CHECK: %w:vgpr_32 = COPY %x, implicit $exec");
}

TEST_F(Lowering, ACopyThatIsRepeatedInAnotherModeSurvivesPropagation) {
  auto Repeat = [&](const std::string &Between, const std::string &Source) {
    loadShader("$vgpr0 = COPY $sgpr4\nSTORE($vgpr0)\n" + Between +
               "\n$vgpr0 = COPY " + Source + "\n$vgpr1 = SAMPLE($vgpr0)");
    run(createCopyGuardPass());
  };
  Repeat("WIDEN", "$sgpr4");
  run("machine-cp");
  check("CHECK: S_WQM_B32\nCHECK-NEXT: $vgpr0 = V_MOV_B32_e32 $sgpr4");
  Repeat("S_NOP 0", "$sgpr4");
  checkUnchanged();
  Repeat("WIDEN", "$sgpr5");
  checkUnchanged();
}

// A block is split beside a register mask, so all intervals are computed anew.
TEST_F(Lowering, KeepsALaneAliveUpToItsReadInABlockThatRestartsTheTuple) {
  lower(R"(
      S_NOP 0, csr_amdgpu
      %c:sreg_32_xm0_xexec = TEST(%u)
      DEMOTE(%c, 0)
      undef %pair.sub0:vreg_64 = COPY %u
    bb.1:
      %a <- SAMPLE(%pair.sub0)
      undef %pair.sub1:vreg_64 = COPY %a
    bb.2:
      STORE(%pair.sub1))");
  check(R"(CHECK: undef %pair.sub0:vreg_64 = COPY %u
           CHECK: {{^ *}}%pair.sub1:vreg_64 = COPY %a)");
}

#include "Role.h"
#include "WQMTest.h"

using namespace llvm;
using namespace quadrille;
using wqm::Role;

using Needs = WQMTest;

TEST_F(Needs, EachInstructionHasARole) {
  static constexpr std::pair<const char *, Role> Cases[] = {
      {"$sgpr0 = S_MOV_B32 1", Role::Scalar},
      {"$sgpr0 = S_MOV_B32 $exec_lo", Role::Vector},
      {"$vgpr0 = COPY $sgpr0", Role::Vector},
      {"$vgpr0 = IMPLICIT_DEF", Role::Scalar},
      {"S_SENDMSG 1, implicit $exec, implicit $m0", Role::ScalarEffect},
      {"$vgpr0 = SAMPLE($vgpr0)", Role::Read},
      {"$vgpr0 = GLOBAL_LOAD_DWORD $vgpr0_vgpr1, 0, 0, implicit $exec",
       Role::Trusting},
      {"GLOBAL_STORE_DWORD $vgpr0_vgpr1, $vgpr0, 0, 0, implicit $exec",
       Role::VisibleWrite},
      {"FLAT_STORE_DWORD $vgpr0_vgpr1, $vgpr0, 0, 0, implicit $exec, "
       "implicit $flat_scr :: (store (s32))",
       Role::VisibleWrite},
      {"STORE($vgpr0) :: (store (s32), addrspace 5)", Role::Trusting},
      {"DS_WRITE_B32_gfx9 $vgpr0, $vgpr0, 0, 0, implicit $exec",
       Role::LDSWrite},
      {"$sgpr0 = V_READFIRSTLANE_B32 $vgpr0, implicit $exec", Role::CrossLane},
      {"WIDEN", Role::Control},
      {"SI_RETURN_TO_EPILOG", Role::Return}};
  for (const auto &Case : Cases) {
    loadShader(Case.first);
    run([&](MachineFunction &MF) {
      EXPECT_EQ(wqm::classify(MF.front().front(), Subtarget(MF)), Case.second)
          << Case.first;
    });
  }
}

TEST_F(Needs, ASampleNeedsItsInputsAndNotItself) {
  lower(R"(%a <- SAMPLE(%u)
           %other <- NOT(%u)
           %b <- SAMPLE(%a)
           %c <- SAMPLE_LZ(%b))");
  checkNeeds(R"(CHECK: needs WQM {{.*}} %u:
                CHECK: needs WQM {{.*}} %a:
                CHECK: needs any {{.*}} %other:
                CHECK: needs any runs exact {{.*}}%b:)");
}

TEST_F(Needs, OnlyAPixelShaderHasDerivatives) {
  CallingConvention = "amdgpu_cs";
  lower("%a <- SAMPLE(%u)\nSTORE(%a)");
  checkUnchanged();
}

TEST_F(Needs, TheGatherThatLLVMForgotHasThemToo) {
  lower(R"(%address:vreg_160 = IMPLICIT_DEF
           %address.sub2:vreg_160 = NOT(%u)
           %t:vreg_128 = IMAGE_GATHER4_B_CL_O_V4_V5_gfx10 %address, undef %r:sgpr_256, undef %s:sgpr_128, 1, 1, 0, 0, 0, 0, 0, 0, 0, implicit $exec :: (load (s128)))");
  checkNeeds("CHECK: needs WQM {{.*}} V_NOT");
}

TEST_F(Needs, FollowOnlyThePartsThatAreRead) {
  lower(R"(undef %pair.sub0:vreg_64 = NOT(%u)
           %pair.sub1:vreg_64 = NOT(%u)
           %a <- SAMPLE(%pair.sub1)
           STORE(%pair.sub0))");
  checkNeeds(R"(CHECK: needs any {{.*}} %pair.sub0:
                CHECK: needs WQM {{.*}} %pair.sub1:)");
}

TEST_F(Needs, FollowPhysicalRegisters) {
  lower(R"(%x <- NOT(%u)
           V_CMP_EQ_U32_e32 0, %x, implicit-def $vcc, implicit $exec
           %y <- V_CNDMASK_B32_e32 0, %u, implicit $vcc, implicit $exec
           %a <- SAMPLE(%y))");
  checkNeeds("CHECK: needs WQM {{.*}} %x:");
}

TEST_F(Needs, FollowControlAndEachInputOfAJoin) {
  lower(R"(  %x <- NOT(%u)
             %y <- NOT(%u)
             %c:sreg_32_xm0_xexec = TEST(%y)
             IF(%c, %bb.2)
           bb.1:
             %x <- NOT(%x)
           bb.2:
             ENDIF
             %a <- SAMPLE(%x)
             STORE(%a))");
  checkNeeds(R"(CHECK: needs WQM {{.*}} %x:
                CHECK: needs WQM {{.*}} %y:
                CHECK: %bb.1: in WQM, out WQM
                CHECK-NEXT: needs WQM {{.*}} %x:
                CHECK-NEXT: %bb.2: in WQM, out exact
                CHECK-NEXT: needs WQM {{.*}} S_OR_B32
                CHECK-NEXT: runs exact {{.*}}%a:)");
}

TEST_F(Needs, ABranchAfterTheLastWQMWorkIsExact) {
  lower(R"(  %c:sreg_32_xm0_xexec = TEST(%u)
             IF(%c, %bb.2)
           bb.1:
             %a <- SAMPLE(%u)
           bb.2:
             ENDIF)");
  checkNeeds("CHECK: %bb.0: in exact, out exact\nCHECK-NOT: runs WQM %a");
}

TEST_F(Needs, AnAtomicStaysExact) {
  lower("%x <- NOT($vgpr1)\n%old <- ATOMIC(%x)\n%y <- NOT(%old)\n%a <- "
        "SAMPLE(%y)");
  checkNeeds(R"(CHECK: needs any {{.*}} %x:
                CHECK: needs exact {{.*}} %old:
                CHECK: needs WQM {{.*}} %y:)");
}

TEST_F(Needs, AnLDSStoreIsDataFlowOnlyForALoadInWQM) {
  std::string Store = "DS_WRITE_B32_gfx9 %u, %u, 0, 0, implicit $exec\n";
  lower(Store +
        "%x <- DS_READ_B32_gfx9 %u, 0, 0, implicit $exec\n%a <- SAMPLE(%x)");
  checkNeeds("CHECK: needs WQM {{.*}} DS_WRITE");
  lower(Store + "%x <- NOT(%u)\n%a <- SAMPLE(%x)");
  checkNeeds("CHECK: needs exact {{.*}} DS_WRITE");
}

TEST_F(Needs, WhatHelpersCouldSpoilGetsValidInputs) {
  for (StringRef Reader :
       {"%s:sreg_32_xm0 = V_READFIRSTLANE_B32 %x, implicit $exec",
        "%l <- GLOBAL_LOAD_DWORD_SADDR undef $sgpr0_sgpr1, %x, 0, 0, implicit "
        "$exec",
        "%m:sreg_32 = TEST(%x)\nS_CMP_LG_U32 %m, 0, implicit-def $scc"}) {
    lower("%x <- NOT(%u)\n" + Reader.str() +
          "\n%y <- NOT(%u)\n%a <- SAMPLE(%y)");
    checkNeeds("CHECK: needs WQM {{.*}} %x:vgpr_32 =");
  }
  lower(R"(%x <- NOT(%u)
           %m:sreg_32_xm0_xexec = TEST(%x)
           %z <- V_CNDMASK_B32_e64 0, 0, 0, 1, %m, implicit $exec
           %y <- NOT(%u)
           %a <- SAMPLE(%y))");
  checkNeeds("CHECK: needs any {{.*}} %x:vgpr_32 =");
}

TEST_F(Needs, ALaneReadOfAnAtomicsResultIsExact) {
  lower(R"(%old <- ATOMIC(%u)
           %s:sreg_32_xm0 = V_READFIRSTLANE_B32 %old, implicit $exec
           %y <- NOT(%u)
           %a <- SAMPLE(%y))");
  checkNeeds("CHECK: needs exact {{.*}} V_READFIRSTLANE");
}

TEST_F(Needs, SoftRequestsJoinOnlyAHardOne) {
  std::string Soft = R"(%x <- NOT(%u)
                        %soft <- SOFT_WQM %x, implicit $exec
                        %y <- NOT(%u)
                        early-clobber %all <- STRICT_WWM %y, implicit $exec
                        STORE(%soft)
  )";
  lower(Soft);
  check("CHECK-NOT: S_WQM\nCHECK: BUFFER_STORE_DWORD_OFFSET_exact %x,");
  lower("%a <- SAMPLE(%u)\n" + Soft);
  checkNeeds("CHECK: needs WQM {{.*}} %x:");
}

TEST_F(Needs, StrictNeedsStopAtTheActiveInputOfSetInactive) {
  lower(R"(%x <- NOT(%u)
           %y <- V_MOV_B32_e32 100, implicit $exec
           %p <- V_SET_INACTIVE_B32 0, %x, 0, %y, undef %m:sreg_32_xm0_xexec, implicit $exec
           early-clobber %all <- STRICT_WWM %p, implicit $exec)");
  checkNeeds(R"(CHECK: runs exact %x:
                CHECK: runs strict WWM %y:
                CHECK: runs strict WWM %p:
                CHECK: runs exact {{.*}}early-clobber %all:)");
}

TEST_F(Needs, AStrictWriteLeavesTheOtherSideOfABranchAlone) {
  lower(R"(  %x <- NOT(%u)
             %c:sreg_32_xm0_xexec = TEST(%u)
             IF(%c, %bb.2)
           bb.1:
             %x <- V_MOV_B32_e32 7, implicit $exec
             early-clobber %all <- STRICT_WWM %x, implicit $exec
             STORE(%all)
           bb.2:
             ENDIF
             STORE(%x))");
  check(R"(CHECK: ENTER_STRICT_WWM
           CHECK-NEXT: [[OWN:%[0-9]+]]:vgpr_32 = V_MOV_B32_e32 7
           CHECK-NEXT: EXIT_STRICT_WWM
           CHECK-NEXT: %x:vgpr_32 = COPY [[OWN]])");
}

TEST_F(Needs, RemarksNameTheDerivative) {
  lower("%x <- NOT(%u)\n%a <- SAMPLE(%x)");
  EXPECT_TRUE(matchesChecks(
      remarks(), "CHECK: 2 instructions run in WQM for the derivative in "
                 "image_sample in %bb.0"));
}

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
       Role::Unchecked},
      {"GLOBAL_STORE_DWORD $vgpr0_vgpr1, $vgpr0, 0, 0, implicit $exec",
       Role::VisibleWrite},
      {"FLAT_STORE_DWORD $vgpr0_vgpr1, $vgpr0, 0, 0, implicit $exec, "
       "implicit $flat_scr :: (store (s32))",
       Role::VisibleWrite},
      {"STORE($vgpr0) :: (store (s32), addrspace 5)", Role::Unchecked},
      {"DS_WRITE_B32_gfx9 $vgpr0, $vgpr0, 0, 0, implicit $exec",
       Role::LDSWrite},
      {"DS_WRITE_B32 $vgpr0, $vgpr0, 0, 1, implicit $m0, implicit $exec",
       Role::VisibleWrite},
      {"DS_ADD_U32_gfx9 $vgpr0, $vgpr0, 0, 0, implicit $exec :: (load store "
       "(s32), addrspace 3)",
       Role::VisibleWrite},
      {"$vgpr0 = LOAD($vgpr0) :: (load (s32), addrspace 8)", Role::Read},
      {"$vgpr0 = LOAD($vgpr0) :: (load (s32), addrspace 5)", Role::Unchecked},
      {"$vgpr0 = LOAD($vgpr0) :: (load (s32), addrspace 1)", Role::Unchecked},
      {"$vgpr0 = LOAD($vgpr0)", Role::Unchecked},
      {"$vgpr0 = V_PERMLANE64_B32 $vgpr0, implicit $exec", Role::CrossLane},
      {R"(INLINEASM &"global_store_dword v[0:1], v2, off", 1)", Role::Call},
      {R"(INLINEASM &"; only a comment", 1)", Role::ScalarEffect},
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

TEST_F(Needs, ABranchIsExactOnlyAfterTheLastDerivative) {
  std::string Branch =
      "%c:sreg_32_xm0_xexec = TEST(%u)\nIF(%c, %bb.2)\nbb.1:\n";
  lower("%a <- SAMPLE(%u)\n" + Branch + "%b <- SAMPLE_LZ(%u)\nbb.2:\nENDIF");
  checkNeeds("CHECK: %bb.0: in exact, out exact");
  lower(Branch + "%a <- SAMPLE(%u)\nbb.2:\nENDIF");
  checkNeeds("CHECK: %bb.0: in exact, out WQM");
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

TEST_F(Needs, NoHelperFollowsAnAddressFromAnAtomic) {
  std::string Chain = "%old <- ATOMIC(%u)\n%x <- NOT(%old)\n";
  // No budget limits how far the result is followed.
  for (unsigned I = 0; I != 100; ++I)
    Chain += "%x <- NOT(%x)\n";
  auto LoadFrom = [&](const std::string &Address) {
    lower(Chain + "%l <- GLOBAL_LOAD_DWORD_SADDR undef $sgpr0_sgpr1, " +
          Address + ", 0, 0, implicit $exec\n%a <- SAMPLE(%l)");
  };
  LoadFrom("%x");
  checkNeeds("CHECK: needs exact {{.*}} GLOBAL_LOAD");
  LoadFrom("%u");
  checkNeeds("CHECK: needs WQM {{.*}} GLOBAL_LOAD");
}

TEST_F(Needs, ALaneReadOfAnAtomicIsExactEvenForADerivative) {
  std::string Read = R"(%old <- ATOMIC(%u)
    %s:sreg_32_xm0 = V_READFIRSTLANE_B32 %old, implicit $exec
    %x <- COPY %s
  )";
  lower(Read + "%a <- SAMPLE(%x)");
  checkNeeds("CHECK: needs exact {{.*}} V_READFIRSTLANE\nCHECK: needs WQM");
}

// Every opcode of every generation, as it would be with no memory operand.
TEST_F(Needs, WhatMayTouchMemoryIsNeverTakenForArithmetic) {
  loadShader("S_NOP 0");
  run([](MachineFunction &MF) {
    Subtarget ST(MF);
    unsigned Checked = 0;
    for (unsigned Opcode = TargetOpcode::GENERIC_OP_END + 1;
         Opcode != ST.TII.getNumOpcodes(); ++Opcode) {
      const MCInstrDesc &Desc = ST.TII.get(Opcode);
      StringRef Name = ST.TII.getName(Opcode);
      if ((!Desc.mayStore() && !Desc.mayLoad()) || Desc.isPreISelOpcode() ||
          Name.starts_with("S_") || Name.starts_with("SI_"))
        continue;
      MachineInstrBuilder MI = BuildMI(&MF.front(), DebugLoc(), Desc);
      for (unsigned I = 0; I != Desc.getNumOperands(); ++I)
        MI.addImm(0);
      Role Kind = wqm::classify(*MI, ST);
      if (Desc.mayStore() && !Name.starts_with("IMAGE_SAMPLE")) {
        bool IsDataFlow =
            Name.starts_with("SCRATCH_") || Name.starts_with("DS_BVH_STACK");
        bool IsLDSStore =
            Name.starts_with("DS_WRITE") || Name.starts_with("DS_STORE");
        EXPECT_TRUE(IsDataFlow ? Kind == Role::Unchecked
                               : Kind == Role::VisibleWrite ||
                                     (IsLDSStore && Kind == Role::LDSWrite))
            << Name.str();
      } else if (!Name.contains("DS_") && !Name.starts_with("TBUFFER_") &&
                 (!Name.starts_with("IMAGE_") || Name.contains("BVH"))) {
        EXPECT_EQ(Kind, Role::Unchecked) << Name.str();
      }
      MI->eraseFromParent();
      ++Checked;
    }
    EXPECT_GT(Checked, 10000U);
  });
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
           CHECK-NEXT: [[OWN:%[0-9]+]]:vgpr_32 = {{.*}}V_MOV_B32_e32 7
           CHECK-NEXT: EXIT_STRICT_WWM
           CHECK-NEXT: %x:vgpr_32 = COPY [[OWN]])");
}

TEST_F(Needs, AStrictReaderOfAPairGetsEachHalfFromWhereItIs) {
  lower(R"(  undef %pair.sub0:vreg_64 = NOT(%u)
             %pair.sub1:vreg_64 = NOT(%u)
             %c:sreg_32_xm0_xexec = TEST(%u)
             IF(%c, %bb.2)
           bb.1:
             %pair.sub0:vreg_64 = V_MOV_B32_e32 7, implicit $exec
             early-clobber %all:vreg_64 = STRICT_WWM %pair, implicit $exec
             STORE(%all.sub0)
           bb.2:
             ENDIF
             STORE(%pair.sub0))");
  check(R"(CHECK: undef [[OTHER:%[0-9]+]].sub1:vreg_64 = {{.*}}V_NOT
           CHECK: undef [[OWN:%[0-9]+]].sub0:vreg_64 = {{.*}}V_MOV_B32_e32 7
           CHECK-NEXT: EXIT_STRICT_WWM
           CHECK-NEXT: %pair.sub0:vreg_64 = COPY [[OWN]].sub0
           CHECK: ENTER_STRICT_WWM
           CHECK-DAG: [[BOTH:%[0-9]+]].sub0:vreg_64 = {{.*}}COPY [[OWN]].sub0
           CHECK-DAG: .sub1:vreg_64 = {{.*}}COPY [[OTHER]].sub1
           CHECK: V_MOV_B64_PSEUDO [[BOTH]])");
}

TEST_F(Needs, AStrictWriteInPlaceWorksOnACopy) {
  lower(R"(  %x <- NOT(%u)
             %c:sreg_32_xm0_xexec = TEST(%u)
             IF(%c, %bb.2)
           bb.1:
             %x <- nofpexcept V_FMAC_F32_e32 %u, %u, %x, implicit $mode, implicit $exec
             early-clobber %all <- STRICT_WWM %x, implicit $exec
             STORE(%all)
           bb.2:
             ENDIF
             STORE(%x))");
  check(R"(CHECK: bb.1:
           CHECK: [[OWN:%[0-9]+]]:vgpr_32 = {{.*}}V_FMAC_F32_e32 %u, %u, [[OWN]]
           CHECK-NEXT: EXIT_STRICT_WWM
           CHECK-NEXT: %x:vgpr_32 = COPY [[OWN]])");
}

TEST_F(Needs, AStrictNeedEntersOnlyALoopThatAllLanesLeaveTogether) {
  auto LoopWith = [&](const std::string &Latch) {
    lower("bb.1:\n%x <- NOT(%u)\n" + Latch + R"(
           bb.2:
             early-clobber %all <- STRICT_WWM %x, implicit $exec)");
  };
  LoopWith("S_CBRANCH_SCC0 %bb.1, implicit undef $scc");
  checkNeeds("CHECK: runs strict WWM %x:");
  LoopWith("$exec_lo = S_ANDN2_B32_term $exec_lo, undef $sgpr0, implicit-def "
           "$scc\nS_CBRANCH_EXECNZ %bb.1, implicit $exec");
  checkNeeds("CHECK: runs exact %x:");
}

TEST_F(Needs, RemarksNameTheDerivative) {
  lower("%x <- NOT(%u)\n%a <- SAMPLE(%x)");
  EXPECT_TRUE(matchesChecks(
      remarks(), "CHECK: 2 instructions run in WQM for the derivative in "
                 "image_sample in %bb.0"));
}

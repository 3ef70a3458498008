#include "CombinerTest.h"

using namespace quadrille;

namespace {
class OverlapLoads : public MIRTest {
protected:
  /// \p Between follows the wait for %first, and defines %at for a second load.
  void overlap(const std::string &Between) {
    SnippetStage = Stage::Selected;
    load("gfx1030", R"(
      %base:sgpr_64 = COPY $sgpr0_sgpr1
      %s:sreg_32 = COPY $sgpr2
      %v:vgpr_32 = COPY $vgpr0
      %first:vgpr_32 = GLOBAL_LOAD_DWORD_SADDR %base, %v, 0, 0, implicit $exec :: (load (s32), addrspace 1)
      S_CMP_EQ_U32 %s, 0, implicit-def $scc
      %wait:vgpr_32 = V_NOT_B32_e32 %first, implicit $exec
      %flag:sreg_32 = S_CSELECT_B32 1, 0, implicit $scc
    )" + Between + R"(
      %second:vgpr_32 = GLOBAL_LOAD_DWORD_SADDR %base, %at, 0, 0, implicit $exec :: (load (s32), addrspace 1)
      S_ENDPGM 0, implicit %wait, implicit %second, implicit %flag)");
    run(createOverlapLoadsPass());
  }
  const std::string Address =
      "\n%at:vgpr_32 = V_NOT_B32_e32 %v, implicit $exec";
};
} // namespace

TEST_F(OverlapLoads, MovesALoadWithItsAddress) {
  overlap("DS_WRITE_B32_gfx9 %v, %wait, 0, 0, implicit $exec :: (store (s32), "
          "addrspace 3)" +
          Address);
  check(R"(CHECK: %at:
           CHECK-NEXT: %second:
           CHECK-NEXT: %wait:)");
}

TEST_F(OverlapLoads, LeavesALoadThatHasToFollow) {
  for (const std::string &Between : std::vector<std::string>{
           "%at:vgpr_32 = V_NOT_B32_e32 %wait, implicit $exec",
           "GLOBAL_STORE_DWORD_SADDR %v, %v, %base, 0, 0, implicit $exec :: "
           "(store (s32), addrspace 1)" +
               Address,
           "$exec_lo = S_MOV_B32 %s" + Address, "S_BARRIER" + Address,
           R"(%sum:sreg_32 = S_ADD_I32 %s, 4, implicit-def dead $scc
              %at:vgpr_32 = COPY %sum)"}) {
    overlap(Between);
    EXPECT_EQ(remarks(), "") << Between;
  }
}

TEST_F(OverlapLoads, MovesALoadFromLDSUnlessAStoreIsInTheWay) {
  auto Overlap = [&](const std::string &Between) {
    SnippetStage = Stage::Selected;
    load("gfx1030", R"(
      %v:vgpr_32 = COPY $vgpr0
      %peak:vreg_128 = COPY $vgpr4_vgpr5_vgpr6_vgpr7
      S_NOP 0, implicit %peak
      %first:vgpr_32 = DS_READ_B32_gfx9 %v, 0, 0, implicit $exec :: (load (s32), addrspace 3)
      %wait:vgpr_32 = V_NOT_B32_e32 %first, implicit $exec
    )" + Between + R"(
      %second:vgpr_32 = DS_READ_B32_gfx9 %v, 4, 0, implicit $exec :: (load (s32), addrspace 3)
      S_ENDPGM 0, implicit %wait, implicit %second)");
    run(createOverlapLoadsPass());
  };
  Overlap("");
  check("CHECK: %second:\nCHECK-NEXT: %wait:");
  Overlap("DS_WRITE_B32_gfx9 %wait, %v, 0, 0, implicit $exec :: (store (s32), "
          "addrspace 3)");
  EXPECT_EQ(remarks(), "");
}

TEST_F(MIRTest, TheUnreadDwordsOfAVectorLoadLastToo) {
  SnippetStage = Stage::Selected;
  load("gfx900", R"(
      %at:vreg_64 = COPY $vgpr0_vgpr1
      %wide:vreg_128 = GLOBAL_LOAD_DWORDX4 %at, 0, 0, implicit $exec :: (load (s128), addrspace 1)
      %sum:vgpr_32 = V_OR_B32_e32 %wide.sub0, %wide.sub3, implicit $exec
      S_ENDPGM 0, implicit %sum)");
  run(createReserveLoadedDwordsPass());
  check("CHECK: V_OR_B32_e32 {{.*}}, implicit %wide{{$}}");
}

TEST_F(MIRTest, TheUnreadDwordsOfALoadLastUntilItsFirstReader) {
  auto Reserve = [&](const char *Processor, const std::string &Readers) {
    SnippetStage = Stage::Selected;
    load(Processor, R"(
      %base:sgpr_64 = COPY $sgpr0_sgpr1
      %wide:sgpr_128 = S_LOAD_DWORDX4_IMM %base, 0, 0 :: (invariant load (s128), addrspace 4)
    )" + Readers);
    run(createReserveLoadedDwordsPass());
  };
  const std::string Ends = R"(
      %sum:sreg_32 = S_ADD_I32 %wide.sub0, %wide.sub3, implicit-def dead $scc
      S_ENDPGM 0, implicit %sum)";
  Reserve("gfx900", Ends);
  check("CHECK: S_ADD_I32 {{.*}}, implicit %wide{{$}}");
  // The reader of a later scalar load waits for this one too.
  Reserve("gfx1030", R"(
      %next:sreg_32_xm0_xexec = S_LOAD_DWORD_IMM %base, 64, 0 :: (invariant load (s32), addrspace 4)
      %not:sreg_32 = S_NOT_B32 %next, implicit-def dead $scc)" +
                         Ends);
  check("CHECK: S_NOT_B32 {{.*}}, implicit %wide{{$}}");
  for (const auto &[Processor, Readers] : {
           std::pair("gfx1030",
                     Ends + ", implicit %wide.sub1, implicit %wide.sub2"),
           std::pair("gfx1030", "$sgpr2 = COPY %wide.sub0" + Ends),
       }) {
    Reserve(Processor, Readers);
    EXPECT_EQ(remarks(), "") << Readers;
  }
}

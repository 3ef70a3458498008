// quadrille-open-windows, on allocated code with the marks of WQM/Marks.h.

#include "WQMTest.h"

using namespace llvm;
using namespace quadrille;

namespace {
class Windows : public WQMTest {
protected:
  /// \p Body starts in WQM, with the live mask in $sgpr4. WINDOW stands for the
  /// window registers.
  void open(StringRef Body) {
    std::string Text = "$sgpr4 = S_MOV_B32 $exec_lo\nWIDEN\n" + Body.str();
    for (Regex Short(" WINDOW"); Short.match(Text);)
      Text = Short.sub(
          ", implicit-def dead early-clobber $sgpr9, implicit $sgpr4", Text);
    loadShader(Text);
    run(createOpenWindowsPass());
    run(createWQMVerifierPass());
    EXPECT_TRUE(matchesChecks(
        body(), "CHECK-NOT: {{samesign|inbounds|dead early-clobber}}"));
  }
};
} // namespace

TEST_F(Windows, OneServesAllThatIsMarked) {
  open(R"($vgpr2 = samesign NOT($vgpr1)
          STORE($vgpr2) WINDOW
          $sgpr0 = S_MOV_B32 1
          STORE($vgpr1) WINDOW
          $vgpr0 = NOT($vgpr0)
          S_ENDPGM 0, implicit $sgpr0)");
  check(R"(CHECK: $sgpr1 = S_AND_SAVEEXEC_B32 $sgpr4
           CHECK-NEXT: $vgpr2 = V_NOT
           CHECK-NOT: $exec_lo =
           CHECK: BUFFER_STORE_DWORD_OFFSET_exact $vgpr1
           CHECK-NEXT: $exec_lo = S_MOV_B32 killed $sgpr1
           CHECK-NEXT: $vgpr0 = V_NOT)");
}

TEST_F(Windows, NoneHoldsACopyThatTheAllocatorAdded) {
  open(R"(STORE($vgpr1) WINDOW
          $vgpr2 = COPY $vgpr0
          STORE($vgpr1) WINDOW
          $vgpr3 = SAMPLE($vgpr2))");
  check(R"(CHECK: BUFFER_STORE
           CHECK-NEXT: $exec_lo = S_MOV_B32
           CHECK-NEXT: $vgpr2 = COPY $vgpr0
           CHECK-NEXT: S_AND_SAVEEXEC_B32
           CHECK-NEXT: BUFFER_STORE)");
}

TEST_F(Windows, OneOpensOnlyOnceTheLiveMaskIsBack) {
  open(R"($sgpr5 = COPY $sgpr4
          $sgpr4 = S_MOV_B32 7
          $vgpr2 = samesign COPY $sgpr4
          $sgpr4 = COPY $sgpr5
          STORE($vgpr2) WINDOW)");
  check("CHECK: $sgpr4 = COPY $sgpr5\nCHECK-NEXT: S_AND_SAVEEXEC_B32 $sgpr4");
}

TEST_F(Windows, TheLastSwitchMovesUpToTheLastCopy) {
  open(R"($vgpr1 = samesign NOT($vgpr1)
          $vgpr2 = COPY $vgpr0
          $vgpr3 = samesign IMAGE_SAMPLE_V1_V1_gfx10 $vgpr2, undef $sgpr8_sgpr9_sgpr10_sgpr11_sgpr12_sgpr13_sgpr14_sgpr15, undef $sgpr0_sgpr1_sgpr2_sgpr3, 1, 0, 0, 0, 0, 0, 0, 0, 0, implicit $exec WINDOW :: (load (s32))
          $exec_lo = samesign S_AND_B32 $exec_lo, $sgpr4, implicit-def $scc
          STORE($vgpr3))");
  check(R"(CHECK: $vgpr2 = COPY $vgpr0
           CHECK-NEXT: $exec_lo = S_AND_B32 $exec_lo, $sgpr4
           CHECK-NEXT: IMAGE_SAMPLE
           CHECK-NEXT: BUFFER_STORE)");
}

TEST_F(Windows, ALiveSCCSurvives) {
  open(R"(S_CMP_EQ_U32 $sgpr0, 0, implicit-def $scc
          $vgpr0 = NOT($vgpr0)
          STORE($vgpr1) WINDOW, implicit-def dead early-clobber $sgpr10
          $sgpr0 = S_CSELECT_B32 1, 2, implicit $scc)");
  check(R"(CHECK: $sgpr10 = COPY $scc
           CHECK-NEXT: $sgpr9 = S_AND_SAVEEXEC_B32 $sgpr4
           CHECK-NEXT: $scc = COPY killed $sgpr10
           CHECK-NEXT: BUFFER_STORE
           CHECK-NEXT: $exec_lo = S_MOV_B32 killed $sgpr9)");
}

TEST_F(Windows, NoneTakesARegisterThatTheCallerExpectsBack) {
  CallingConvention = "amdgpu_gfx";
  open(R"(STORE($vgpr1) WINDOW
          S_NOP 0, implicit $sgpr0_sgpr1_sgpr2_sgpr3)");
  check("CHECK: $sgpr{{3[2-9]}} = S_AND_SAVEEXEC_B32");
}

TEST_F(Windows, ACallIsSkippedWhereOnlyHelpersMayHaveCome) {
  std::string Call = "$sgpr30_sgpr31 = SI_CALL undef $sgpr0_sgpr1, 0, "
                     "csr_amdgpu_si_gfx WINDOW";
  CallingConvention = "amdgpu_ps";
  open(Call);
  check("CHECK: S_AND_SAVEEXEC_B32\nCHECK-NEXT: SI_CALL");
  open("bb.1:\n" + Call);
  check(R"(CHECK: $sgpr9 = S_AND_SAVEEXEC_B32
           CHECK-NEXT: S_CBRANCH_EXECZ %[[AFTER:bb.[0-9]+]]
           CHECK: SI_CALL
           CHECK: [[AFTER]]:
           CHECK: $exec_lo = S_MOV_B32 killed $sgpr9)");
}

TEST_F(Windows, AStrayCopyLeavesTheStrictRegion) {
  auto Region = [&](const std::string &Kind, const std::string &After) {
    open("S_CMP_EQ_U32 $sgpr0, 0, implicit-def $scc\n$sgpr5 = ENTER_STRICT_" +
         Kind + R"( -1, implicit-def $exec, implicit-def $scc, implicit $exec
         $vgpr1 = COPY $vgpr0
         $vgpr2 = inbounds COPY $vgpr1
         $exec_lo = EXIT_STRICT_)" +
         Kind + " $sgpr5\n" + After + "\nS_ENDPGM 0");
  };
  std::string Leaves = "CHECK: $exec_lo = S_MOV_B32 $sgpr5\n"
                       "CHECK-NEXT: $vgpr1 = COPY\nCHECK-NEXT: $exec_lo = ";
  Region("WWM", "");
  check(Leaves + "S_MOV_B32 -1\nCHECK-NEXT: $vgpr2 = COPY\nCHECK-NEXT: EXIT");
  Region("WQM", "");
  check(Leaves + "S_WQM_B32 $sgpr5");
  Region("WQM", "$sgpr0 = S_CSELECT_B32 1, 2, implicit $scc");
  check(Leaves + "S_MOV_B32 killed");
}

TEST_F(Windows, VirtualRegistersAreAnError) {
  loadShader("%x <- samesign NOT($vgpr0)");
  run(createOpenWindowsPass());
  checkError("needs allocated registers");
}

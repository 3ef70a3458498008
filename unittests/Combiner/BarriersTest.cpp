// What a rewrite must not reach across. Each test first shows the rewrite on
// the same code without the barrier.

#include "quadrille/Combiner/Combiner.h"
#include "quadrille/Testing/MIRTest.h"

using namespace quadrille;
using Barriers = MIRTest;

TEST_F(Barriers, APermuteInADivergentBranchMayReadALaneThatIsOff) {
  const std::string Derivative = R"(
    %n:vgpr(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.update.dpp), %a, %a, 245, 15, 15, 0
    %d:vgpr(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.wqm), %n
    $vgpr0 = COPY %d
  )";
  auto Combine = [&](const std::string &Inside, const std::string &After) {
    SnippetStage = Stage::Banked;
    load("gfx1030", R"(
        %a:vgpr(s32) = COPY $vgpr0
        %taken:sreg_32_xm0_xexec(s1) = G_ICMP intpred(eq), %a(s32), %a
        %skipped:sreg_32_xm0_xexec(s32) = SI_IF %taken(s1), %bb.3, implicit-def $exec, implicit-def $scc, implicit $exec
      bb.1:
        S_NOP 0
      bb.2:
        )" + Inside + R"(
      bb.3:
        G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.end.cf), %skipped(s32)
        )" + After + "S_ENDPGM 0");
    run(createCombinerPass());
  };
  Combine("", Derivative);
  check("CHECK: 245, 15, 15, -1");
  Combine(Derivative, "");
  check("CHECK: 245, 15, 15, 0");
}

TEST_F(Barriers, M0IsSetAgainAfterACall) {
  auto Share = [&](const std::string &Between) {
    const std::string Use = "\n$m0 = COPY %a\nS_NOP 0, implicit $m0\n";
    SnippetStage = Stage::Selected;
    load("gfx1030", R"(%a:sreg_32 = COPY $sgpr0
                       %callee:sreg_64 = COPY $sgpr2_sgpr3)" +
                        Use + Between + Use);
    run(createShareM0Pass());
  };
  Share("S_NOP 1");
  check("CHECK: $m0 = COPY %a\nCHECK-NOT: $m0 =");
  Share("$sgpr30_sgpr31 = SI_CALL %callee, 0, csr_amdgpu");
  checkUnchanged();
  Share(R"(INLINEASM &"s_mov_b32 m0, 0", 1)");
  checkUnchanged();
}

TEST_F(Barriers, AFreshCompareIsMaskedAgainAfterAKill) {
  auto Merge = [&](const std::string &Between) {
    SnippetStage = Stage::Banked;
    load("gfx1030", R"(
      %a:vgpr(s32) = COPY $vgpr0
      %b:vgpr(s32) = COPY $vgpr1
      %any:vcc(s1) = G_TRUNC %a
      %less:vcc(s1) = G_ICMP intpred(slt), %a(s32), %b
      )" + Between + R"(
      %old:sreg_32(s1) = COPY %any
      %new:sreg_32(s1) = COPY %less
      %kept:sreg_32(s1) = S_ANDN2_B32 %old, $exec_lo, implicit-def $scc
      %added:sreg_32(s1) = S_AND_B32 $exec_lo, %new, implicit-def $scc
      %r:sreg_32(s1) = S_OR_B32 %kept, %added, implicit-def $scc
      S_ENDPGM 0, implicit %r)");
    run(createCombinerPass());
  };
  Merge("");
  check("CHECK: S_OR_B32 %kept(s1), %new");
  for (const std::string Kill : {"kill", "wqm.demote"}) {
    Merge("G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn." + Kill +
          "), %any");
    check("CHECK: S_OR_B32 %kept(s1), %added");
  }
}

#include "quadrille/Combiner/Combiner.h"
#include "quadrille/Testing/MIRTest.h"

using namespace llvm;
using namespace quadrille;

namespace {

class Repeats : public MIRTest {
protected:
  void share(const std::string &First, const std::string &Second) {
    load("gfx1030", "%a:_(s32) = COPY $vgpr0\n%p:_(p3) = COPY $vgpr1\n%x:_" +
                        First + "\n%y:_" + Second +
                        "\nS_ENDPGM 0, implicit %x, implicit %y");
    run(createShareRepeatsPass());
  }
};

class ExitValues : public MIRTest {
protected:
  /// The header's break gives %next the value \p OnBreak, and sets %leave.
  void share(const std::string &OnBreak, const std::string &Leave,
             const std::string &Branch) {
    load("gfx1030", R"(
        %first:_(s32) = COPY $vgpr0
        %undef:_(s32) = G_IMPLICIT_DEF
        %true:_(s1) = G_CONSTANT i1 true
        %false:_(s1) = G_CONSTANT i1 false
      bb.1:
        %x:_(s32) = G_PHI %first, %bb.0, %next, %bb.3
        %done:_(s1) = G_TRUNC %x
        G_BRCOND %done, %bb.3
      bb.2:
        %y:_(s32) = )" + Step +
                        R"( %x, %x
      bb.3:
        %next:_(s32) = G_PHI )" +
                        OnBreak + R"(, %bb.1, %y, %bb.2
        %leave:_(s1) = G_PHI )" +
                        Leave + "\n" + Branch + R"(
      bb.4:
        %last:_(s32) = G_PHI %x, %bb.3)");
    run(createShareExitValuesPass());
  }

  std::string Step = "G_FADD";
};

} // namespace

TEST_F(Repeats, OfArithmeticAreShared) {
  share("(s32) = G_FMA %a, %a, %a", "(s32) = G_FMA %a, %a, %a");
  check("CHECK: G_FMA\nCHECK-NEXT: S_ENDPGM 0, implicit %x(s32), implicit "
        "%x(s32)");
}

TEST_F(Repeats, WithOtherFlagsOrTypesStay) {
  share("(s32) = nnan G_FMUL %a, %a", "(s32) = G_FMUL %a, %a");
  checkUnchanged();
  share("(s16) = G_TRUNC %a", "(s8) = G_TRUNC %a");
  checkUnchanged();
}

TEST_F(Repeats, ThatDependOnMoreThanOperandsStay) {
  for (const char *Impure : {"(s32) = G_LOAD %p :: (load (s32), addrspace 3)",
                             "(s32) = G_STRICT_FADD %a, %a",
                             "(s32) = G_INTRINSIC_CONVERGENT "
                             "intrinsic(@llvm.amdgcn.readfirstlane), %a",
                             "(s64) = G_READCYCLECOUNTER"}) {
    share(Impure, Impure);
    checkUnchanged();
  }
}

static constexpr const char *LeavesFromHeader = "%true, %bb.1, %false, %bb.2";
static constexpr const char *UniformBranch =
    "G_BRCOND %leave, %bb.4\nG_BR %bb.1";
static constexpr const char *DivergentBranch = R"(
    %gone:_(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.if.break), %leave, %first
    %all:_(s1) = G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.loop), %gone
    G_BRCOND %all, %bb.4
    G_BR %bb.1)";
static constexpr const char *Shared =
    R"(CHECK: %next:_(s32) = G_PHI %x(s32), %bb.1
                                         CHECK: %last:_(s32) = G_PHI %next)";

TEST_F(ExitValues, GoThroughTheLatch) {
  share("%undef", LeavesFromHeader, UniformBranch);
  check(Shared);
  share("%undef", "%false, %bb.1, %true, %bb.2", "G_BRCOND %leave, %bb.1");
  check(Shared);
  share("%undef", LeavesFromHeader, DivergentBranch);
  check(Shared);
}

TEST_F(ExitValues, OfCountersStayInADivergentLoop) {
  Step = "G_ADD";
  share("%undef", LeavesFromHeader, UniformBranch);
  check(Shared);
  share("%undef", LeavesFromHeader, DivergentBranch);
  checkUnchanged();
}

TEST_F(ExitValues, StayIfTheNextValueMayDifferOnLeaving) {
  share("%first", LeavesFromHeader, UniformBranch);
  checkUnchanged();
  share("%undef", "%true, %bb.1, %done, %bb.2", UniformBranch);
  checkUnchanged();
  share("%undef", LeavesFromHeader, "G_BRCOND %leave, %bb.1");
  checkUnchanged();
}

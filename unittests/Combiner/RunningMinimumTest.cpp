#include "CombinerTest.h"
#include "quadrille/Target/Versions.h"

using namespace llvm;
using namespace quadrille;

namespace {
class RunningMinimum : public CombinerTest {
protected:
  /// Takes %d in place of %best if \p Compare holds.
  void search(const std::string &Compare) {
    combine(R"(%square:vgpr(s32) = G_FMUL %a, %a
      %sum:vgpr(s32) = )" +
            Sum + R"(
      %d:vgpr(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.sqrt), %sum
      %best:vgpr(s32) = )" +
            Best + R"(
      %nearer:vcc(s1) = G_FCMP )" +
            Compare + R"(
      %first:vgpr(s32) = G_SELECT %nearer, %d, %best
      )" + Rest);
  }

  std::string Sum = "G_FMA %b, %b, %square";
  std::string Best = "G_FCONSTANT float 1000.0";
  std::string Rest = "%r:vgpr(s32) = COPY %first";
};
} // namespace

static constexpr const char *IsLess = "floatpred(olt), %d, %best";

TEST_F(RunningMinimum, StartsFromAConstant) {
  for (const char *Compare : {IsLess, "floatpred(oge), %best, %d"}) {
    search(Compare);
    check("CHECK: %first:vgpr(s32) = G_FMINNUM %d, %best");
  }
  search("floatpred(ogt), %d, %best");
  check("CHECK: %first:vgpr(s32) = G_FMAXNUM %d, %best");
}

TEST_F(RunningMinimum, GoesOnThroughAChain) {
  Rest = R"(%again:vcc(s1) = G_FCMP floatpred(olt), %square, %first
            %r:vgpr(s32) = G_SELECT %again, %square, %first)";
  search(IsLess);
  check("CHECK: V_MIN3_F32");
}

TEST_F(RunningMinimum, FollowsTheIEEEMode) {
  Attributes = R"("amdgpu-ieee"="true")";
  search(IsLess);
  check("CHECK: G_FMINNUM_IEEE %d, %best");
}

TEST_F(RunningMinimum, NeedsABoundThatIsAPlainNumber) {
  for (const char *Bound : {"COPY %c", "G_FCONSTANT float -0.0",
                            "G_CONSTANT i32 1", "G_CONSTANT i32 2143289344"}) {
    Best = Bound;
    search(IsLess);
    checkNoRuleFired();
  }
}

TEST_F(RunningMinimum, NeedsALength) {
  for (const char *MayBeMinusZero :
       {"G_FMA %b, %c, %square", "G_FMA %b, %b, %c", "G_FADD %square, %c"}) {
    Sum = MayBeMinusZero;
    search(IsLess);
    checkNoRuleFired();
  }
}

TEST_F(RunningMinimum, NeedsAnOrderedCompareOfItsOwnSides) {
  for (const char *Compare :
       {"floatpred(ult), %d, %best", "floatpred(olt), %d, %two",
        "floatpred(olt), %sum, %best"}) {
    search(Compare);
    checkNoRuleFired();
  }
}

TEST_F(RunningMinimum, LeavesACompareThatStaysAnyway) {
  Rest = "%r:vgpr(s32) = G_SELECT %nearer, %first, %c";
  search(IsLess);
  checkNoRuleFired();
}

TEST_F(RunningMinimum, LeavesAModeThatFlushesOnlyInputs) {
  Attributes =
      spellDenormalModes(DenormalMode::getIEEE(),
                         {DenormalMode::IEEE, DenormalMode::PreserveSign});
  search(IsLess);
  checkNoRuleFired();
}

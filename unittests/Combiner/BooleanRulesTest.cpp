#include "CombinerTest.h"

using namespace quadrille;
using BooleanRules = CombinerTest;
using PackingRules = CombinerTest;

TEST_F(BooleanRules, TwoInversionsCancel) {
  combine(R"(%not:sgpr(s32) = G_XOR %s, %bit
             %r:sgpr(s32) = G_XOR %not, %bit)");
  check("CHECK-NOT: G_XOR");
  combine(R"(%not:sgpr(s32) = G_XOR %s, %t
             %r:sgpr(s32) = G_XOR %not, %bit)");
  checkNoRuleFired();
}

TEST_F(BooleanRules, AScalarCompareIsInvertedItself) {
  combine(R"(%less:sgpr(s32) = G_ICMP intpred(slt), %s(s32), %t
             %r:sgpr(s32) = G_XOR %less, %bit)");
  check("CHECK: %r:sgpr(s32) = G_ICMP intpred(sge), %s(s32), %t");
  combine(R"(%less:sgpr(s32) = G_ICMP intpred(slt), %s(s32), %t
             %r:sgpr(s32) = G_XOR %less, %t)");
  checkNoRuleFired();
}

TEST_F(BooleanRules, ATreeOfVectorComparesIsInvertedIfNothingElseReadsIt) {
  const std::string Tree = R"(%less:vcc(s1) = G_FCMP floatpred(olt), %a(s32), %b
                              %same:vcc(s1) = G_ICMP intpred(eq), %a(s32), %c
                              %both:vcc(s1) = G_AND %less, %same
                              %not:vcc(s1) = G_XOR %both, %true
                              %r:vgpr(s32) = G_ZEXT %not
                              )";
  combine(Tree);
  check(R"(CHECK: floatpred(uge)
           CHECK: intpred(ne)
           CHECK: G_OR
           CHECK-NOT: G_XOR)");
  combine(Tree + "S_NOP 0, implicit %less");
  checkNoRuleFired();
}

TEST_F(BooleanRules, AWebIsInvertedOnlyIfAllItsReadersCanFollow) {
  const std::string Web = R"(%less:vcc(s1) = G_FCMP floatpred(olt), %a(s32), %b
                             %same:vcc(s1) = G_ICMP intpred(eq), %a(s32), %c
                             %both:vcc(s1) = G_AND %less, %same
                             %pick:vgpr(s32) = G_SELECT %less, %b, %c
                             %other:vcc(s1) = G_XOR %same, %true
                             %not:vcc(s1) = G_XOR %both, %true
                             %flag:vgpr(s32) = G_ZEXT %other
                             %r:vgpr(s32) = G_ZEXT %not
                             S_NOP 0, implicit %pick, implicit %flag
                             )";
  combine(Web);
  check(R"(CHECK: floatpred(uge)
           CHECK: intpred(ne)
           CHECK: G_OR
           CHECK: G_SELECT %less(s1), %c, %b
           CHECK-NOT: G_XOR)");
  combine(Web + R"(%unknown:vcc(s1) = G_TRUNC %c
                   %mixed:vcc(s1) = G_OR %less, %unknown
                   S_NOP 0, implicit %mixed)");
  checkNoRuleFired();
}

TEST_F(BooleanRules, AConstantMovesToTheSideOfASelectThatCanHoldIt) {
  const std::string Less =
      "%less:vcc(s1) = G_FCMP floatpred(olt), %a(s32), %b\n";
  combine(Less + "%r:vgpr(s32) = G_SELECT %less, %one, %c");
  check("CHECK: floatpred(uge)\nCHECK: G_SELECT %less(s1), %c, %one");
  for (const char *Sides : {"%c, %one", "%one, %two", "%b, %c"}) {
    combine(Less + "%r:vgpr(s32) = G_SELECT %less, " + Sides);
    checkNoRuleFired();
  }
}

TEST_F(BooleanRules, ABranchTestsAFlagWithoutInvertingIt) {
  auto Branch = [&](const std::string &Other) {
    combine("%r:sgpr(s32) = COPY %s\n%not:sgpr(s32) = G_XOR %s, " + Other +
            "\nG_BRCOND %not, %bb.1\nbb.1:");
  };
  Branch("%bit");
  check(R"(CHECK: [[CLEAR:%[0-9]+]]:sgpr(s32) = G_ICMP intpred(ne), %s
           CHECK: G_BRCOND [[CLEAR]])");
  Branch("%t");
  checkNoRuleFired();
}

TEST_F(BooleanRules, ACompareIsRepeatedOnlyOnceSCCIsLost) {
  auto Select = [&](const std::string &Between) {
    combine(
        "%less:sgpr(s32) = G_ICMP intpred(slt), %s(s32), %t\n%x:sgpr(s32) = " +
        Between + "\n%r:sgpr(s32) = G_SELECT %less, %x, %t");
  };
  Select("G_ADD %s, %t");
  check(R"(CHECK: G_ADD
           CHECK-NEXT: G_ICMP
           CHECK-NEXT: G_SELECT)");
  Select("COPY %s");
  checkNoRuleFired();
}

TEST_F(PackingRules, ACompareOfHalvesMovesToItsSelect) {
  auto Select = [&](const std::string &Between) {
    combine(R"(%x:vgpr(s16) = G_TRUNC %a
               %less:vcc(s1) = G_FCMP floatpred(olt), %x(s16), %x
               %y:vgpr(s16) = G_TRUNC %b
               )" +
            Between + "\n%r:vgpr(s16) = G_SELECT %less, %x, %y");
  };
  Select("");
  check(R"(CHECK: G_FCMP
           CHECK-NEXT: G_SELECT)");
  Select("G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.kill), %true");
  checkNoRuleFired();
}

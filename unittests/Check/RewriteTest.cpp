// Right rewrites of MIR are called right, and wrong ones wrong.

#include "Snippets.h"
#include "quadrille/Check/MIR.h"
#include "quadrille/Testing/MIRTest.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

namespace {
/// A function that computes %r from %a, %b, %at and the uniform %s.
struct Version : MIRTest {
  explicit Version(const std::string &Body) {
    load("gfx1030", R"(%a:_(s32) = COPY $vgpr0
                       %b:_(s32) = COPY $vgpr1
                       %s:_(s32) = COPY $sgpr0
                       %at:_(p1) = COPY $vgpr2_vgpr3
                       )" +
                        Body + "\nS_ENDPGM 0, implicit %r");
  }
  using MIRTest::run;
  void TestBody() override {}
};
} // namespace

/// Whether the report on the two bodies has \p Expected in it.
static testing::AssertionResult reports(StringRef Expected,
                                        const std::string &Before,
                                        const std::string &After) {
  std::string Text;
  raw_string_ostream OS(Text);
  Version(Before).run([&](MachineFunction &Old) {
    Version(After).run(
        [&](MachineFunction &New) { check::checkRewrite(Old, New).print(OS); });
  });
  return matchesChecks(Text, ("CHECK: " + Expected).str());
}

/// Whether \p Loose may become \p Strict, but not the other way round.
static testing::AssertionResult onlyRefines(const std::string &Loose,
                                            const std::string &Strict) {
  testing::AssertionResult Forth = reports("right", Loose, Strict);
  return Forth ? reports("wrong", Strict, Loose) : Forth;
}

TEST(Rewrite, NamesTheLaneTheInputsAndBothValues) {
  EXPECT_TRUE(
      reports(R"(wrong: lane {{[0-9]+}}: result 1 is 0x{{.*}}, and should be 0x
                         CHECK: %a = 0x
                         CHECK: %b = 0x
                         CHECK: %r is result 1)",
              "$vgpr0 = COPY %a\n%r:_(s32) = G_SUB %a, %b",
              "$vgpr0 = COPY %a\n%r:_(s32) = G_SUB %b, %a"));
}

TEST(Rewrite, MayDropAFlagButNotAddOne) {
  for (auto [Flag, Opcode] :
       {std::pair("nsw", " G_ADD"), std::pair("nuw", " G_MUL"),
        std::pair("disjoint", " G_OR"), std::pair("exact", " G_UDIV"),
        std::pair("nnan", " G_FADD"), std::pair("ninf", " G_FMAXNUM")}) {
    std::string Result = "%r:_(s32) = ",
                Operation = Opcode + std::string(" %a, %b");
    EXPECT_TRUE(onlyRefines(Result + Flag + Operation, Result + Operation))
        << Flag;
  }
}

TEST(Rewrite, MayDefineWhatWasUndefined) {
  EXPECT_TRUE(onlyRefines("%h:_(s16) = G_TRUNC %a\n%r:_(s32) = G_ANYEXT %h",
                          "%h:_(s16) = G_TRUNC %a\n%r:_(s32) = G_ZEXT %h"));
  EXPECT_TRUE(onlyRefines(
      "%u:_(s32) = G_IMPLICIT_DEF\n%r:_(s64) = G_MERGE_VALUES %a, %u",
      "%r:_(s64) = G_MERGE_VALUES %a, %b"));
}

TEST(Rewrite, FusesOnlyWithLeave) {
  const std::string Fused = "%r:_(s32) = G_FMA %a, %b, %s";
  EXPECT_TRUE(reports("wrong", "%r:_(s32) = G_FMAD %a, %b, %s", Fused));
  EXPECT_TRUE(reports("right", R"(%p:_(s32) = contract G_FMUL %a, %b
                                  %r:_(s32) = contract G_FADD %p, %s)",
                      Fused));
}

TEST(Rewrite, FindsTheNaNThatTellsASelectFromAMinimum) {
  EXPECT_TRUE(reports("wrong", R"(%less:_(s1) = G_FCMP floatpred(olt), %a, %b
                                  %r:_(s32) = nsz G_SELECT %less, %a, %b)",
                      "%r:_(s32) = G_FMINNUM %a, %b"));
  const std::string Clamp = "%r:_(s32) = G_AMDGPU_CLAMP %a";
  const std::string Bounds = R"(%zero:_(s32) = G_FCONSTANT float 0.0
                                %one:_(s32) = G_FCONSTANT float 1.0
                                )";
  EXPECT_TRUE(reports("wrong", Bounds + R"(%high:_(s32) = G_FMINNUM %a, %one
                                           %r:_(s32) = G_FMAXNUM %high, %zero)",
                      Clamp));
}

TEST(Rewrite, KnowsWhatIsUniform) {
  const std::string First = "%r:_(s32) = G_INTRINSIC_CONVERGENT "
                            "intrinsic(@llvm.amdgcn.readfirstlane), ";
  EXPECT_TRUE(reports("right", First + "%s", "%r:_(s32) = COPY %s"));
  EXPECT_TRUE(reports("wrong", First + "%a", "%r:_(s32) = COPY %a"));
  EXPECT_TRUE(reports("wrong", "%r:_(s32) = COPY %a",
                      "%v:vgpr(s32) = COPY %a\n%r:sgpr(s32) = COPY %v"));
}

TEST(Rewrite, SeesTheLanesThatAreOffInAMask) {
  const std::string Mask = "%old:sreg_32(s1) = S_MOV_B32 %k\n%r:sreg_32(s1) = ";
  const std::string Input = "%k:sreg_32(s32) = COPY %s\n";
  EXPECT_TRUE(
      reports("wrong", Input + Mask + "COPY %old",
              Input + Mask + "S_AND_B32 %old, $exec_lo, implicit-def $scc"));
}

TEST(Rewrite, SeesEveryByteThatIsStored) {
  auto Store = [](const std::string &Type) {
    return "%r:_(s32) = COPY %a\nG_STORE %a, %at :: (store (" + Type +
           "), addrspace 1)";
  };
  EXPECT_TRUE(reports("right", Store("s16"), Store("s16")));
  EXPECT_TRUE(reports("wrong: {{.*}}memory at", Store("s16"), Store("s32")));
}

TEST(Rewrite, FollowsBranchesAndLoops) {
  auto Loop = [](const std::string &Step) {
    return R"(%one:_(s32) = G_CONSTANT i32 1
              %zero:_(s32) = G_CONSTANT i32 0
            bb.1:
              %rest:_(s32) = G_PHI %a, %bb.0, %next, %bb.1
              %count:_(s32) = G_PHI %zero, %bb.0, %r, %bb.1
              %bit:_(s32) = G_AND %rest, %one
              %r:_(s32) = )" +
           Step + R"( %count, %bit
              %next:_(s32) = G_LSHR %rest, %one
              %more:_(s1) = G_ICMP intpred(ne), %next, %zero
              G_BRCOND %more, %bb.1
            bb.2:)";
  };
  EXPECT_TRUE(reports("right", Loop("G_ADD"), "%r:_(s32) = G_CTPOP %a"));
  EXPECT_TRUE(reports("wrong", Loop("G_OR"), "%r:_(s32) = G_CTPOP %a"));
}

TEST(Rewrite, SaysWhyItCannotJudge) {
  const std::string Copy = "%r:_(s32) = COPY %a";
  EXPECT_TRUE(reports("not judged: no model of G_FTANH",
                      "%r:_(s32) = G_FTANH %a", Copy));
  EXPECT_TRUE(reports("not judged: after the rewrite: no model of $vgpr9", Copy,
                      "%r:_(s32) = COPY $vgpr9"));
  EXPECT_TRUE(reports("not judged: no model of $vgpr0",
                      "$vgpr0 = COPY %b\n%r:_(s32) = COPY $vgpr0", Copy));
  EXPECT_TRUE(reports("not judged: {{.*}} different results", Copy,
                      Copy + "\n$vgpr0 = COPY %r"));
  EXPECT_TRUE(reports("not judged: no model of floats of this size in G_FNEG",
                      "%x:_(s24) = G_TRUNC %a\n%r:_(s24) = G_FNEG %x", Copy));
  EXPECT_TRUE(
      reports("not judged: {{.*}} undef", "%r:_(s32) = G_IMPLICIT_DEF", Copy));
}

// What LLVM takes each opcode to mean is a check on the rows.
TEST_F(MIRTest, OpcodesMeanWhatLLVMLowersThemTo) {
  ValueOptions.Runs = 8;
  std::unique_ptr<MCInstrInfo> Names;
  load("gfx1030", "S_ENDPGM 0");
  run([&](MachineFunction &MF) {
    Names.reset(MF.getTarget().getTarget().createMCInstrInfo());
  });
  auto Lower = [&](unsigned Opcode, ArrayRef<StringRef> Results,
                   ArrayRef<StringRef> Types, StringRef Rest = "") {
    StringRef Name = Names->getName(Opcode);
    LegalizerInfo Rules;
    Rules.getActionDefinitionsBuilder(Opcode).lower();
    load("gfx1030", snippetOf(Results, Name, Types, Rest));
    run(Rules, Opcode);
    EXPECT_TRUE(keepsValues()) << Name.str();
  };
  for (unsigned Opcode : {G_SADDSAT, G_UADDSAT, G_SSUBSAT, G_USUBSAT, G_SSHLSAT,
                          G_USHLSAT, G_SREM, G_UREM, G_UMULH})
    Lower(Opcode, {"s32"}, {"s32", "s32"});
  for (unsigned Opcode : {G_SADDO, G_UADDO, G_SSUBO, G_USUBO})
    Lower(Opcode, {"s8", "s1"}, {"s8", "s8"});
  for (unsigned Opcode : {G_SADDE, G_UADDE, G_SSUBE, G_USUBE})
    Lower(Opcode, {"s8", "s1"}, {"s8", "s8", "s1"});
  for (unsigned Opcode : {G_FSHL, G_FSHR})
    Lower(Opcode, {"s32"}, {"s32", "s32", "s32"});
  for (unsigned Opcode : {G_ABS, G_FNEG, G_FABS, G_INTRINSIC_ROUND})
    Lower(Opcode, {"s32"}, {"s32"});
  // At a power of two, LLVM's rotation by zero has a false "disjoint".
  for (unsigned Opcode : {G_ROTL, G_ROTR})
    Lower(Opcode, {"s24"}, {"s24", "s24"});
  Lower(G_FCOPYSIGN, {"s32"}, {"s32", "s32"});
  Lower(G_IS_FPCLASS, {"s1"}, {"s32"}, ", 611");
  Lower(G_SEXT_INREG, {"s32"}, {"s32"}, ", 5");
  Lower(G_EXTRACT, {"s16"}, {"s64"}, ", 24");
  Lower(G_INSERT, {"s64"}, {"s64", "s16"}, ", 24");
  Lower(G_MERGE_VALUES, {"s48"}, {"s16", "s16", "s16"});
  Lower(G_UNMERGE_VALUES, {"s16", "s16"}, {"s32"});
}

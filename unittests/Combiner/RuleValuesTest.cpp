// Runs a snippet before and after each rule, and compares the values.

#include "CombinerTest.h"
#include "quadrille/Pipeline/Tables.h"
#include "quadrille/Target/Versions.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace quadrille;

using RuleValues = CombinerTest;

namespace {
struct Case {
  StringRef Rule;
  std::string Body;
  StringRef Processor = "gfx1030";
  std::string Attributes = {};
};
using Cases = std::vector<Case>;
} // namespace

static constexpr const char *IEEE = R"("amdgpu-ieee"="true")",
                            *KeepsNaNs = R"("amdgpu-dx10-clamp"="false")";
static const std::string FlushingMode = spellDenormalModes(
    DenormalMode::getIEEE(), DenormalMode::getPreserveSign());
static const char *const Flushes = FlushingMode.c_str();

static Cases clamps() {
  // A product can take the clamp modifier.
  const std::string Product = "%p:vgpr(s32) = G_FMUL %a, %b\n";
  const std::string Max = Product + "%low:vgpr(s32) = G_FMAXNUM %p, %zero\n";
  return {{"median-is-clamp",
           Product + "%r:vgpr(s32) = G_AMDGPU_FMED3 %one, %p, %zero"},
          {"median-is-clamp",
           Product + "%r:vgpr(s32) = nnan G_AMDGPU_FMED3 %p, %zero, %one",
           "gfx1030", KeepsNaNs},
          {"min-max-is-clamp", Max + "%r:vgpr(s32) = G_FMINNUM %low, %one"},
          {"min-max-is-clamp", Max + "%r:vgpr(s32) = G_FMINNUM %low, %one",
           "gfx1030", KeepsNaNs},
          {"min-max-is-clamp", Max + "%r:vgpr(s32) = G_FMINNUM %low, %three",
           "gfx1200"},
          {"min-max-is-clamp", R"(%low:vgpr(s32) = G_FMAXNUM %a, %one
                              %r:vgpr(s32) = G_FMINNUM %low, %three)"},
          {"min-max-is-clamp", R"(%high:vgpr(s32) = nnan G_FMINNUM %a, %two
                              %r:vgpr(s32) = G_FMAXNUM %high, %one)"},
          {"min-max-is-clamp", R"(%p:vgpr(s32) = G_FCANONICALIZE %a
                              %low:vgpr(s32) = G_FMAXNUM_IEEE %p, %one
                              %r:vgpr(s32) = G_FMINNUM_IEEE %low, %two)",
           "gfx900", IEEE},
          {"min-max-is-clamp", R"(%p:vgpr(s32) = G_INTRINSIC_ROUNDEVEN %a
                              %low:vgpr(s32) = G_FMAXNUM_IEEE %p, %one
                              %r:vgpr(s32) = G_FMINNUM_IEEE %low, %three)",
           "gfx900", IEEE},
          {"max-around-clamp", Max + "%r:vgpr(s32) = G_AMDGPU_CLAMP %low"},
          {"max-around-clamp", R"(%clamped:vgpr(s32) = G_AMDGPU_CLAMP %a
                              %r:vgpr(s32) = G_FMAXNUM %clamped, %zero)"}};
}

static Cases arithmetic() {
  Cases All;
  auto OfThree = [](StringRef Opcode, StringRef Second) {
    return formatv(R"(%size:vgpr(s32) = G_FABS %b
                      %minus:vgpr(s32) = G_FNEG %size
                      %pair:vgpr(s32) = {0} %a, {1}
                      %r:vgpr(s32) = {0} %c, %pair)",
                   Opcode, Second)
        .str();
  };
  for (StringRef Opcode : {"G_SMIN", "G_SMAX", "G_UMIN", "G_UMAX", "G_FMINNUM"})
    All.push_back({"min3-max3", OfThree(Opcode, "%b")});
  All.push_back({"min3-max3", OfThree("G_FMAXNUM", "%minus")});
  for (StringRef Opcode : {"G_FMINNUM_IEEE", "G_FMAXNUM_IEEE"})
    All.push_back({"min3-max3", OfThree(Opcode, "%size"), "gfx900", IEEE});

  All.push_back({"literal-addend", "%r:vgpr(s32) = G_FMA %a, %b, %three"});
  All.push_back({"literal-addend", "%r:vgpr(s32) = G_FMAD %a, %b, %three",
                 "gfx900", Flushes});
  return All;
}

static Cases booleans() {
  // Two bits are often equal, and whole registers seldom.
  const std::string Less = R"(%x:sgpr(s32) = G_AND %s, %bit
                              %y:sgpr(s32) = G_AND %t, %bit
                              %less:sgpr(s32) = G_ICMP intpred(slt), %x(s32), %y
                              )";
  const std::string Branch = R"(, %bb.2
    bb.1:
    bb.2:
      %r:sgpr(s32) = G_PHI %s, %bb.0, %t, %bb.1)";
  return {{"double-not", R"(%not:sgpr(s32) = G_XOR %s, %bit
                        %r:sgpr(s32) = G_XOR %not, %bit)"},
          {"invert-scalar-compare", Less + "%r:sgpr(s32) = G_XOR %less, %bit"},
          {"invert-scalar-compare",
           R"(%less:sgpr(s32) = G_FCMP floatpred(olt), %s(s32), %t
          %r:sgpr(s32) = G_XOR %less, %bit)",
           "gfx1200"},
          {"invert-masks", R"(%less:vcc(s1) = G_FCMP floatpred(olt), %a(s32), %b
                          %below:vcc(s1) = G_ICMP intpred(ult), %a(s32), %c
                          %both:vcc(s1) = G_AND %less, %below
                          %pick:vgpr(s32) = G_SELECT %less, %b, %c
                          %not:vcc(s1) = G_XOR %both, %true
                          %r:vgpr(s32) = G_ZEXT %not
                          $vgpr0 = COPY %pick)"},
          {"invert-masks", R"(%less:vcc(s1) = G_FCMP floatpred(olt), %a(s32), %b
                          %r:vgpr(s32) = G_SELECT %less, %one, %c)"},
          {"branch-on-not", R"(%odd:sgpr(s32) = G_AND %s, %bit
                           %not:sgpr(s32) = G_XOR %odd, %bit
                           G_BRCOND %not)" +
                                Branch},
          {"repeat-scalar-compare", Less + R"(%sum:sgpr(s32) = G_ADD %s, %t
                                          %r:sgpr(s32) = G_SELECT %less, %sum, %t)"},
          {"repeat-scalar-compare", Less + R"(%sum:sgpr(s32) = G_ADD %s, %t
                                          $sgpr0 = COPY %sum
                                          G_BRCOND %less)" +
                                        Branch}};
}

static Cases lanes() {
  Cases All;
  // Every bit of the result counts, and the inputs have bits for all lanes.
  for (auto [Old, New] :
       {std::pair("%any", "%true"), std::pair("%any", "%false"),
        std::pair("%true", "%any"), std::pair("%false", "%any"),
        std::pair("%any", "%less"), std::pair("%false", "%less"),
        std::pair("%true", "%true"), std::pair("%undef", "%any"),
        std::pair("%any", "%undef")})
    All.push_back({"mask-merge", formatv(R"(
      %false:vcc(s1) = G_CONSTANT i1 false
      %undef:vcc(s1) = G_IMPLICIT_DEF
      %bits:sreg_32(s32) = COPY %s
      %any:sreg_32(s1) = S_MOV_B32 %bits
      %less:vcc(s1) = G_ICMP intpred(slt), %a(s32), %b
      %old:sreg_32(s1) = COPY {0}
      %new:sreg_32(s1) = COPY {1}
      %kept:sreg_32(s1) = S_ANDN2_B32 %old, $exec_lo, implicit-def $scc
      %added:sreg_32(s1) = S_AND_B32 $exec_lo, %new, implicit-def $scc
      %r:sreg_32(s1) = S_OR_B32 %kept, %added, implicit-def $scc)",
                                         Old, New)});

  const std::string Move =
      "G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.update.dpp), %b, %a, ";
  All.push_back(
      {"dpp-old-value", "%r:vgpr(s32) = " + Move + "273, 15, 15, -1"});
  All.push_back(
      {"whole-quad-permute", "%next:vgpr(s32) = " + Move + R"(245, 15, 15, 0
    %step:vgpr(s32) = G_FSUB %next, %a
    %r:vgpr(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.wqm), %step)"});
  All.push_back({"whole-wave-permute", R"(
    %all:vgpr(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.set.inactive), %a, %one
    %next:vgpr(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.update.dpp), %all, %all, 177, 15, 15, 0
    %sum:vgpr(s32) = G_ADD %next, %all
    %r:vgpr(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.strict.wwm), %sum)"});
  return All;
}

static Cases halves() {
  const std::string Select = R"(%x:vgpr(s16) = G_TRUNC %a
                                %y:vgpr(s16) = G_TRUNC %b
                                %less:vcc(s1) = G_FCMP floatpred(olt), %x(s16), %y
                                %odd:vcc(s1) = G_TRUNC %c
                                %low:vgpr(s16) = G_SELECT %less, %x, %y
                                )";
  return {{"sink-half-compare",
           Select + R"(%r:vgpr(s16) = G_SELECT %odd, %low, %y)"}};
}

static Cases loads() {
  return {{"merge-scalar-loads", R"(
            %buffer:sgpr(<4 x s32>) = COPY $sgpr4_sgpr5_sgpr6_sgpr7
            %first:sgpr(s32) = G_CONSTANT i32 28
            %second:sgpr(s32) = G_CONSTANT i32 16
            %x:sgpr(s32) = G_AMDGPU_S_BUFFER_LOAD %buffer, %first, 0 :: (invariant load (s32))
            %r:sgpr(s32) = G_AMDGPU_S_BUFFER_LOAD %buffer, %second, 0 :: (invariant load (s32))
            $sgpr0 = COPY %x)"},
          {"merge-scalar-loads", R"(
            %buffer:sgpr(<4 x s32>) = COPY $sgpr4_sgpr5_sgpr6_sgpr7
            %low:sgpr(s32) = G_CONSTANT i32 48
            %index:sgpr(s32) = G_AND %s, %low
            %back:sgpr(s32) = G_CONSTANT i32 -16
            %twelve:sgpr(s32) = G_CONSTANT i32 12
            %first:sgpr(s32) = G_ADD %index, %back
            %second:sgpr(s32) = G_ADD %first, %twelve
            %x:sgpr(s32) = G_AMDGPU_S_BUFFER_LOAD %buffer, %first, 0 :: (invariant load (s32))
            %r:sgpr(s32) = G_AMDGPU_S_BUFFER_LOAD %buffer, %second, 0 :: (invariant load (s32))
            $sgpr0 = COPY %x)"},
          {"merge-scalar-loads", R"(
            %set:sgpr(p4) = COPY $sgpr4_sgpr5
            %second:sgpr(s64) = G_CONSTANT i64 8
            %next:sgpr(p4) = G_PTR_ADD %set, %second
            %pointer:sgpr(p1) = G_LOAD %set :: (invariant load (p1), addrspace 4)
            %r:sgpr(s64) = G_LOAD %next :: (invariant load (s64), addrspace 4)
            S_NOP 0, implicit %pointer)"},
          {"merge-scalar-loads", R"(
            %set:sgpr(p4) = COPY $sgpr4_sgpr5
            %first:sgpr(s64) = G_CONSTANT i64 96
            %second:sgpr(s64) = G_CONSTANT i64 80
            %far:sgpr(p4) = G_PTR_ADD %set, %first
            %near:sgpr(p4) = G_PTR_ADD %set, %second
            %r:sgpr(<8 x s32>) = G_LOAD %far :: (invariant load (<8 x s32>), addrspace 4)
            %sampler:sgpr(<4 x s32>) = G_LOAD %near :: (invariant load (<4 x s32>), addrspace 4)
            S_NOP 0, implicit %sampler)"}};
}

static Cases allCases() {
  Cases All;
  for (auto *Group : {clamps, arithmetic, booleans, lanes, halves, loads})
    append_range(All, Group());
  return All;
}

TEST_F(RuleValues, StayTheSame) {
  for (const Case &C : allCases()) {
    Attributes = C.Attributes;
    combine(C.Body, C.Processor);
    EXPECT_TRUE(keepsValues(C.Rule))
        << C.Rule.str() << " on " << C.Processor.str() << " " << Attributes;
  }
}

// IntegerRulesTest.cpp has the rest.
TEST_F(RuleValues, CoverEveryRule) {
  Cases All = allCases();
  for (const RuleEntry &Rule : listRules())
    EXPECT_TRUE(Rule.Kind != "combine" || hasIntegerCase(Rule.Name) ||
                any_of(All, [&](const Case &C) { return C.Rule == Rule.Name; }))
        << Rule.Name.str() << " has no case";
}

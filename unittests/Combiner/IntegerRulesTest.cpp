// The rules on integers and addresses. Each case is a snippet with a hole, a
// filling for which the rule must fire and keep the values, and one just past
// its condition, for which it must not.

#include "CombinerTest.h"
#include "quadrille/Pipeline/Tables.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace quadrille;

namespace {

struct Case {
  StringRef Rule;
  const char *Body, *Fires, *Stays;
  StringRef Processor = "gfx1030";
  /// Stands for the values, where the checker cannot run the result as MIR. The
  /// rule's lit test runs its object code.
  const char *Result = nullptr;
};

class IntegerRules : public CombinerTest {
protected:
  /// Runs the one rule, and returns whether it fired.
  bool apply(const Case &C, const char *Filling);
};

} // namespace

// clang-format off
static const Case Cases[] = {
    {"boolean-logic", R"(%x:_(s1) = G_TRUNC %a
                         %y:_(s1) = G_TRUNC %b
                         %r:_(s1) = G_ICMP intpred({0}), %x(s1), %y)", "eq", "ult"},
    {"boolean-logic", R"(%x:_(s1) = G_TRUNC %a
                         %y:_(s1) = G_TRUNC %b
                         %z:_(s1) = G_ICMP intpred(ult), %a(s32), %b
                         %no:_(s1) = G_CONSTANT i1 false
                         %r:_(s1) = G_SELECT %z, %x, {0})", "%y", "%no"},
    {"short-pointer-offset", R"(%p:_(p6) = COPY $sgpr0
                                %k:_(s32) = G_CONSTANT i32 16
                                %q:_(p6) = {0} G_PTR_ADD %p, %k
                                %r:_(s32) = G_LOAD %q :: (load (s32), addrspace 6))", "nuw", "", "gfx1030", "CHECK: (p4) = G_PTR_ADD"},
    {"signed-product", R"(%x:_(s64) = G_SEXT %a
                          %y:_(s64) = {0} %b
                          %r:_(s64) = G_MUL %x, %y)", "G_SEXT", "G_ZEXT"},
    {"product-addend", R"(%k:vgpr(s64) = G_CONSTANT i64 {0}
                          %other:vgpr(s64) = COPY $vgpr2_vgpr3
                          %product:vgpr(s64), %carry:vcc(s1) = G_AMDGPU_MAD_U64_U32 %a, %b, %k
                          %r:vgpr(s64) = G_ADD %other, %product)", "0", "1", "gfx942"},
    {"product-addend", R"(%k:vgpr(s64) = G_CONSTANT i64 0
                          %product:vgpr(s64), %carry:vcc(s1) = G_AMDGPU_MAD_I64_I32 %a, %b, %k
                          %low:vgpr(s32), %high:vgpr(s32) = G_UNMERGE_VALUES %product
                          %x:vgpr(s32), %over:vcc(s1) = G_UADDO %b, %low
                          %y:vgpr(s32), %out:vcc(s1) = G_UADDE %a, {0}, %over
                          %r:vgpr(s64) = G_MERGE_VALUES %x, %y)", "%high", "%b"},
    {"split-phi", R"(%i:_(s32) = G_CONSTANT i32 1
                     %j:_(s32) = G_AND %a, %i
                     %pair:_(<2 x s32>) = G_BUILD_VECTOR %a, %b
                   bb.1:
                     %phi:_(<2 x s32>) = G_PHI %pair, %bb.0
                     %r:_(s32) = G_EXTRACT_VECTOR_ELT %phi, {0})", "%i", "%j"},
    {"group-scalar-selects", R"(%s:sgpr(s32) = COPY $sgpr0
                                %t:sgpr(s32) = COPY $sgpr1
                                %less:sgpr(s32) = G_ICMP intpred(ult), %s(s32), %t
                                %x:sgpr(s32) = G_SELECT %less, %s, %t
                                %rest:sgpr(s32) = G_SUB {0}, %t
                                %r:sgpr(s32) = G_SELECT %less, %rest, %x)", "%s", "%x"},
    {"high-half", R"(%k:vgpr(s32) = G_CONSTANT i32 {0}
                     %x:vgpr(s32) = G_LSHR %a, %k
                     %r:vgpr(s16) = G_TRUNC %x)", "16", "15", "gfx1100"},
    {"select-of-constants", R"(%less:vcc(s1) = G_ICMP intpred(ult), %a(s32), %b
                               %k:vgpr(s32) = G_CONSTANT i32 3
                               %l:vgpr(s32) = G_CONSTANT i32 100
                               %m:vgpr(s32) = G_CONSTANT i32 {0}
                               %x:vgpr(s32) = G_SELECT %less, %k, %l
                               %r:vgpr(s32) = G_SUB %m, %x)", "67", "68"},
    {"select-of-constants", R"(%less:vcc(s1) = G_ICMP intpred(ult), %a(s32), %b
                               %k:vgpr(s32) = G_CONSTANT i32 2
                               %l:vgpr(s32) = G_CONSTANT i32 {0}
                               %x:vgpr(s32) = G_SELECT %less, %k, %l
                               %r:vgpr(s32) = G_AMDGPU_CVT_F32_UBYTE0 %x)", "255", "256"},
    {"select-of-constants", R"(%s:sgpr(s32) = COPY $sgpr0
                               %t:sgpr(s32) = COPY $sgpr1
                               %less:sgpr(s32) = G_ICMP intpred(ult), %s(s32), %t
                               %bit:sgpr(s1) = G_TRUNC {0}
                               %r:sgpr(s32) = G_SEXT %bit)", "%less", "%s"},
    {"shift-amount", R"(%s:sgpr(s32) = COPY $sgpr0
                        %k:sgpr(s32) = G_CONSTANT i32 {0}
                        %masked:sgpr(s32) = G_AND %s, %k
                        %amount:vgpr(s32) = COPY %masked
                        %r:vgpr(s32) = G_ASHR %a, %amount)", "31", "15", "gfx1030", "CHECK: V_ASHRREV_I32_e64"},
    {"wide-copy", R"(%p:_(p1) = COPY $vgpr2_vgpr3
                     %q:_(p1) = COPY $vgpr4_vgpr5
                     %r:_(s64) = G_CONSTANT i64 32
                     G_MEMCPY %p, %q, %r, 0 :: ({0} store (s8), align 4, addrspace 1), (load (s8), align 4, addrspace 1))",
     "", "volatile", "gfx1030", "CHECK-COUNT-2: (<4 x s32>) = G_LOAD"},
    {"zero-extending-load", R"(%p:vgpr(p1) = COPY $vgpr4_vgpr5
                               %r:vgpr(s32) = G_LOAD %p :: (load ({0}), addrspace 1))", "s8", "s32"},
    {"needless-mask", R"(%k:vgpr(s32) = G_CONSTANT i32 {0}
                         %x:vgpr(s32) = G_LSHR %a, %k
                         %byte:vgpr(s32) = G_CONSTANT i32 255
                         %r:vgpr(s32) = G_AND %x, %byte)", "24", "23"},
    {"needless-mask", R"(%k:vgpr(s32) = G_CONSTANT i32 {0}
                         %x:vgpr(s32) = G_ASHR %a, %k
                         %r:vgpr(s32) = G_SEXT_INREG %x, 8)", "24", "23"},
    {"known-sign", R"(%k:vgpr(s32) = G_CONSTANT i32 31
                      %x:vgpr(s32) = {0} %a, %k
                      %r:vgpr(s32) = G_ASHR %x, %k)", "G_AND", "G_OR"},
    {"short-multiply", R"(%k:vgpr(s32) = G_CONSTANT i32 {0}
                          %x:vgpr(s32) = G_LSHR %a, %k
                          %r:vgpr(s32) = G_MUL %x, %x)", "8", "7"},
    {"short-multiply", R"(%k:vgpr(s32) = G_CONSTANT i32 {0}
                          %x:vgpr(s32) = G_ASHR %a, %k
                          %r:vgpr(s32) = G_MUL %x, %x)", "8", "7"},
    {"widen-min-max", R"(%k:vgpr(s32) = G_CONSTANT i32 {0}
                         %x:vgpr(s32) = G_LSHR %a, %k
                         %y:vgpr(s32) = G_LSHR %b, %k
                         %left:vgpr(s16) = G_TRUNC %x
                         %right:vgpr(s16) = G_TRUNC %y
                         %r:vgpr(s16) = G_UMAX %left, %right)", "16", "15"},
    {"byte-to-float", R"(%k:vgpr(s32) = G_CONSTANT i32 {0}
                         %x:vgpr(s32) = G_LSHR %a, %k
                         %r:vgpr(s32) = G_SITOFP %x)", "24", "23"},
    {"unread-bits", R"(%k:vgpr(s32) = G_CONSTANT i32 {0}
                       %x:vgpr(s32) = G_SEXT_INREG %a, 20
                       %r:vgpr(s32) = nsw G_SHL %x, %k)", "12", "11"},
    {"field-of-shift", R"(%k:vgpr(s32) = G_CONSTANT i32 {0}
                          %x:vgpr(s32) = G_SHL %a, %k
                          %nine:vgpr(s32) = G_CONSTANT i32 9
                          %r:vgpr(s32) = G_LSHR %x, %nine)", "4", "10"},
    {"shifted-field", R"(%k:vgpr(s32) = G_CONSTANT i32 {0}
                         %six:vgpr(s32) = G_CONSTANT i32 6
                         %x:vgpr(s32) = G_UBFX %a, %k, %six
                         %two:vgpr(s32) = G_CONSTANT i32 2
                         %r:vgpr(s32) = G_SHL %x, %two)", "10", "1"},
    {"scalar-carry", R"(%s:sgpr(s32) = COPY $sgpr0
                        %t:sgpr(s32) = COPY $sgpr1
                        %sum:sgpr(s32), %carry:sgpr(s32) = G_UADDO %s, %t
                        %late:sgpr(s32) = G_XOR %s, %t
                        %r:sgpr(s32) = G_ADD {0}, %carry)", "%t", "%late"},
    {"low-half", R"(%wide:vgpr(s64) = G_MERGE_VALUES %a, %b
                    %r:vgpr({0}) = G_TRUNC %wide)", "s32", "s16"},
    {"half-of-product", R"(%k:vgpr(s64) = G_CONSTANT i64 {0}
                           %wide:vgpr(s64), %carry:vcc(s1) = G_AMDGPU_MAD_I64_I32 %a, %b, %k
                           %low:vgpr(s32), %r:vgpr(s32) = G_UNMERGE_VALUES %wide)", "0", "1"},
    {"scalars-first", R"(%s:sgpr(s32) = COPY $sgpr0
                         %t:sgpr(s32) = COPY $sgpr1
                         %u:vgpr(s32) = COPY %s
                         %v:vgpr(s32) = COPY %t
                         %x:vgpr(s32) = {0} %a, %u
                         %r:vgpr(s32) = G_MUL %x, %v)", "G_MUL", "G_ADD"},
    {"mask-as-carry", R"(%less:vcc(s1) = G_ICMP intpred(slt), %a(s32), %b
                         %k:vgpr(s32) = G_CONSTANT i32 {0}
                         %none:vgpr(s32) = G_CONSTANT i32 0
                         %x:vgpr(s32) = G_SELECT %less, %k, %none
                         %r:vgpr(s32) = G_SUB %a, %x)", "-1", "2"},
    {"integer-median", R"(%low:vgpr(s32) = G_CONSTANT i32 {0}
                          %high:vgpr(s32) = G_CONSTANT i32 255
                          %x:vgpr(s32) = G_SMAX %a, %low
                          %r:vgpr(s32) = G_UMIN %x, %high)", "0", "-1"},
    {"byte-permute", R"(%k:vgpr(s32) = G_CONSTANT i32 {0}
                        %x:vgpr(s32) = G_SHL %a, %k
                        %y:vgpr(s32) = G_LSHR %b, %k
                        %r:vgpr(s32) = G_OR %x, %y)", "24", "23"},
    {"byte-permute", R"(%c:vgpr(s32) = COPY $vgpr2
                        %order:vgpr(s32) = G_CONSTANT i32 202114048
                        %two:vgpr(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.perm), %a, %b, %order
                        %byte:vgpr(s32) = G_CONSTANT i32 255
                        %k:vgpr(s32) = G_CONSTANT i32 {0}
                        %low:vgpr(s32) = G_AND %c, %byte
                        %third:vgpr(s32) = G_SHL %low, %k
                        %r:vgpr(s32) = G_OR %two, %third)", "16", "8"},
    {"vector-of-constants", R"(%s:sgpr(s32) = COPY $sgpr0
                               %k:sgpr(s32) = G_CONSTANT i32 300
                               %pair:sgpr(<2 x s32>) = G_BUILD_VECTOR %s, {0}
                               %r:vgpr(<2 x s32>) = COPY %pair)", "%k", "%s"},
    {"lds-offset", R"(%k:vgpr(s32) = G_CONSTANT i32 {0}
                      %far:vgpr(s32) = G_ADD %a, %k
                      %p:vgpr(p3) = G_INTTOPTR %b
                      %q:vgpr(p3) = G_PTR_ADD %p, %far
                      %r:vgpr(s32) = G_LOAD %q :: (load (s32), addrspace 3))", "64", "-64", "gfx1030", "CHECK: G_ADD %b, %a"},
    {"scaled-index", R"(%k:vgpr(s32) = G_CONSTANT i32 {0}
                        %sign:vgpr(s32) = G_ASHR %a, %k
                        %index:vgpr(s64) = G_MERGE_VALUES %a, %sign
                        %two:vgpr(s32) = G_CONSTANT i32 2
                        %scaled:vgpr(s64) = G_SHL %index, %two
                        %p:vgpr(p1) = COPY $vgpr4_vgpr5
                        %r:vgpr(p1) = G_PTR_ADD %p, %scaled)", "31", "30"},
    {"wide-add", R"(%low:vgpr(s32), %carry:vcc(s1) = G_UADDO %a, %b
                    %high:vgpr(s32), %out:vcc(s1) = G_UADDE %b, {0}, %carry
                    %r:vgpr(s64) = G_MERGE_VALUES %low, %high)", "%a", "%low", "gfx942"},
    {"scalar-pair", R"(%s:sreg_64 = COPY $sgpr0_sgpr1
                       %pair:vreg_64 = COPY %s {0}
                       %r:vgpr_32 = COPY %pair.sub1)", "", ", implicit $exec", "gfx1030", "CHECK: COPY %s.sub1"},
    {"scalar-constant", R"(%s:sreg_32 = S_MOV_B32 {0}
                           %k:vgpr_32 = COPY %s
                           %r:vgpr_32 = V_ADD3_U32_e64 %a, %b, %k, implicit $exec)", "65", "64", "gfx900", "CHECK: V_ADD3_U32_e64 %a, %b, %s"},
    {"scalar-constant", R"(%s:sreg_32 = S_MOV_B32 100
                           %t:sreg_32 = S_MOV_B32 {0}
                           %k:vgpr_32 = COPY %s
                           %l:vgpr_32 = COPY %t
                           %r:vgpr_32 = V_ADD3_U32_e64 %a, %k, %l, implicit $exec)", "-17", "-16", "gfx1030", "CHECK: V_ADD3_U32_e64 %a, %s, %t"},
    {"scalar-constant", R"(%s:sreg_32 = S_MOV_B32 1092616192
                           %k:vgpr_32 = COPY %s
                           %r:vgpr_32 = V_FMAAK_F32 {0}, 1077936128, implicit $mode, implicit $exec)", "%k, %a", "%a, %k", "gfx1030", "CHECK: V_FMAAK_F32 %s, %a"},
    {"three-input-add", R"(%s:sreg_32 = COPY $sgpr0
                           %sum:sreg_32 = S_ADD_I32 %s, %s, implicit-def dead $scc
                           %x:vgpr_32 = COPY %sum
                           %y:vgpr_32 = COPY %s
                           %r:vgpr_32 = V_ADD_U32_e64 %x, {0}, 0, implicit $exec)", "%a", "%y", "gfx1030", "CHECK: V_ADD3_U32_e64 %s, %s, %a"},
    {"three-input-add", R"(%x:vgpr_32 = V_LSHLREV_B32_e64 2, %a, implicit $exec
                           %r:vgpr_32 = V_ADD_U32_e64 %b, %x, {0}, implicit $exec)", "0", "1", "gfx900", "CHECK: V_LSHL_ADD_U32_e64 %a, 2, %b"},
    {"pack-halves", R"(%low:vgpr_32 = V_AND_B32_e32 {0}, %a, implicit $exec
                       %r:vgpr_32 = V_LSHL_OR_B32_e64 %b, 16, %low, implicit $exec)", "65535", "32767", "gfx1030", "CHECK: V_PERM_B32_e64 %b, %a"},
};
// clang-format on

bool quadrille::hasIntegerCase(StringRef Rule) {
  // A snippet has no globals, so this one has only its lit test.
  return Rule == "aligned-lds" ||
         any_of(Cases, [&](const Case &C) { return C.Rule == Rule; });
}

bool IntegerRules::apply(const Case &C, const char *Filling) {
  std::vector<std::string> Others;
  StringRef Pass;
  for (const RuleEntry &Rule : listRules())
    if (Rule.Name == C.Rule)
      Pass = Rule.Pass;
    else
      Others.push_back(Rule.Name.str());
  bool IsEarly = Pass.contains("early"), IsLate = Pass.contains("late");
  SnippetStage = IsEarly  ? Stage::Generic
                 : IsLate ? Stage::Selected
                          : Stage::Banked;
  load(C.Processor, formatv("%a:{0} = COPY $vgpr0\n%b:{0} = COPY $vgpr1\n{1}\n"
                            "S_ENDPGM 0, implicit %r",
                            IsEarly  ? "_(s32)"
                            : IsLate ? "vgpr_32"
                                     : "vgpr(s32)",
                            formatv(C.Body, Filling))
                        .str());
  run(IsEarly  ? createEarlyCombinerPass(Others)
      : IsLate ? createLateCombinerPass(Others)
               : createCombinerPass(Others));
  return !remarks().empty();
}

TEST_F(IntegerRules, FireAndKeepValues) {
  for (const Case &C : Cases) {
    SCOPED_TRACE(C.Rule.str());
    EXPECT_TRUE(apply(C, C.Fires));
    if (C.Result)
      check(C.Result);
    else
      EXPECT_TRUE(keepsValues(C.Rule));
  }
}

TEST_F(IntegerRules, StayJustPastTheirConditions) {
  for (const Case &C : Cases)
    EXPECT_FALSE(apply(C, C.Stays)) << C.Rule.str() << "\n" << body().str();
}

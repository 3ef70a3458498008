#include "CombinerTest.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace quadrille;
using LaneRules = CombinerTest;

static std::string maskMerge(StringRef Old, StringRef New) {
  return formatv(R"(%false:vcc(s1) = G_CONSTANT i1 false
                    %any:vcc(s1) = G_TRUNC %a
                    %less:vcc(s1) = G_ICMP intpred(slt), %a(s32), %b
                    %old:sreg_32(s1) = COPY {0}
                    %new:sreg_32(s1) = COPY {1}
                    %kept:sreg_32(s1) = S_ANDN2_B32 %old, $exec_lo, implicit-def $scc
                    %added:sreg_32(s1) = S_AND_B32 $exec_lo, %new, implicit-def $scc
                    %r:sreg_32(s1) = S_OR_B32 %kept, %added, implicit-def $scc)",
                 Old, New);
}

TEST_F(LaneRules, AMergeWithAKnownMaskIsOneInstruction) {
  combine(maskMerge("%any", "%true"));
  check("CHECK: %r:sreg_32(s1) = S_OR_B32 %old(s1), $exec_lo");
  combine(maskMerge("%any", "%false"));
  check("CHECK: %r:sreg_32(s1) = S_ANDN2_B32 %old(s1), $exec_lo");
  combine(maskMerge("%true", "%any"));
  check("CHECK: %r:sreg_32(s1) = S_ORN2_B32 %new(s1), $exec_lo");
  combine(maskMerge("%false", "%any"));
  check("CHECK: %r:sreg_32(s1) = S_AND_B32 $exec_lo, %new");
}

TEST_F(LaneRules, OnlyAFreshCompareNeedsNoMasking) {
  combine(maskMerge("%any", "%less"));
  check("CHECK: S_OR_B32 %kept(s1), %new");
  combine(maskMerge("%less", "%any"));
  checkNoRuleFired();
}

static std::string permute(int Control, int RowMask, int ReadsZero) {
  return formatv(
      "%r:vgpr(s32) = G_INTRINSIC_CONVERGENT "
      "intrinsic(@llvm.amdgcn.update.dpp), %b, %a, {0}, {1}, 15, {2}\n",
      Control, RowMask, ReadsZero);
}

TEST_F(LaneRules, ADPPMoveThatWritesEveryLaneNeedsNoOldValue) {
  combine(permute(0x111, 15, -1));
  check(R"(CHECK: [[OLD:%[0-9]+]]:vgpr(s32) = G_IMPLICIT_DEF
           CHECK: update.dpp), [[OLD]])");
  combine(permute(0x111, 7, -1));
  checkNoRuleFired();
  combine(permute(0x111, 15, 0));
  checkNoRuleFired();
}

TEST_F(LaneRules, APermuteOfWholeQuadsReadsNoLaneThatIsOff) {
  const std::string Request =
      "%w:vgpr(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.wqm), %r\n$vgpr0 = "
      "COPY %w";
  combine(permute(0xF5, 15, 0) + Request);
  check("CHECK: 245, 15, 15, -1");
  combine(permute(0x111, 15, 0) + Request);
  check("CHECK: 273, 15, 15, 0");
  combine("G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.kill), %true\n" +
          permute(0xF5, 15, 0) + Request);
  check("CHECK: 245, 15, 15, 0");
}

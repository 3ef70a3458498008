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

static const std::string StrictCode =
    "%w:vgpr(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.strict.wwm), "
    "%c\n$vgpr0 = COPY %w\n";
static const std::string Kill =
    "G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.kill), %true\n";

static std::string exportTo(int Target) {
  return formatv("G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.exp), {0}, "
                 "15, %a(s32), %a(s32), %a(s32), %a(s32), 0, 0\n",
                 Target);
}

TEST_F(LaneRules, ACompareThatMayBeStrictNeedsMasking) {
  for (const std::string &Strict : {StrictCode, exportTo(21)}) {
    combine(Strict + maskMerge("%any", "%less"), "gfx1100");
    checkNoRuleFired();
  }
  combine(exportTo(0) + maskMerge("%any", "%less"), "gfx1100");
  check("CHECK: S_OR_B32 %kept(s1), %new");
}

TEST_F(LaneRules, AnInversionStaysIfItsReaderWouldTrustLanesThatAreOff) {
  const std::string Less = "%less:vcc(s1) = G_ICMP intpred(slt), %a(s32), %b\n";
  const std::string Break = "%r:sgpr(s32) = G_INTRINSIC "
                            "intrinsic(@llvm.amdgcn.if.break), %not(s1), %s",
                    Ballot = "%r:sgpr(s32) = G_INTRINSIC_CONVERGENT "
                             "intrinsic(@llvm.amdgcn.ballot), %not(s1)";
  for (const std::string &Inversion :
       {Less + "%not:vcc(s1) = G_XOR %less, %true\n",
        std::string(R"(%any:vcc(s1) = G_TRUNC %a
                       %once:vcc(s1) = G_XOR %any, %true
                       %not:vcc(s1) = G_XOR %once, %true
                       )")}) {
    combine(Inversion + Break);
    check("CHECK-NOT: G_XOR");
    for (const std::string &Reader :
         {StrictCode + Break, Kill + Break, Ballot}) {
      combine(Inversion + Reader);
      check("CHECK: %not:vcc(s1) = G_XOR");
    }
  }
}

static std::string permute(int Control, int RowMask, int ReadsZero,
                           StringRef Result = "%r") {
  return formatv(
      "{3}:vgpr(s32) = G_INTRINSIC_CONVERGENT "
      "intrinsic(@llvm.amdgcn.update.dpp), %b, %a, {0}, {1}, 15, {2}\n",
      Control, RowMask, ReadsZero, Result);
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

TEST_F(LaneRules, APermuteOfRowsThatWritesEveryLaneNeedsNoOldValue) {
  auto Permute = [&](StringRef Flags) {
    combine("%r:vgpr(s32) = G_INTRINSIC_CONVERGENT "
            "intrinsic(@llvm.amdgcn.permlanex16), %b, %a, %s, %t, " +
            Flags.str());
  };
  for (StringRef Flags : {"-1, 0", "0, -1"}) {
    Permute(Flags);
    check(R"(CHECK: [[OLD:%[0-9]+]]:vgpr(s32) = G_IMPLICIT_DEF
             CHECK: permlanex16), [[OLD]])");
  }
  Permute("0, 0");
  checkNoRuleFired();
}

TEST_F(LaneRules, APermuteOfTheWholeWaveReadsNoLaneThatIsOff) {
  auto Request = [&](unsigned Control, const std::string &Reader) {
    combine(permute(Control, 15, 0, "%n") + Reader + R"(
      %r:vgpr(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.strict.wwm), %d)");
  };
  const std::string Sum = "%d:vgpr(s32) = G_FADD %n, %a\n";
  for (unsigned InRow : {0xB1, 0x121, 0x12F, 0x140, 0x141}) {
    Request(InRow, Sum);
    check("CHECK: 15, 15, -1");
  }
  for (unsigned Shift : {0x101, 0x11F, 0x130, 0x142}) {
    Request(Shift, Sum);
    checkNoRuleFired();
  }
  Request(0xB1, Sum + "$vgpr0 = COPY %d");
  checkNoRuleFired();
  Request(0xB1, Sum + permute(0xB1, 15, 0, "%m") + "$vgpr0 = COPY %m");
  checkNoRuleFired();
  Request(0x101, permute(0xB1, 5, 0, "%m") + "%d:vgpr(s32) = G_FADD %n, %m");
  checkNoRuleFired();
  Request(0xB1, "%d:vgpr(s32) = G_INTRINSIC_CONVERGENT "
                "intrinsic(@llvm.amdgcn.set.inactive), %n, %a");
  checkNoRuleFired();
}

TEST_F(LaneRules, APermuteOfWholeQuadsReadsNoLaneThatIsOff) {
  auto Request = [&](const std::string &Permute, const std::string &More = "") {
    combine(Permute + R"(%d:vgpr(s32) = G_FSUB %n, %a
      %r:vgpr(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.wqm), %d
      )" + More);
  };
  const std::string InQuads = permute(0xF5, 15, 0, "%n");
  Request(InQuads);
  check("CHECK: 245, 15, 15, -1");
  Request(permute(0x111, 15, 0, "%n"));
  check("CHECK: 273, 15, 15, 0");
  Request(Kill + InQuads);
  check("CHECK: 245, 15, 15, 0");
  for (const char *Exact : {"$vgpr0 = COPY %n", "$vgpr0 = COPY %d",
                            "%e:vgpr(s32) = G_FMUL %n, %b\n$vgpr0 = COPY %e"}) {
    Request(InQuads, Exact);
    check("CHECK: 245, 15, 15, 0");
  }
}

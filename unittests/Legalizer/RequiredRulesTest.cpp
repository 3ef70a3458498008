#include "ImageTest.h"

using namespace llvm;
using namespace quadrille;

namespace {
class RequiredRules : public ImageTest {
protected:
  void legalize(StringRef Processor, StringRef Body) {
    loadImage(Processor, Body);
    run(createLegalizerPass());
  }
};
} // namespace

TEST_F(RequiredRules, LowersThreeWayComparesUnderOptnoneToo) {
  Attributes = "noinline optnone";
  legalize("gfx1030", R"(
    %order:_(s32) = G_SCMP %u(s32), %v
    %orders:_(<4 x s32>) = G_UCMP %samp(<4 x s32>), %samp)");
  check(R"(CHECK: intpred(sgt), %u(s32), %v
           CHECK: intpred(slt), %u(s32), %v
           CHECK: intpred(ugt), %samp
           CHECK-NOT: G_UCMP)");
}

TEST_F(RequiredRules, TakesOnlyASignedCompareWithZeroForAClamp) {
  legalize("gfx1030", R"(
    %k0:_(s32) = G_CONSTANT i32 0
    %k1:_(s32) = G_CONSTANT i32 1
    %sign:_(s32) = G_SCMP %u(s32), %k0
    %order:_(s32) = G_SCMP %u(s32), %k1
    %any:_(s32) = G_UCMP %u(s32), %k0)");
  check(R"(CHECK: G_SMAX %u
           CHECK: G_SMIN
           CHECK: intpred(sgt), %u(s32), %k1
           CHECK: intpred(ugt), %u(s32), %k0)");
}

TEST_F(RequiredRules, WidensAD16GatherWithAStatus) {
  legalize("gfx1030", R"(
    %t:_(<4 x s16>), %status:_(s32) = IMAGE(gather4.lz.2d), 1, %u, %v, %rsrc, %samp, 0, 1, 0)");
  check(R"(
    CHECK: :_(<4 x s32>), {{.*}}gather4.lz.2d){{.*}} :: (load (<4 x s16>))
    CHECK: [[A:%[0-9]+]]:_(s32), [[B:%[0-9]+]]:_(s32), [[C:%[0-9]+]]:_(s32), {{.*}} = G_UNMERGE
    CHECK: G_BUILD_VECTOR [[A]](s32), [[B]](s32)
    CHECK: %status:_(s32) = COPY [[C]])");
}

TEST_F(RequiredRules, WidensAPlainD16GatherOnlyWhereTheHardwareNeedsIt) {
  const char *Gather =
      "%t:_(<4 x s16>) = IMAGE(gather4.lz.2d), 1, %u, %v, SAMPLER";
  legalize("gfx900", Gather);
  check("CHECK: :_(<4 x s32>) = {{.*}}gather4");
  for (StringRef Processor : {"gfx803", "gfx1030"}) {
    legalize(Processor, Gather);
    checkUnchanged();
  }
}

TEST_F(RequiredRules, SaysWhatTheProcessorLacks) {
  legalize("gfx1100",
           "%t:_(s32) = IMAGE(sample.cd.1d), 1, %u, %u, %u, SAMPLER");
  checkError("gfx1100 has no instruction for llvm.amdgcn.image.sample.cd.1d");
  legalize("gfx803", "%t:_(s32) = IMAGE(load.1d), 1, %hu, RESOURCE");
  checkError("load.1d with 16-bit addresses");
  legalize("gfx700", "IMAGE(store.1d), %hv, 1, %u, RESOURCE");
  checkError("store.1d with 16-bit data");
  legalize("gfx900",
           "%t:_(s32) = IMAGE(sample.d.1d), 1, %hu, %hv, %u, SAMPLER");
  checkError("gradients and coordinates of different widths");
  legalize("gfx1030", "%t:_(s32) = IMAGE(sample.b.1d), 1, %v, %hu, SAMPLER");
  checkError("a bias and coordinates of different widths");
}

TEST_F(RequiredRules, SaysWhatIsMalformed) {
  legalize("gfx1030", "%t:_(s32) = IMAGE(load.1d), %one, %u, RESOURCE");
  checkError("llvm.amdgcn.image.load.1d needs a constant dmask");
  fold("gfx1030", "%t:_(s32) = IMAGE(load.2d), 1, %u, RESOURCE");
  checkError("takes 6 arguments, not 5");
  fold("gfx1030", "%t:_(s32) = IMAGE(load.mip.1d), 1, %u, 0, RESOURCE");
  checkError("needs a generic virtual register as operand 4");
}

TEST_F(RequiredRules, GivesALaneIntrinsicAValueForABoolean) {
  legalize("gfx1030",
           "%b:_(s1) = G_INTRINSIC intrinsic(@llvm.amdgcn.wqm), %cond");
  check(R"(CHECK: [[IN:%[0-9]+]]:_(s32) = G_ZEXT %cond
           CHECK: [[OUT:%[0-9]+]]:_(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.wqm), [[IN]]
           CHECK: %b:_(s1) = G_TRUNC [[OUT]])");
  legalize("gfx1030", "%b:_(s1) = G_INTRINSIC_CONVERGENT "
                      "intrinsic(@llvm.amdgcn.wqm.vote), %cond");
  checkUnchanged();
}

TEST_F(RequiredRules, LeavesOrdinaryTypesToTheTarget) {
  legalize("gfx1030", R"(
    %zeros:_(s32) = G_CTLZ %u
    %product:_(s32), %over:_(s1) = G_SMULO %u, %v
    %frozen:_(<8 x s32>) = G_FREEZE %rsrc
    %at:_(p3) = G_INTTOPTR %u
    %wide:_(s128) = G_LOAD %at :: (load (s128), addrspace 3))");
  checkUnchanged();
}

TEST_F(RequiredRules, HidesPointersFromWhatCannotTakeThem) {
  legalize("gfx1100", R"(
    %at:_(p3) = G_INTTOPTR %u
    G_STORE %at, %at :: (store (p3), addrspace 3)
    G_STORE %at, %at :: (store release (p3), addrspace 3)
    %swapped:_(p3) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.permlane64), %at)");
  check(R"(CHECK: (store (p3)
           CHECK: (store release (s32)
           CHECK: [[BITS:%[0-9]+]]:_(s32) = G_INTRINSIC_CONVERGENT
           CHECK: %swapped:_(p3) = G_INTTOPTR [[BITS]])");
}

TEST_F(RequiredRules, MakesAFloatAtomicGenericBeforeGFX12) {
  const char *Atomic = R"(
    %at:_(p1) = COPY $vgpr2_vgpr3
    %old:_(s32) = G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.global.atomic.fmin.num), %at, %u :: (load store (s32), addrspace 1))";
  legalize("gfx1030", Atomic);
  check("CHECK: %old:_(s32) = G_ATOMICRMW_FMIN %at(p1), %u");
  legalize("gfx1200", Atomic);
  checkUnchanged();
}

TEST_F(RequiredRules, MakesALaneMaskAsWideAsTheWave) {
  const char *Compare = "%mask:_(s64) = G_INTRINSIC_CONVERGENT "
                        "intrinsic(@llvm.amdgcn.icmp), %u, %v, 32";
  legalize("gfx1030", Compare);
  check(R"(CHECK: [[LANES:%[0-9]+]]:_(s32) = G_INTRINSIC_CONVERGENT
           CHECK: %mask:_(s64) = G_ZEXT [[LANES]])");
  legalize("gfx900", Compare);
  checkUnchanged();
}

TEST_F(RequiredRules, ClampsTheRootOfAHalfToTheLargestHalf) {
  legalize("gfx1030",
           "%root:_(s16) = G_INTRINSIC intrinsic(@llvm.amdgcn.rsq.clamp), %hu");
  check(R"(CHECK: intrinsic(@llvm.amdgcn.rsq), %hu
           CHECK-NEXT: half {{0xH7BFF|6.550400e\+04}}
           CHECK-NEXT: G_FMINNUM
           CHECK-NEXT: half {{0xHFBFF|-6.550400e\+04}}
           CHECK-NEXT: %root:_(s16) = G_FMAXNUM)");
}

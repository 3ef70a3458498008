#include "ImageTest.h"

using namespace llvm;
using namespace quadrille;

namespace {
class ZeroOperands : public ImageTest {
protected:
  /// Whether the level %x, which \p Definition defines, becomes .lz.
  bool foldsLod(StringRef Definition, const ImageOptions &Options = {}) {
    fold("gfx1030", Definition.str() + R"(
      %t:_(s32) = IMAGE(sample.l.1d), 1, %u, %x, SAMPLER
      S_ENDPGM 0, implicit %t)",
         Options);
    return body().contains("sample.lz.1d), 1, %u(s32), %rsrc");
  }
  /// Likewise for a mip level, which is an integer.
  bool foldsMip(StringRef Definition) {
    fold("gfx1030", Definition.str() + R"(
      IMAGE(store.mip.1d), %v, 1, %u, %x, RESOURCE)");
    return body().contains("store.1d), %v(s32), 1, %u(s32), %rsrc");
  }
};
} // namespace

TEST_F(ZeroOperands, ChainsAndKeepsTheRest) {
  fold("gfx1030", R"(
    %bias:_(s32) = G_FCONSTANT float -0.0
    %t:_(s32) = nnan IMAGE(sample.c.b.cl.o.1d), 1, %zero, %bias, %zero, %u, %zero, SAMPLER :: (load (s32), addrspace 8)
    S_ENDPGM 0, implicit %t)");
  check(
      "CHECK: nnan {{.*}}sample.c.cl.1d), 1, %zero(s32), %u(s32), %zero(s32), "
      "%rsrc{{.*}} :: (load (s32), addrspace 8)");
  EXPECT_EQ(remarks(),
            "llvm.amdgcn.image.sample.c.b.cl.o.1d: dropped a zero offset\n"
            "llvm.amdgcn.image.sample.c.b.cl.1d: dropped a zero bias\n");
}

TEST_F(ZeroOperands, SeesFloatZeros) {
  EXPECT_TRUE(foldsLod("%x:_(s32) = G_FCONSTANT float 0.0"));
  EXPECT_TRUE(foldsLod("%x:_(s32) = G_CONSTANT i32 -2147483648"));
  EXPECT_TRUE(foldsLod("%x:_(s32) = COPY %zero"));
  EXPECT_TRUE(foldsLod("%x:_(s32) = G_SITOFP %zero"));
  EXPECT_TRUE(foldsLod("%x:_(s32) = G_AND %v, %zero"));
  EXPECT_TRUE(foldsLod("%x:_(s32) = G_FCOPYSIGN %zero, %v(s32)"));
  EXPECT_TRUE(foldsLod("%h:_(s16) = G_FCONSTANT half 0xH8000\n"
                       "%x:_(s32) = G_FPEXT %h"));
  EXPECT_TRUE(foldsLod("%n:_(s32) = G_FNEG %zero\n"
                       "%x:_(s32) = G_SELECT %cond, %n, %zero"));
  EXPECT_TRUE(foldsLod("%w:_(<2 x s32>) = G_BUILD_VECTOR %u, %zero\n"
                       "%x:_(s32) = G_EXTRACT_VECTOR_ELT %w, %one(s32)"));
}

TEST_F(ZeroOperands, KeepsWhatMayNotBeZero) {
  EXPECT_FALSE(foldsLod("%x:_(s32) = COPY %v"));
  EXPECT_FALSE(foldsLod("%x:_(s32) = COPY %one"));        // A denormal.
  EXPECT_FALSE(foldsLod("%x:_(s32) = G_FMUL %v, %zero")); // Maybe NaN.
  EXPECT_FALSE(foldsLod("%x:_(s32) = G_SELECT %cond, %v, %zero"));
  EXPECT_FALSE(foldsLod("%h:_(s16) = G_FCONSTANT half 0xH8000\n"
                        "%x:_(s32) = G_ZEXT %h"));
  EXPECT_FALSE(foldsLod("%w:_(<2 x s32>) = G_BUILD_VECTOR %u, %zero\n"
                        "%x:_(s32), %y:_(s32) = G_UNMERGE_VALUES %w"));
}

TEST_F(ZeroOperands, AnIntegerHasOneZero) {
  EXPECT_TRUE(foldsMip("%h:_(s16) = G_CONSTANT i16 0\n%x:_(s32) = G_SEXT %h"));
  EXPECT_TRUE(foldsMip("%b:_(s32) = G_AND %v, %one\n"
                       "%x:_(s32) = G_LSHR %b, %one"));
  EXPECT_FALSE(foldsMip("%x:_(s32) = G_FCONSTANT float -0.0"));
  EXPECT_FALSE(foldsMip("%x:_(s32) = G_FNEG %zero"));
}

TEST_F(ZeroOperands, FoldsANegativeLodOnlyOnRequest) {
  ImageOptions Inexact;
  Inexact.FoldNegativeLod = true;
  EXPECT_FALSE(foldsLod("%x:_(s32) = G_FCONSTANT float -1.0"));
  EXPECT_TRUE(foldsLod("%x:_(s32) = G_FCONSTANT float -1.0", Inexact));
  EXPECT_FALSE(foldsLod("%x:_(s32) = G_FCONSTANT float 1.0", Inexact));
  EXPECT_FALSE(foldsLod("%x:_(s32) = G_CONSTANT i32 -1", Inexact)); // NaN.
}

TEST_F(ZeroOperands, KeepsTheLevelOfGetResInfo) {
  fold("gfx1030", R"(
    %size:_(s32) = IMAGE(getresinfo.2d), 1, %zero, RESOURCE
    S_ENDPGM 0, implicit %size)");
  checkUnchanged();
}

TEST_F(ZeroOperands, NeverMakesAFormThatTheProcessorLacks) {
  const char *Gather = R"(
    %t:_(<4 x s32>) = IMAGE(gather4.c.b.o.2d), 1, %one, %zero, %u, %u, %v, SAMPLER
    S_ENDPGM 0, implicit %t)";
  fold("gfx1030", Gather);
  check("CHECK: gather4.c.o.2d");
  fold("gfx1100", Gather);
  checkUnchanged();
}

TEST_F(ZeroOperands, HonoursOptnone) {
  Attributes = "noinline optnone";
  EXPECT_FALSE(foldsLod("%x:_(s32) = G_FCONSTANT float 0.0"));
}

#include "ImageTest.h"
#include "quadrille/Target/Versions.h"

using namespace llvm;
using namespace quadrille;

namespace {
class NarrowAddresses : public ImageTest {
protected:
  void foldCall(StringRef Processor, StringRef Call) {
    fold(Processor, R"(
      %fu:_(s32) = G_FPEXT %hu
      %fv:_(s32) = G_FPEXT %hv
      %zu:_(s32) = G_ZEXT %hu
      %su:_(s32) = G_SEXT %hu
      %half:_(s32) = G_FCONSTANT float 0.5
      %tenth:_(s32) = G_FCONSTANT float 0x3FB99999A0000000
      %big:_(s32) = G_CONSTANT i32 65536
      %t:_(s32) = )" + Call.str() +
                        "\nS_ENDPGM 0, implicit %t");
  }
};
} // namespace

TEST_F(NarrowAddresses, NarrowsAllButTheOffsetAndCompareValue) {
  foldCall("gfx900",
           "IMAGE(sample.c.b.o.2d), 1, %zu, %half, %fu, %fu, %fv, SAMPLER");
  check(R"(CHECK: [[BIAS:%[0-9]+]]:_(s16) = G_CONSTANT i16 14336
           CHECK: 1, %zu(s32), [[BIAS]](s16), %fu(s32), %hu(s16), %hv(s16), %rsrc)");
}

TEST_F(NarrowAddresses, NarrowsUnsignedTexelAddresses) {
  foldCall("gfx1030", "IMAGE(load.mip.1d), 1, %zu, %one, RESOURCE");
  check("CHECK: load.mip.1d), 1, %hu(s16), %{{[0-9]+}}(s16), %rsrc");
}

TEST_F(NarrowAddresses, LooksIntoAnExtendedVector) {
  fold("gfx1030", R"(
    %pair:_(<2 x s16>) = G_BITCAST %v
    %wide:_(<2 x s32>) = G_FPEXT %pair
    %y:_(s32) = G_EXTRACT_VECTOR_ELT %wide, %one(s32)
    %t:_(s32) = IMAGE(sample.1d), 1, %y, SAMPLER
    S_ENDPGM 0, implicit %t)");
  check(
      R"(CHECK: [[Y:%[0-9]+]]:_(s16) = G_EXTRACT_VECTOR_ELT %pair(<2 x s16>), %one
           CHECK: sample.1d), 1, [[Y]](s16))");
}

TEST_F(NarrowAddresses, NarrowsGradientsAloneOnlyWithG16) {
  const char *Call = "IMAGE(sample.d.1d), 1, %fu, %fv, %u, SAMPLER";
  foldCall("gfx1030", Call);
  check("CHECK: 1, %hu(s16), %hv(s16), %u(s32), %rsrc");
  foldCall("gfx900", Call);
  checkUnchanged();
}

TEST_F(NarrowAddresses, NarrowsBothOrNeitherOnGFX9) {
  foldCall("gfx900", "IMAGE(sample.d.1d), 1, %fu, %fv, %fu, SAMPLER");
  check("CHECK: 1, %hu(s16), %hv(s16), %hu(s16), %rsrc");
  foldCall("gfx900", "IMAGE(sample.d.1d), 1, %u, %fv, %fu, SAMPLER");
  checkUnchanged();
}

TEST_F(NarrowAddresses, KeepsWhatWouldChangeOrGainNothing) {
  for (StringRef Call : {"IMAGE(sample.2d), 1, %fu, %tenth, SAMPLER",
                         "IMAGE(sample.2d), 1, %fu, %v, SAMPLER",
                         "IMAGE(sample.b.1d), 1, %v, %fu, SAMPLER",
                         "IMAGE(sample.1d), 1, %zu, SAMPLER",
                         "IMAGE(sample.1d), 1, %half, SAMPLER",
                         "IMAGE(load.mip.1d), 1, %zu, %su, RESOURCE",
                         "IMAGE(load.1d), 1, %fu, RESOURCE",
                         "IMAGE(load.2d), 1, %zu, %big, RESOURCE"}) {
    foldCall("gfx1030", Call);
    checkUnchanged();
  }
}

TEST_F(NarrowAddresses, NeedsTheFeatureAndDenormals) {
  foldCall("gfx803", "IMAGE(sample.1d), 1, %fu, SAMPLER");
  checkUnchanged();
  Attributes = spellDenormalModes(DenormalMode::getPreserveSign(),
                                  DenormalMode::getPreserveSign());
  foldCall("gfx1030", "IMAGE(sample.1d), 1, %fu, SAMPLER");
  checkUnchanged();
}

TEST_F(NarrowAddresses, TakesSignedCoordinatesWhereImagesAreSmall) {
  foldCall("gfx1100", "IMAGE(load.2d), 1, %su, %zu, RESOURCE");
  EXPECT_TRUE(keepsValues("a16"));
  foldCall("gfx1200", "IMAGE(load.2d), 1, %su, %zu, RESOURCE");
  checkUnchanged();
}

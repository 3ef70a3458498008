#include "FirstSample.h"
#include "quadrille/Testing/MIRTest.h"

using quadrille::MIRTest;

static std::string loadOfSample(const std::string &Index) {
  return "%sample:_(s32) = G_CONSTANT i32 " + Index + R"(
    %image:_(<8 x s32>) = G_IMPLICIT_DEF
    %x:_(s32) = COPY $vgpr0
    %texel:_(s32) = G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.image.load.2dmsaa), 1, %x, %x, %sample, %image, 0, 0)";
}

TEST_F(MIRTest, SampleZeroIsAPlainLoad) {
  load("gfx1030", loadOfSample("0"));
  run(FirstSample());
  check("CHECK: image.load.2d), 1, %x(s32), %x(s32), %image");
}

TEST_F(MIRTest, OtherSamplesStay) {
  load("gfx1030", loadOfSample("1"));
  run(FirstSample());
  checkUnchanged();
}

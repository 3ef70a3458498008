#include "LowField.h"
#include "quadrille/Testing/MIRTest.h"

using quadrille::MIRTest;

TEST_F(MIRTest, ALowFieldKeepsItsValue) {
  for (int Width : {0, 1, 12, 31, 32}) {
    load("gfx1030",
         "%width:_(s32) = G_CONSTANT i32 " + std::to_string(Width) + R"(
      %zero:_(s32) = G_CONSTANT i32 0
      %x:_(s32) = COPY $vgpr0
      %field:_(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.ubfe), %x, %zero, %width
      $vgpr0 = COPY %field)");
    run(LowField());
    EXPECT_TRUE(keepsValues());
  }
}

#include "quadrille/Harness/Compiler.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace quadrille;

static bool foldsZeroMip(const Compiler &C) {
  CompileResult Result = C.compile(R"(
    define amdgpu_ps float @f(<8 x i32> inreg %image, i32 %x) {
      %texel = call float @llvm.amdgcn.image.load.mip.1d(
          i32 1, i32 %x, i32 0, <8 x i32> %image, i32 0, i32 0)
      ret float %texel
    })");
  EXPECT_EQ(Result.Errors, "");
  return !StringRef(Result.Output).contains("image_load_mip");
}

TEST(Enable, LastsAsLongAsTheHandle) {
  Compiler Stock({"gfx1030", Selector::StockGlobalISel});
  EXPECT_FALSE(foldsZeroMip(Stock));
  {
    Handle Enabled = enable(Stock.machine());
    EXPECT_TRUE(foldsZeroMip(Stock));
  }
  EXPECT_FALSE(foldsZeroMip(Stock));
}

TEST(Enable, KeepsTheOptionsOfEachMachineApart) {
  CompilerConfig NoImages;
  NoImages.Quadrille.EnableImages = false;
  Compiler Without(NoImages), With({});
  EXPECT_TRUE(foldsZeroMip(With));
  EXPECT_FALSE(foldsZeroMip(Without));
  EXPECT_TRUE(foldsZeroMip(With));
}

TEST(Enable, LeavesSelectionDAGAlone) {
  Compiler DAG({"gfx1030", Selector::SelectionDAG});
  Handle Enabled = enable(DAG.machine());
  EXPECT_FALSE(foldsZeroMip(DAG));
}

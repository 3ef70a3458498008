#include "quadrille/Harness/Compiler.h"
#include "quadrille/Harness/ShaderGenerator.h"
#include "quadrille/Pipeline/C.h"
#include "llvm/ADT/Sequence.h"
#include "gtest/gtest.h"
#include <future>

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

TEST(Enable, TakesItsOptionsAsFlagsFromC) {
  Compiler Stock({"gfx1030", Selector::StockGlobalISel});
  for (unsigned Flags : {0U, unsigned(QuadrilleNoImages)}) {
    QuadrilleHandleRef Enabled = QuadrilleEnable(
        reinterpret_cast<LLVMTargetMachineRef>(&Stock.machine()), Flags);
    EXPECT_EQ(foldsZeroMip(Stock), !Flags);
    QuadrilleDisable(Enabled);
  }
  EXPECT_FALSE(foldsZeroMip(Stock));
}

TEST(Enable, GivesEachThreadWhatItWouldGetAlone) {
  auto CompileSome = [](unsigned Thread) {
    CompilerConfig Config{"gfx1100", Thread % 3 ? Selector::Quadrille
                                                : Selector::SelectionDAG};
    Config.Quadrille.EnableWQM = Thread % 2;
    Compiler C(Config);
    ShaderFeatures Features;
    Features.Modern = true;
    std::string Assembly;
    for (unsigned Seed = 0; Seed != 4; ++Seed)
      Assembly += C.compile(generateShader(Seed, Features)).Output;
    return Assembly;
  };
  std::vector<std::string> Alone;
  std::vector<std::future<std::string>> Together;
  for (unsigned Thread : seq(8))
    Alone.push_back(CompileSome(Thread));
  for (unsigned Thread : seq(8))
    Together.push_back(std::async(std::launch::async, CompileSome, Thread));
  for (auto [Expected, Thread] : zip(Alone, Together))
    EXPECT_EQ(Thread.get(), Expected);
  EXPECT_NE(Alone[0], Alone[1]);
}

#include "quadrille/Harness/Compiler.h"
#include "quadrille/Harness/ShaderGenerator.h"
#include "quadrille/Pipeline/C.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/MemoryBuffer.h"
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

TEST(Enable, TurnsGlobalISelOnUntilTheHandleGoes) {
  Compiler Host({"gfx1030", Selector::SelectionDAG});
  std::string Before = Host.compile(generateShader(1, {})).Output;
  {
    Handle Enabled = enable(Host.machine());
    EXPECT_TRUE(Host.machine().Options.EnableGlobalISel);
    EXPECT_TRUE(foldsZeroMip(Host));
  }
  EXPECT_EQ(Host.compile(generateShader(1, {})).Output, Before);
  EXPECT_FALSE(Host.machine().Options.EnableGlobalISel);
  EXPECT_EQ(Host.machine().Options.GlobalISelAbort,
            GlobalISelAbortMode::Enable);
}

TEST(Enable, LetsTheHostGoBackToSelectionDAG) {
  Compiler C({});
  C.machine().setGlobalISel(false);
  EXPECT_FALSE(foldsZeroMip(C));
  C.machine().setGlobalISel(true);
  EXPECT_TRUE(foldsZeroMip(C));
}

/// The IRTranslator takes no callbr.
static CompileResult compileWhatFallsBack(const Compiler &C) {
  return C.compile(R"(
    define amdgpu_ps float @f(float %x) {
      callbr void asm "s_nop 7", ""() to label %next []
    next:
      ret float %x
    })");
}

TEST(Enable, FallsBackAndTellsTheHandler) {
  Compiler Host({"gfx1030", Selector::SelectionDAG});
  std::string Expected = compileWhatFallsBack(Host).Output;
  Handle Enabled = enable(Host.machine());
  CompileResult Result = compileWhatFallsBack(Host);
  EXPECT_TRUE(StringRef(Result.Errors).contains("used fallback path for f"));
  EXPECT_EQ(Result.Output, Expected);
}

TEST(Enable, KeepsASilentFallbackSilent) {
  Compiler Host({"gfx1030", Selector::SelectionDAG});
  Host.machine().setGlobalISelAbort(GlobalISelAbortMode::Disable);
  Handle Enabled = enable(Host.machine());
  EXPECT_FALSE(StringRef(compileWhatFallsBack(Host).Errors)
                   .contains("used fallback path"));
}

TEST(EnableDeathTest, AbortsIfAsked) {
  Compiler Host({"gfx1030", Selector::SelectionDAG});
  QuadrilleHandleRef Enabled =
      QuadrilleEnable(reinterpret_cast<LLVMTargetMachineRef>(&Host.machine()),
                      QuadrilleAbortOnFallback);
  EXPECT_DEATH(compileWhatFallsBack(Host), "unable to translate instruction");
  QuadrilleDisable(Enabled);
}

TEST(Enable, KeepsAnAbortModeThatTheHostSetsLater) {
  Compiler Host({"gfx1030", Selector::SelectionDAG});
  Handle Enabled = enable(Host.machine());
  Host.machine().setGlobalISelAbort(GlobalISelAbortMode::Disable);
  EXPECT_TRUE(foldsZeroMip(Host));
  Enabled = {};
  EXPECT_FALSE(foldsZeroMip(Host));
  EXPECT_EQ(Host.machine().Options.GlobalISelAbort,
            GlobalISelAbortMode::Disable);
}

TEST(Enable, GoesByTheNewestHandleThatLives) {
  Compiler Host({"gfx1030", Selector::SelectionDAG});
  Options Strict;
  Strict.EnableImages = false;
  Strict.AbortOnFallback = true;
  Handle First = enable(Host.machine(), Strict);
  Handle Second = enable(Host.machine());
  Handle Third = enable(Host.machine(), Strict);
  First = {};
  EXPECT_FALSE(foldsZeroMip(Host));
  Third = {};
  EXPECT_TRUE(foldsZeroMip(Host));
  EXPECT_NE(compileWhatFallsBack(Host).Errors, "");
  Second = {};
  EXPECT_FALSE(foldsZeroMip(Host));
  EXPECT_FALSE(Host.machine().Options.EnableGlobalISel);
}

TEST(Enable, GivesNothingToANewMachineAtTheSameAddress) {
  // The allocator decides, so there are many of each.
  std::vector<Handle> Outliving;
  for ([[maybe_unused]] int Round : seq(16)) {
    Compiler Stock({"gfx1030", Selector::StockGlobalISel});
    EXPECT_FALSE(foldsZeroMip(Stock));
    Outliving.push_back(enable(Stock.machine()));
  }
}

TEST(Enable, GoesWithACopyOfTheTargetOptions) {
  Compiler Copy({"gfx1030", Selector::SelectionDAG});
  {
    Compiler Original({});
    Copy.machine().Options = Original.machine().Options;
    EXPECT_TRUE(foldsZeroMip(Copy));
    Options NoImages;
    NoImages.EnableImages = false;
    Handle Own = enable(Copy.machine(), NoImages);
    EXPECT_FALSE(foldsZeroMip(Copy));
    EXPECT_TRUE(foldsZeroMip(Original));
  }
  EXPECT_FALSE(foldsZeroMip(Copy));
}

TEST(Enable, KeepsTheHostsListOfSections) {
  Compiler Host({"gfx1030", Selector::SelectionDAG});
  std::shared_ptr<MemoryBuffer> List = MemoryBuffer::getMemBuffer("v1");
  Host.machine().Options.BBSectionsFuncListBuf = List;
  Handle Enabled = enable(Host.machine());
  EXPECT_EQ(Host.machine().getBBSectionsFuncListBuf()->getBuffer(), "v1");
  Enabled = {};
  EXPECT_FALSE(foldsZeroMip(Host));
  EXPECT_EQ(Host.machine().getBBSectionsFuncListBuf(), List.get());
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

TEST(Enable, LeavesOutTheRulesThatAreNamed) {
  CompilerConfig Config;
  Config.Quadrille.DisabledRules = {"zero-bias"};
  EXPECT_TRUE(foldsZeroMip(Compiler(Config)));
  Config.Quadrille.DisabledRules = {"zero-bias", "zero-mip"};
  EXPECT_FALSE(foldsZeroMip(Compiler(Config)));
}

TEST(Enable, TellsEachModuleOfAnUnknownRule) {
  CompilerConfig Config;
  Config.Quadrille.DisabledRules = {"zero-mip", "zero-mop"};
  Compiler C(Config);
  for (int Module = 0; Module != 2; ++Module) {
    std::string Errors = C.compile("define void @f() { ret void }").Errors;
    EXPECT_TRUE(StringRef(Errors).contains("no rule named 'zero-mop'"));
    EXPECT_FALSE(StringRef(Errors).contains("zero-mip"));
  }
}

TEST(Enable, TakesTheNamesOfRulesFromC) {
  Compiler Stock({"gfx1030", Selector::StockGlobalISel});
  auto FoldsWithout = [&](const char *Rules) {
    QuadrilleHandleRef Enabled = QuadrilleEnableWithoutRules(
        reinterpret_cast<LLVMTargetMachineRef>(&Stock.machine()), 0, Rules);
    bool Folds = foldsZeroMip(Stock);
    QuadrilleDisable(Enabled);
    return Folds;
  };
  EXPECT_TRUE(FoldsWithout(nullptr));
  EXPECT_TRUE(FoldsWithout(""));
  EXPECT_TRUE(FoldsWithout("zero-bias"));
  EXPECT_FALSE(FoldsWithout("zero-bias,zero-mip"));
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

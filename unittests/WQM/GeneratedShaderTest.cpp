// Compiles random shaders under the machine verifier and ours.

#include "quadrille/Harness/Compiler.h"
#include "quadrille/Harness/ShaderGenerator.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace quadrille;

static constexpr unsigned SeedsPerVariant = 25;

static void compileSeeds(unsigned First, CompilerConfig Config,
                         const ShaderFeatures &Features = {}) {
  Config.Quadrille.Verify = true;
  Compiler C(Config);
  for (unsigned Seed = First; Seed != First + SeedsPerVariant; ++Seed) {
    CompileResult Result =
        C.compile(generateShader(Seed, Features), CodeGenFileType::ObjectFile);
    EXPECT_EQ(Result.Errors, "") << "seed " << Seed;
    EXPECT_FALSE(Result.Output.empty());
  }
}

TEST(GeneratedShaders, OnEachGeneration) {
  unsigned Seed = 0;
  for (const char *Processor :
       {"gfx803", "gfx900", "gfx1010", "gfx1030", "gfx1100", "gfx1200"})
    compileSeeds(Seed += SeedsPerVariant, {Processor});
}

TEST(GeneratedShaders, InWave64AndUnderEitherPolicy) {
  CompilerConfig Config{"gfx1030", Selector::Quadrille, "+wavefrontsize64"};
  compileSeeds(1000, Config);
  Config.Quadrille.WQM.Policy = WQMPolicy::Switches;
  compileSeeds(2000, Config);
}

TEST(GeneratedShaders, WithoutOptimization) {
  compileSeeds(3000,
               {"gfx1030", Selector::Quadrille, "", CodeGenOptLevel::None});
}

TEST(GeneratedShaders, WithFewRegisters) {
  ShaderFeatures Tight;
  Tight.Attributes = R"("amdgpu-num-vgpr"="12")";
  compileSeeds(510, {}, Tight);
}

TEST(GeneratedShaders, WithCallsAndAtomics) {
  ShaderFeatures Features;
  Features.AtomicResults = Features.Calls = Features.Epilog = true;
  compileSeeds(4000, {}, Features);
}

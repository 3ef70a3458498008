//===- Programs.cpp - What the coverage benchmark compiles ----------------===//

#include "Programs.h"
#include "quadrille/Harness/ShaderGenerator.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include <random>

using namespace llvm;
using namespace quadrille;

std::string Program::flags() const {
  return formatv("-mtriple={0} -mcpu={1} -mattr={2} -O{3} -quadrille-verify",
                 Config.Triple, Config.Processor, Config.Features,
                 to_underlying(Config.OptLevel));
}

static Program place(const Twine &Name, StringRef Processor,
                     std::mt19937 &Random,
                     std::function<std::string()> BuildIR) {
  static constexpr CodeGenOptLevel Levels[] = {
      CodeGenOptLevel::None,    CodeGenOptLevel::None,
      CodeGenOptLevel::Less,    CodeGenOptLevel::Default,
      CodeGenOptLevel::Default, CodeGenOptLevel::Aggressive};
  bool Wave32 = Processor.starts_with("gfx125") ||
                (Processor.starts_with("gfx1") && Random() % 2);
  CompilerConfig Config{Processor.str(), Selector::Quadrille,
                        Wave32 ? "+wavefrontsize32" : "+wavefrontsize64",
                        Levels[Random() % std::size(Levels)]};
  Config.Quadrille.Verify = true;
  return {(Name + "/" + Processor).str(), Config, std::move(BuildIR)};
}

static constexpr StringLiteral Processors[] = {"gfx900", "gfx1030", "gfx1100",
                                               "gfx1200"};
static constexpr StringLiteral Accelerators[] = {"gfx90a", "gfx942", "gfx950",
                                                 "gfx1250"};

static Program placeAnywhere(const Twine &Name, unsigned Seed,
                             std::function<std::string()> BuildIR) {
  std::mt19937 Random(Seed);
  StringRef Processor = Processors[Random() % std::size(Processors)];
  return place(Name + Twine(Seed), Processor, Random, std::move(BuildIR));
}

/// SelectionDAG compiles these for processors that cannot run them.
static bool lacksHardware(StringRef Case, StringRef Processor) {
  if (Case.starts_with("image"))
    return Processor != "gfx90a" && is_contained(Accelerators, Processor);
  if (Case.starts_with("cvt.scale"))
    return Processor != "gfx950" && Processor != "gfx1250";
  return Case.starts_with("cluster") && Processor != "gfx1250";
}

std::vector<Program> quadrille::listSweepPrograms(unsigned Seed,
                                                  ArrayRef<SweepCase> Cases) {
  std::mt19937 Random(Seed);
  std::vector<Program> Programs;
  for (const SweepCase &Case : Cases)
    for (StringRef Processor :
         concat<const StringLiteral>(Processors, Accelerators)) {
      if (lacksHardware(Case.Name, Processor))
        continue;
      Programs.push_back(place(Case.Name, Processor, Random, Case.BuildIR));
      if (Case.IsCompute)
        Programs.back().Config.Triple = "amdgcn-amd-amdhsa";
    }
  return Programs;
}

/// Varies what decides where the register allocator puts its copies and spills.
static ShaderFeatures choosePixelFeatures(unsigned Seed) {
  std::mt19937 Random(~Seed);
  ShaderFeatures Features;
  Features.Neighbours = true;
  Features.WaveOperations = Random() % 2;
  Features.AtomicResults = Random() % 2;
  Features.Calls = Random() % 3 == 0;
  Features.Epilog = Random() % 3 == 0;
  // A call needs the registers that its convention names.
  if (Random() % 2)
    Features.Attributes += formatv(R"("amdgpu-num-vgpr"="{0}" )",
                                   (Features.Calls ? 42 : 12) + Random() % 12);
  if (Random() % 2)
    Features.Attributes += formatv(R"("amdgpu-num-sgpr"="{0}")",
                                   (Features.Calls ? 48 : 32) + Random() % 16);
  return Features;
}

std::vector<Program> quadrille::listShaders(unsigned Seed, unsigned Count,
                                            bool Modern) {
  static constexpr StringLiteral Stages[] = {"amdgpu_ps", "amdgpu_vs",
                                             "amdgpu_cs"};
  std::vector<Program> Programs;
  for (unsigned Next : seq(Seed, Seed + Count)) {
    ShaderFeatures Features =
        Modern ? ShaderFeatures() : choosePixelFeatures(Next);
    Features.Modern = Modern;
    Features.Convention = Stages[Modern ? Next % std::size(Stages) : 0];
    Programs.push_back(placeAnywhere(
        "shader", Next, [=] { return generateShader(Next, Features); }));
  }
  return Programs;
}

static std::string runStress(unsigned Seed) {
  SmallString<0> Path;
  if (std::error_code Error =
          sys::fs::createTemporaryFile("stress", "ll", Path))
    reportFatalUsageError(errorCodeToError(Error));
  FileRemover Remover(Path);
  if (sys::ExecuteAndWait(QUADRILLE_LLVM_STRESS,
                          {"llvm-stress", "-seed=" + utostr(Seed), "-o", Path}))
    reportFatalUsageError("cannot run " QUADRILLE_LLVM_STRESS);
  auto Text = cantFail(errorOrToExpected(MemoryBuffer::getFile(Path)));

  // The stack has an address space of its own.
  std::string IR;
  for (StringRef Line : split(Text->getBuffer(), '\n'))
    if (auto [Name, Type] = Line.split(" = alloca "); !Type.empty())
      IR += formatv("{0}.slot = alloca {1}, addrspace(5)\n"
                    "{0} = addrspacecast ptr addrspace(5) {0}.slot to ptr\n",
                    Name, Type);
    else
      IR += (Line + "\n").str();
  return IR;
}

std::vector<Program> quadrille::listStressPrograms(unsigned Seed,
                                                   unsigned Count) {
  std::vector<Program> Programs;
  for (unsigned Next : seq(Seed, Seed + Count)) {
    Programs.push_back(
        placeAnywhere("stress", Next, [=] { return runStress(Next); }));
    // Only this triple can hold a function with the C convention.
    Programs.back().Config.Triple = "amdgcn-amd-amdhsa";
  }
  return Programs;
}

//===- Generators.cpp - The table of families -----------------------------===//

#include "quadrille/Generators/Generators.h"
#include "Families/Families.h"
#include "Values.h"
#include "quadrille/Target/Versions.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::generators;

static constexpr Family Families[] = {
    {"operations", 26, "", writeOperations,
     "each operation on each type, with edge constants"},
    {"chains", 31, "", writeChains,
     "the shapes that combines match, under each set of flags"},
    {"memory", 11, "", writeMemory,
     "loads, stores and atomics that alias or merge"},
    {"lanes", 11, "", writeLanes, "lane operations around branches and loops"},
    {"graphs", 3, "", writeGraph, "control flow of any shape"},
    {"images", 8, "image-insts", writeImages,
     "zero and narrow operands, and results that are partly read"},
    {"kernels", 4, "", writeKernel, "arguments, LDS and barriers"},
    {"calls", 5, "", writeCalls, "arguments and results of many types"},
    {"shaders", 1, "image-insts", writeShader,
     "larger pixel shaders, with helper lanes and few registers"},
};

ArrayRef<Family> generators::families() { return Families; }

Chip::Chip(StringRef Processor, unsigned WaveSize) : WaveSize(WaveSize) {
  AMDGPU::fillAMDGPUFeatureMap(Processor, Triple("amdgcn-amd-amdhsa"),
                               Features);
}

Convention generators::drawConvention(Random &Dice) {
  return Dice.pick({Convention::Pixel, Convention::Vertex, Convention::Compute,
                    Convention::Kernel, Convention::Graphics,
                    Convention::Graphics, Convention::C, Convention::C});
}

void generators::loosen(ModuleWriter &M) {
  M.IsLoose = true;
  DenormalMode Keep = DenormalMode::getIEEE(),
               Flush = DenormalMode::getPreserveSign();
  std::string Floats = spellDenormalModes(Keep, Flush);
  M.Attributes = M.Dice.pick<std::string>(
      {"", "", "", spellDenormalModes(Flush, Flush), Floats, Floats});
}

/// A combine wants a flag on all that it matches, so most programs that have
/// flags have the same ones throughout.
static void addFlags(Module &M, Random &Dice) {
  FastMathFlags Shared = drawFastMathFlags(Dice);
  unsigned FloatShare = Dice.pick({0, 0, 50, 100, 100});
  unsigned IntegerShare = Dice.pick({0, 0, 20, 60});
  bool Varies = Dice.chance(25);
  for (Function &F : M) {
    for (Instruction &I : instructions(F)) {
      if (isa<FPMathOperator>(I) && Dice.chance(FloatShare))
        I.setFastMathFlags(Varies ? drawFastMathFlags(Dice) : Shared);
      else if (Dice.chance(IntegerShare))
        drawIntegerFlags(I, Dice);
    }
  }
}

std::string generators::generate(const Family &Kind, const Chip &For,
                                 uint64_t Seed) {
  ModuleWriter Writer(For, Seed);
  Kind.Write(Writer);
  std::string Problem;
  std::unique_ptr<Module> M = parseValid(Writer.Text, Writer.Context, Problem);
  if (!M)
    reportFatalInternalError("the family " + Kind.Name +
                             " wrote invalid IR: " + Problem + Writer.Text);
  M->setTargetTriple(Triple(Writer.Triple));
  if (Writer.IsLoose)
    addFlags(*M, Writer.Dice);
  return printModule(*M);
}

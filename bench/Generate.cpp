//===- Generate.cpp - Print random shaders --------------------------------===//
//
//   quadrille-generate -seed=1 -count=100 > shaders.ll
//
//===----------------------------------------------------------------------===//

#include "quadrille/Harness/ShaderGenerator.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

int main(int Argc, char **Argv) {
  cl::OptionCategory Category("Generator options");
  cl::opt<unsigned> Seed("seed", cl::desc("The first seed"), cl::cat(Category));
  cl::opt<unsigned> Count("count", cl::desc("How many shaders"), cl::init(1),
                          cl::cat(Category));
  cl::opt<bool> Sensitive(
      "helper-sensitive", cl::init(true), cl::cat(Category),
      cl::desc("Demotes, atomics, private and global memory"));
  cl::opt<bool> Wave("wave-operations", cl::init(true), cl::cat(Category),
                     cl::desc("Strict modes, lane reads, live-mask queries"));
  cl::opt<std::string> Attributes("attributes", cl::cat(Category),
                                  cl::desc("IR function attributes"));
  cl::opt<bool> Modern("modern", cl::cat(Category),
                       cl::desc("16-bit values, buffers, subgroups and calls"));
  cl::opt<bool> Neighbours(
      "neighbours", cl::cat(Category),
      cl::desc("Uniform flags, and image reads that LLVM may merge"));
  cl::opt<bool> Atomics("atomic-results", cl::cat(Category),
                        cl::desc("Atomics whose results are read"));
  cl::opt<bool> Calls("calls", cl::cat(Category),
                      cl::desc("Callees that write or take derivatives"));
  cl::opt<bool> Epilog("epilog", cl::cat(Category),
                       cl::desc("Return the colour to an epilog"));
  cl::HideUnrelatedOptions(Category);
  cl::ParseCommandLineOptions(Argc, Argv, "Prints random shaders as LLVM IR\n");

  outs() << "target triple = \"amdgcn-mesa-mesa3d\"\n";
  for (unsigned I = 0; I != Count; ++I)
    outs() << quadrille::generateShader(
        Seed + I, {Sensitive, Wave, Attributes, Modern, "amdgpu_ps", Neighbours,
                   Atomics, Calls, Epilog});
}

//===- Shaders.cpp - Pixel shaders from the harness -----------------------===//

#include "Families.h"
#include "quadrille/Harness/ShaderGenerator.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::generators;

void generators::writeShader(ModuleWriter &M) {
  ShaderFeatures Features;
  Features.Neighbours = M.Dice.chance(50);
  Features.WaveOperations = M.Dice.chance(30);
  Features.HelperSensitive = M.Dice.chance(60);
  Features.Epilog = M.Dice.chance(30);
  Features.LargeWaterfalls = !Features.WaveOperations && M.Dice.chance(30);
  // Limits decide where the register allocator puts its copies and spills.
  if (M.Dice.chance(50))
    Features.Attributes +=
        formatv(R"("amdgpu-num-vgpr"="{0}" )", M.Dice.between(12, 23));
  if (M.Dice.chance(50))
    Features.Attributes +=
        formatv(R"("amdgpu-num-sgpr"="{0}")", M.Dice.between(32, 47));
  M.Text = generateShader(M.Dice.below(1u << 31), Features);
}

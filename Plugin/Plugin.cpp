//===- Plugin.cpp - Quadrille for an unmodified llc or clang --------------===//
//
//   llc -load Quadrille.so -global-isel -mcpu=gfx1030 shader.ll
//
//===----------------------------------------------------------------------===//

#include "Flags.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace llvm;

// -load calls no entry point, so loading itself has to do the work.
[[maybe_unused]] static const bool Loaded =
    (quadrille::enableEverywhere(quadrille::getOptionsFromFlags), true);

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Quadrille", QUADRILLE_VERSION,
          [](PassBuilder &) {}};
}

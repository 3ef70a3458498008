//===- Plugin.cpp - Quadrille for an unmodified llc or clang --------------===//
//
//   llc -load Quadrille.so -global-isel -mcpu=gfx1030 shader.ll
//
//===----------------------------------------------------------------------===//

#include "Flags.h"
#include "llvm-c/Core.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/WithColor.h"
#include <dlfcn.h>

using namespace llvm;

/// In a host with another LLVM, the loader brings in a second copy for us, and
/// we would hook into that one to no effect.
static void requireOwnLLVM() {
  unsigned Major;
  LLVMGetVersion(&Major, nullptr, nullptr);
  if (Major == LLVM_VERSION_MAJOR &&
      dlsym(RTLD_DEFAULT, "LLVMContextCreate") ==
          reinterpret_cast<void *>(&LLVMContextCreate))
    return;
  WithColor::error() << "Quadrille was built for LLVM " << LLVM_VERSION_MAJOR
                     << ", and this program has another LLVM\n";
  std::_Exit(EXIT_FAILURE);
}

/// No hook of ours runs in that pipeline, so this watches llc's flag.
static void warnOfNewPassManager() {
  auto *Flag = static_cast<cl::opt<bool> *>(
      cl::getRegisteredOptions().lookup("enable-new-pm"));
  auto Warn =
      [](bool IsSet) {
        if (IsSet)
          WithColor::warning()
              << "Quadrille does nothing under the new pass manager\n";
      };
  if (!Flag)
    return;
  Warn(*Flag);
  Flag->setCallback(Warn);
}

// -load calls no entry point, so loading itself has to do the work.
[[maybe_unused]] static const bool Loaded =
    [] {
      requireOwnLLVM();
      if (!quadrille::ownsFlags() ||
          !quadrille::enableEverywhere(quadrille::getOptionsFromFlags)) {
        WithColor::warning()
            << "Quadrille is loaded already, so this copy does nothing\n";
        return false;
      }
      warnOfNewPassManager();
      return true;
    }();

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Quadrille", QUADRILLE_VERSION,
          [](PassBuilder &) {}};
}

//===- Select.cpp - The plugin and -quadrille-select in one ---------------===//
//
// Clang can hand a pass plugin to the device compiler alone. A flag for it
// would also reach tools that have not loaded it.
//
//===----------------------------------------------------------------------===//

#include "llvm/ADT/SmallString.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include <dlfcn.h>

using namespace llvm;

static constexpr char Name[] = "Quadrille";

static Error loadAndSelect() {
  Dl_info Own;
  dladdr(Name, &Own);
  SmallString<256> Path = sys::path::parent_path(Own.dli_fname);
  sys::path::append(Path, "Quadrille.so");
  Expected<PassPlugin> Plugin = PassPlugin::Load(Path.str().str());
  if (!Plugin)
    return Plugin.takeError();
  cl::ProvidePositionalOption(
      cl::getRegisteredOptions().lookup("quadrille-select"), "true", /*i=*/0);
  return Error::success();
}

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  Error Failure = loadAndSelect();
  uint32_t Version = Failure ? 0 : LLVM_PLUGIN_API_VERSION;
  logAllUnhandledErrors(std::move(Failure), errs(), "error: ");
  return {Version, Name, "", [](PassBuilder &) {}};
}

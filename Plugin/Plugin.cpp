//===- Plugin.cpp - Quadrille for an unmodified llc or clang --------------===//
//
//   llc -load-pass-plugin Quadrille.so -global-isel -mcpu=gfx1030 shader.ll
//
//===----------------------------------------------------------------------===//

#include "Flags.h"
#include "Protocol.h"
#include "llvm-c/Core.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/WithColor.h"
#include <dlfcn.h>
#include <link.h>

using namespace llvm;
using namespace quadrille;

static constexpr char Version[] =
    QUADRILLE_VERSION " for LLVM " LLVM_VERSION_STRING;

static const link_map *findLibraryOf(const void *Address) {
  Dl_info Unused;
  void *Library = nullptr;
  dladdr1(Address, &Unused, &Library, RTLD_DL_LINKMAP);
  return static_cast<const link_map *>(Library);
}

/// In a host with another LLVM, or a static one, the loader brings in a second
/// copy for us, and we would hook into that one to no effect.
static bool hostSharesOurLLVM() {
  unsigned Major;
  LLVMGetVersion(&Major, nullptr, nullptr);
  auto *Ours = reinterpret_cast<void *>(&LLVMContextCreate);
  if (Major != LLVM_VERSION_MAJOR)
    return false;
  if (dlsym(dlopen(nullptr, RTLD_LAZY), "LLVMContextCreate") == Ours)
    return true;
  // A driver's LLVM is not in the global scope, but was there before us.
  for (const link_map *Later = findLibraryOf(Ours); Later;
       Later = Later->l_next)
    if (Later == findLibraryOf(Version))
      return true;
  return false;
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

static std::string BadFlag;

/// No option of clang's reaches each of the tools that may generate the code.
static void setFlagsFromEnvironment() {
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(std::getenv(exec::FlagsVariable), Saver, Words);
  for (const char *Word : Words)
    if (!setFlag(Word))
      BadFlag = Word;
}

/// What the flags were when quadrille-exec started us.
static std::optional<std::pair<Options, HostOptions>> AtStart;

/// A driver may reset all of LLVM's flags, and ours with them.
static bool wereFlagsReset() {
  return AtStart && !getHostOptionsFromFlags().TurnsOnGlobalISel;
}

static Options getOptions() {
  return wereFlagsReset() ? AtStart->first : getOptionsFromFlags();
}

static HostOptions getHostOptions() {
  HostOptions Host =
      wereFlagsReset() ? AtStart->second : getHostOptionsFromFlags();
  Host.Log = AtStart ? AtStart->second.Log : "";
  Host.BadFlag = BadFlag;
  return Host;
}

// -load calls no entry point, so loading itself has to do the work.
static const bool FitsHost = [] {
  if (!hostSharesOurLLVM()) {
    WithColor::error() << "Quadrille " << Version
                       << " does nothing here: this program has another LLVM, "
                          "a static one, or none yet\n";
    return false;
  }
  if (ownsFlags()) {
    setFlagsFromEnvironment();
    adaptHost(getHostOptions);
  }
  if (!ownsFlags() || !enableEverywhere(getOptions)) {
    WithColor::warning()
        << "Quadrille is loaded already, so this copy does nothing\n";
    return true;
  }
  cl::AddExtraVersionPrinter(
      [](raw_ostream &OS) { OS << "Quadrille " << Version << "\n"; });
  warnOfNewPassManager();
  return true;
}();

// The host refuses a version that it does not know, in its own way.
extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {FitsHost ? LLVM_PLUGIN_API_VERSION : 0U, "Quadrille", Version,
          [](PassBuilder &) {}};
}

extern "C" bool QuadrilleStartForExec() {
  if (!FitsHost || !ownsFlags())
    return false;
  if (!AtStart) {
    setFlag("-quadrille-select");
    AtStart.emplace(getOptionsFromFlags(), getHostOptionsFromFlags());
    AtStart->second.Log = StringRef(std::getenv(exec::LogVariable));
  }
  return true;
}

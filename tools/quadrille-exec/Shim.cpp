//===- Shim.cpp - Load the plugin when the program has LLVM ---------------===//
//
// This is preloaded into every process of the program, and so links no LLVM
// itself. It stands in for the one function that any user of the AMDGPU target
// calls before it can make a target machine, from C or from C++.
//
//===----------------------------------------------------------------------===//

#include "Protocol.h"
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <link.h>
#include <string_view>
#include <vector>

using namespace quadrille::exec;

/// Whether a call has come through here.
static bool WasCalled;

static void note(Event What) { note(std::getenv(LogVariable), What); }

static std::vector<dl_phdr_info> listLoadedFiles() {
  std::vector<dl_phdr_info> Files;
  dl_iterate_phdr(
      [](dl_phdr_info *File, size_t, void *List) {
        static_cast<decltype(Files) *>(List)->push_back(*File);
        return 0;
      },
      &Files);
  return Files;
}

using Initialize = void();

/// Null unless \p File itself exports it.
static Initialize *findInitializer(const char *File) {
  void *Library = dlopen(File, RTLD_LAZY | RTLD_NOLOAD);
  if (!Library)
    return nullptr;
  void *Address = dlsym(Library, "LLVMInitializeAMDGPUTarget");
  dlclose(Library);
  Dl_info Owner;
  return Address && dladdr(Address, &Owner) &&
                 !std::strcmp(Owner.dli_fname, File)
             ? reinterpret_cast<Initialize *>(Address)
             : nullptr;
}

static bool isThisShim(const char *File) {
  Dl_info Own;
  return dladdr(&WasCalled, &Own) && !std::strcmp(Own.dli_fname, File);
}

static bool isOurLLVM(const char *File) {
  return dlopen(QUADRILLE_LLVM_SONAME, RTLD_LAZY | RTLD_NOLOAD) ==
         dlopen(File, RTLD_LAZY | RTLD_NOLOAD);
}

static Event startPlugin() {
  void *Plugin = dlopen(std::getenv(PluginVariable), RTLD_NOW);
  void *Start = Plugin ? dlsym(Plugin, StartSymbol) : nullptr;
  if (!Start)
    std::fprintf(stderr, "quadrille-exec: %s\n", dlerror());
  return Start && reinterpret_cast<bool (*)()>(Start)() ? Started
                                                        : PluginFailed;
}

// A driver's LLVM is out of the reach of RTLD_NEXT, and nothing says which of
// several the caller meant. To initialize a target again does no harm.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" [[gnu::visibility("default")]] void LLVMInitializeAMDGPUTarget() {
  WasCalled = true;
  for (const dl_phdr_info &File : listLoadedFiles()) {
    auto *Real =
        isThisShim(File.dlpi_name) ? nullptr : findInitializer(File.dlpi_name);
    if (!Real)
      continue;
    Real();
    if (std::getenv(PluginVariable))
      note(isOurLLVM(File.dlpi_name) ? startPlugin() : OtherVersion);
  }
}

static bool hasText(const dl_phdr_info &File, std::string_view Text) {
  for (unsigned I = 0; I != File.dlpi_phnum; ++I) {
    const auto &Segment = File.dlpi_phdr[I];
    uintptr_t Address = File.dlpi_addr + Segment.p_vaddr;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const void *Start = reinterpret_cast<void *>(Address);
    if (Segment.p_type == PT_LOAD &&
        (Segment.p_flags & (PF_R | PF_W)) == PF_R &&
        memmem(Start, Segment.p_filesz, Text.data(), Text.size()))
      return true;
  }
  return false;
}

/// Leaves clues as to why nothing may have been compiled.
[[gnu::destructor]] static void explain() {
  for (const dl_phdr_info &File : listLoadedFiles()) {
    const char *Name = File.dlpi_name;
    if (std::strstr(Name, "libgallium") || std::strstr(Name, "radeonsi") ||
        std::strstr(Name, "libvulkan_radeon"))
      note(Mesa);
    else if (WasCalled || isThisShim(Name))
      continue;
    else if (std::strstr(Name, "/libLLVM"))
      note(std::strstr(Name, QUADRILLE_LLVM_SONAME) ? UnusedLLVM
                                                    : OtherVersion);
    else if (hasText(File, "amdgpu-isel"))
      note(StaticLLVM);
  }
}

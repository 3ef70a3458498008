//===- Enable.cpp - Which target machines have Quadrille, and how ---------===//

#include "Attachment.h"
#include "Passes.h"
#include "StartStop.h"
#include "llvm/Support/DynamicLibrary.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Target/CGPassBuilderOption.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"
#include <atomic>
#include <mutex>

using namespace llvm;
using namespace quadrille;

/// From enableEverywhere().
static std::atomic<Options (*)()> GetDefaultOptions;

static std::optional<Options> defaultOptions() {
  if (Options(*Get)() = GetDefaultOptions)
    return Get();
  return std::nullopt;
}

/// Nothing, unless this copy of Quadrille is the one to act on \p TM.
static std::optional<Options> findOptions(TargetMachine &TM) {
  AttachedOptions Attached = settleHandles(TM);
  if (Attached.IsForeign || !TM.getTargetTriple().isAMDGCN())
    return std::nullopt;
  return Attached.Ours ? *Attached.Ours : defaultOptions();
}

/// The options of the pipeline that this thread is building. LLVM constructs
/// the passes some time after our hook has run, and gives them no arguments.
static std::optional<Options> &pipelineOptions() {
  static thread_local std::optional<Options> Chosen;
  return Chosen;
}

Options quadrille::currentOptions() {
  if (const std::optional<Options> &Chosen = pipelineOptions())
    return *Chosen;
  // -run-pass builds no pipeline.
  return defaultOptions().value_or(Options());
}

/// The hook runs before LLVM records its choice of selector in \p TM.
static bool usesGlobalISel(const TargetMachine &TM) {
  CGPassBuilderOption Flags = getCGPassBuilderOption();
  return !Flags.EnableFastISelOption.value_or(false) &&
         Flags.EnableGlobalISelOption.value_or(
             bool(TM.Options.EnableGlobalISel));
}

void quadrille::warnOnce(std::once_flag &Said, StringRef Message) {
  std::call_once(Said, [&] { WithColor::warning() << Message << "\n"; });
}

static void onNewPipeline(TargetMachine &TM, PassManagerBase &Passes,
                          TargetPassConfig *Config) {
  std::optional<Options> &Chosen = pipelineOptions();
  Chosen = findOptions(TM);
  bool IsWanted = Chosen.has_value();
  if (Chosen && !usesGlobalISel(TM)) {
    static std::once_flag Said;
    warnOnce(Said,
             "Quadrille does nothing without GlobalISel: use -global-isel, "
             "-fglobal-isel or TargetMachine::setGlobalISel");
    Chosen.reset();
  }
  skipStockWQM(Chosen && Chosen->EnableWQM);
  if (Chosen) {
    addPasses(*Config, *Chosen);
    hideIfStartingLate(Passes, *Chosen);
  }
  if (IsWanted)
    checkStartAndStop(Passes, *Config);
}

static void hookIntoLLVM() {
  // Never destroyed: LLVM's list of callbacks may go first at exit.
  [[maybe_unused]] static const auto *Hook = [] {
    registerPasses();
    return new RegisterTargetPassConfigCallback(onNewPipeline);
  }();
}

Handle quadrille::enable(TargetMachine &TM, Options Chosen) {
  hookIntoLLVM();
  Handle Result;
  if (TM.getTargetTriple().isAMDGCN()) {
    interceptStockWQM();
    Result.Chosen = std::make_shared<const Options>(std::move(Chosen));
    attach(TM, Result.Chosen);
  }
  return Result;
}

bool quadrille::enableEverywhere(Options (*GetOptions)()) {
  // All copies of Quadrille in a process share LLVM's table of symbols.
  constexpr const char *Claim = "quadrille.everywhere";
  void *Owner = sys::DynamicLibrary::SearchForAddressOfSymbol(Claim);
  if (Owner && Owner != &GetDefaultOptions)
    return false;
  sys::DynamicLibrary::AddSymbol(Claim, &GetDefaultOptions);
  hookIntoLLVM();
  GetDefaultOptions = GetOptions;
  return true;
}

//===- Callback.cpp - What LLVM calls for each new pipeline ---------------===//

#include "../Passes.h"
#include "Attachment.h"
#include "Hooks.h"
#include "StartStop.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/Support/DynamicLibrary.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"
#include <atomic>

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

static void onNewPipeline(TargetMachine &TM, PassManagerBase &Passes,
                          TargetPassConfig *Config) {
  std::optional<Options> &Chosen = pipelineOptions();
  Chosen = findOptions(TM);
  bool IsWanted = Chosen.has_value();
  if (Chosen && !usesGlobalISel(TM)) {
    Passes.add(createMessagePass(
        DS_Warning,
        "Quadrille does nothing without GlobalISel: use -global-isel, "
        "-quadrille-select or TargetMachine::setGlobalISel"));
    Chosen.reset();
  }
  skipStockWQM(Chosen && Chosen->EnableWQM);
  if (Chosen) {
    addPasses(Passes, *Config, *Chosen);
    hideIfStartingLate(Passes, *Chosen);
    if (Chosen->EnableRegBanks && usesNewRegBankSelect())
      Passes.add(createMessagePass(
          DS_Warning,
          "Quadrille leaves register banks to -new-reg-bank-select"));
    for (const std::string &Name : Chosen->DisabledRules)
      if (!isRuleName(Name))
        Passes.add(createMessagePass(DS_Error, "Quadrille has no rule named '" +
                                                   Name + "'"));
  }
  if (IsWanted)
    checkStartAndStop(Passes, *Config);
}

void quadrille::hookIntoLLVM() {
  // Never destroyed: LLVM's list of callbacks may go first at exit.
  [[maybe_unused]] static const auto *Hook = [] {
    registerPasses();
    return new RegisterTargetPassConfigCallback(onNewPipeline);
  }();
}

bool quadrille::setDefaultOptions(Options (*GetOptions)()) {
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

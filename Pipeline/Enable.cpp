//===- Enable.cpp - Which target machines have Quadrille, and how ---------===//

#include "Passes.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Target/CGPassBuilderOption.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"
#include <mutex>
#include <vector>

using namespace llvm;
using namespace quadrille;

struct Handle::Entry {
  const TargetMachine *TM;
  Options Chosen;
};

namespace {

class Registry {
public:
  static Registry &get() {
    // Never destroyed, since a handle may be a global.
    static auto *Instance = new Registry();
    return *Instance;
  }

  void add(const TargetMachine &TM, const Options &Chosen) {
    std::lock_guard Guard(Lock);
    Machines.emplace_back(&TM, &Chosen);
  }
  void remove(const TargetMachine &TM, const Options &Chosen) {
    std::lock_guard Guard(Lock);
    erase(Machines, std::pair(&TM, &Chosen));
  }
  void setDefault(Options (*GetOptions)()) {
    std::lock_guard Guard(Lock);
    GetDefault = GetOptions;
  }
  std::optional<Options> lookup(const TargetMachine *TM) {
    std::lock_guard Guard(Lock);
    for (auto [Enabled, Chosen] : reverse(Machines))
      if (Enabled == TM)
        return *Chosen;
    if (GetDefault)
      return GetDefault();
    return std::nullopt;
  }

private:
  std::mutex Lock;
  std::vector<std::pair<const TargetMachine *, const Options *>> Machines;
  Options (*GetDefault)() = nullptr;
};

} // namespace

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
  return Registry::get().lookup(nullptr).value_or(Options());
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

static void onNewPipeline(TargetMachine &TM, PassManagerBase &,
                          TargetPassConfig *Config) {
  std::optional<Options> &Chosen = pipelineOptions();
  Chosen.reset();
  if (TM.getTargetTriple().isAMDGCN())
    Chosen = Registry::get().lookup(&TM);
  if (Chosen && !usesGlobalISel(TM)) {
    static std::once_flag Said;
    warnOnce(Said,
             "Quadrille does nothing without GlobalISel: use -global-isel, "
             "-fglobal-isel or TargetMachine::setGlobalISel");
    Chosen.reset();
  }
  skipStockWQM(Chosen && Chosen->EnableWQM);
  if (Chosen)
    addPasses(*Config, *Chosen);
}

static void hookIntoLLVM() {
  // Never destroyed: LLVM's list of callbacks may go first at exit.
  [[maybe_unused]] static const auto *Hook = [] {
    registerPasses();
    return new RegisterTargetPassConfigCallback(onNewPipeline);
  }();
}

void Handle::Remove::operator()(Entry *Registered) const {
  Registry::get().remove(*Registered->TM, Registered->Chosen);
  delete Registered;
}

Handle quadrille::enable(TargetMachine &TM, Options Chosen) {
  hookIntoLLVM();
  if (TM.getTargetTriple().isAMDGCN())
    interceptStockWQM();
  Handle Result;
  Result.Registered.reset(new Handle::Entry{&TM, std::move(Chosen)});
  Registry::get().add(TM, Result.Registered->Chosen);
  return Result;
}

void quadrille::enableEverywhere(Options (*GetOptions)()) {
  hookIntoLLVM();
  Registry::get().setDefault(GetOptions);
}

//===- Passes.cpp - Put the rows of Passes.def into a pipeline ------------===//

#include "Passes.h"
#include "Hooks/Hooks.h"
#include "Hooks/StartStop.h"
#include "quadrille/CallLowering/PackedCallLowering.h"
#include "quadrille/Combiner/Combiner.h"
#include "quadrille/RegBankSelect/RegBankSelect.h"
#include "quadrille/Target/Versions.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/InitializePasses.h"
#include "llvm/PassInfo.h"
#include "llvm/PassRegistry.h"
#include "llvm/Support/Error.h"
#include <mutex>

using namespace llvm;
using namespace quadrille;

namespace {

enum Owner : unsigned {
  Calls = 1 << 0,
  Images = 1 << 1,
  Legalizer = 1 << 2,
  RegBanks = 1 << 3,
  Combiner = 1 << 4,
  WQM = 1 << 5,
  BandwidthPolicy = 1 << 6,
  Verifier = 1 << 7,
  Kinds = 1 << 8,
  KindsWithStockBanks = 1 << 9,
  Custom = 1 << 10,
};

struct Recipe {
  PassInfo::NormalCtor_t Create;
  unsigned Owners;
};

} // namespace

static constexpr Anchor atStart() { return {}; }
static constexpr Anchor after(StringLiteral Stock) { return {Stock}; }
static constexpr Anchor before(StringLiteral Stock) { return {Stock, true}; }
/// Ahead of machine-cp, which would take a marked copy for an unmarked one.
static constexpr Anchor afterAllocation() {
  return {"amdgpu-mark-last-scratch-load", false, "si-fix-vgpr-copies"};
}

static constexpr PassEntry Entries[] = {
#define PASS(Name, Factory, Place, Owners, Kind, Job)                          \
  {Name, Place, PassRole::Kind, Job},
#include "Passes.def"
};

static constexpr Recipe Recipes[] = {
#define PASS(Name, Factory, Place, Owners, Kind, Job)                          \
  {[] {                                                                        \
     const Options Chosen = currentOptions();                                  \
     [[maybe_unused]] RuleNames Off = Chosen.DisabledRules;                    \
     return Factory;                                                           \
   },                                                                          \
   Owners},
#include "Passes.def"
};

/// By row. Another copy of Quadrille may register the same names.
static const PassInfo *Registered[std::size(Entries)];

ArrayRef<PassEntry> quadrille::listPasses() { return Entries; }

static const PassInfo *findOwnPass(StringRef Argument) {
  for (auto [Entry, Info] : zip(Entries, Registered))
    if (Entry.Name == Argument)
      return Info;
  return nullptr;
}

const PassInfo &quadrille::findPass(StringRef Argument) {
  const PassInfo *Info = findOwnPass(Argument);
  if (!Info)
    Info = PassRegistry::getPassRegistry()->getPassInfo(Argument);
  if (!Info)
    reportFatalUsageError("Quadrille needs the pass '" + Argument +
                          "', which this LLVM does not have");
  return *Info;
}

static void registerOnce() {
  // Our anchors. LLVM itself registers most passes only as it constructs them.
  PassRegistry &Registry = *PassRegistry::getPassRegistry();
  initializeCodeGen(Registry);
  initializeGlobalISel(Registry);
  initializeEarlyCSELegacyPassPass(Registry);
  initializeGVNLegacyPassPass(Registry);
  initializeFlattenCFGLegacyPassPass(Registry);
  initializeSinkingLegacyPassPass(Registry);
  initializeUnifyLoopExitsLegacyPassPass(Registry);
  initializeLowerSwitchLegacyPassPass(Registry);
  initializeSeparateConstOffsetFromGEPLegacyPassPass(Registry);
  initializeNaryReassociateLegacyPassPass(Registry);
  initializeStructurizeCFGLegacyPassPass(Registry);
  for (auto [Entry, How, Info] : zip(Entries, Recipes, Registered)) {
    Info = findOwnPass(Entry.Name);
    if (Info)
      continue;
    // The components keep their pass classes to themselves, so ask an instance.
    std::unique_ptr<Pass> Instance(How.Create());
    Info = new PassInfo(Instance->getPassName(), Entry.Name,
                        Instance->getPassID(), How.Create, /*isCFGOnly=*/false,
                        /*is_analysis=*/false);
    Registry.registerPass(*Info, /*ShouldFree=*/true);
  }
}

void quadrille::registerPasses() {
  static std::once_flag Done;
  std::call_once(Done, registerOnce);
}

static unsigned findOwnersThatAreOn(const Options &Chosen) {
  bool SettlesKinds =
      TypesHaveKinds &&
      (Chosen.EnableLegalizer || Chosen.EnableCalls || Chosen.EnableImages);
  std::pair<Owner, bool> States[] = {
      {Calls, Chosen.EnableCalls},
      {Images, Chosen.EnableImages},
      {Legalizer, Chosen.EnableLegalizer},
      {RegBanks, Chosen.EnableRegBanks && !usesNewRegBankSelect()},
      {Combiner, Chosen.EnableCombiner},
      {WQM, Chosen.EnableWQM},
      {BandwidthPolicy,
       Chosen.EnableWQM && Chosen.WQM.Policy == WQMPolicy::Bandwidth},
      {Verifier, Chosen.Verify},
      {Custom, Chosen.Custom.Rules != nullptr},
      {Kinds, SettlesKinds},
      {KindsWithStockBanks, SettlesKinds && !Chosen.EnableRegBanks}};
  unsigned On = 0;
  for (auto [Who, IsOn] : States)
    On |= IsOn ? Who : 0;
  return On;
}

/// Whether \p Entry has nothing but rules, and \p Disabled names them all.
static bool hasNothingLeft(const PassEntry &Entry, RuleNames Disabled) {
  return (Entry.Kind == PassRole::Guard || Entry.Kind == PassRole::Peephole) &&
         all_of(listRules(), [&](const RuleEntry &Rule) {
           return Rule.Pass != Entry.Name || !Rule.IsNeeded ||
                  is_contained(Disabled, Rule.Name);
         });
}

void quadrille::addPasses(PassManagerBase &Passes, TargetPassConfig &Config,
                          const Options &Chosen) {
  unsigned On = findOwnersThatAreOn(Chosen);
  for (auto [Entry, How, Info] : zip(Entries, Recipes, Registered)) {
    if (!(How.Owners & On) || hasNothingLeft(Entry, Chosen.DisabledRules) ||
        stopsWhileHiddenBy(Entry.Name))
      continue;
    const Anchor &Place = Entry.Place;
    if (Place.Stock.empty()) {
      if (!startsLate())
        Passes.add(How.Create());
      continue;
    }
    bool IsFast =
        !Place.IfFastAllocator.empty() && !Config.getOptimizeRegAlloc();
    AnalysisID Ours = Info->getTypeInfo();
    AnalysisID Stock =
        findPass(IsFast ? Place.IfFastAllocator : Place.Stock).getTypeInfo();
    // Passes with the same anchor run in the order of these calls.
    if (Place.IsBefore) {
      Config.substitutePass(Stock, Ours);
      Config.insertPass(Ours, Stock);
    } else {
      Config.insertPass(Stock, Ours);
    }
  }
}

//===- PassOrder.cpp - Where each pass goes in LLVM's pipeline ------------===//

#include "Passes.h"
#include "StartStop.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/PassInfo.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace quadrille;

static AnalysisID passID(StringRef Argument) {
  return findPass(Argument).getTypeInfo();
}

template <typename T> static T readFlag(StringRef Name) {
  cl::Option *Flag = cl::getRegisteredOptions().lookup(Name);
  return Flag ? static_cast<cl::opt<T> *>(Flag)->getValue() : T();
}

/// Under this flag the target runs other passes in place of regbankselect.
static bool usesNewRegBankSelect() {
  static std::once_flag Said;
  bool IsSet = readFlag<bool>("new-reg-bank-select");
  if (IsSet)
    warnOnce(Said, "Quadrille leaves register banks to -new-reg-bank-select");
  return IsSet;
}

void quadrille::addPasses(TargetPassConfig &Config, const Options &Chosen) {
  // Passes with the same anchor run in the order of these calls.
  auto After = [&](StringRef Anchor, StringRef Ours) {
    Config.insertPass(passID(Anchor), passID(Ours));
  };
  // Works only for an anchor that the target adds by its ID.
  auto Before = [&](StringRef Anchor, StringRef Ours) {
    Config.substitutePass(passID(Anchor), passID(Ours));
    After(Ours, Anchor);
  };

  if (Chosen.EnableLegalizer) {
    After("lowerswitch", "quadrille-expand-bfloat-atomics");
    After("stack-protector", "quadrille-expand-bfloat");
  }
  if (Chosen.EnableCalls) {
    if (!stopsWhileHiddenBy("quadrille-hide-boundaries"))
      After("stack-protector", "quadrille-hide-boundaries");
    After("irtranslator", "quadrille-call-lowering");
  }
  // Shrinking a dmask gives the faulty merges more to work on.
  if (Chosen.EnableImages || Chosen.EnableLegalizer) {
    After("expand-ir-insts", "quadrille-msaa-merge-guard");
    Before("si-load-store-opt", "quadrille-merge-guard");
    After("detect-dead-lanes", "quadrille-undef-guard");
  }
  if (Chosen.EnableImages)
    After("localizer", "quadrille-image-legalizer");
  if (Chosen.EnableLegalizer) {
    After("irtranslator", "quadrille-clamp-guard");
    After("localizer", "quadrille-legalizer");
    After("legalizer", "quadrille-merge-fixup");
    After("amdgpu-postlegalizer-combiner", "quadrille-median-guard");
    After("instruction-select", "quadrille-image-fixup");
    After("instruction-select", "quadrille-debug-fixup");
    After("si-lower-sgpr-spills", "quadrille-spill-guard");
    // It folds phis with one input, as it does when optimizing. After a
    // divergent loop their copies would run before any lane is back on.
    if (Config.getOptLevel() == CodeGenOptLevel::None)
      After("instruction-select", "unreachable-mbb-elimination");
  }
  if (Chosen.EnableRegBanks && !usesNewRegBankSelect()) {
    if (!stopsWhileHiddenBy("quadrille-hide-from-regbankselect"))
      After("amdgpu-global-isel-divergence-lowering",
            "quadrille-hide-from-regbankselect");
    After("regbankselect", "quadrille-reveal-after-regbankselect");
    After("regbankselect", "quadrille-regbankselect");
  }
  if (Chosen.EnableCombiner) {
    After("irtranslator", "quadrille-share-repeats");
    After("irtranslator", "quadrille-limit-contraction");
    After("irtranslator", "quadrille-share-exit-values");
    After("amdgpu-regbank-combiner", "quadrille-combiner");
    After("instruction-select", "quadrille-share-m0");
    After("si-optimize-exec-masking-pre-ra", "quadrille-reuse-if-masks");
    After("machine-latecleanup", "quadrille-thread-branches");
    After("postrapseudos", "quadrille-accumulate-in-place");
    // Any earlier, and block placement would copy the joins that it shortens.
    After("si-pre-emit-peephole", "quadrille-merge-exec-writes");
  }
  // Banks too make the scalar compares and tuples that these are about.
  if (Chosen.EnableCombiner || Chosen.EnableRegBanks) {
    After("machine-sink", "quadrille-bit-test-guard");
    After("peephole-opt", "quadrille-half-copy-guard");
  }
  // All four take registers apart into halves, and put constants in them.
  if (Chosen.EnableRegBanks || Chosen.EnableLegalizer || Chosen.EnableCalls ||
      Chosen.EnableImages) {
    After("amdgpu-regbank-combiner", "quadrille-half-registers");
    Before("si-fold-operands", "quadrille-or-guard");
  }
  if (Chosen.EnableWQM) {
    After("amdgpu-export-kernel-runtime-handles", "quadrille-prepare-calls");
    After("structurizecfg", "quadrille-end-helper-loops");
    if (Chosen.WQM.Policy == WQMPolicy::Bandwidth)
      After("machine-scheduler", "quadrille-hoist-helper-work");
    After("si-wqm", "quadrille-wqm");
    Before("machine-cp", "quadrille-copy-guard");
    After(Config.getOptimizeRegAlloc() ? "amdgpu-mark-last-scratch-load"
                                       : "si-fix-vgpr-copies",
          "quadrille-open-windows");
  }
  if (Chosen.Verify) {
    After("si-wqm", "quadrille-verify-wqm");
    // Again on the code that ships.
    After("stack-frame-layout", "quadrille-verify-wqm");
  }
}

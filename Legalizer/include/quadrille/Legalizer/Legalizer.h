//===- Legalizer.h - Rules that run before the target's own -----*- C++ -*-===//
//
// Some passes leave forms that a stock pass further on gets wrong. Each lists
// the passes that it needs for the code to be right, and those say where they
// run. quadrille-half-registers is in Quadrille::RegBankSelect.
// quadrille::enable() adds all of them.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_LEGALIZER_LEGALIZER_H
#define QUADRILLE_LEGALIZER_LEGALIZER_H

#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class LegalizerInfo;
class MachineFunction;
class Pass;
} // namespace llvm

namespace quadrille {

struct ImageOptions {
  /// Treat a negative constant level of detail as zero. This is inexact: a
  /// sampler adds its own bias before it clamps the level.
  bool FoldNegativeLod = false;
};

/// quadrille-image-legalizer: makes image intrinsics cheaper. Runs before
/// createLegalizerPass(), since a fold can reach a form that the processor has
/// from one that it lacks.
///
/// Needs: quadrille-merge-guard, quadrille-half-registers, quadrille-or-guard,
/// quadrille-undef-guard.
llvm::Pass *createImageLegalizerPass(const ImageOptions &Options = {});

/// quadrille-legalizer: lowers what the target's legalizer rejects or gets
/// wrong, and runs just before it.
///
/// Needs: quadrille-merge-fixup, quadrille-half-registers,
/// quadrille-image-fixup, quadrille-or-guard, quadrille-undef-guard.
llvm::Pass *createLegalizerPass();

/// quadrille-expand-bfloat: an IR pass that rewrites conversions of bfloat and
/// arithmetic on it, which the IRTranslator refuses. Runs just before that.
///
/// Needs: quadrille-legalizer.
llvm::Pass *createExpandBFloatPass();

/// quadrille-expand-bfloat-atomics: an IR pass that turns atomic adds of bfloat
/// into loops. Runs before control flow is structurized.
///
/// Needs: quadrille-expand-bfloat.
llvm::Pass *createExpandBFloatAtomicsPass();

/// quadrille-merge-fixup: rewrites the merges of halves that the target's
/// legalizer leaves on GFX11. Runs just after that.
llvm::Pass *createMergeFixupPass();

/// quadrille-image-fixup: finishes the D16 gathers that createLegalizerPass()
/// widened. Runs just after instruction selection.
llvm::Pass *createImageFixupPass();

/// quadrille-debug-fixup: drops debug values whose register is gone. Runs just
/// after instruction selection.
llvm::Pass *createDebugFixupPass();

/// quadrille-merge-guard: runs just before si-load-store-opt, to keep it and
/// machine-cse from merging instructions that differ.
llvm::Pass *createMergeGuardPass();

/// quadrille-clamp-guard: runs just after the IRTranslator, to keep the target
/// from moving a negation into a clamp, which changes its result for a NaN.
///
/// Needs: quadrille-legalizer, quadrille-median-guard.
llvm::Pass *createClampGuardPass();

/// quadrille-median-guard: runs just after amdgpu-postlegalizer-combiner, to
/// keep amdgpu-regbank-combiner from the medians that it cannot make a clamp
/// of.
llvm::Pass *createMedianGuardPass();

/// quadrille-or-guard: runs just before each si-fold-operands, to keep it from
/// taking x | -1 for x.
llvm::Pass *createOrGuardPass();

/// quadrille-undef-guard: runs just after detect-dead-lanes, to keep undefined
/// values from misleading si-opt-vgpr-liverange and si-post-ra-bundler.
llvm::Pass *createUndefGuardPass();

/// quadrille-spill-guard: runs just after si-lower-sgpr-spills, to keep a loop
/// from losing the SGPRs that it has spilled.
llvm::Pass *createSpillGuardPass();

/// quadrille-msaa-merge-guard: an IR pass that runs before
/// amdgpu-image-intrinsic-opt, to keep it from the loads that it merges
/// wrongly.
llvm::Pass *createMSAAMergeGuardPass();

/// Offers every intrinsic, and every instruction with one of \p Opcodes, to
/// \p Rules, and then likewise what the rules built. Whatever they cannot
/// legalize stays as it is. Returns whether \p MF changed.
bool applyRules(llvm::MachineFunction &MF, const llvm::LegalizerInfo &Rules,
                llvm::ArrayRef<unsigned> Opcodes = {});

} // namespace quadrille

#endif // QUADRILLE_LEGALIZER_LEGALIZER_H

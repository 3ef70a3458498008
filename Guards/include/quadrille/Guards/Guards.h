//===- Guards.h - Keep the faults of stock LLVM from the user ---*- C++ -*-===//
//
// Guards.def says which guards each pass holds. A pass leaves out those that
// \p Disabled names.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_GUARDS_GUARDS_H
#define QUADRILLE_GUARDS_GUARDS_H

#include "llvm/ADT/ArrayRef.h"
#include <string>

namespace llvm {
class Pass;
} // namespace llvm

namespace quadrille {

/// Names of rules, as -quadrille-list-rules prints them.
using RuleNames = llvm::ArrayRef<std::string>;

/// quadrille-msaa-merge-guard: an IR pass. Runs before
/// amdgpu-image-intrinsic-opt.
llvm::Pass *createMSAAMergeGuardPass();

/// quadrille-division-guard: an IR pass. Runs before amdgpu-codegenprepare, and
/// after what may show the range of an operand.
llvm::Pass *createDivisionGuardPass();

/// quadrille-wave-guard: an IR pass. Runs before
/// amdgpu-uniform-intrinsic-combine, and anything that folds calls.
///
/// Needs: quadrille-uniformity-guard.
llvm::Pass *createWaveGuardPass(RuleNames Disabled = {});

/// quadrille-uniformity-guard: an IR pass. Runs before each pass that relies on
/// uniformity, with nothing between them that simplifies instructions.
llvm::Pass *createUniformityGuardPass(RuleNames Disabled = {});

/// quadrille-prepare-guard: an IR pass. Runs after inlining, and again after
/// each pass that simplifies instructions.
llvm::Pass *createPrepareGuardPass(RuleNames Disabled = {});

/// quadrille-vector-guard: an IR pass. Runs just before
/// amdgpu-late-codegenprepare.
llvm::Pass *createVectorGuardPass(RuleNames Disabled = {});

/// quadrille-derivative-guard: an IR pass. Runs after inlining, and before
/// anything that moves calls.
///
/// Needs: quadrille-structurizer-guard.
llvm::Pass *createDerivativeGuardPass(RuleNames Disabled = {});

/// quadrille-denormal-guard: an IR pass. Runs once, after inlining and before
/// early-cse and amdgpu-codegenprepare.
llvm::Pass *createDenormalGuardPass(RuleNames Disabled = {});

/// quadrille-index-guard: an IR pass. Runs just before slsr.
llvm::Pass *createIndexGuardPass(RuleNames Disabled = {});

/// quadrille-vectorizer-guard: an IR pass. Runs between codegenprepare and
/// load-store-vectorizer.
llvm::Pass *createVectorizerGuardPass(RuleNames Disabled = {});

/// quadrille-offset-guard: an IR pass. Runs just before
/// separate-const-offset-from-gep.
llvm::Pass *createOffsetGuardPass(RuleNames Disabled = {});

/// quadrille-entry-guard: an IR pass. Runs ahead of all of LLVM's.
llvm::Pass *createEntryGuardPass(RuleNames Disabled = {});

/// quadrille-buffer-guard: an IR pass. Runs before
/// amdgpu-lower-buffer-fat-pointers, and after codegenprepare if that runs.
llvm::Pass *createBufferGuardPass(RuleNames Disabled = {});

/// quadrille-nest-guard: runs just after structurizecfg.
llvm::Pass *createNestGuardPass(RuleNames Disabled = {});

/// quadrille-cycle-guard: runs just before fix-irreducible.
llvm::Pass *createCycleGuardPass(RuleNames Disabled = {});

/// quadrille-structurizer-guard: an IR pass. Runs just before structurizecfg.
llvm::Pass *createStructurizerGuardPass(RuleNames Disabled = {});

/// quadrille-acquire-guard: an IR pass. Runs after amdgpu-annotate-uniform.
llvm::Pass *createAcquireGuardPass();

/// quadrille-clamp-guard: runs just after the IRTranslator.
///
/// Needs: quadrille-legalizer, quadrille-median-guard.
llvm::Pass *createClampGuardPass(RuleNames Disabled = {});

/// quadrille-merge-fixup: runs just after the target's legalizer.
llvm::Pass *createMergeFixupPass(RuleNames Disabled = {});

/// quadrille-median-guard: runs just after amdgpu-postlegalizer-combiner.
llvm::Pass *createMedianGuardPass(RuleNames Disabled = {});

/// quadrille-bank-guard: on LLVM 23, runs just after amdgpu-regbank-combiner.
llvm::Pass *createBankGuardPass(RuleNames Disabled = {});

/// quadrille-half-registers: runs last before instruction selection.
llvm::Pass *createHalfRegistersPass(RuleNames Disabled = {});

/// quadrille-debug-fixup: runs just after instruction selection.
llvm::Pass *createDebugFixupPass(RuleNames Disabled = {});

/// quadrille-bit-test-guard: runs just before peephole-opt.
llvm::Pass *createBitTestGuardPass(RuleNames Disabled = {});

/// quadrille-fold-guard: runs just before each si-fold-operands.
llvm::Pass *createFoldGuardPass(RuleNames Disabled = {});

/// quadrille-merge-guard: runs just before si-load-store-opt.
llvm::Pass *createMergeGuardPass(RuleNames Disabled = {});

/// quadrille-undef-guard: runs just after detect-dead-lanes.
llvm::Pass *createUndefGuardPass(RuleNames Disabled = {});

/// quadrille-tuple-guard: runs just after machine-scheduler.
llvm::Pass *createTupleGuardPass();

/// quadrille-copy-guard: runs just before each machine-cp.
llvm::Pass *createCopyGuardPass(RuleNames Disabled = {});

/// quadrille-spill-guard: runs just after si-lower-sgpr-spills.
llvm::Pass *createSpillGuardPass();

/// quadrille-call-spill-guard: runs just after quadrille-spill-guard.
llvm::Pass *createCallSpillGuardPass();

/// quadrille-waterfall-guard: runs just after si-lower-sgpr-spills.
/// Needs: quadrille-waterfall-fixup, first of all after register allocation.
llvm::Pass *createWaterfallGuardPass();
llvm::Pass *createWaterfallFixupPass();

/// quadrille-partial-spill-guard: runs just after each run of greedy.
llvm::Pass *createPartialSpillGuardPass();

/// quadrille-convergence-guard: runs before each of the first two combiners,
/// and after amdgpu-regbank-combiner.
llvm::Pass *createConvergenceGuardPass();

/// quadrille-release-guard: runs just after si-memory-legalizer.
llvm::Pass *createReleaseGuardPass(RuleNames Disabled = {});

/// quadrille-wait-guard: runs just after si-memory-legalizer.
llvm::Pass *createWaitGuardPass();

/// quadrille-strict-half-guard: runs just after si-lower-sgpr-spills.
llvm::Pass *createStrictHalfGuardPass();

/// quadrille-strict-guard: runs just before si-pre-allocate-wwm-regs.
llvm::Pass *createStrictGuardPass();

/// quadrille-prologue-guard: runs just after prologepilog.
llvm::Pass *createPrologueGuardPass(RuleNames Disabled = {});

/// quadrille-swap-guard: runs just after postrapseudos.
llvm::Pass *createSwapGuardPass(RuleNames Disabled = {});

} // namespace quadrille

#endif // QUADRILLE_GUARDS_GUARDS_H

//===- Combiner.h - Bank-aware combines that shorten the code ---*- C++ -*-===//

#ifndef QUADRILLE_COMBINER_COMBINER_H
#define QUADRILLE_COMBINER_COMBINER_H

#include "quadrille/Guards/Guards.h"

namespace quadrille {

/// quadrille-hoist-join-loads: an IR pass that issues the loads which follow an
/// if ahead of it. Runs after sink.
llvm::Pass *createHoistJoinLoadsPass();

/// quadrille-trust-uniform: an IR pass that reads an address from one lane
/// where the program says that all have the same. Runs after
/// amdgpu-annotate-uniform.
llvm::Pass *createTrustUniformPass();

/// quadrille-share-repeats: computes each value only once in a block. Runs just
/// after the IRTranslator.
llvm::Pass *createShareRepeatsPass();

/// quadrille-limit-contraction: keeps a multiply from being fused where it
/// would stay alive anyway. Runs just after the IRTranslator.
llvm::Pass *createLimitContractionPass();

/// quadrille-share-exit-values: lets a loop's variable keep one register across
/// a break. Runs just after the IRTranslator.
llvm::Pass *createShareExitValuesPass();

/// quadrille-early-combiner: runs just after the IRTranslator.
llvm::Pass *createEarlyCombinerPass(RuleNames Disabled = {});

/// quadrille-combiner: runs just before instruction selection.
///
/// Needs: quadrille-half-registers, quadrille-bit-test-guard,
/// quadrille-fold-guard.
llvm::Pass *createCombinerPass(RuleNames Disabled = {});

/// quadrille-late-combiner: runs just after instruction selection.
///
/// Needs: quadrille-fold-guard.
llvm::Pass *createLateCombinerPass(RuleNames Disabled = {});

/// quadrille-share-m0: sets M0 once if it only ever gets one value. Runs just
/// after instruction selection.
llvm::Pass *createShareM0Pass();

/// quadrille-hoist-scalar-loads: issues scalar loads together, and well ahead
/// of their readers. Runs just after machine-scheduler.
llvm::Pass *createHoistScalarLoadsPass();

/// quadrille-overlap-loads: schedules a block again if its loads go one by one.
/// Runs just after machine-scheduler.
llvm::Pass *createOverlapLoadsPass();

/// quadrille-reuse-if-masks: lets an else and its end use the mask that the if
/// saved. Runs after WQM and before register allocation.
llvm::Pass *createReuseIfMasksPass();

/// quadrille-reserve-loaded-dwords: runs after scheduling, and ahead of
/// register allocation.
llvm::Pass *createReserveLoadedDwordsPass();

/// quadrille-thread-branches: skips the test of a flag that is constant on the
/// way in. Runs after register allocation and before branch folding.
llvm::Pass *createThreadBranchesPass();

/// quadrille-accumulate-in-place: gives a multiply-add that overwrites its
/// addend the short encoding. Runs just before the last si-shrink-instructions.
llvm::Pass *createAccumulateInPlacePass();

/// quadrille-merge-exec-writes: makes one write to EXEC of two in a row. Runs
/// after block placement and before hazards are fixed.
llvm::Pass *createMergeExecWritesPass();

} // namespace quadrille

#endif // QUADRILLE_COMBINER_COMBINER_H

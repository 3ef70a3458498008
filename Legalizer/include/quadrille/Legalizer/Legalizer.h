//===- Legalizer.h - Rules that run before the target's own -----*- C++ -*-===//
//
// Some passes leave forms that a stock pass further on gets wrong. Each lists
// the passes that it needs for the code to be right, and those say where they
// run. quadrille::enable() adds all of them.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_LEGALIZER_LEGALIZER_H
#define QUADRILLE_LEGALIZER_LEGALIZER_H

#include "quadrille/Guards/Guards.h"
#include "llvm/ADT/ArrayRef.h"
#include <memory>
#include <vector>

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
/// Needs: quadrille-merge-guard, quadrille-half-registers,
/// quadrille-fold-guard, quadrille-undef-guard.
llvm::Pass *createImageLegalizerPass(const ImageOptions &Options = {},
                                     RuleNames Disabled = {});

/// quadrille-legalizer: lowers what the target's legalizer rejects or gets
/// wrong, and runs just before it.
///
/// Needs: quadrille-merge-fixup, quadrille-half-registers,
/// quadrille-image-fixup, quadrille-fold-guard, quadrille-undef-guard.
llvm::Pass *createLegalizerPass(RuleNames Disabled = {});

/// quadrille-legalize-with-kinds: for LLVM 23. Applies the target's own rules,
/// and mends the integer and float types that they mix up. Runs just after
/// createLegalizerPass().
llvm::Pass *createLegalizeWithKindsPass();

/// quadrille-freeze-hints: on LLVM 23, runs just before the target's own passes
/// choose banks. Ours needs no such help.
llvm::Pass *createFreezeHintsPass();

/// quadrille-expand-operations: an IR pass that rewrites the strict operations,
/// accesses to the mode and operands of inline assembly that the IRTranslator
/// refuses. Runs ahead of the target's own IR passes.
///
/// Needs: quadrille-expand-bfloat.
llvm::Pass *createExpandOperationsPass();

/// quadrille-expand-bfloat: an IR pass that rewrites conversions of bfloat and
/// arithmetic on it, which the IRTranslator refuses. Runs just before that.
///
/// With \p KeepNative, this pass and the next leave what the processor has an
/// instruction for to quadrille-hide-boundaries.
///
/// Needs: quadrille-legalizer.
llvm::Pass *createExpandBFloatPass(bool KeepNative = false);

/// quadrille-expand-bfloat-atomics: an IR pass that turns atomic adds of bfloat
/// into loops. Runs before control flow is structurized.
///
/// Needs: quadrille-expand-bfloat.
llvm::Pass *createExpandBFloatAtomicsPass(bool KeepNative = false);

/// quadrille-image-fixup: finishes the D16 reads that createLegalizerPass()
/// widened, and atomic adds of bfloat. Runs just after instruction selection.
llvm::Pass *createImageFixupPass();

/// Offers every intrinsic, and every instruction with one of \p Opcodes, to
/// \p Rules, and then likewise what the rules built. Whatever they cannot
/// legalize stays as it is. Returns whether \p MF changed.
bool applyRules(llvm::MachineFunction &MF, const llvm::LegalizerInfo &Rules,
                llvm::ArrayRef<unsigned> Opcodes = {});

/// What applyRules() takes. Threads that compile at once share the rules.
struct CustomRules {
  std::shared_ptr<const llvm::LegalizerInfo> Rules;
  std::vector<unsigned> Opcodes;
};

/// quadrille-custom-rules: applies \p Custom. Runs before
/// createImageLegalizerPass().
llvm::Pass *createCustomRulesPass(CustomRules Custom);

} // namespace quadrille

#endif // QUADRILLE_LEGALIZER_LEGALIZER_H

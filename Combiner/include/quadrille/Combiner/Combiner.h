//===- Combiner.h - Bank-aware combines that shorten the code ---*- C++ -*-===//

#ifndef QUADRILLE_COMBINER_COMBINER_H
#define QUADRILLE_COMBINER_COMBINER_H

namespace llvm {
class Pass;
} // namespace llvm

namespace quadrille {

/// quadrille-limit-contraction: keeps a multiply from being fused where it
/// would stay alive anyway. Runs just after the IRTranslator.
llvm::Pass *createLimitContractionPass();

/// quadrille-combiner: runs just before instruction selection.
llvm::Pass *createCombinerPass();

/// quadrille-share-m0: sets M0 once if it only ever gets one value. Runs just
/// after instruction selection.
llvm::Pass *createShareM0Pass();

/// quadrille-thread-branches: skips the test of a flag that is constant on the
/// way in. Runs after register allocation and before branch folding.
llvm::Pass *createThreadBranchesPass();

} // namespace quadrille

#endif // QUADRILLE_COMBINER_COMBINER_H

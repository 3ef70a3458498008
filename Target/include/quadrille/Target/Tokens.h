//===- Tokens.h - Convergence tokens in IR ----------------------*- C++ -*-===//

#ifndef QUADRILLE_TARGET_TOKENS_H
#define QUADRILLE_TARGET_TOKENS_H

namespace llvm {
class Function;
} // namespace llvm

namespace quadrille {

/// If \p F controls convergence by tokens, gives one to each convergent call
/// that we have added.
void addMissingTokens(llvm::Function &F);

} // namespace quadrille

#endif // QUADRILLE_TARGET_TOKENS_H

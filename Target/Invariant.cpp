//===- Invariant.cpp - Assertions that every build keeps ------------------===//

#include "quadrille/Target/Invariant.h"
#include "llvm/ADT/Twine.h"

void quadrille::reportBrokenInvariant(const char *Claim) {
  llvm::reportFatalInternalError(llvm::Twine("Quadrille expected that ") +
                                 Claim);
}

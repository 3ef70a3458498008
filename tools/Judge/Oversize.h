//===- Oversize.h - Values too large to compile or to run -------*- C++ -*-===//

#ifndef QUADRILLE_JUDGE_OVERSIZE_H
#define QUADRILLE_JUDGE_OVERSIZE_H

#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace quadrille::judge {

/// Fails if a value in \p M is so large that the code generator would run out
/// of time or memory on it.
llvm::Error checkSizes(const llvm::Module &M);

} // namespace quadrille::judge

#endif // QUADRILLE_JUDGE_OVERSIZE_H

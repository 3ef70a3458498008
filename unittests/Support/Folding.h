// LLVM's constant folder as a judge.

#ifndef QUADRILLE_UNITTESTS_SUPPORT_FOLDING_H
#define QUADRILLE_UNITTESTS_SUPPORT_FOLDING_H

#include "llvm/ADT/APInt.h"
#include "llvm/IR/Module.h"
#include <random>

namespace quadrille {

/// Parses a function named @f that returns %result. A parse error ends the
/// program.
std::unique_ptr<llvm::Module> parseFunction(llvm::StringRef ResultType,
                                            llvm::StringRef Arguments,
                                            llvm::StringRef Body,
                                            llvm::LLVMContext &Context);

/// What straight-line \p F returns for arguments with these bits. Nothing if
/// that is poison. Every NaN comes out the same. Denormals are flushed as the
/// attributes of \p F say. What LLVM cannot fold ends the program.
std::optional<llvm::APInt> fold(llvm::Function &F,
                                llvm::ArrayRef<llvm::APInt> Arguments);

/// Makes every NaN in \p Bits, which have the type \p Ty, the same.
llvm::APInt unifyNaNs(llvm::APInt Bits, const llvm::Type &Ty);

/// Bits for a \p Ty, whose elements are mostly edge cases.
llvm::APInt pickValue(const llvm::Type &Ty, std::mt19937_64 &Random);

} // namespace quadrille

#endif // QUADRILLE_UNITTESTS_SUPPORT_FOLDING_H

// Snippets of one generic instruction, on inputs of any type.

#ifndef QUADRILLE_UNITTESTS_SUPPORT_SNIPPETS_H
#define QUADRILLE_UNITTESTS_SUPPORT_SNIPPETS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Twine.h"
#include <string>

namespace quadrille {

/// Defines %a, %b and so on, with these types, from VGPRs.
std::string inputs(llvm::ArrayRef<llvm::StringRef> Types);

/// Applies \p Operation to inputs of \p Types and then to \p Rest, and reads
/// the
/// \p Results.
std::string snippetOf(llvm::ArrayRef<llvm::StringRef> Results,
                      const llvm::Twine &Operation,
                      llvm::ArrayRef<llvm::StringRef> Types,
                      const llvm::Twine &Rest = "");

} // namespace quadrille

#endif // QUADRILLE_UNITTESTS_SUPPORT_SNIPPETS_H

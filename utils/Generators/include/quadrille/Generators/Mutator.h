//===- Mutator.h - Small changes to any IR ----------------------*- C++ -*-===//

#ifndef QUADRILLE_GENERATORS_MUTATOR_H
#define QUADRILLE_GENERATORS_MUTATOR_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace quadrille::generators {

/// \p IR with a few changes that keep it valid. Addresses, descriptors, the
/// conditions of loops and operands that have to be uniform stay as they are.
/// Fails if \p IR is invalid, or has nothing else.
llvm::Expected<std::string> mutate(llvm::StringRef IR, uint64_t Seed);

} // namespace quadrille::generators

#endif // QUADRILLE_GENERATORS_MUTATOR_H

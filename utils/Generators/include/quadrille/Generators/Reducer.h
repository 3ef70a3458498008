//===- Reducer.h - Shrinks a program that fails -----------------*- C++ -*-===//

#ifndef QUADRILLE_GENERATORS_REDUCER_H
#define QUADRILLE_GENERATORS_REDUCER_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace quadrille::generators {

/// The smallest program found for which \p StillFails holds, as it has to for
/// \p IR. That is asked at most \p Attempts times, and only about valid IR.
std::string reduce(llvm::StringRef IR,
                   llvm::function_ref<bool(llvm::StringRef)> StillFails,
                   unsigned Attempts);

/// The operations of \p IR with their types, in sorted order, apart from those
/// that only move values. Reduced programs with one fault tend to agree in it.
std::string fingerprint(llvm::StringRef IR);

} // namespace quadrille::generators

#endif // QUADRILLE_GENERATORS_REDUCER_H

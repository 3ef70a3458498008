//===- Attributes.h - Attributes that only the interpreter reads -*- C++ -*-==//

#ifndef QUADRILLE_CHECK_IR_ATTRIBUTES_H
#define QUADRILLE_CHECK_IR_ATTRIBUTES_H

#include "llvm/ADT/StringRef.h"

namespace quadrille::check {

/// On a shader that is never compiled: each lane has results of its own,
/// whatever their type.
constexpr llvm::StringLiteral ResultsPerLane = "results-per-lane";

} // namespace quadrille::check

#endif // QUADRILLE_CHECK_IR_ATTRIBUTES_H

//===- Describe.h - Values and inputs as text -------------------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_DESCRIBE_H
#define QUADRILLE_CHECK_DESCRIBE_H

#include "World/Memory.h"
#include <optional>
#include <string>

namespace llvm {
class Function;
} // namespace llvm

namespace quadrille::check {

/// In hexadecimal, and as a number if \p Ty is a floating-point type.
std::string describe(const Scalar &Value, const llvm::Type *Ty = nullptr);
std::string describe(Place At);
/// The launch, the arguments of \p Thread and what it read, one to a line.
std::string describeInputs(const llvm::Function &F, const Inputs &Given,
                           std::optional<unsigned> Thread);

} // namespace quadrille::check

#endif // QUADRILLE_CHECK_DESCRIBE_H

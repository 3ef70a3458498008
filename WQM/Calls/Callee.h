//===- Callee.h - What is known of the function that is called --*- C++ -*-===//
//
// A selected call shows its callee and none of its own attributes. So
// quadrille-prepare-calls leaves what it finds out on the callee.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_WQM_CALLS_CALLEE_H
#define QUADRILLE_WQM_CALLS_CALLEE_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace llvm {
class Function;
class MachineInstr;
} // namespace llvm

namespace quadrille::wqm {

// Function attributes.
inline constexpr llvm::StringLiteral TakesDerivativesAttr =
    "quadrille-takes-derivatives";
inline constexpr llvm::StringLiteral SafeForHelpersAttr =
    "quadrille-safe-for-helpers";

/// Whether a helper lane that runs \p Callee leaves no trace, by its
/// attributes.
bool isSafeForHelpers(const llvm::Function &Callee);

// Each of these takes a call, or inline assembly.
bool isSafeForHelpers(const llvm::MachineInstr &Call);
bool takesDerivatives(const llvm::MachineInstr &Call);
/// Such as "the call to @f".
std::string describeCall(const llvm::MachineInstr &Call);
/// What would make the call safe for helpers.
llvm::StringRef suggestRemedy(const llvm::MachineInstr &Call);

/// How a callee can come by the address of its caller's variables.
enum class StackExposure { None, AsArgument, Anyhow };

StackExposure findStackExposure(const llvm::Function &Caller);
bool mayWriteStack(const llvm::MachineInstr &Call, StackExposure Stack);

} // namespace quadrille::wqm

#endif // QUADRILLE_WQM_CALLS_CALLEE_H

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
class AllocaInst;
class Argument;
class Function;
class MachineInstr;
} // namespace llvm

namespace quadrille::wqm {

// Function attributes.
inline constexpr llvm::StringLiteral TakesDerivativesAttr =
    "quadrille-takes-derivatives";
inline constexpr llvm::StringLiteral SafeForHelpersAttr =
    "quadrille-safe-for-helpers";
inline constexpr llvm::StringLiteral WritesLDSAttr = "quadrille-writes-lds";
/// The function asks for WQM, and leaves it to its caller to turn helpers on.
inline constexpr llvm::StringLiteral EnteredInWQMAttr =
    "quadrille-entered-in-wqm";
/// The function only makes an indirect call for a shader.
inline constexpr llvm::StringLiteral RelayAttr = "quadrille-relay";
/// On a shader: helpers need nothing from the calls that they must not make.
/// Results may steer branches, but only past work that helpers do not do.
inline constexpr llvm::StringLiteral SkipsUnsafeCallsAttr =
    "quadrille-helpers-skip-unsafe-calls";

bool mayBeWrittenThrough(const llvm::Argument &Arg);

/// Whether a helper lane that runs \p Callee leaves no trace, by its
/// attributes.
bool isSafeForHelpers(const llvm::Function &Callee);

// Each of these takes a call, or inline assembly.
const llvm::Function *findCallee(const llvm::MachineInstr &Call);
bool isSafeForHelpers(const llvm::MachineInstr &Call);
bool takesDerivatives(const llvm::MachineInstr &Call);
/// Whether the function that makes \p Call has to turn helpers on for it.
bool needsWQMFromCaller(const llvm::MachineInstr &Call);
bool writesLDS(const llvm::MachineInstr &Call);
/// Such as "the call to @f".
std::string describeCall(const llvm::MachineInstr &Call);
/// What would make the call safe for helpers.
llvm::StringRef suggestRemedy(const llvm::MachineInstr &Call);

/// How a callee can come by the address of a variable of its caller.
enum class Exposure {
  None,
  /// As an argument of a direct call, which keeps no copy of it.
  Lent,
  Escaped,
};

Exposure findExposure(const llvm::AllocaInst &Variable);

} // namespace quadrille::wqm

#endif // QUADRILLE_WQM_CALLS_CALLEE_H

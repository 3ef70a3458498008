//===- Function.h - Says in IR what a machine function does -----*- C++ -*-===//

#ifndef QUADRILLE_CHECK_MIR_FUNCTION_H
#define QUADRILLE_CHECK_MIR_FUNCTION_H

#include "llvm/MC/MCRegister.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace llvm {
class Function;
class MachineFunction;
class Module;
class Type;
} // namespace llvm

namespace quadrille::check {

/// An argument or a result of the IR function.
struct Port {
  /// None for an implicit operand. Those are matched by their order.
  llvm::MCRegister Physical;
  llvm::Type *Ty;
  /// As the MIR spells it.
  std::string Name;
};

/// What two versions of a function have in common.
struct Interface {
  std::vector<Port> Inputs, Results;
};

Interface findInterface(const llvm::MachineFunction &MF, llvm::Module &Into);

/// Adds a function that takes the inputs, and returns a struct of the results.
/// It keeps no reference to \p MF or its context.
llvm::Expected<llvm::Function *> liftFunction(const llvm::MachineFunction &MF,
                                              const Interface &Ports,
                                              llvm::Module &Into);

} // namespace quadrille::check

#endif // QUADRILLE_CHECK_MIR_FUNCTION_H

// Runs straight-line generic MIR on constants.

#ifndef QUADRILLE_UNITTESTS_SUPPORT_EVALUATOR_H
#define QUADRILLE_UNITTESTS_SUPPORT_EVALUATOR_H

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/CodeGen/MachineFunction.h"
#include <map>

namespace quadrille {

/// A value is its bits, with element 0 lowest. What is undefined comes out as a
/// bit pattern that no test expects. An unknown opcode fails the test.
class Evaluator {
public:
  /// The values of named registers, in place of what defines them.
  llvm::StringMap<llvm::APInt> Inputs;
  /// A read of a byte that is not here fails the test.
  std::map<uint64_t, uint8_t> Memory;

  /// Returns the register named \p Result.
  llvm::APInt run(const llvm::MachineFunction &MF,
                  llvm::StringRef Result = "result");
  const llvm::APInt &valueOf(llvm::Register Reg) const {
    return Values.at(Reg);
  }

private:
  llvm::APInt evaluate(const llvm::MachineInstr &MI,
                       const llvm::MachineRegisterInfo &MRI);
  llvm::APInt access(const llvm::MachineInstr &MI, unsigned Width);

  llvm::DenseMap<llvm::Register, llvm::APInt> Values;
};

} // namespace quadrille

#endif // QUADRILLE_UNITTESTS_SUPPORT_EVALUATOR_H

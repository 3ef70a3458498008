//===- UsedBits.h - Which bits of each value are read -----------*- C++ -*-===//

#ifndef QUADRILLE_LEGALIZER_IMAGES_USEDBITS_H
#define QUADRILLE_LEGALIZER_IMAGES_USEDBITS_H

#include "llvm/ADT/APInt.h"
#include "llvm/CodeGen/MachineFunction.h"
#include <vector>

namespace quadrille {

/// Works back from the side effects of a generic function to the bits that can
/// reach one. Element 0 of a vector has the lowest bits. Any other bit may be
/// replaced with an undefined one.
class UsedBits {
public:
  explicit UsedBits(llvm::MachineFunction &MF);

  /// All the bits, for a register that is newer than the analysis.
  llvm::APInt of(llvm::Register Reg) const;

private:
  void markUsed(llvm::Register Reg, const llvm::APInt &Bits);
  void markAllInputs(const llvm::MachineInstr &MI);
  void visit(const llvm::MachineInstr &MI);
  /// Each of these returns false if it does not know the instruction.
  bool visitBitMove(const llvm::MachineInstr &MI, const llvm::APInt &Result);
  bool visitVectorOp(const llvm::MachineInstr &MI, const llvm::APInt &Result);
  unsigned sizeOf(llvm::Register Reg) const;

  const llvm::MachineRegisterInfo &MRI;
  /// By virtual register. Zero bits wide until some bit is used.
  std::vector<llvm::APInt> Used;
  std::vector<const llvm::MachineInstr *> Work;
};

} // namespace quadrille

#endif // QUADRILLE_LEGALIZER_IMAGES_USEDBITS_H

//===- Booleans.h - The two forms of a boolean ------------------*- C++ -*-===//
//
// A boolean from the scalar unit is a flag: an s32 in an SGPR that is 0 or 1.
// One from the vector unit is a lane mask. The target's mappings go from one to
// the other through a vector compare, and clear the upper bits of a flag at
// each use; this class does neither.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_REGBANKSELECT_BOOLEANS_H
#define QUADRILLE_REGBANKSELECT_BOOLEANS_H

#include "quadrille/Target/Subtarget.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

namespace quadrille {

class Booleans {
public:
  Booleans(llvm::MachineIRBuilder &B, const Subtarget &ST);

  bool isScalarBoolean(llvm::Register Reg) const;

  /// The flag for a uniform s1, valid at the builder's insertion point.
  llvm::Register flag(llvm::Register Boolean);
  /// The lane mask for any s1, valid at the builder's insertion point.
  llvm::Register mask(llvm::Register Boolean);
  /// Likewise, with no bit set for an inactive lane. In any other mask those
  /// bits are arbitrary.
  llvm::Register activeMask(llvm::Register Boolean);

  /// Returns a new flag, and defines \p Boolean from it at the insertion point.
  /// The caller defines the flag ahead of that.
  llvm::Register defineFromFlag(llvm::Register Boolean);

  /// Gives \p MI its banks if it computes on scalar booleans, or chooses by
  /// one, in the scalar unit alone.
  bool tryToKeepScalar(llvm::MachineInstr &MI);

private:
  std::optional<bool> findConstant(llvm::Register Boolean) const;
  llvm::Register findFlag(llvm::Register Boolean) const;
  llvm::Register ballot(llvm::Register Boolean);
  llvm::Register inverseBallot(llvm::Register Lanes);
  void moveAfterDefinition(llvm::Register Reg);

  llvm::MachineIRBuilder &B;
  llvm::MachineRegisterInfo &MRI;
  const Subtarget &ST;
  const llvm::RegisterBank *SGPR, *VCC;
  llvm::DenseMap<llvm::Register, llvm::Register> Flags, Masks;
};

} // namespace quadrille

#endif // QUADRILLE_REGBANKSELECT_BOOLEANS_H

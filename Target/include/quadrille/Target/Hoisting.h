//===- Hoisting.h - For passes that move instructions up --------*- C++ -*-===//

#ifndef QUADRILLE_TARGET_HOISTING_H
#define QUADRILLE_TARGET_HOISTING_H

#include "quadrille/Target/Subtarget.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/CodeGen/LiveIntervals.h"

namespace quadrille {

/// The registers that some instructions read or write.
class RegisterSet {
public:
  explicit RegisterSet(const llvm::TargetRegisterInfo &TRI) : TRI(TRI) {}

  void insert(llvm::Register Reg);
  bool overlaps(llvm::Register Reg) const;

private:
  const llvm::TargetRegisterInfo &TRI;
  llvm::SmallDenseSet<llvm::Register, 32> Virtual;
  llvm::SmallDenseSet<llvm::Register, 4> Physical;
};

/// Each half of a dword is a lane of its own.
inline int countDwords(llvm::LaneBitmask Parts) {
  return llvm::divideCeil(Parts.getNumLanes(), 2);
}

/// Whether \p Reg is virtual, and a vector register or else a scalar one.
bool isInFile(llvm::Register Reg, bool OfVectors, const Subtarget &ST);

/// The dwords that are live in the vector registers, or in the scalar ones, as
/// the code stands when this is made.
class LiveDwords {
public:
  /// With \p WholeTuples, the dead parts of a live register count too.
  LiveDwords(const llvm::MachineFunction &MF, const Subtarget &ST,
             const llvm::LiveIntervals &LIS, bool OfVectors,
             bool WholeTuples = false);

  int before(const llvm::MachineInstr &MI) const { return Before.lookup(&MI); }
  int peak() const { return Peak; }
  /// How many may be live at no cost in occupancy. Zero if the function is so
  /// close to losing a wave that any change may tip the allocator over.
  int freeLimit() const;
  /// Whether so many may be live with no danger of a spill.
  bool fits(int Dwords) const;

private:
  const Subtarget &ST;
  bool OfVectors;
  llvm::DenseMap<const llvm::MachineInstr *, int> Before;
  int Peak;
};

} // namespace quadrille

#endif // QUADRILLE_TARGET_HOISTING_H

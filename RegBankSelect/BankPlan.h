//===- BankPlan.h - Decide where each value will live -----------*- C++ -*-===//

#ifndef QUADRILLE_REGBANKSELECT_BANKPLAN_H
#define QUADRILLE_REGBANKSELECT_BANKPLAN_H

#include "quadrille/Target/Invariant.h"
#include "quadrille/Target/Subtarget.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/CodeGen/MachineUniformityAnalysis.h"
#include <vector>

namespace quadrille {

/// Ordered: a value can only move down this list as more becomes known.
enum class Placement : uint8_t {
  /// Computed by the scalar unit.
  Scalar,
  /// The same in every active lane, but computed by the vector unit.
  UniformVector,
  /// Uniform by LLVM's analysis, yet perhaps not in every lane: the result of
  /// an atomic or a permute, or a vector register that only the lanes on one
  /// side of a join wrote.
  PartlyUniform,
  Divergent,
};
static_assert(isAscending({Placement::Scalar, Placement::UniformVector,
                           Placement::PartlyUniform, Placement::Divergent}));

/// Combines LLVM's uniformity analysis with the target's own view of what the
/// scalar unit can do. Leaves the function as it found it.
class BankPlan {
public:
  BankPlan(llvm::MachineFunction &MF, const Subtarget &ST,
           llvm::MachineUniformityInfo &UI);

  /// Divergent, for a register that is newer than the plan.
  Placement placement(llvm::Register Reg) const;
  /// Whether any one active lane has the value that all of them have.
  bool isUniform(llvm::Register Reg) const {
    return placement(Reg) <= Placement::UniformVector;
  }

  /// Whether the vector unit computes \p Reg, which is then read back from one
  /// lane so that the scalar unit can go on from there.
  bool isReadBack(llvm::Register Reg) const { return ReadBack.contains(Reg); }

private:
  std::vector<Placement> Placements;
  llvm::DenseSet<llvm::Register> ReadBack;
};

/// Whether \p MI belongs in the vector unit although the target would map it to
/// the scalar one.
bool avoidsScalarUnit(const llvm::MachineInstr &MI,
                      const llvm::MachineRegisterInfo &MRI);

} // namespace quadrille

#endif // QUADRILLE_REGBANKSELECT_BANKPLAN_H

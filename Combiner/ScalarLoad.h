//===- ScalarLoad.h - Scalar loads at constant offsets ----------*- C++ -*-===//

#ifndef QUADRILLE_COMBINER_SCALARLOAD_H
#define QUADRILLE_COMBINER_SCALARLOAD_H

#include "quadrille/Target/Subtarget.h"
#include "llvm/CodeGen/GlobalISel/GISelValueTracking.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

namespace quadrille {

/// A load into SGPRs of memory that does not change, from a buffer or through a
/// pointer. Offsets and sizes are in dwords.
struct ScalarLoad {
  llvm::MachineInstr *MI;
  /// Its block, which is still asked for once the load has been replaced.
  const llvm::MachineBasicBlock *MBB;
  /// The buffer's descriptor, or the pointer without its constant offset.
  llvm::Register Base;
  /// The cache policy, or the memory operand's flags.
  int64_t Policy;
  uint64_t Begin, End;
  /// With an index into a buffer, offsets count from the sum of that and Start,
  /// which is in bytes. They stay below the alignment of the sum, so that none
  /// of them wraps.
  llvm::Register Index = {};
  uint32_t Start = 0;
  /// Where it comes in the function, and in which run. Left to the caller.
  unsigned Position = 0, Run = 0;

  static std::optional<ScalarLoad> match(llvm::MachineInstr &MI,
                                         const Subtarget &ST,
                                         llvm::GISelValueTracking &Values);

  /// The same for all loads whose offsets can be compared.
  using Origin = std::tuple<llvm::Register, int64_t, llvm::Register, uint32_t>;
  Origin origin() const { return {Base, Policy, Index, Start}; }

  llvm::Align alignment() const {
    return MI->memoperands().front()->getAlign();
  }
  bool isFromBuffer() const {
    return MI->getOpcode() != llvm::TargetOpcode::G_LOAD;
  }
};

/// Dwords that are safe to read, being on pages that the program reads anyway.
struct ReadableRange {
  uint64_t Begin, End;

  /// The range around the first of \p Sure, which are loads from one base that
  /// are all sure to run.
  static ReadableRange around(llvm::ArrayRef<ScalarLoad> Sure);

  /// Takes in \p Other, unless the gap could hold a page of its own.
  void bridgeTo(const ReadableRange &Other);
  bool contains(const ScalarLoad &L) const {
    return Begin <= L.Begin && L.End <= End;
  }
};

/// One load that stands for several.
struct WideLoad {
  uint64_t Begin, Width;

  /// The narrowest that covers \p Sorted and stays within \p Range.
  static std::optional<WideLoad> cover(llvm::ArrayRef<ScalarLoad> Sorted,
                                       const ReadableRange &Range);

  /// Loads ahead of \p Before, and defines the results of \p Group anew.
  void build(llvm::ArrayRef<ScalarLoad> Group, llvm::MachineInstr &Before,
             const Subtarget &ST) const;
};

} // namespace quadrille

#endif // QUADRILLE_COMBINER_SCALARLOAD_H

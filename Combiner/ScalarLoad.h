//===- ScalarLoad.h - Scalar loads at constant offsets ----------*- C++ -*-===//

#ifndef QUADRILLE_COMBINER_SCALARLOAD_H
#define QUADRILLE_COMBINER_SCALARLOAD_H

#include "quadrille/Target/Subtarget.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

namespace quadrille {

/// A load into SGPRs of memory that does not change, from a buffer or through a
/// pointer. Offsets and sizes are in dwords.
struct ScalarLoad {
  llvm::MachineInstr *MI;
  /// The buffer's descriptor, or the pointer without its constant offset.
  llvm::Register Base;
  /// The cache policy, or the memory operand's flags.
  int64_t Policy;
  uint64_t Begin, End;
  /// Where it comes in the function. Left to the caller.
  unsigned Position = 0;

  static std::optional<ScalarLoad> match(llvm::MachineInstr &MI,
                                         const Subtarget &ST);

  llvm::Align alignment() const {
    return MI->memoperands().front()->getAlign();
  }
  bool isFromBuffer() const {
    return MI->getOpcode() != llvm::TargetOpcode::G_LOAD;
  }
};

/// One load that stands for several.
struct WideLoad {
  uint64_t Begin, Width;

  /// The narrowest that covers \p Sorted, and cannot fault unless one of them
  /// does. \p Aligned, from the same base, tells where pages may end.
  static std::optional<WideLoad> cover(llvm::ArrayRef<ScalarLoad> Sorted,
                                       const ScalarLoad &Aligned);

  /// Loads ahead of \p Before, and defines the results of \p Group anew.
  void build(llvm::ArrayRef<ScalarLoad> Group, llvm::MachineInstr &Before,
             const Subtarget &ST) const;
};

} // namespace quadrille

#endif // QUADRILLE_COMBINER_SCALARLOAD_H

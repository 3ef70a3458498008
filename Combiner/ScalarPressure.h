//===- ScalarPressure.h - How many SGPRs are in use -------------*- C++ -*-===//

#ifndef QUADRILLE_COMBINER_SCALARPRESSURE_H
#define QUADRILLE_COMBINER_SCALARPRESSURE_H

#include "ScalarLoad.h"
#include "llvm/ADT/IndexedMap.h"

namespace quadrille {

/// An estimate of the SGPRs in use at each instruction, with the function laid
/// out as one line. It only decides whether a merge pays. LLVM's
/// RegPressureTracker needs register classes, which generic MIR does not have.
class ScalarPressure {
public:
  explicit ScalarPressure(const llvm::MachineFunction &MF, const Subtarget &ST);

  /// Appends \p MI to the line, and returns its position.
  unsigned append(const llvm::MachineInstr &MI);

  /// Books \p Width registers from position \p From on in place of those of
  /// \p Group, unless some would then be spilled.
  bool reserve(llvm::ArrayRef<ScalarLoad> Group, unsigned From, unsigned Width);

private:
  struct Span {
    unsigned Def = 0, LastUse = 0;
  };
  void count();

  const Subtarget &ST;
  int Limit;
  unsigned Length = 0;
  llvm::IndexedMap<Span, llvm::VirtReg2IndexFunctor> Spans;
  /// By position. Counted on first use.
  llvm::SmallVector<int, 0> InUse;
};

} // namespace quadrille

#endif // QUADRILLE_COMBINER_SCALARPRESSURE_H

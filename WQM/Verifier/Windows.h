//===- Windows.h - Does each window give back what it found? ----*- C++ -*-===//

#ifndef QUADRILLE_WQM_VERIFIER_WINDOWS_H
#define QUADRILLE_WQM_VERIFIER_WINDOWS_H

#include "ValueFlow.h"

namespace quadrille::verifier {

/// A window opens with an instruction that saves EXEC and writes it, and ends
/// with a move to EXEC.
class Windows {
public:
  Windows(const Subtarget &ST, ValueFlow &Flow)
      : ST(ST), Flow(Flow), Exec(Flow.cellsOf(ST.exec()).front()) {}

  /// Whether \p MI ends a window with a mask that neither it nor one around it
  /// has saved.
  bool endsWithWrongMask(const llvm::MachineInstr &MI);

private:
  bool opensWindow(const llvm::MachineInstr *MI) const;
  std::optional<ValueID> findOnlySource(ValueID ID);
  /// The first value that has the same bits as \p ID.
  ValueID findOrigin(ValueID ID);

  const Subtarget &ST;
  ValueFlow &Flow;
  Cell Exec;
  llvm::DenseMap<ValueID, ValueID> Origins;
};

} // namespace quadrille::verifier

#endif // QUADRILLE_WQM_VERIFIER_WINDOWS_H

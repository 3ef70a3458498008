//===- Marks.h - What the plan tells the pass after allocation --*- C++ -*-===//
//
// The register allocator copies, spills and recomputes values wherever it
// likes, and each such move keeps only the lanes that are on. So it gets code
// that stays in WQM for as long as helper lanes hold a value. Instructions that
// are to be exact there get a mark, and quadrille-open-windows writes EXEC
// around them once there is nothing left to insert.
//
//   may be exact    a flag
//   must be exact   window registers, and no flag
//   a read          both
//
// What the allocator adds has no mark, and so keeps its helper lanes.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_WQM_MARKS_H
#define QUADRILLE_WQM_MARKS_H

#include "llvm/CodeGen/MachineInstr.h"
#include <optional>

namespace quadrille::wqm {

// MIR has no flags for a plugin. These two mean nothing after selection, and
// unlike a table of our own they survive cloning and -stop-after.

/// Helper lanes need no result of this instruction, so a copy of it that the
/// allocator makes elsewhere may have the flag too. On the start of a strict
/// region it stands for the region. The last switch to exact has it if it may
/// move up.
inline constexpr llvm::MachineInstr::MIFlag MayBeExact =
    llvm::MachineInstr::SameSign;
/// The instruction is meant to run in the strict region that it is in.
inline constexpr llvm::MachineInstr::MIFlag IsStrict =
    llvm::MachineInstr::InBounds;

/// Implicit operands, by which the allocator provides all that a window around
/// just this instruction needs.
struct WindowRegisters {
  llvm::Register LiveMask, SavedExec;
  /// Only where SCC is live.
  llvm::Register SavedSCC;
};

void addWindowRegisters(llvm::MachineInstr &MI, const WindowRegisters &Regs);
std::optional<WindowRegisters>
findWindowRegisters(const llvm::MachineInstr &MI);

inline bool mustBeExact(const llvm::MachineInstr &MI) {
  return !MI.getFlag(MayBeExact) && findWindowRegisters(MI);
}

/// Takes off the flags and the window registers.
void clearMarks(llvm::MachineInstr &MI);

} // namespace quadrille::wqm

#endif // QUADRILLE_WQM_MARKS_H

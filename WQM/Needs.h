//===- Needs.h - The mode that each instruction must run in -----*- C++ -*-===//

#ifndef QUADRILLE_WQM_NEEDS_H
#define QUADRILLE_WQM_NEEDS_H

#include "Code.h"
#include "quadrille/WQM/WQM.h"

namespace quadrille::wqm {

enum class Mode : uint8_t { Any, Exact, WQM };

/// A strict region widens the mode around it for a few instructions.
enum class Strict : uint8_t { Any, No, WQM, WWM };

struct InstrNeeds {
  Mode Base = Mode::Any;
  Strict Region = Strict::Any;
  /// With Mode::WQM, the derivative or request that led to it.
  const llvm::MachineInstr *Cause = nullptr;
};

/// The two ends of an edge always agree.
struct BlockNeeds {
  Mode In = Mode::Exact, Out = Mode::Exact;
  const llvm::MachineInstr *Cause = nullptr;
};

struct Needs {
  std::vector<InstrNeeds> Instrs;
  /// By block number.
  std::vector<BlockNeeds> Blocks;
  /// Whether anything asks for WQM outright, which softwqm then joins.
  bool HasHardNeed = false;
  /// See allocatorMayMoveValues().
  bool MayMoveValues = false;
  /// Calls that may write to memory, and yet have to run in WQM.
  llvm::SmallVector<const llvm::MachineInstr *, 0> CallsWithHelpers;
};

/// Starts from the instructions that ask for a mode, and follows their needs
/// back through data and control flow.
Needs propagateNeeds(const Code &C, WQMPolicy Policy);

/// Where a strict instruction writes a register that other lanes keep a value
/// of their own in, gives it a new register. Returns whether it did, which
/// leaves \p C and \p N out of date.
bool isolateStrictDefs(const Code &C, const Needs &N);

} // namespace quadrille::wqm

#endif // QUADRILLE_WQM_NEEDS_H

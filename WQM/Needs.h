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
  /// The zone is always the start of a block, up to here.
  Index ZoneEnd = 0;
  const llvm::MachineInstr *Cause = nullptr;
};

struct Needs {
  std::vector<InstrNeeds> Instrs;
  /// By block number.
  std::vector<BlockNeeds> Blocks;
  /// Whether anything asks for WQM outright, which softwqm then joins.
  bool HasHardNeed = false;
  /// By instruction: a strict region reads its result, though it may be scalar.
  llvm::BitVector FeedsStrictCode;
  /// Calls that helper lanes have to make, and must not.
  llvm::SmallVector<const llvm::MachineInstr *, 0> ImpossibleCalls;
};

/// Starts from the instructions that ask for a mode, and follows their needs
/// back through data and control flow.
Needs propagateNeeds(const Code &C, WQMPolicy Policy);

/// The part of that which fills in InstrNeeds::Region.
void propagateStrictNeeds(const Code &C, Needs &N);

/// The strict region that \p MI asks its inputs to be computed in, if any.
Strict findRegionOfInputs(const llvm::MachineInstr &MI, const Subtarget &ST);

/// Where a strict instruction writes a register that other lanes keep a value
/// of their own in, gives it a new register. Returns whether it did, which
/// leaves \p C and \p N out of date.
bool isolateStrictDefs(const Code &C, const Needs &N);
/// Goes first, so that no strict reader is left with such a register.
bool separateStrictJoins(const Code &C, const Needs &N);

/// Likewise for a condition that strict code computes for all lanes: other code
/// gets a copy without those that are off.
bool maskStrictConditions(const Code &C, const Needs &N);

} // namespace quadrille::wqm

#endif // QUADRILLE_WQM_NEEDS_H

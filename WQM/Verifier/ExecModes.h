//===- ExecModes.h - Work out the mode from the writes to EXEC --*- C++ -*-===//

#ifndef QUADRILLE_WQM_VERIFIER_EXECMODES_H
#define QUADRILLE_WQM_VERIFIER_EXECMODES_H

#include "ValueFlow.h"

namespace quadrille::verifier {

/// What a lane mask can be. A set of these bits covers all paths to a point.
enum Lanes : uint16_t {
  /// No lane.
  Empty = 1 << 0,
  /// EXEC as it was on entry, less the lanes that were killed.
  Live = 1 << 1,
  /// Live lanes only.
  Exact = 1 << 2,
  /// Live lanes only, and narrowed by a condition that nothing has undone.
  Subset = 1 << 3,
  /// Live lanes only, because the shader itself branched on the live mask.
  LiveByBranch = 1 << 4,
  /// The live and helper lanes that control flow has brought here.
  Quads = 1 << 5,
  /// Inside a strict region, or all lanes.
  Strict = 1 << 6,
  /// Bits that say nothing about liveness. In EXEC, an unknown mode.
  Data = 1 << 7,

  LacksHelpers = Live | Exact | Subset,
};
using LaneSet = uint16_t;
/// What a bitwise operation makes of two kinds of mask.
using MaskLogic = LaneSet(Lanes, Lanes);

/// The early termination that follows each kill.
bool endsWaveIfEmpty(const llvm::MachineInstr &MI, const Subtarget &ST);
/// A kill does so where it sets SCC for that.
bool updatesLiveMask(const llvm::MachineInstr &MI, const Subtarget &ST);

/// Interprets the scalar code that leads to each value of EXEC.
class ExecModes {
public:
  ExecModes(const llvm::MachineFunction &MF, const Subtarget &ST,
            ValueFlow &Flow);

  /// EXEC just ahead of \p MI. No bit is set in unreachable code.
  LaneSet at(const llvm::MachineInstr &MI) const {
    return Kinds[Flow.before(MI, Exec)];
  }

private:
  LaneSet read(ValueID Input);
  LaneSet read(const llvm::MachineOperand &MO, const Definition &Result);
  LaneSet readOperand(const Definition &Result, unsigned Index);
  LaneSet readOldExec(const Definition &Result);
  LaneSet evaluate(ValueID ID);
  LaneSet evaluateWriter(const Definition &Result);
  LaneSet evaluateMaskOp(const Definition &Result);
  LaneSet evaluateLogic(const Definition &Result, MaskLogic *Operation);
  LaneSet evaluateSaveExec(const Definition &Result, MaskLogic *Operation);
  LaneSet recognizeSwitch(const Definition &Result, LaneSet Inputs,
                          LaneSet Outcome) const;
  bool setsFirstExec(const llvm::MachineInstr &MI) const;

  const Subtarget &ST;
  ValueFlow &Flow;
  Cell Exec;
  /// The last of the instructions that init.exec became.
  const llvm::MachineInstr *FirstExec = nullptr;

  std::vector<LaneSet> Kinds;
  std::vector<llvm::SmallVector<ValueID, 2>> Readers;
  llvm::BitVector WasEvaluated;
  std::vector<ValueID> Work;
  ValueID Current = 0;
};

} // namespace quadrille::verifier

#endif // QUADRILLE_WQM_VERIFIER_EXECMODES_H

//===- ValueFlow.h - Where a value comes from, in finished code -*- C++ -*-===//
//
// Works alike on virtual registers, physical registers and spill slots, and
// needs no liveness analysis.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_WQM_VERIFIER_VALUEFLOW_H
#define QUADRILLE_WQM_VERIFIER_VALUEFLOW_H

#include "quadrille/Target/Subtarget.h"
#include <map>
#include <vector>

namespace quadrille::verifier {

/// Sixteen bits of a register or a spill slot.
struct Cell {
  enum class Space : uint8_t { Virtual, Physical, Stack };
  static constexpr int AllLanes = -1;

  Space In;
  int Number;
  unsigned Offset = 0;
  /// For an SGPR that was spilled to one lane of a VGPR.
  int Lane = AllLanes;

  auto key() const { return std::tie(In, Number, Offset, Lane); }
  bool operator<(const Cell &Other) const { return key() < Other.key(); }
  bool operator==(const Cell &Other) const { return key() == Other.key(); }
  Cell inLane(int NewLane) const { return {In, Number, Offset, NewLane}; }
};

using Cells = llvm::SmallVector<Cell, 4>;

/// What a cell holds after an instruction has written it, or else at the start
/// of a block.
struct Definition {
  Cell Where;
  const llvm::MachineBasicBlock *Block;
  const llvm::MachineInstr *Writer;
};

/// An index into ValueFlow.
using ValueID = unsigned;

class ValueFlow {
public:
  ValueFlow(const llvm::MachineFunction &MF, const Subtarget &ST);

  /// Empty unless \p MO is a register.
  Cells cellsOf(const llvm::MachineOperand &MO) const;
  Cells cellsOf(llvm::MCRegister Reg) const;

  /// The value that \p Reader finds in \p Where.
  ValueID before(const llvm::MachineInstr &Reader, Cell Where);
  Definition operator[](ValueID ID) const { return Values[ID]; }
  unsigned size() const { return Values.size(); }

  /// If \p ID is a join, a copy, a spill or a reload, the values that it passes
  /// on. Those of a function's arguments and of undefined values are empty.
  std::optional<llvm::SmallVector<ValueID, 2>> sourcesOf(ValueID ID);

private:
  struct Access {
    unsigned Position;
    /// Null where the register dies, and what is left in it means nothing.
    const llvm::MachineInstr *Writer;
  };

  void record(const llvm::MachineInstr &MI, unsigned Position);
  Cells stackCellsOf(const llvm::MachineInstr &MI) const;
  std::optional<Cell> findMovedCell(const llvm::MachineInstr &MI,
                                    Cell To) const;
  ValueID find(const llvm::MachineBasicBlock &MBB, unsigned Before, Cell Where);
  ValueID atEnd(const llvm::MachineBasicBlock &MBB, Cell Where) {
    return find(MBB, Extents[MBB.getNumber()].second, Where);
  }
  bool hasAllLanes(ValueID Mask, const llvm::MachineBasicBlock &From,
                   unsigned Depth = 0);
  bool addWaysAround(const llvm::MachineBasicBlock &Latch,
                     const llvm::MachineBasicBlock &Header, Cell Where,
                     llvm::SmallVectorImpl<ValueID> &Sources);

  const Subtarget &ST;
  llvm::DenseMap<const llvm::MachineInstr *, unsigned> Positions;
  /// By block number: its first position, and the one past its last.
  std::vector<std::pair<unsigned, unsigned>> Extents;
  std::map<Cell, std::vector<Access>> Accesses;
  std::vector<Definition> Values;
  std::map<std::pair<Cell, const void *>, ValueID> IDs;
};

} // namespace quadrille::verifier

#endif // QUADRILLE_WQM_VERIFIER_VALUEFLOW_H

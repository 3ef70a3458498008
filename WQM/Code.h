//===- Code.h - A function as the WQM analysis sees it ----------*- C++ -*-===//

#ifndef QUADRILLE_WQM_CODE_H
#define QUADRILLE_WQM_CODE_H

#include "Role.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include <vector>

namespace quadrille::wqm {

/// An instruction's position in Code.
using Index = unsigned;

struct Instr {
  llvm::MachineInstr *MI;
  Role Kind;
  bool SCCLiveBefore = false;
  bool SCCLiveAfter = false;
  /// No branch has narrowed EXEC here, so it holds every live lane.
  bool AtTopLevel = false;
};

struct Block {
  Index Begin, FirstTerminator, End;
  bool SCCLiveOut;
};

/// Numbers the instructions in layout order. Debug instructions are left out,
/// so that they cannot change a decision.
class Code {
public:
  Code(llvm::MachineFunction &MF, const Subtarget &ST,
       llvm::LiveIntervals &LIS);

  llvm::MachineFunction &MF;
  const Subtarget &ST;
  llvm::LiveIntervals &LIS;

  Index size() const { return Instrs.size(); }
  const Instr &operator[](Index I) const { return Instrs[I]; }
  const Block &operator[](const llvm::MachineBasicBlock &MBB) const {
    return Blocks[MBB.getNumber()];
  }
  llvm::MachineBasicBlock &parent(Index I) const {
    return *Instrs[I].MI->getParent();
  }
  Index indexOf(const llvm::MachineInstr &MI) const { return Indexes.at(&MI); }

  /// The values that a search for definitions has already been through.
  struct Visited {
    /// Value numbers, and the defining operands of registers that have one.
    llvm::SmallPtrSet<const void *, 16> Values;
    llvm::DenseSet<std::pair<const llvm::MachineBasicBlock *, llvm::MCRegUnit>>
        LiveIns;
  };
  enum class Joins { Cross, Stop };

  /// Adds to \p Defs the instructions whose result \p Use may read, but for
  /// those that an earlier search with \p Seen has found.
  void findDefs(const llvm::MachineOperand &Use, Joins AtJoin, Visited &Seen,
                llvm::SmallVectorImpl<Index> &Defs) const;

private:
  void addBlock(llvm::MachineBasicBlock &MBB);
  void markTopLevel();
  void findVirtualDefs(const llvm::LiveRange &Range, llvm::SlotIndex At,
                       Joins AtJoin, Visited &Seen,
                       llvm::SmallVectorImpl<Index> &Defs) const;
  void findPhysicalDefs(llvm::MCRegUnit Unit, Index At, Joins AtJoin,
                        Visited &Seen,
                        llvm::SmallVectorImpl<Index> &Defs) const;

  std::vector<Instr> Instrs;
  std::vector<Block> Blocks;
  llvm::DenseMap<const llvm::MachineInstr *, Index> Indexes;
  /// LiveIntervals has no ranges for reserved registers such as M0.
  llvm::DenseMap<llvm::MCRegUnit, llvm::SmallVector<Index, 2>> PhysicalDefs;
};

} // namespace quadrille::wqm

#endif // QUADRILLE_WQM_CODE_H

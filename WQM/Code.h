//===- Code.h - A function as the WQM analysis sees it ----------*- C++ -*-===//

#ifndef QUADRILLE_WQM_CODE_H
#define QUADRILLE_WQM_CODE_H

#include "Role.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineCycleAnalysis.h"
#include "llvm/CodeGen/MachinePostDominators.h"
#include <vector>

namespace quadrille::wqm {

/// An instruction's position in Code.
using Index = unsigned;

/// What the steps ask about most. In a large function, each look at the
/// MachineInstr itself is a cache miss.
struct Instr {
  llvm::MachineInstr *MI;
  unsigned BlockNumber;
  Op Opcode = Op::Other;
  Role Kind = Role::Scalar;
  bool HasDerivative = false;
  /// Kills and demotes do not count.
  bool WritesExec = false;
  bool SCCLiveBefore = false;
  bool SCCLiveAfter = false;
  /// No branch has narrowed EXEC here, so it holds every live lane.
  bool AtTopLevel = false;
};

struct Block {
  Index Begin, FirstTerminator, End;
  bool SCCLiveOut;
};

template <typename T> void prefetch(llvm::ArrayRef<T> Objects) {
  constexpr size_t CacheLine = 64;
  const char *Bytes = reinterpret_cast<const char *>(Objects.data());
  for (size_t At = 0; At < Objects.size() * sizeof(T); At += CacheLine)
    LLVM_PREFETCH(Bytes + At, 0, 3);
}

/// At step \p I of a loop over \p Count instructions, starts to load those that
/// \p InstrAt gives for later steps, and their operands.
template <typename Getter>
void prefetchAhead(size_t I, size_t Count, Getter InstrAt) {
  constexpr size_t Lead = 6;
  if (I + 2 * Lead < Count)
    prefetch(llvm::ArrayRef(*InstrAt(I + 2 * Lead)));
  if (I + Lead < Count) {
    const llvm::MachineInstr &MI = *InstrAt(I + Lead);
    prefetch(llvm::ArrayRef(MI.operands_begin(), MI.operands_end()));
  }
}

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
  llvm::ArrayRef<Block> blocks() const { return Blocks; }
  llvm::MachineBasicBlock &parent(Index I) const {
    return *MF.getBlockNumbered(Instrs[I].BlockNumber);
  }
  bool isTerminator(Index I) const {
    return I >= Blocks[Instrs[I].BlockNumber].FirstTerminator;
  }
  Index indexOf(const llvm::MachineInstr &MI) const;

  /// The virtual registers that some instruction writes.
  llvm::ArrayRef<llvm::Register> registers() const { return Registers; }
  /// The instruction that writes \p Reg, if that is virtual and has only one.
  std::optional<Index> findOnlyDef(llvm::Register Reg) const {
    Index Def = Reg.isVirtual() ? OnlyDefs[Reg.virtRegIndex()] : NoDef;
    return Def < ManyDefs ? std::optional(Def) : std::nullopt;
  }

  /// The values that a search for definitions has already been through.
  struct Visited {
    /// Value numbers, and the only writers of registers.
    llvm::SmallPtrSet<const void *, 16> Values;
    llvm::DenseSet<std::pair<const llvm::MachineBasicBlock *, llvm::MCRegUnit>>
        LiveIns;
  };
  /// Uniform crosses only the joins of VGPRs that all lanes reach the same way.
  enum class Joins { Cross, Uniform };

  /// Adds to \p Defs the instructions whose result \p Use may read, but for
  /// those that an earlier search with \p Seen has found.
  void findDefs(const llvm::MachineOperand &Use, Joins AtJoin, Visited &Seen,
                llvm::SmallVectorImpl<Index> &Defs) const;

  /// Whether \p Def is in a loop that \p Reader is not in, and that lanes leave
  /// at different times.
  bool leavesDivergentLoop(Index Def, Index Reader) const;

  /// Whether \p Value starts where lanes meet that came by different edges.
  bool isDivergentJoin(const llvm::VNInfo &Value) const;

  /// Whether a live lane is sure to be on at \p I, and not only helpers.
  bool hasLiveLane(Index I) const;

private:
  static constexpr Index NoDef = ~0U, ManyDefs = NoDef - 1;

  void addBlock(llvm::MachineBasicBlock &MBB);
  void describeBlock(const llvm::MachineBasicBlock &MBB);
  void addVirtualDef(llvm::Register Reg, Index I);
  void markTopLevel();
  bool splitsLanes(const llvm::MachineBasicBlock &MBB) const;
  bool isDivergent(const llvm::MachineCycle &Loop) const;
  const llvm::MachineCycle *findLoop(Index I) const;
  void findVirtualDefs(const llvm::LiveRange &Range, llvm::SlotIndex At,
                       Joins AtJoin, bool IsVector, Visited &Seen,
                       llvm::SmallVectorImpl<Index> &Defs) const;
  void findPhysicalDefs(llvm::MCRegUnit Unit, Index At, Joins AtJoin,
                        Visited &Seen,
                        llvm::SmallVectorImpl<Index> &Defs) const;

  std::vector<Instr> Instrs;
  std::vector<Block> Blocks;
  /// For long blocks, filled in when one is first asked about.
  mutable llvm::DenseMap<const llvm::MachineInstr *, Index> Indexes;
  /// Made on first use.
  mutable std::optional<llvm::MachineCycleInfo> Cycles;
  mutable std::optional<llvm::MachinePostDominatorTree> PostDominators;
  std::vector<llvm::Register> Registers;
  /// By virtual register.
  std::vector<Index> OnlyDefs;
  /// LiveIntervals has no ranges for reserved registers such as M0.
  llvm::DenseMap<llvm::MCRegUnit, llvm::SmallVector<Index, 2>> PhysicalDefs;
};

} // namespace quadrille::wqm

#endif // QUADRILLE_WQM_CODE_H

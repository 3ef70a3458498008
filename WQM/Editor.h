//===- Editor.h - Change code that has live intervals -----------*- C++ -*-===//

#ifndef QUADRILLE_WQM_EDITOR_H
#define QUADRILLE_WQM_EDITOR_H

#include "Code.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

namespace quadrille::wqm {

/// Records each change, and brings the analyses up to date once, in finish().
/// Doing that after every change would take quadratic time.
class Editor {
public:
  explicit Editor(const Code &C) : MF(C.MF), ST(C.ST), LIS(C.LIS) {}

  /// New instructions go ahead of \p Before.
  void moveTo(llvm::MachineBasicBlock &MBB,
              llvm::MachineBasicBlock::iterator Before,
              llvm::DebugLoc Location = {});
  void moveTo(llvm::MachineInstr &Before) {
    moveTo(*Before.getParent(), Before, Before.getDebugLoc());
  }

  llvm::MachineInstrBuilder build(const llvm::MCInstrDesc &Desc);
  template <typename Opcode>
  llvm::MachineInstrBuilder build(Opcode O, llvm::Register Result) {
    return build(ST.desc(O)).addDef(Result);
  }
  llvm::MachineInstrBuilder copy(llvm::Register To, llvm::Register From);
  llvm::Register createMask();
  /// A register that can hold SCC.
  llvm::Register createFlag();
  void saveExec(llvm::Register To);
  llvm::Register saveSCC();
  void restoreSCC(llvm::Register Saved);

  /// Call this before changing the registers of \p MI.
  void willChange(const llvm::MachineInstr &MI);
  /// Call this after giving an instruction \p Reg, which is virtual.
  void addedOperand(llvm::Register Reg) { Touched.insert(Reg); }
  void erase(llvm::MachineInstr &MI);
  /// Ends the block after \p Terminator. Call in program order.
  void splitAfter(llvm::MachineInstr &Terminator) {
    Splits.push_back(&Terminator);
  }

  /// Returns whether anything was changed.
  bool finish();

private:
  bool canUpdateInPlace() const;
  void splitBlocks(llvm::LiveIntervals *Updated);
  void recomputeIntervals();

  llvm::MachineFunction &MF;
  const Subtarget &ST;
  llvm::LiveIntervals &LIS;

  llvm::MachineBasicBlock *Block = nullptr;
  llvm::MachineBasicBlock::iterator Position;
  llvm::DebugLoc Location;

  llvm::SmallVector<llvm::MachineInstr *> Added, Splits;
  llvm::SmallSetVector<llvm::Register, 16> Touched;
};

} // namespace quadrille::wqm

#endif // QUADRILLE_WQM_EDITOR_H

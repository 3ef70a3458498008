//===- Exec.h - Recognize what is done with EXEC ----------------*- C++ -*-===//

#ifndef QUADRILLE_TARGET_EXEC_H
#define QUADRILLE_TARGET_EXEC_H

#include "quadrille/Target/Subtarget.h"

namespace quadrille {

/// The last value of dpp_ctrl that permutes within quads.
inline constexpr int64_t LastQuadPermControl = 0xFF;

/// Whether an export to \p Target is a colour for dual-source blending. Such
/// exports run on whole quads.
inline bool isDualSourceTarget(int64_t Target) {
  return Target == 21 || Target == 22;
}

inline bool writesExec(const llvm::MachineInstr &MI, const Subtarget &ST) {
  return MI.modifiesRegister(ST.reg(PhysReg::EXEC), &ST.TRI);
}

/// Whether \p MI is a copy or a scalar move, either of which can carry a mask.
inline bool movesMask(const llvm::MachineInstr &MI, const Subtarget &ST) {
  return MI.isCopy() || llvm::is_contained({MaskOp::Move, MaskOp::MoveTerm},
                                           ST.identifyMaskOp(MI));
}

/// Whether \p MI is `$exec = Kind $exec, Mask`.
inline bool updatesExec(const llvm::MachineInstr &MI, MaskOp Kind,
                        const Subtarget &ST) {
  return ST.identifyMaskOp(MI) == Kind &&
         ST.isExec(MI.getOperand(0).getReg()) && MI.getOperand(1).isReg() &&
         ST.isExec(MI.getOperand(1).getReg());
}

/// Whether \p MBB is the latch of a loop that lanes leave at different times.
inline bool endsDivergentLoop(const llvm::MachineBasicBlock &MBB,
                              const Subtarget &ST) {
  return llvm::any_of(MBB.terminators(), [&](const llvm::MachineInstr &MI) {
    return ST.is(MI, Op::SI_LOOP);
  });
}

/// Keeps \p MI with the lanes that are on where it stands. The target lets
/// passes ignore a read of EXEC, but not one of its half.
inline void tieToExec(llvm::MachineInstr &MI, const Subtarget &ST) {
  MI.addOperand(llvm::MachineOperand::CreateReg(ST.reg(PhysReg::EXEC_LO),
                                                /*isDef=*/false,
                                                /*isImp=*/true));
}

/// These two know the pseudos, and not what is made of them after allocation.
inline bool startsStrictRegion(const llvm::MachineInstr &MI,
                               const Subtarget &ST) {
  return ST.is(MI, Op::ENTER_STRICT_WQM) || ST.is(MI, Op::ENTER_STRICT_WWM);
}
inline bool endsStrictRegion(const llvm::MachineInstr &MI,
                             const Subtarget &ST) {
  return ST.is(MI, Op::EXIT_STRICT_WQM) || ST.is(MI, Op::EXIT_STRICT_WWM);
}

} // namespace quadrille

#endif // QUADRILLE_TARGET_EXEC_H

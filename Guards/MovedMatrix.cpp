//===- MovedMatrix.cpp - Keep work across lanes with its lanes ------------===//
//
// Stock pass: machine-sink, early-machinelicm, machine-cse
// Trigger:    WMMA, SWMMAC, v_permlane64, DPP8 or a scaled unpack. They read
//             other lanes but are not convergent, so they are moved, with their
//             inputs, to where other lanes are on.
// Remedy:     Add a read of EXEC_LO. These passes ignore only one of EXEC.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Exec.h"

using namespace llvm;
using namespace quadrille;

Guard quadrille::guardMovedMatrix(MachineFunction &, const Subtarget &ST) {
  return [&ST](MachineInstr &MI) {
    if (!ST.hidesLaneCrossing(MI))
      return Outcome::Unchanged;
    tieToExec(MI, ST);
    return Outcome::Changed;
  };
}

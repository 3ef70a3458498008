//===- RepeatedCopy.cpp - Keep a copy that is repeated for more lanes -----===//
//
// Stock pass: machine-cp
// Trigger:    A copy that repeats an earlier one, which it erases whatever has
//             happened to EXEC in between. If the first ran in exact mode and
//             the second in WQM, the helper lanes never get the value.
// Remedy:     If EXEC was written in between, lower the second to a real move,
//             which machine-cp leaves alone.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Exec.h"

using namespace llvm;
using namespace quadrille;

static bool isPhysicalVectorCopy(const MachineInstr &MI, const Subtarget &ST) {
  return MI.isCopy() && MI.getOperand(0).getReg().isPhysical() &&
         MI.getOperand(1).getReg().isPhysical() &&
         ST.isVectorRegister(MI.getOperand(0));
}

namespace {

class CopyTracker {
public:
  explicit CopyTracker(const Subtarget &ST) : ST(ST) {}

  Outcome operator()(MachineInstr &MI);

private:
  struct Copied {
    Register Source;
    unsigned ExecWritesBefore = 0;
  };

  const Subtarget &ST;
  const MachineBasicBlock *Block = nullptr;
  DenseMap<MCRegUnit, Copied> LastCopyTo;
  unsigned ExecWrites = 0;
};

} // namespace

Outcome CopyTracker::operator()(MachineInstr &MI) {
  if (std::exchange(Block, MI.getParent()) != MI.getParent())
    LastCopyTo.clear();
  if (!isPhysicalVectorCopy(MI, ST)) {
    ExecWrites += !LastCopyTo.empty() && writesExec(MI, ST);
    return Outcome::Unchanged;
  }
  auto [Result, Source] = MI.getFirst2Regs();
  bool Repeats = false;
  for (MCRegUnit Unit : ST.TRI.regunits(Result)) {
    Copied Last = std::exchange(LastCopyTo[Unit], {Source, ExecWrites});
    Repeats |= Last.Source && Last.ExecWritesBefore != ExecWrites &&
               ST.TRI.regsOverlap(Last.Source, Source);
  }
  if (!Repeats)
    return Outcome::Unchanged;
  ST.TII.lowerCopy(&MI, &ST.TRI);
  return Outcome::Erased;
}

Guard quadrille::guardRepeatedCopy(MachineFunction &, const Subtarget &ST) {
  return CopyTracker(ST);
}

//===- Operation.h - An instruction, bound to its meaning -------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_MACHINE_OPERATION_H
#define QUADRILLE_CHECK_MACHINE_OPERATION_H

#include "Machine/Counters.h"
#include "Machine/Wave.h"
#include "World/Outcome.h"
#include "World/Processor.h"
#include "llvm/ADT/Twine.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"
#include <functional>

namespace quadrille::check::machine {

/// A wave, with all that its instructions can reach.
struct RunningWave : Wave {
  RunningWave(const Processor &Chip, Inputs &Given, Outcome &Into,
              unsigned Index)
      : Wave(Chip), Given(Given), Into(Into), Index(Index) {
    FirstThread = Index * Size;
  }

  Inputs &Given;
  Outcome &Into;
  unsigned Index;

  enum { Running, AtBarrier, Ended, Returned } Status = Running;
  /// The PC is past it already.
  const Instruction *Current = nullptr;
  Counters InFlight;
  /// How often it has signalled the barrier, and waited at it.
  unsigned Signals = 0, Waits = 0;
  /// The lanes of the last export that had the valid mask.
  std::optional<uint64_t> ValidMask;

  /// What a scratch descriptor or FLAT_SCRATCH holds for private address 0.
  uint64_t ScratchAddress = 0;
  /// It is up to the program to put that in FLAT_SCRATCH.
  bool SetsUpFlatScratch = false;
  std::optional<uint32_t> ScratchBytes;

  /// Ends the whole run, unless it has ended already.
  void stop(Ending How, const llvm::Twine &Why);
  /// Stops if a load has yet to write to \p Used.
  void checkRead(Registers Used);
  void checkWrite(Registers Used, std::optional<Queue> Behind);
};

template <typename Visitor> void forEachLane(uint64_t Lanes, Visitor Visit) {
  for (; Lanes; Lanes &= Lanes - 1)
    Visit(unsigned(llvm::countr_zero(Lanes)));
}

struct Operation {
  /// Empty if there is no model. It may refer to the instruction.
  std::function<void(RunningWave &)> Run;
  /// The queue that it joins, and what it has written when it leaves.
  std::optional<Queue> Joins = {};
  Registers Loads = {};
  /// It first waits until no more exports than this are outstanding.
  std::optional<unsigned> ExportsLeft = {};
};

/// Branches, calls, barriers, waits, messages and hints.
Operation bindControl(const Instruction &I, const Processor &Chip);
/// Exports and interpolation.
Operation bindGraphics(const Instruction &I, const Processor &Chip);
/// Whatever reaches memory, and the lane operations of the data share.
Operation bindAccess(const Instruction &I, const Processor &Chip);

} // namespace quadrille::check::machine

#endif // QUADRILLE_CHECK_MACHINE_OPERATION_H

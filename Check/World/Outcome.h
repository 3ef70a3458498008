//===- Outcome.h - What one side did in one run -----------------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_WORLD_OUTCOME_H
#define QUADRILLE_CHECK_WORLD_OUTCOME_H

#include "World/Memory.h"
#include "llvm/ADT/StringMap.h"
#include <array>
#include <map>
#include <string>
#include <vector>

namespace quadrille::check {

enum class Ending {
  Finished,
  /// The IR has undefined behaviour on these inputs, or traps.
  Undefined,
  /// The IR's path or an address depends on a value that is not exact.
  Undecided,
  /// An instruction, or a use of one, that we have no model of.
  NoModel,
  OverBudget,
  /// The machine broke a rule, whatever the values: it read a register with a
  /// load in flight, ran into bytes that are no instruction, trapped, or did
  /// not give its caller's registers back.
  Fault
};

struct Budget {
  uint64_t Steps, Bytes;
};

/// What one thread last exported to one target. A compressed export has two
/// dwords, in the first two channels.
struct Export {
  std::array<std::optional<Scalar>, 4> Channels;
  /// On the IR's side, the halves of each channel, if they say more than it
  /// does.
  std::array<Leaves, 4> Halves;
};

struct ThreadOutcome {
  /// On at the end and no helper. For a pixel shader that exports, on at the
  /// export with the valid mask. Only a survivor's results and exports count.
  bool Survives = false;
  /// The IR does not tell what this thread did, so nothing here is compared.
  bool IsUndecided = false;
  /// It is undecided since it went by undef, and so may do anything.
  bool IsOpen = false;
  Leaves Result;
  /// The machine's result is not extended as zeroext or signext promises.
  bool LacksExtension = false;
  /// By target.
  std::map<unsigned, Export> Exports;
};

struct Outcome {
  explicit Outcome(Inputs &Initial) : Final(Initial) {}

  Ending End = Ending::Finished;
  /// Unless it finished: why not, naming the instruction.
  std::string Reason;
  uint64_t Steps = 0;

  std::vector<ThreadOutcome> Threads;
  Memory Final;
  /// Where this side put each global variable that has a symbol.
  llvm::StringMap<Place> Variables;
  /// For each wave, the s_sendmsg that the program asks for: message and M0.
  std::vector<std::vector<std::pair<unsigned, Scalar>>> Messages;
  /// If not empty, why the IR's memory may be otherwise than Final says: a
  /// race, or a store by an undecided thread.
  std::string MemoryDoubt;
  /// Why the first of the undecided threads is so.
  std::string ThreadDoubt;
};

} // namespace quadrille::check

#endif // QUADRILLE_CHECK_WORLD_OUTCOME_H

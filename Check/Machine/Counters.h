//===- Counters.h - Loads that are in flight --------------------*- C++ -*-===//
//
// A load takes effect at once in this model. Its destination is then out of
// bounds until a wait proves that the chip has written it too. Where a chip
// may reorder more than is assumed here, a missing wait goes unseen.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_CHECK_MACHINE_COUNTERS_H
#define QUADRILLE_CHECK_MACHINE_COUNTERS_H

#include "Machine/Instruction.h"
#include <array>
#include <optional>
#include <vector>

namespace quadrille::check::machine {

/// Operations of one queue finish in order, but for the scalar one's.
enum class Queue : uint8_t {
  /// vmcnt, or loadcnt.
  Memory,
  /// samplecnt.
  Sample,
  /// lgkmcnt counts both of these, which are dscnt and kmcnt later on.
  DataShare,
  Scalar,
  /// expcnt.
  Export
};

class Counters {
public:
  /// Counts an operation, which loads \p Into if that is not empty.
  void issue(Queue On, const Instruction &I, Registers Into, uint64_t Lanes);
  /// Waits until no more than \p Left operations are outstanding.
  void wait(Queue On, unsigned Left);

  /// A load that has yet to write to \p Used in one of \p Lanes. Those on the
  /// queue \p Behind do not count: they are done before its next one is.
  const Instruction *loadOf(Registers Used, uint64_t Lanes,
                            std::optional<Queue> Behind = {}) const;
  const Instruction *anyLoad() const {
    return Loads.empty() ? nullptr : Loads.front().Source;
  }

private:
  struct Load {
    Queue On;
    Registers Into;
    /// How many were issued on its queue, up to and with it.
    uint64_t Ticket;
    uint64_t Lanes;
    const Instruction *Source;
  };

  std::vector<Load> Loads;
  std::array<uint64_t, unsigned(Queue::Export) + 1> Issued = {};
};

} // namespace quadrille::check::machine

#endif // QUADRILLE_CHECK_MACHINE_COUNTERS_H

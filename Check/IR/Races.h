//===- Races.h - Accesses that have no one order ----------------*- C++ -*-===//
//
// Both sides run one wave at a time, from barrier to barrier, so only lanes of
// one wave can race. Their accesses keep their order if a fence that both ran
// lies between them, if both are atomic or volatile and the lanes were on one
// path, or if one lane made both, since then the compiler had to keep it.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_CHECK_IR_RACES_H
#define QUADRILLE_CHECK_IR_RACES_H

#include "IR/Routine.h"
#include "llvm/ADT/DenseMap.h"
#include <array>

namespace quadrille::check::ir {

/// The lanes whose loads of a byte race with a later store. A run finds those
/// out too late, so it leaves them for another run on the same inputs.
using Contested = llvm::DenseMap<uint64_t, LaneMask>;

class Races {
public:
  struct Finding {
    bool IsRace = false;
    /// What makes the behaviour undefined, or null.
    const char *BrokenPromise = nullptr;
  };

  explicit Races(Contested &Loads) : Loads(Loads) {}

  /// All that has happened comes before what \p Wave does next.
  void switchTo(unsigned Wave);
  void begin(const Step &S, LaneMask Lanes);
  void fence(LaneMask Lanes);

  Finding read(Place At, unsigned Bytes, LaneMask Lanes);
  /// \p Changed has a bit for each byte that may get a new value.
  Finding write(Place At, unsigned Bytes, unsigned Lane, uint64_t Changed);

  /// A load has gone ahead that should have been known to race.
  bool isOutdated() const { return IsOutdated; }
  bool isFull() const { return Dwords.size() > MostDwords; }

private:
  /// The loads of one byte, or its stores.
  struct History {
    /// The latest instruction, and its lanes.
    const Step *By = nullptr;
    LaneMask Latest = 0;
    /// The lanes of any, and of every, instruction before it.
    LaneMask Any = 0, Every = ~LaneMask(0);
    uint32_t Time = 0;
    uint16_t Wave = 0;
    bool IsOrdered = true;
  };
  struct Byte {
    History Reads, Writes;
  };
  /// When each set of lanes last did something together.
  using Gatherings = llvm::SmallVector<std::pair<LaneMask, uint32_t>>;
  static constexpr unsigned MostDwords = 1 << 18;

  Byte &byteAt(Place At);
  uint64_t keyOfLoad(Place At) const;
  void note(Gatherings &List, LaneMask Lanes) const;
  void add(History &To, LaneMask Lanes) const;
  LaneMask rivalsIn(const History &Past, unsigned Lane) const;
  LaneMask dropoutsOf(const History &Past, unsigned Lane) const;
  LaneMask withoutOrder(LaneMask Rivals, const History &Past,
                        unsigned Lane) const;
  const char *checkPromises(const History &Past, LaneMask Lanes);

  Contested &Loads;
  llvm::DenseMap<uint64_t, std::unique_ptr<std::array<Byte, 4>>> Dwords;
  llvm::DenseMap<std::pair<const Step *, const Step *>, bool> Disjoint;
  Gatherings Fences, Meetings;
  const Step *Current = nullptr;
  uint32_t Now = 0, TurnBegin = 0, Turn = 0;
  unsigned CurrentWave = 0;
  bool IsOutdated = false;
};

/// Names the dword around \p At.
inline uint64_t keyOfDword(Place At) {
  return (uint64_t(At.In) << 60 ^ Place::ofPage(At.page()).Address / 4) +
         At.inPage() / 4;
}

} // namespace quadrille::check::ir

#endif // QUADRILLE_CHECK_IR_RACES_H

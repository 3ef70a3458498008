//===- Witnesses.cpp - The floats that the machine computed ---------------===//

#include "World/Witnesses.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace quadrille::check;

void Witnesses::record(unsigned Thread, Float Value) {
  unsigned Row = Thread + 1;
  if (Row >= Magnitudes.size())
    Magnitudes.resize(Row + 1);
  Magnitudes[Row][unsigned(Value.Kind)].push_back(Value.magnitude());
}

void Witnesses::seal() {
  for (auto &ByFormat : Magnitudes)
    for (std::vector<uint64_t> &Seen : ByFormat) {
      sort(Seen);
      Seen.erase(unique(Seen), Seen.end());
    }
}

bool Witnesses::contains(unsigned Thread, Float Value) const {
  for (unsigned Row : {0u, Thread + 1})
    if (Row < Magnitudes.size() &&
        binary_search(Magnitudes[Row][unsigned(Value.Kind)], Value.magnitude()))
      return true;
  return false;
}

SmallVector<uint64_t, 4> Witnesses::between(unsigned Thread, Format Kind,
                                            uint64_t Least,
                                            uint64_t Most) const {
  SmallVector<uint64_t, 4> Found;
  for (unsigned Row : {0u, Thread + 1})
    if (Row < Magnitudes.size() && Least <= Most) {
      const std::vector<uint64_t> &Seen = Magnitudes[Row][unsigned(Kind)];
      Found.append(lower_bound(Seen, Least), upper_bound(Seen, Most));
    }
  sort(Found);
  Found.erase(unique(Found), Found.end());
  return Found;
}

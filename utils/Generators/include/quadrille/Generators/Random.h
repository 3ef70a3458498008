//===- Random.h - Choices that are the same everywhere ----------*- C++ -*-===//

#ifndef QUADRILLE_GENERATORS_RANDOM_H
#define QUADRILLE_GENERATORS_RANDOM_H

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <random>

namespace quadrille::generators {

/// The distributions of <random> differ between libraries, so these are our
/// own. The order of a call's arguments differs between compilers, so no two
/// of them may draw.
class Random {
public:
  explicit Random(uint64_t Seed) : Engine(Seed) {}

  uint64_t bits() { return Engine(); }
  unsigned below(uint64_t Limit) { return bits() % Limit; }
  unsigned between(unsigned Least, unsigned Most) {
    return Least + below(Most - Least + 1);
  }
  bool chance(unsigned Percent) { return below(100) < Percent; }

  template <typename Range> decltype(auto) pick(Range &&From) {
    return *std::next(std::begin(From), below(std::size(From)));
  }
  template <typename T> T pick(std::initializer_list<T> From) {
    return From.begin()[below(From.size())];
  }

private:
  std::mt19937_64 Engine;
};

} // namespace quadrille::generators

#endif // QUADRILLE_GENERATORS_RANDOM_H

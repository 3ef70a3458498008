//===- Dice.h - Random numbers that are the same everywhere -----*- C++ -*-===//

#ifndef QUADRILLE_CHECK_WORLD_DICE_H
#define QUADRILLE_CHECK_WORLD_DICE_H

#include "llvm/ADT/ArrayRef.h"
#include <cstdint>

namespace quadrille::check {

/// Unlike llvm::hash_combine, it does not change from one process to the next.
constexpr uint64_t mix(uint64_t Seed, uint64_t Value) {
  uint64_t Bits = (Seed ^ (Seed >> 29)) * 0x9e3779b97f4a7c15 + Value + 1;
  Bits = (Bits ^ (Bits >> 32)) * 0xd6e8feb86659fd93;
  Bits = (Bits ^ (Bits >> 32)) * 0xd6e8feb86659fd93;
  return Bits ^ (Bits >> 32);
}

/// Cheap to make, so each value has its own and depends on no earlier draw.
class Dice {
public:
  explicit Dice(uint64_t Seed) : Seed(Seed) {}

  uint64_t bits() { return mix(Seed, Throws++); }
  uint64_t below(uint64_t Limit) { return bits() % Limit; }
  bool oneIn(unsigned Odds) { return !below(Odds); }
  bool percent(unsigned Share) { return below(100) < Share; }
  template <typename T> const T &among(llvm::ArrayRef<T> Choices) {
    return Choices[below(Choices.size())];
  }
  uint64_t among(std::initializer_list<uint64_t> Choices) {
    return among<uint64_t>(llvm::ArrayRef(Choices));
  }

private:
  uint64_t Seed, Throws = 0;
};

} // namespace quadrille::check

#endif // QUADRILLE_CHECK_WORLD_DICE_H

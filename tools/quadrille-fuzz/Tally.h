//===- Tally.h - The counts that a run ends with ----------------*- C++ -*-===//

#ifndef QUADRILLE_FUZZ_TALLY_H
#define QUADRILLE_FUZZ_TALLY_H

#include "Trial.h"
#include <array>
#include <map>

namespace quadrille::fuzz {

class Tally {
public:
  void add(const Trial &Source, const Finding &Found);

  uint64_t count(Outcome Kind) const;
  uint64_t programs() const;
  /// \p Seconds is the processor time that the programs took.
  void print(llvm::raw_ostream &OS, double Seconds) const;

private:
  using Counts = std::array<uint64_t, OutcomeCount>;
  struct Cause {
    uint64_t Count, FirstSeed;
  };

  std::map<llvm::StringRef, Counts> ByFamily;
  Counts Total = {};
  /// Why programs got no verdict.
  std::map<std::string, Cause> Causes;
};

} // namespace quadrille::fuzz

#endif // QUADRILLE_FUZZ_TALLY_H

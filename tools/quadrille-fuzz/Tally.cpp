//===- Tally.cpp - The counts that a run ends with ------------------------===//

#include "Tally.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"
#include <numeric>

using namespace llvm;
using namespace quadrille::fuzz;

static constexpr size_t MostCauses = 1000, CausesShown = 15;

static uint64_t sum(ArrayRef<uint64_t> Counts) {
  return std::accumulate(Counts.begin(), Counts.end(), uint64_t(0));
}

void Tally::add(const Trial &Source, const Finding &Found) {
  ++ByFamily[Source.familyName()][to_underlying(Found.Kind)];
  ++Total[to_underlying(Found.Kind)];
  if (!is_contained({Outcome::NotJudged, Outcome::Crash, Outcome::Fallback},
                    Found.Kind))
    return;
  std::string Gist = nameOf(Found.Kind).str() + ": " + Found.gist();
  if (Causes.size() < MostCauses || Causes.count(Gist)) {
    Cause &Known =
        Causes.try_emplace(Gist, Cause{0, Source.Seed}).first->second;
    ++Known.Count;
    Known.FirstSeed = std::min(Known.FirstSeed, Source.Seed);
  }
}

uint64_t Tally::count(Outcome Kind) const { return Total[to_underlying(Kind)]; }

uint64_t Tally::programs() const { return sum(Total); }

void Tally::print(raw_ostream &OS, double Seconds) const {
  std::vector<std::pair<std::string, Cause>> Common(Causes.begin(),
                                                    Causes.end());
  sort(Common, [](const auto &A, const auto &B) {
    return std::tie(B.second.Count, A.first) <
           std::tie(A.second.Count, B.first);
  });
  for (const auto &[Gist, Known] : ArrayRef(Common).take_front(CausesShown))
    OS << formatv("{0,7} {1} (seed {2})\n", Known.Count, Gist, Known.FirstSeed);

  OS << formatv("\n{0,-12}{1,11}", "family", "programs");
  for (unsigned Kind = 0; Kind != OutcomeCount; ++Kind)
    OS << formatv("{0,11}", nameOf(static_cast<Outcome>(Kind)));
  auto PrintRow = [&](StringRef Name, const Counts &Row) {
    OS << formatv("\n{0,-12}{1,11}", Name, sum(Row));
    for (uint64_t Count : Row)
      OS << formatv("{0,11}", Count);
  };
  for (const auto &[Name, Row] : ByFamily)
    PrintRow(Name, Row);
  PrintRow("all", Total);

  double Judged = count(Outcome::Right) + count(Outcome::Ours) +
                  count(Outcome::Inherited) + count(Outcome::OtherSide);
  OS << formatv("\n\n{0:P1} judged, at {1:F1} programs a second on each core\n",
                Judged / std::max<uint64_t>(programs(), 1),
                programs() / std::max(Seconds, 0.001));
}

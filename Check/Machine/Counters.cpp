//===- Counters.cpp - Loads that are in flight ----------------------------===//

#include "Machine/Counters.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace quadrille::check::machine {

void Counters::issue(Queue On, const Instruction &I, Registers Into,
                     uint64_t Lanes) {
  uint64_t Ticket = ++Issued[unsigned(On)];
  // A wave stalls rather than let a counter overflow.
  wait(On, On == Queue::Export ? 7 : 63);
  if (Into.Count && (Lanes || !Into.IsVector))
    Loads.push_back({On, Into, Ticket, Lanes, &I});
}

void Counters::wait(Queue On, unsigned Left) {
  if (On == Queue::Scalar && Left)
    return;
  erase_if(Loads, [&](const Load &Pending) {
    return Pending.On == On && Issued[unsigned(On)] - Pending.Ticket >= Left;
  });
}

const Instruction *Counters::loadOf(Registers Used, uint64_t Lanes,
                                    std::optional<Queue> Behind) const {
  for (const Load &Pending : Loads) {
    Registers Into = Pending.Into;
    if (Into.IsVector != Used.IsVector ||
        Into.First >= Used.First + Used.Count ||
        Used.First >= Into.First + Into.Count)
      continue;
    // An operand that names a whole register may use only its other half.
    if (Into.Half != Registers::Whole && Into.Half != Used.Half)
      continue;
    if (!Into.IsVector || ((Pending.Lanes & Lanes) && Pending.On != Behind))
      return Pending.Source;
  }
  return nullptr;
}

} // namespace quadrille::check::machine

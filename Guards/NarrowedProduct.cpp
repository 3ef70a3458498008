//===- NarrowedProduct.cpp - Keep the sign of a product that is zero ------===//
//
// Stock pass: instruction-select
// Trigger:    A product of floats that is narrowed to 16 bits, for which it
//             picks a mix instruction that adds +0. That makes +0 of -0.
// Remedy:     Negate the addend. One that the program asked for is still in a
//             register at this point.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"

using namespace llvm;
using namespace quadrille;

// Each input follows its modifiers.
static constexpr unsigned AddendModifiers = 5, Addend = 6;
static constexpr int64_t Negate = 1;

Guard quadrille::guardNarrowedProduct(MachineFunction &, const Subtarget &ST) {
  if (!ST.has(Feature::GFX9Insts))
    return {};
  return Guard({Family::FusedMix, Family::UnfusedMix}, [](MachineInstr &MI) {
    auto IsZero = [&](unsigned I) {
      return MI.getOperand(I).isImm() && !MI.getOperand(I).getImm();
    };
    if (!IsZero(Addend) || !IsZero(AddendModifiers))
      return Outcome::Unchanged;
    MI.getOperand(AddendModifiers).setImm(Negate);
    return Outcome::Changed;
  });
}

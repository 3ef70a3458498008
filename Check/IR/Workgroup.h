//===- Workgroup.h - What the waves of one run share ------------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_IR_WORKGROUP_H
#define QUADRILLE_CHECK_IR_WORKGROUP_H

#include "IR/Program.h"
#include "IR/Races.h"
#include "World/Inputs.h"
#include "llvm/ADT/DenseSet.h"

namespace quadrille::check::ir {

struct Workgroup {
  Program &Code;
  Inputs &Given;
  Choices How;
  Budget Limit;
  Outcome &Into;
  /// Null under PickOne, where our order of accesses is as good as any.
  Races *Order;

  /// Where a store may have gone that we know nothing of.
  Spaces Lost = 0;
  /// The addresses of our own objects that have been made open, to be stored or
  /// to become integers. They are exact again when they come back as pointers.
  llvm::DenseSet<uint64_t> Hidden = {};
  /// The pages of our own variables that have been given their first contents.
  llvm::DenseSet<uint64_t> ReadyPages = {};

  bool keepsAll() const { return How.Manner == Choices::KeepAll; }
  bool hasStopped() const { return Into.End != Ending::Finished; }

  /// Gives the variables around these bytes their initializers, on first touch.
  /// False if we have no model of one.
  bool makeReady(Place At, unsigned Bytes);

  /// Opens \p Pointer if the compiler chooses its bits.
  void hide(Scalar &Pointer, unsigned AddressSpace);
  void reveal(Scalar &Pointer) const;
};

} // namespace quadrille::check::ir

#endif // QUADRILLE_CHECK_IR_WORKGROUP_H

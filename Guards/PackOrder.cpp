//===- PackOrder.cpp - Keep the order of a pair of halves -----------------===//
//
// Stock pass: amdgpu-postlegalizer-combiner
// Trigger:    A pair of halves, both truncated from elements of one <2 x s32>.
//             It truncates that vector instead, even if the pair has the
//             elements the other way round, or one of them twice.
// Remedy:     Where an element may reach a truncation to 16 bits, unmerge an
//             s64 in place of the vector.
// Upstream:   llvm/llvm-project pull request 185834
// LLVM:       22
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "Sources.h"
#include "quadrille/Target/Generic.h"

using namespace llvm;
using namespace quadrille;

Guard quadrille::guardPackOrder(MachineFunction &, const Subtarget &ST) {
  // An unmerge becomes a truncation once only its first result is read.
  return Guard(
      {TargetOpcode::G_TRUNC, TargetOpcode::G_UNMERGE_VALUES},
      [&ST, Sources = SourceFinder(ST.MRI)](MachineInstr &MI) mutable {
        if (ST.MRI.getType(MI.getOperand(0).getReg()).getScalarType() != S16)
          return Outcome::Unchanged;
        return changedIf(Sources.unmergeAsInteger(MI.uses().begin()->getReg()));
      });
}

//===- RejoinedVector.cpp - The dwords of a vector, joined as one word ----===//
//
// Stock pass: amdgpu-postlegalizer-combiner
// Trigger:    A 64-bit OR that joins the two elements of a vector. It makes a
//             merge of that, cancels the merge against the unmerge, and leaves
//             a copy between different types.
// Remedy:     Where an element may reach such an OR, unmerge an s64 in place of
//             the vector.
// Upstream:   None known.
// LLVM:       22
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "Sources.h"
#include "quadrille/Target/Generic.h"

using namespace llvm;
using namespace quadrille;

Guard quadrille::guardRejoinedVector(MachineFunction &, const Subtarget &ST) {
  return Guard(
      {TargetOpcode::G_OR, TargetOpcode::G_MERGE_VALUES},
      [&ST, Sources = SourceFinder(ST.MRI)](MachineInstr &MI) mutable {
        if (ST.MRI.getType(MI.getOperand(0).getReg()) != LLT::scalar(64))
          return Outcome::Unchanged;
        return changedIf(Sources.unmergeAsInteger(MI.getOperand(0).getReg()));
      });
}

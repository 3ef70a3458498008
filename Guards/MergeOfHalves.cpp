//===- MergeOfHalves.cpp - Merges that are legal, but go wrong later ------===//
//
// Stock pass: amdgpu-postlegalizer-combiner, instruction-select
// Trigger:    A merge of halves, which the legalizer leaves where there are
//             real 16-bit registers. The selector cannot take it. Before that,
//             the combiner would cancel it against the unmerge of a vector, and
//             make a copy between different types.
// Remedy:     Pack the halves in pairs, and merge those.
// Upstream:   llvm/llvm-project pull requests 200082 and 207999, for the
//             selector
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Vectors.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;
using namespace quadrille;

static bool mergeInPairs(GMerge &Merge, const MachineRegisterInfo &MRI) {
  if (MRI.getType(Merge.getSourceReg(0)) != S16 || Merge.getNumSources() % 2)
    return false;
  MachineIRBuilder B(Merge);
  Registers Halves(
      map_range(Merge.explicit_uses(), std::mem_fn(&MachineOperand::getReg)));
  buildFromParts(Merge.getReg(0), buildDwords(Halves, B), B);
  Merge.eraseFromParent();
  return true;
}

Guard quadrille::guardMergeOfHalves(MachineFunction &, const Subtarget &ST) {
  if (!ST.has(Feature::RealTrue16))
    return {};
  return Guard({TargetOpcode::G_MERGE_VALUES}, [&ST](MachineInstr &MI) {
    return mergeInPairs(cast<GMerge>(MI), ST.MRI) ? Outcome::Erased
                                                  : Outcome::Unchanged;
  });
}

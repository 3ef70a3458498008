//===- TruncatedShuffle.cpp - Keep the order of truncated elements --------===//
//
// Stock pass: amdgpu-prelegalizer-combiner
// Trigger:    A vector of truncated elements that all come from one unmerge. It
//             truncates the source of the unmerge instead, whichever elements
//             they were. It makes such unmerges itself, of shuffles.
// Remedy:     Hide each shuffle or unmerge that may reach a truncation behind a
//             barrier, which quadrille-legalizer removes.
// Upstream:   llvm/llvm-project pull request 185834
// LLVM:       22
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "Sources.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

static bool takesVectorApart(const MachineInstr &MI) {
  if (const auto *Unmerge = dyn_cast<GUnmerge>(&MI))
    return MI.getMF()->getRegInfo().getType(Unmerge->getSourceReg()).isVector();
  return isa<GShuffleVector>(MI);
}

Guard quadrille::guardTruncatedShuffle(MachineFunction &, const Subtarget &ST) {
  return Guard({G_TRUNC},
               [&ST, Sources = SourceFinder(ST.MRI)](MachineInstr &MI) mutable {
                 SmallVector<Register> Found = Sources.findNew(
                     MI.getOperand(1).getReg(), takesVectorApart);
                 for (Register Reg : Found)
                   hideBehind(G_CONSTANT_FOLD_BARRIER, *ST.MRI.getOneDef(Reg));
                 return changedIf(!Found.empty());
               });
}

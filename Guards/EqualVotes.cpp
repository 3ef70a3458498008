//===- EqualVotes.cpp - One lane operation, other lanes -------------------===//
//
// Stock pass: amdgpu-prelegalizer-combiner, amdgpu-postlegalizer-combiner,
//             amdgpu-regbank-combiner
// Trigger:    Two calls such as ballot or readfirstlane with equal inputs, that
//             meet in a select or in logic. They take them for one value,
//             although other lanes were on.
// Remedy:     Give each a symbol of its own until the last combiner has run.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "quadrille/Guards/Guards.h"
#include "quadrille/Target/ShaderPass.h"
#include "llvm/ADT/SmallSet.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/MC/MCContext.h"

using namespace llvm;
using namespace quadrille;

static bool tellApart(MachineFunction &MF, const Subtarget &) {
  bool IsLast = MF.getProperties().hasRegBankSelected();
  SmallSet<Intrinsic::ID, 4> Seen;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      if (MI.getOpcode() != TargetOpcode::G_INTRINSIC_CONVERGENT)
        continue;
      bool NeedsSymbol =
          !IsLast && !Seen.insert(cast<GIntrinsic>(MI).getIntrinsicID()).second;
      if (NeedsSymbol == bool(MI.getPostInstrSymbol()))
        continue;
      MI.setPostInstrSymbol(
          MF, NeedsSymbol ? MF.getContext().createNamedTempSymbol("lanes")
                          : nullptr);
      if (NeedsSymbol)
        emitRemark("quadrille-convergence-guard", "equal-votes", MI,
                   "told a lane operation from its twin");
      Changed = true;
    }
  return Changed;
}

Pass *quadrille::createConvergenceGuardPass() {
  return new PlainPass<tellApart>("Quadrille convergence guard",
                                  InputStage::Generic, Purpose::Lowering,
                                  Preserves::Everything);
}

//===- EqualVotes.cpp - One lane operation, other lanes -------------------===//
//
// Stock pass: amdgpu-prelegalizer-combiner, amdgpu-postlegalizer-combiner,
//             amdgpu-regbank-combiner
// Trigger:    Two calls such as ballot, readfirstlane or readcyclecounter with
//             equal inputs, that meet in a select or in logic. They take them
//             for one value, although other lanes were on, or time has passed.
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

/// Whether the result of \p MI depends on more than its inputs. The combiners
/// know that of memory.
static bool dependsOnPlace(const MachineInstr &MI) {
  const MCInstrDesc &Desc = MI.getDesc();
  return (Desc.isConvergent() || Desc.hasUnmodeledSideEffects()) &&
         Desc.isPreISelOpcode() && !Desc.mayLoad() && !Desc.mayStore() &&
         MI.getNumExplicitDefs();
}

static bool tellApart(MachineFunction &MF, const Subtarget &) {
  bool IsLast = MF.getProperties().hasRegBankSelected();
  SmallSet<std::pair<unsigned, Intrinsic::ID>, 4> Seen;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      if (!dependsOnPlace(MI))
        continue;
      const auto *Call = dyn_cast<GIntrinsic>(&MI);
      Intrinsic::ID ID =
          Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic;
      bool NeedsSymbol = !IsLast && !Seen.insert({MI.getOpcode(), ID}).second;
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

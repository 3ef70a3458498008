//===- ShaderPass.cpp - The base of Quadrille's machine passes ------------===//

#include "quadrille/Target/ShaderPass.h"
#include "quadrille/Target/Invariant.h"
#include "quadrille/Target/Kinds.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace quadrille;

void quadrille::reportError(const MachineFunction &MF, const Twine &Message,
                            const DebugLoc &Location) {
  const Function &F = MF.getFunction();
  F.getContext().diagnose(DiagnosticInfoUnsupported(F, Message, Location));
}

void quadrille::emitRemark(const char *Pass, StringRef Rule,
                           const MachineBasicBlock &In,
                           const DebugLoc &Location, const Twine &Message) {
  auto &MF = const_cast<MachineFunction &>(*In.getParent());
  MachineOptimizationRemarkEmitter(MF, nullptr).emit([&] {
    return MachineOptimizationRemark(Pass, Rule, Location, &In)
           << Message.str();
  });
}

void quadrille::emitRemark(const char *Pass, StringRef Rule,
                           const MachineInstr &At, const Twine &Message) {
  emitRemark(Pass, Rule, *At.getParent(), At.getDebugLoc(), Message);
}

void ShaderPass::getAnalysisUsage(AnalysisUsage &AU) const {
  if (Kept == Preserves::CFG)
    AU.setPreservesCFG();
  if (Kept == Preserves::Everything)
    AU.setPreservesAll();
  getSelectionDAGFallbackAnalysisUsage(AU);
  MachineFunctionPass::getAnalysisUsage(AU);
}

static bool hasGenericInstructions(const MachineFunction &MF) {
  return any_of(MF, [](const MachineBasicBlock &MBB) {
    return any_of(MBB,
                  [](const MachineInstr &MI) { return MI.isPreISelOpcode(); });
  });
}

static_assert(isAscending({InputStage::Generic, InputStage::Legalized,
                           InputStage::Banked}));

StringRef ShaderPass::findUnmetNeed(const MachineFunction &MF) const {
  const MachineFunctionProperties &Has = MF.getProperties();
  if (!MF.getTarget().getTargetTriple().isAMDGCN())
    return "an amdgcn target";
  if (Input == InputStage::Selected)
    return !Has.hasSelected() && hasGenericInstructions(MF)
               ? "selected instructions"
               : "";
  if (Has.hasSelected() || !Has.hasIsSSA())
    return "generic MIR in SSA form";
  if (Input >= InputStage::Legalized && !Has.hasLegalized())
    return "legalized MIR";
  if (Input >= InputStage::Banked && !Has.hasRegBankSelected())
    return "MIR with register banks";
  return "";
}

bool ShaderPass::runOnMachineFunction(MachineFunction &MF) {
  // Later passes also see what SelectionDAG made of such a function.
  if (Input != InputStage::Selected && MF.getProperties().hasFailedISel())
    return false;
  if (StringRef Need = findUnmetNeed(MF); !Need.empty()) {
    reportError(MF, getPassName() + " needs " + Need);
    return false;
  }
  if (Kind == Purpose::Optimization &&
      (MF.getTarget().getOptLevel() == CodeGenOptLevel::None ||
       skipFunction(MF.getFunction())))
    return false;
  Subtarget ST(MF);
  bool Changed = run(MF, ST);
  // amdgpu-regbank-combiner mixes up kinds too, and selection comes next.
  bool MayMixKinds =
      Input == InputStage::Banked || (Changed && Input != InputStage::Selected);
  if (!MayMixKinds || MF.getProperties().hasFailedISel() || !hasKinds(MF))
    return Changed;
  settleKinds(MF, ST);
  return true;
}

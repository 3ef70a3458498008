//===- RegBankSelect.cpp - Register banks from uniformity -----------------===//
//
//   llc -load Quadrille.so -run-pass=quadrille-regbankselect shader.mir
//
//===----------------------------------------------------------------------===//

#include "quadrille/RegBankSelect/RegBankSelect.h"
#include "BankAssigner.h"
#include "TemporalDivergence.h"
#include "quadrille/Target/ShaderPass.h"
#include "quadrille/Target/Versions.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/MachineDominators.h"

using namespace llvm;
using namespace quadrille;

/// Looks through copies, and through a split of what has just been joined.
static Register findSource(Register Reg, const MachineRegisterInfo &MRI) {
  Reg = getSrcRegIgnoringCopies(Reg, MRI);
  while (const auto *Split = dyn_cast<GUnmerge>(MRI.getVRegDef(Reg))) {
    const auto *Join =
        getOpcodeDef<GMergeLikeInstr>(Split->getSourceReg(), MRI);
    if (!Join || Join->getNumSources() != Split->getNumDefs())
      break;
    Reg = getSrcRegIgnoringCopies(
        Join->getSourceReg(Split->findRegisterDefOperandIdx(Reg, nullptr)),
        MRI);
  }
  return Reg;
}

// STOCK-FAULT(equal-operands): The combiner of LLVM 23 makes a zero with no
// bank of x ^ x and x - x, which the lowerings for banks may bring to light.
// The guard bankless-zero comes too late for the machine verifier.
static void foldToZeros(MachineFunction &MF, const Subtarget &ST) {
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (MI.getOpcode() != TargetOpcode::G_XOR &&
          MI.getOpcode() != TargetOpcode::G_SUB)
        continue;
      auto [Result, Left, Right] = MI.getFirst3Regs();
      if (!ST.MRI.getType(Result).isScalar() ||
          ST.MRI.getType(Result).getSizeInBits() != 32 ||
          findSource(Left, ST.MRI) != findSource(Right, ST.MRI))
        continue;
      MachineIRBuilder(MI).buildConstant(Result, 0);
      MI.eraseFromParent();
    }
}

// STOCK-FAULT(undefined-scalar-phi): LLVM calls phi(x, undef) uniform, although
// the wave may take both ways, and lose x on the second. A pass on IR mends
// that, but misses a phi that only the analysis of MIR finds to be uniform.
static void fillUniformPhi(GPhi &Phi, const MachineDominatorTree &Tree,
                           const MachineRegisterInfo &MRI) {
  auto IsUndefined = [&](unsigned I) {
    return getOpcodeDef<GImplicitDef>(Phi.getIncomingValue(I), MRI);
  };
  auto Inputs = seq(Phi.getNumIncomingValues());
  auto Defined = find_if_not(Inputs, IsUndefined);
  if (Defined == Inputs.end())
    return;
  Register Value = Phi.getIncomingValue(*Defined);
  const MachineBasicBlock *Branch = Phi.getIncomingBlock(*Defined);
  for (unsigned I : make_filter_range(Inputs, IsUndefined))
    if (Tree.dominates(Branch, Phi.getIncomingBlock(I)) &&
        !Tree.dominates(Phi.getParent(), Phi.getIncomingBlock(I)))
      Phi.getOperand(2 * I + 1).setReg(Value);
}

namespace {

class UniformityBankSelect : public ShaderPass {
public:
  static char ID;

  UniformityBankSelect()
      : ShaderPass(ID, "Quadrille RegBankSelect", InputStage::Legalized,
                   Purpose::Lowering, Preserves::Nothing) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<MachineDominatorTreeWrapperPass>();
    AU.addRequired<MachineUniformityAnalysisPass>();
    ShaderPass::getAnalysisUsage(AU);
  }

  MachineFunctionProperties getClearedProperties() const override {
    // A waterfall loop adds a phi.
    return MachineFunctionProperties().setNoPHIs();
  }

protected:
  bool run(MachineFunction &MF, const Subtarget &ST) override {
    if (MF.getProperties().hasRegBankSelected())
      return false;
    MachineUniformityInfo &UI =
        getAnalysis<MachineUniformityAnalysisPass>().getUniformityInfo();
    auto &Tree = getAnalysis<MachineDominatorTreeWrapperPass>().getDomTree();
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : MBB.phis())
        if (auto *Phi = dyn_cast<GPhi>(&MI);
            Phi && !isDivergent(Phi->getReg(0), UI))
          fillUniformPhi(*Phi, Tree, ST.MRI);
    saveValuesThatLeaveLoops(MF, ST, UI);
    assignBanks(MF, ST, BankPlan(MF, ST, UI));
    if (isLLVMBetween(23, 23))
      foldToZeros(MF, ST);
    MF.getProperties().setRegBankSelected();
    return true;
  }
};

} // namespace

char UniformityBankSelect::ID = 0;

Pass *quadrille::createRegBankSelectPass() {
  return new UniformityBankSelect();
}

//===- KeepStrictValues.cpp - Keep whole registers through an if ----------===//
//
// si-opt-vgpr-liverange frees a value that only an else still reads, for the
// first side of its if: the lanes that need it are off there. But strict code
// writes those lanes too, and the else may read the others. So for what strict
// code may have made, this takes out the phi with which that is done.
//
//===----------------------------------------------------------------------===//

#include "Needs.h"
#include "quadrille/Target/ShaderPass.h"
#include "quadrille/WQM/WQM.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/LiveVariables.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

namespace {

class KeepStrictValues : public ShaderPass {
public:
  static char ID;

  KeepStrictValues()
      : ShaderPass(ID, "Quadrille: keep strict values", InputStage::Selected,
                   Purpose::Lowering, Preserves::Everything) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<LiveVariablesWrapperPass>();
    ShaderPass::getAnalysisUsage(AU);
  }
  MachineFunctionProperties getRequiredProperties() const override {
    return MachineFunctionProperties().setIsSSA();
  }

protected:
  bool run(MachineFunction &MF, const Subtarget &ST) override;
};

} // namespace

char KeepStrictValues::ID = 0;

Pass *quadrille::createKeepStrictValuesPass() { return new KeepStrictValues(); }

/// The value from ahead of the if, where \p Phi has none from its first side.
static Register findOnlyInput(const MachineInstr &Phi, const Subtarget &ST) {
  Register Found;
  for (unsigned I = 1; I != Phi.getNumOperands(); I += 2) {
    const MachineOperand &Input = Phi.getOperand(I);
    if (Input.isUndef())
      continue;
    bool IsFromIf =
        any_of(Phi.getOperand(I + 1).getMBB()->terminators(),
               [&](const MachineInstr &Branch) {
                 return ST.is(Branch, Op::SI_IF) &&
                        Branch.getOperand(2).getMBB() == Phi.getParent();
               });
    if (Found || !IsFromIf || Input.getSubReg() || !ST.isVectorRegister(Input))
      return {};
    Found = Input.getReg();
  }
  return Found;
}

/// The registers whose extra lanes may matter: parameters, and all that a
/// strict region may reach back to.
static DenseSet<Register> findStrictValues(const MachineFunction &MF,
                                           const Subtarget &ST) {
  SetVector<const MachineInstr *> Readers;
  DenseSet<Register> Values;
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      if (findRegionOfInputs(MI, ST) != Strict::No)
        Readers.insert(&MI);
      else if (loadsParameter(ST.identify(MI)))
        Values.insert(MI.getOperand(0).getReg());
  for (size_t Next = 0; Next != Readers.size(); ++Next)
    for (const MachineOperand &Use : Readers[Next]->all_uses())
      if (Use.getReg().isVirtual() && Values.insert(Use.getReg()).second)
        if (const MachineInstr *Def = ST.MRI.getVRegDef(Use.getReg()))
          Readers.insert(Def);
  return Values;
}

bool KeepStrictValues::run(MachineFunction &MF, const Subtarget &ST) {
  if (MF.size() == 1)
    return false;
  MachineRegisterInfo &MRI = MF.getRegInfo();
  LiveVariables &LV = getAnalysis<LiveVariablesWrapperPass>().getLV();
  DenseSet<Register> Values = findStrictValues(MF, ST);
  SetVector<Register> Longer;
  // In this order, a value passes through one else after another.
  for (MachineBasicBlock *MBB :
       ReversePostOrderTraversal<MachineFunction *>(&MF))
    for (MachineInstr &Phi : make_early_inc_range(MBB->phis())) {
      Register Input = findOnlyInput(Phi, ST),
               Result = Phi.getOperand(0).getReg();
      if (!Input || !Values.contains(Input) ||
          !MRI.constrainRegClass(Input, MRI.getRegClass(Result)))
        continue;
      Phi.eraseFromParent();
      MRI.replaceRegWith(Result, Input);
      LV.getVarInfo(Result) = {};
      Longer.insert(Input);
    }
  for (Register Reg : Longer)
    LV.recomputeForSingleDefVirtReg(Reg);
  return !Longer.empty();
}

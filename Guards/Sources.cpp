//===- Sources.cpp - What a stock combiner may find in a value ------------===//

#include "Sources.h"
#include "quadrille/Target/Generic.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

/// Errs towards yes.
static bool mayFoldAway(const MachineInstr &MI) {
  return MI.isCopy() ||
         (isPreISelGenericOpcode(MI.getOpcode()) && !MI.mayLoadOrStore() &&
          !isa<GIntrinsic>(MI) && MI.getOpcode() != G_CONSTANT_FOLD_BARRIER);
}

SmallVector<Register> SourceFinder::findNew(Register Value, Predicate Wanted) {
  SmallVector<Register> Found, Pending = {Value};
  while (!Pending.empty()) {
    Register Reg = Pending.pop_back_val();
    const MachineInstr *Def = Reg.isVirtual() ? MRI.getVRegDef(Reg) : nullptr;
    if (!Def || !Seen.insert(Reg).second)
      continue;
    if (Wanted(*Def))
      Found.push_back(Reg);
    else if (mayFoldAway(*Def))
      for (const MachineOperand &Input : Def->all_uses())
        Pending.push_back(Input.getReg());
  }
  return Found;
}

static bool unmergesTwoDwords(const MachineInstr &MI) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  const auto *Unmerge = dyn_cast<GUnmerge>(&MI);
  return Unmerge && MRI.getType(Unmerge->getSourceReg()) == dwords(2) &&
         MRI.getType(Unmerge->getReg(0)) == S32;
}

bool SourceFinder::unmergeAsInteger(Register Value) {
  SmallVector<Register> Found = findNew(Value, unmergesTwoDwords);
  for (size_t Next = 0; Next != Found.size(); ++Next) {
    MachineInstr &Unmerge = *MRI.getVRegDef(Found[Next]);
    MachineOperand &Whole = *Unmerge.uses().begin();
    // This one may still fold away, and bring another to light.
    append_range(Found, findNew(Whole.getReg(), unmergesTwoDwords));
    // The other element may have had its turn.
    if (unmergesTwoDwords(Unmerge))
      Whole.setReg(MachineIRBuilder(Unmerge)
                       .buildBitcast(LLT::scalar(64), Whole)
                       .getReg(0));
  }
  return !Found.empty();
}

MachineInstr &quadrille::hideBehind(unsigned Opcode, MachineOperand &Result) {
  MachineInstr &MI = *Result.getParent();
  MachineIRBuilder B(MI);
  Register Visible = Result.getReg();
  Result.setReg(B.getMRI()->cloneVirtualRegister(Visible));
  moveAfter(MI, B);
  return *B.buildInstr(Opcode, {Visible}, {Result.getReg()});
}

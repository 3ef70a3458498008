//===- SharedLogic.cpp - Give V_BITOP3 only trees -------------------------===//
//
// Stock pass: instruction-select
// Trigger:    An AND, OR or XOR that reaches another along two paths. While it
//             works out the table of a V_BITOP3, it hands the column of that
//             term to one of its inputs, although the other path still uses it.
// Remedy:     Hide the term behind a barrier, which the selector removes.
// Upstream:   None known.
// LLVM:       22
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "Sources.h"
#include "quadrille/Target/Generic.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

static bool isLogic(const MachineInstr &MI) {
  return is_contained({G_AND, G_OR, G_XOR}, MI.getOpcode());
}

static bool mayMeetItself(Register Term, const MachineRegisterInfo &MRI) {
  constexpr unsigned MaxReaders = 64;
  SmallPtrSet<const MachineInstr *, 8> Reached;
  SmallVector<Register> Pending = {Term};
  bool HasForked = false;
  while (!Pending.empty()) {
    for (const MachineOperand &Use :
         MRI.use_nodbg_operands(Pending.pop_back_val())) {
      const MachineInstr &Reader = *Use.getParent();
      if (!isLogic(Reader) && !Reader.isCopy() &&
          !isPreISelGenericOptimizationHint(Reader.getOpcode()))
        continue;
      if (!Reached.insert(&Reader).second || Reached.size() > MaxReaders)
        return true;
      if (Reader.getOperand(0).getReg().isVirtual())
        Pending.push_back(Reader.getOperand(0).getReg());
    }
    // Paths that part further on are left to the term at which they do.
    HasForked |= Pending.size() > 1;
    if (!HasForked && !Pending.empty() &&
        isLogic(*MRI.getVRegDef(Pending.back())))
      return false;
  }
  return false;
}

Guard quadrille::guardSharedLogic(MachineFunction &, const Subtarget &ST) {
  if (!ST.has(Feature::BitOp3))
    return {};
  return Guard({G_AND, G_OR, G_XOR}, [&ST](MachineInstr &MI) {
    MachineOperand &Term = MI.getOperand(0);
    if (!is_contained({S16, S32, V2S16}, ST.MRI.getType(Term.getReg())) ||
        !mayMeetItself(Term.getReg(), ST.MRI))
      return Outcome::Unchanged;
    hideBehind(G_CONSTANT_FOLD_BARRIER, Term);
    return Outcome::Changed;
  });
}

//===- LaneMasks.cpp - Who makes and reads a mask of lanes ----------------===//

#include "LaneMasks.h"
#include "quadrille/Target/Exec.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

/// The most readers of a mask that are looked at. Past it, the answer is the
/// one that keeps more code in WQM.
static constexpr unsigned SearchBudget = 256;

bool wqm::isMaskLogic(const MachineInstr &MI, const Subtarget &ST) {
  return MI.isCopy() || is_contained({MaskOp::And, MaskOp::AndNot, MaskOp::Or,
                                      MaskOp::OrNot, MaskOp::Xor, MaskOp::Not},
                                     ST.identifyMaskOp(MI));
}

/// The coalescer may have given unrelated masks one register.
static bool reaches(const Code &C, Index Def, const MachineOperand &Use) {
  if (C.findOnlyDef(Use.getReg()))
    return true;
  Code::Visited Seen;
  SmallVector<Index, 4> Defs;
  if (Use.readsReg())
    C.findDefs(Use, Code::Joins::Cross, Seen, Defs);
  return is_contained(Defs, Def);
}

/// Whatever bits helpers have in the input of \p MI end there.
static bool keepsOnlyLiveLanes(const MachineInstr &MI, const Subtarget &ST) {
  return ST.identifyMaskOp(MI) == MaskOp::And &&
         any_of(MI.explicit_uses(), [&](const MachineOperand &Input) {
           const MachineInstr *Def =
               Input.isReg() && Input.getReg().isVirtual()
                   ? ST.MRI.getUniqueVRegDef(Input.getReg())
                   : nullptr;
           return Def && ST.is(*Def, Op::SI_LIVE_MASK);
         });
}

bool wqm::isReadAsAWhole(const Code &C, Index I) {
  const Subtarget &ST = C.ST;
  // A set, since a mask that a loop carries leads back to itself.
  SmallSetVector<Index, 4> Masks;
  Masks.insert(I);
  for (unsigned Next = 0, Looked = 0; Next != Masks.size(); ++Next) {
    const Instr &Mask = C[Masks[Next]];
    for (const MachineOperand &Def : operandsWithEffects(*Mask.MI, ST)) {
      if (!Def.isReg() || !Def.isDef())
        continue;
      Register Reg = Def.getReg();
      if (Reg == ST.reg(PhysReg::SCC)
              ? !Mask.SCCLiveAfter
              : Def.isDead() || ST.isVectorRegister(Def) ||
                    (Reg.isPhysical() && ST.MRI.isConstantPhysReg(Reg)))
        continue;
      if (Reg.isPhysical())
        return true;
      for (const MachineOperand &Use : ST.MRI.use_nodbg_operands(Reg)) {
        if (++Looked > SearchBudget)
          return true;
        if (!reaches(C, Masks[Next], Use))
          continue;
        Index R = C.indexOf(*Use.getParent());
        bool IsMaskLogic = isMaskLogic(*Use.getParent(), ST);
        if (!IsMaskLogic && !dependsOnExec(C[R].Kind))
          return true;
        if (IsMaskLogic && C[R].Kind != Role::Control &&
            !keepsOnlyLiveLanes(*Use.getParent(), ST))
          Masks.insert(R);
      }
    }
  }
  return false;
}

bool wqm::restoresLanes(const Code &C, Index I) {
  const MachineInstr &MI = *C[I].MI;
  return C[I].Kind == Role::Control && C[I].WritesExec &&
         (movesMask(MI, C.ST) ||
          is_contained({MaskOp::Or, MaskOp::OrTerm, MaskOp::OrSaveExec},
                       C.ST.identifyMaskOp(MI)));
}

SmallVector<Index, 4> wqm::findSavesOfMask(const Code &C, Index Restore) {
  Code::Visited Seen;
  SmallVector<Index, 4> Defs, Saves;
  for (const MachineOperand &Use : C[Restore].MI->explicit_uses())
    C.findDefs(Use, Code::Joins::Cross, Seen, Defs);
  while (!Defs.empty()) {
    Index Def = Defs.pop_back_val();
    const MachineInstr &MI = *C[Def].MI;
    if (movesMask(MI, C.ST) && !MI.readsRegister(C.ST.exec(), &C.ST.TRI))
      C.findDefs(MI.getOperand(1), Code::Joins::Cross, Seen, Defs);
    else if (!MI.isImplicitDef())
      Saves.push_back(Def);
  }
  return Saves;
}

bool wqm::startsHarmlessElse(const Code &C, Index Restore) {
  const MachineBasicBlock &Flow = C.parent(Restore);
  auto IsHarmless = [&](const MachineBasicBlock *Else) {
    return Else->succ_size() == 1 && Flow.isSuccessor(*Else->succ_begin()) &&
           all_of(seq(C[*Else].Begin, C[*Else].FirstTerminator),
                  [&](Index I) { return C[I].Kind <= Role::CrossLane; });
  };
  return C.ST.identifyMaskOp(*C[Restore].MI) == MaskOp::OrSaveExec &&
         any_of(Flow.successors(), IsHarmless);
}

// An if becomes an s_and_saveexec only after register allocation.
bool wqm::choosesWaterfallLanes(const Code &C, Index I) {
  Index End = C[C.parent(I)].End;
  while (I != End && C[I].Kind != Role::Control)
    ++I;
  return I != End && C.ST.identifyMaskOp(*C[I].MI) == MaskOp::AndSaveExec;
}

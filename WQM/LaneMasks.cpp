//===- LaneMasks.cpp - Who makes and reads a mask of lanes ----------------===//

#include "LaneMasks.h"
#include "quadrille/Target/Exec.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

bool wqm::isMaskLogic(const MachineInstr &MI, const Subtarget &ST) {
  return MI.isCopy() ||
         is_contained({MaskOp::And, MaskOp::AndNot, MaskOp::Move, MaskOp::Not,
                       MaskOp::Or, MaskOp::OrNot, MaskOp::Select, MaskOp::Xor},
                      ST.identifyMaskOp(MI)) ||
         is_contained({Op::S_NAND_B32, Op::S_NAND_B64, Op::S_NOR_B32,
                       Op::S_NOR_B64, Op::S_XNOR_B32, Op::S_XNOR_B64},
                      ST.identify(MI));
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

/// What becomes of such a result is not followed.
static bool writesPhysicalScalar(const Instr &In, const Subtarget &ST) {
  return any_of(operandsWithEffects(*In.MI, ST), [&](const MachineOperand &MO) {
    if (!MO.isReg() || !MO.isDef() || !MO.getReg().isPhysical())
      return false;
    if (MO.getReg() == ST.reg(PhysReg::SCC))
      return In.SCCLiveAfter;
    return !MO.isDead() && !ST.isVectorRegister(MO) &&
           !ST.MRI.isConstantPhysReg(MO.getReg());
  });
}

BitVector wqm::findMasksReadAsAWhole(const Code &C) {
  const Subtarget &ST = C.ST;
  Code::Visited Seen;
  SmallVector<Index> Work;
  auto AddInputs = [&](Index Reader) {
    for (const MachineOperand &Use : C[Reader].MI->all_uses())
      if (Use.getReg().isVirtual() && !ST.isVectorRegister(Use))
        C.findDefs(Use, Code::Joins::Cross, Seen, Work);
  };
  for (Index I : seq(C.size())) {
    if (writesPhysicalScalar(C[I], ST))
      Work.push_back(I);
    if (!dependsOnExec(C[I].Kind) && !isMaskLogic(*C[I].MI, ST))
      AddInputs(I);
  }

  BitVector IsWhole(C.size());
  while (!Work.empty()) {
    Index I = Work.pop_back_val();
    if (IsWhole[I])
      continue;
    IsWhole.set(I);
    if (isMaskLogic(*C[I].MI, ST) && C[I].Kind != Role::Control &&
        !keepsOnlyLiveLanes(*C[I].MI, ST))
      AddInputs(I);
  }
  return IsWhole;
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

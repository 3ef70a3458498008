//===- LowerKills.cpp - Kill and demote -----------------------------------===//
//
// Both clear lanes from the live mask, end the wave if none is left, and then
// write EXEC as a terminator, so that no spill or copy can land after that.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "quadrille/Target/ShaderPass.h"
#include "llvm/CodeGen/ISDOpcodes.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

/// The compare that holds exactly where \p Survives does not, NaN included.
static Op findKillCompare(int64_t Survives) {
  static constexpr std::pair<ISD::CondCode, Op> Inverses[] = {
      {ISD::SETOEQ, Op::V_CMP_NEQ_F32_e64},
      {ISD::SETEQ, Op::V_CMP_NEQ_F32_e64},
      {ISD::SETOGT, Op::V_CMP_NGT_F32_e64},
      {ISD::SETGT, Op::V_CMP_NGT_F32_e64},
      {ISD::SETOGE, Op::V_CMP_NGE_F32_e64},
      {ISD::SETGE, Op::V_CMP_NGE_F32_e64},
      {ISD::SETOLT, Op::V_CMP_NLT_F32_e64},
      {ISD::SETLT, Op::V_CMP_NLT_F32_e64},
      {ISD::SETOLE, Op::V_CMP_NLE_F32_e64},
      {ISD::SETLE, Op::V_CMP_NLE_F32_e64},
      {ISD::SETONE, Op::V_CMP_NLG_F32_e64},
      {ISD::SETNE, Op::V_CMP_NLG_F32_e64},
      {ISD::SETO, Op::V_CMP_U_F32_e64},
      {ISD::SETUO, Op::V_CMP_O_F32_e64},
      {ISD::SETUEQ, Op::V_CMP_LG_F32_e64},
      {ISD::SETUNE, Op::V_CMP_EQ_F32_e64},
      {ISD::SETUGT, Op::V_CMP_LE_F32_e64},
      {ISD::SETUGE, Op::V_CMP_LT_F32_e64},
      {ISD::SETULT, Op::V_CMP_GE_F32_e64},
      {ISD::SETULE, Op::V_CMP_GT_F32_e64}};
  for (auto [Condition, Inverse] : Inverses)
    if (Condition == Survives)
      return Inverse;
  return Op::Other;
}

static MachineOperand use(Register Reg) {
  return MachineOperand::CreateReg(Reg, /*isDef=*/false);
}

namespace {

/// The lanes that a kill hits: the active ones whose bit in Mask is KillsOn.
struct Victims {
  MachineOperand Mask;
  bool KillsOn;
  /// Whether Mask names no inactive lane as a victim.
  bool IsWithinExec;

  /// Exactly the lanes in \p Reg, all of which are active.
  static Victims exactly(Register Reg) { return {use(Reg), true, true}; }
  static Victims outside(Register Reg) { return {use(Reg), false, false}; }

  /// The operations that take the victims out of a mask.
  MaskOp remove() const { return KillsOn ? MaskOp::AndNot : MaskOp::And; }
  MaskOp removeAsTerminator() const {
    return KillsOn ? MaskOp::AndNotTerm : MaskOp::AndTerm;
  }
};

} // namespace

/// Nothing, if \p Kill hits no lane.
static std::optional<Victims> findVictims(MachineInstr &Kill, Editor &Edit,
                                          const Subtarget &ST) {
  MachineOperand Condition = Kill.getOperand(0);
  if (Condition.isReg())
    Condition.setIsKill(false);

  if (ST.is(Kill, Op::SI_KILL_F32_COND_IMM_TERMINATOR)) {
    Op Compare = findKillCompare(Kill.getOperand(2).getImm());
    if (Compare == Op::Other) {
      reportError(*Kill.getMF(), "a kill has an unknown condition code",
                  Kill.getDebugLoc());
      return std::nullopt;
    }
    Edit.build(Compare, ST.vcc())
        .addImm(/*Modifiers=*/0)
        .add(Condition)
        .addImm(/*Modifiers=*/0)
        .add(Kill.getOperand(1))
        .addImm(/*Clamp=*/0);
    return Victims::exactly(ST.vcc());
  }

  bool KillsOn = Kill.getOperand(1).getImm() != 0;
  if (Condition.isReg())
    return Victims{Condition, KillsOn, /*IsWithinExec=*/false};
  if ((Condition.getImm() != 0) == KillsOn)
    return Victims::exactly(ST.exec());
  return std::nullopt;
}

static Victims restrictToExec(const Victims &Hit, Editor &Edit,
                              const Subtarget &ST) {
  if (Hit.IsWithinExec)
    return Hit;
  Register Active = Edit.createMask();
  Edit.build(Hit.KillsOn ? MaskOp::And : MaskOp::AndNot, Active)
      .addReg(ST.exec())
      .add(Hit.Mask);
  return Victims::exactly(Active);
}

/// The lanes of the quads that have no live lane.
static Victims findDeadQuads(Register LiveMask, Editor &Edit) {
  Register LiveQuads = Edit.createMask();
  Edit.build(MaskOp::WholeQuads, LiveQuads).addReg(LiveMask);
  return Victims::outside(LiveQuads);
}

/// Takes \p Leaving out of EXEC with a terminator, and splits the block there
/// if more code follows \p Kill. SCC gets its value from \p SavedSCC, if any.
static void turnOff(const Victims &Leaving, MachineInstr &Kill,
                    Register SavedSCC, Editor &Edit, const Subtarget &ST) {
  // An AND would overwrite SCC again. So it goes first, and a move ends the
  // block.
  MCRegister Exec = ST.exec();
  Register NewExec;
  if (SavedSCC) {
    NewExec = Edit.createMask();
    Edit.build(Leaving.remove(), NewExec).addReg(Exec).add(Leaving.Mask);
    Edit.restoreSCC(SavedSCC);
  }

  MachineBasicBlock &MBB = *Kill.getParent();
  auto Next = next_nodbg(MachineBasicBlock::iterator(Kill), MBB.end());
  // A second kill is a terminator now, but will turn into ordinary code.
  bool EndsBlock = Next == MBB.end() || (Next->isTerminator() &&
                                         !isKillOrDemote(ST.identify(*Next)));
  // At the end of a block, the write goes after any debug instructions.
  Edit.moveTo(MBB, EndsBlock ? Next : Kill, Kill.getDebugLoc());
  MachineInstr *Write = NewExec
                            ? Edit.build(MaskOp::MoveTerm, Exec).addReg(NewExec)
                            : Edit.build(Leaving.removeAsTerminator(), Exec)
                                  .addReg(Exec)
                                  .add(Leaving.Mask);
  if (!EndsBlock)
    Edit.splitAfter(*Write);
}

void Lowering::lowerKill(Index I) {
  MachineInstr &Kill = *C[I].MI;
  Edit.moveTo(Kill);
  std::optional<Victims> Hit = findVictims(Kill, Edit, ST);
  if (!Hit)
    return Edit.erase(Kill);
  Register SavedSCC = C[I].SCCLiveAfter ? Edit.saveSCC() : Register();

  // Inside a branch or a loop some live lanes are off, and must stay alive.
  Victims Dying = C[I].AtTopLevel ? *Hit : restrictToExec(*Hit, Edit, ST);
  // This clears SCC if no lane is left alive.
  Edit.build(Dying.remove(), liveMask()).addReg(liveMask()).add(Dying.Mask);
  Edit.build(ST.desc(Op::SI_EARLY_TERMINATE_SCC0));

  // Demoted lanes go on as helpers, in the quads that still have a live lane.
  bool KeepsHelpers =
      ST.is(Kill, Op::SI_DEMOTE_I1) && P.Modes[I].Base == Mode::WQM;
  Victims Leaving = KeepsHelpers ? findDeadQuads(liveMask(), Edit) : *Hit;
  turnOff(Leaving, Kill, SavedSCC, Edit, ST);
  Edit.erase(Kill);
}

// A loop collects the lanes that leave it in a mask, and turns them on again
// afterwards. A lane that is killed after it got into that mask would come back
// to life. In WQM it comes back as a helper, which does no harm.
void Lowering::keepKilledLanesOutOfLoopMasks() {
  auto IsKill = [&](Index I) { return isKillOrDemote(C[I].Opcode); };
  if (none_of(seq(C.size()), IsKill))
    return;

  for (MachineBasicBlock &MBB : C.MF) {
    const Block &B = C[MBB];
    for (Index I : seq(B.FirstTerminator, B.End)) {
      const MachineInstr &Latch = *C[I].MI;
      if (ST.identifyMaskOp(Latch) != MaskOp::AndNotTerm ||
          P.Modes[I].Base != Mode::Exact || !Latch.getOperand(2).isReg())
        continue;
      const MachineOperand &Mask = Latch.getOperand(2);
      Code::Visited Seen;
      SmallVector<Index, 2> Defs;
      C.findDefs(Mask, Code::Joins::Cross, Seen, Defs);
      // No kill can come between the making of the mask and this use of it.
      bool IsFresh =
          none_of(seq(B.Begin, B.End), IsKill) &&
          all_of(Defs, [&](Index D) { return &C.parent(D) == &MBB; });
      if (IsFresh)
        continue;
      Edit.moveTo(MBB, MBB.getFirstTerminator());
      Edit.build(ST.desc(MaskOp::And))
          .addDef(Mask.getReg(), {}, Mask.getSubReg())
          .addUse(Mask.getReg(), {}, Mask.getSubReg())
          .addUse(liveMask());
    }
  }
}

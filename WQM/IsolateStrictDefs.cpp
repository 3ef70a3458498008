//===- IsolateStrictDefs.cpp - Keep strict writes off other lanes ---------===//
//
// Out of SSA, a register can hold a value for lanes that are off: those on the
// other side of a branch, and those that have left a loop. A strict instruction
// would overwrite it. So such an instruction gets a register of its own, and a
// copy outside the strict region fills in the shared one.
//
//===----------------------------------------------------------------------===//

#include "Editor.h"
#include "Needs.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

namespace {

/// Isolates the strict definitions of one register. Each new register has the
/// class of the shared one, so that operands keep their sub-registers.
class Isolator {
public:
  Isolator(const Code &C, const Needs &N, Editor &Edit, Register Shared)
      : C(C), N(N), MRI(C.MF.getRegInfo()), Edit(Edit), Shared(Shared),
        Interval(C.LIS.getInterval(Shared)) {}

  bool isNeeded(ArrayRef<Index> Defs) const;
  bool separateJoins(ArrayRef<Index> Defs);
  /// Adds the copies into the shared register to \p Copies.
  void run(ArrayRef<Index> Defs, SmallVectorImpl<MachineInstr *> &Copies);

private:
  /// Which register has each part of what an operand reads.
  using Sources = SmallMapVector<Register, LaneBitmask, 2>;

  SmallVector<const MachineInstr *, 2>
  findWriters(const LiveRange &Range, const MachineInstr &Reader) const;
  Register shadowJoin(const LiveRange &Range, const VNInfo &Join,
                      LaneBitmask Parts);
  void assignRegisters(ArrayRef<Index> Defs);
  bool readsStrictly(const MachineInstr &Reader) const {
    return N.Instrs[C.indexOf(Reader)].Region >= Strict::WQM ||
           findRegionOfInputs(Reader, C.ST) != Strict::No;
  }
  void forEachPartRead(
      const MachineOperand &Use,
      function_ref<void(const LiveRange &, LaneBitmask)> Visit) const;
  Sources findSources(const MachineOperand &Use) const;
  void copyParts(Register To, const Sources &From);
  void gather(Register To, const Sources &From, MachineInstr &Reader);
  void setSource(MachineOperand &Use, Register Reg);
  void redirect(MachineOperand &Use);

  const Code &C;
  const Needs &N;
  MachineRegisterInfo &MRI;
  Editor &Edit;
  Register Shared;
  const LiveInterval &Interval;
  SmallDenseMap<const MachineInstr *, Register> Own;
};

} // namespace

static bool isUniformJoin(const VNInfo *Value, const Code &C) {
  return Value && Value->isPHIDef() && !C.isDivergentJoin(*Value);
}

bool Isolator::isNeeded(ArrayRef<Index> Defs) const {
  if (any_of(Interval.valnos, [&](const VNInfo *Value) {
        return !Value->isUnused() && C.isDivergentJoin(*Value);
      }))
    return true;
  // With no such join, a reader after the loop reads the register's last
  // writer.
  return any_of(MRI.use_nodbg_operands(Shared), [&](const MachineOperand &Use) {
    Code::Visited Seen;
    SmallVector<Index, 2> Writers;
    C.findDefs(Use, Code::Joins::Uniform, Seen, Writers);
    return any_of(Writers, [&](Index Def) {
      return binary_search(Defs, Def) &&
             C.leavesDivergentLoop(Def, C.indexOf(*Use.getParent()));
    });
  });
}

/// The writers of what \p Reader finds in \p Range, if they are all strict,
/// write the same part, and reach it with their extra lanes.
SmallVector<const MachineInstr *, 2>
Isolator::findWriters(const LiveRange &Range,
                      const MachineInstr &Reader) const {
  auto PartOf = [&](const MachineInstr *Writer) {
    return Writer->findRegisterDefOperand(Shared, nullptr)->getSubReg();
  };
  SmallVector<const MachineInstr *, 2> Writers;
  SmallSetVector<const VNInfo *, 4> Values;
  Values.insert(Range.Query(C.LIS.getInstructionIndex(Reader)).valueIn());
  for (size_t Next = 0; Next != Values.size(); ++Next) {
    const VNInfo *Value = Values[Next];
    if (!Value || C.isDivergentJoin(*Value))
      return {};
    if (Value->isPHIDef()) {
      for (const MachineBasicBlock *From :
           C.LIS.getMBBFromIndex(Value->def)->predecessors())
        Values.insert(Range.getVNInfoBefore(C.LIS.getMBBEndIdx(From)));
      continue;
    }
    const MachineInstr *Def = C.LIS.getInstructionFromIndex(Value->def);
    if (!Own.contains(Def) ||
        C.leavesDivergentLoop(C.indexOf(*Def), C.indexOf(Reader)) ||
        (!Writers.empty() && PartOf(Def) != PartOf(Writers.front())))
      return {};
    Writers.push_back(Def);
  }
  return Writers;
}

/// Writers whose values meet at a uniform join share their new register.
void Isolator::assignRegisters(ArrayRef<Index> Defs) {
  for (Index I : Defs)
    Own[C[I].MI] = Register();
  EquivalenceClasses<const MachineInstr *> Webs;
  auto Unite = [&](const LiveRange &Range, const MachineInstr &Reader) {
    SmallVector<const MachineInstr *, 2> Writers = findWriters(Range, Reader);
    for (const MachineInstr *Writer : Writers)
      Webs.unionSets(Writers.front(), Writer);
  };
  for (const MachineInstr &Reader : MRI.use_nodbg_instructions(Shared)) {
    if (!Interval.hasSubRanges())
      Unite(Interval, Reader);
    for (const LiveInterval::SubRange &Part : Interval.subranges())
      Unite(Part, Reader);
  }
  for (Index I : Defs) {
    Register &Reg = Own[Webs.getOrInsertLeaderValue(C[I].MI)];
    if (!Reg)
      Reg = MRI.cloneVirtualRegister(Shared);
    Own[C[I].MI] = Reg;
  }
}

/// Leaves out the parts that are undefined there.
void Isolator::forEachPartRead(
    const MachineOperand &Use,
    function_ref<void(const LiveRange &, LaneBitmask)> Visit) const {
  LaneBitmask Read = MRI.getMaxLaneMaskForVReg(Shared) &
                     C.ST.TRI.getSubRegIndexLaneMask(Use.getSubReg());
  auto Offer = [&](const LiveRange &Range, LaneBitmask Parts) {
    if (Parts.any() &&
        Range.Query(C.LIS.getInstructionIndex(*Use.getParent())).valueIn())
      Visit(Range, Parts);
  };
  if (!Interval.hasSubRanges())
    Offer(Interval, Read);
  for (const LiveInterval::SubRange &Part : Interval.subranges())
    Offer(Part, Part.LaneMask & Read);
}

Isolator::Sources Isolator::findSources(const MachineOperand &Use) const {
  Sources Found;
  forEachPartRead(Use, [&](const LiveRange &Range, LaneBitmask Parts) {
    SmallVector<const MachineInstr *, 2> Writers =
        findWriters(Range, *Use.getParent());
    Found[Writers.empty() ? Shared : Own.lookup(Writers.front())] |= Parts;
  });
  return Found;
}

void Isolator::copyParts(Register To, const Sources &From) {
  bool IsFirst = true;
  for (auto [Source, Parts] : From) {
    SmallVector<unsigned> Pieces;
    if (Parts == MRI.getMaxLaneMaskForVReg(Shared))
      Pieces.push_back(0);
    else
      C.ST.TRI.getCoveringSubRegIndexes(MRI.getRegClass(Shared), Parts, Pieces);
    for (unsigned Piece : Pieces)
      Edit.build(C.ST.TII.get(TargetOpcode::COPY))
          .addDef(To, getUndefRegState(std::exchange(IsFirst, false) && Piece),
                  Piece)
          .addUse(Source, {}, Piece);
  }
}

void Isolator::gather(Register To, const Sources &From, MachineInstr &Reader) {
  Edit.moveTo(Reader);
  copyParts(To, From);
}

/// A register that has \p Parts of the shared one at the uniform \p Join, from
/// a copy on each way there.
Register Isolator::shadowJoin(const LiveRange &Range, const VNInfo &Join,
                              LaneBitmask Parts) {
  Register Shadow = MRI.cloneVirtualRegister(Shared);
  Sources Whole;
  Whole[Shared] = Parts;
  SmallSetVector<const VNInfo *, 4> Joins;
  SmallPtrSet<const MachineBasicBlock *, 4> Filled;
  Joins.insert(&Join);
  for (size_t Next = 0; Next != Joins.size(); ++Next)
    for (MachineBasicBlock *From :
         C.LIS.getMBBFromIndex(Joins[Next]->def)->predecessors()) {
      const VNInfo *Value = Range.getVNInfoBefore(C.LIS.getMBBEndIdx(From));
      if (isUniformJoin(Value, C)) {
        Joins.insert(Value);
      } else if (Filled.insert(From).second) {
        Edit.moveTo(*From, From->getFirstTerminator());
        if (Value)
          copyParts(Shadow, Whole);
        else
          Edit.build(Op::IMPLICIT_DEF, Shadow);
      }
    }
  return Shadow;
}

/// A strict reader of a join that findWriters() cannot follow would go on
/// reading the shared register, and so make the copies into that strict.
bool Isolator::separateJoins(ArrayRef<Index> Defs) {
  for (Index I : Defs)
    Own[C[I].MI] = Register();
  bool Changed = false;
  for (MachineOperand *Use :
       to_vector(make_pointer_range(MRI.use_nodbg_operands(Shared)))) {
    MachineInstr &Reader = *Use->getParent();
    if (Use->isUndef() || Use->isTied() || !readsStrictly(Reader))
      continue;
    Sources From;
    forEachPartRead(*Use, [&](const LiveRange &Range, LaneBitmask Parts) {
      const VNInfo *Value =
          Range.Query(C.LIS.getInstructionIndex(Reader)).valueIn();
      bool IsMixed =
          isUniformJoin(Value, C) && findWriters(Range, Reader).empty();
      From[IsMixed ? shadowJoin(Range, *Value, Parts) : Shared] |= Parts;
    });
    if (From.size() == From.count(Shared))
      continue;
    Register Whole = From.front().first;
    if (From.size() > 1) {
      Whole = MRI.cloneVirtualRegister(Shared);
      gather(Whole, From, Reader);
    }
    setSource(*Use, Whole);
    Changed = true;
  }
  return Changed;
}

void Isolator::setSource(MachineOperand &Use, Register Reg) {
  Edit.willChange(*Use.getParent());
  Use.setReg(Reg);
  Use.setIsKill(false);
  Edit.willChange(*Use.getParent());
}

void Isolator::redirect(MachineOperand &Use) {
  MachineInstr &Reader = *Use.getParent();
  Sources From = Use.isUndef() ? Sources() : findSources(Use);
  Register Reg = Shared;
  if (Use.isTied()) {
    Reg = Own.lookup(&Reader);
    if (!Reg)
      return;
    if (From.size() != 1 || From.front().first != Reg)
      gather(Reg, From, Reader);
    Use.setIsUndef(From.empty());
  } else if (From.size() == 1) {
    Reg = From.front().first;
  } else if (From.size() > 1 && readsStrictly(Reader)) {
    Reg = MRI.cloneVirtualRegister(Shared);
    gather(Reg, From, Reader);
  }
  setSource(Use, Reg);
}

void Isolator::run(ArrayRef<Index> Defs,
                   SmallVectorImpl<MachineInstr *> &Copies) {
  assignRegisters(Defs);
  for (MachineOperand *Use :
       to_vector(make_pointer_range(MRI.use_nodbg_operands(Shared))))
    redirect(*Use);

  for (Index I : Defs) {
    MachineInstr &MI = *C[I].MI;
    Edit.moveTo(*MI.getParent(), std::next(MI.getIterator()));
    for (MachineOperand &Def : MI.all_defs()) {
      if (Def.getReg() != Shared)
        continue;
      unsigned Piece = Def.getSubReg();
      Copies.push_back(
          Edit.build(C.ST.TII.get(TargetOpcode::COPY))
              .addDef(Shared, getUndefRegState(Def.isUndef()), Piece)
              .addUse(Own[&MI], {}, Piece));
      Def.setReg(Own[&MI]);
      Def.setIsDead(false);
      Def.setIsUndef(Piece && !Def.isTied());
    }
  }
}

static MapVector<Register, SmallVector<Index, 2>>
findStrictDefs(const Code &C, const Needs &N) {
  MapVector<Register, SmallVector<Index, 2>> StrictDefs;
  for (Index I : seq(C.size()))
    if (N.Instrs[I].Region >= Strict::WQM)
      for (const MachineOperand &Def : C[I].MI->all_defs())
        if (Def.getReg().isVirtual() && C.ST.isVectorRegister(Def))
          if (auto &Defs = StrictDefs[Def.getReg()];
              Defs.empty() || Defs.back() != I)
            Defs.push_back(I);
  return StrictDefs;
}

bool wqm::separateStrictJoins(const Code &C, const Needs &N) {
  Editor Edit(C);
  bool Changed = false;
  for (auto &[Reg, Defs] : findStrictDefs(C, N))
    if (Isolator Register(C, N, Edit, Reg); Register.isNeeded(Defs))
      Changed |= Register.separateJoins(Defs);
  Edit.finish();
  return Changed;
}

bool wqm::isolateStrictDefs(const Code &C, const Needs &N) {
  MachineRegisterInfo &MRI = C.MF.getRegInfo();
  Editor Edit(C);
  SmallVector<MachineInstr *> Copies;
  for (auto &[Reg, Defs] : findStrictDefs(C, N)) {
    // The allocator sets registers aside for strict code only if they cannot be
    // AGPRs.
    if (const auto *VGPRs = C.ST.findVGPRClass(*MRI.getRegClass(Reg)))
      MRI.setRegClass(Reg, VGPRs);
    if (Isolator Register(C, N, Edit, Reg); Register.isNeeded(Defs))
      Register.run(Defs, Copies);
  }
  Edit.finish();

  for (MachineInstr *Copy : Copies)
    if (Copy->getOperand(0).isDead())
      Edit.erase(*Copy);
  Edit.finish();
  return !Copies.empty();
}

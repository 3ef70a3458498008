//===- MaskStrictConditions.cpp - Keep extra lanes out of branches --------===//
//
// A compare gives zero for the lanes that are off, and LLVM counts on that: a
// loop adds the result to the lanes that it will turn on again. In a strict
// region no lane is off. So code outside the region reads a masked copy.
// Logic on such masks is done twice, since its result may be a plain number
// that has bits for any lane.
//
//===----------------------------------------------------------------------===//

#include "Editor.h"
#include "LaneMasks.h"
#include "Needs.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

namespace {

/// A lane mask that has bits for the extra lanes.
struct Condition {
  MachineOperand *Def;
  SmallVector<MachineOperand *, 2> StrictUses;
  /// The strict logic that reads it.
  SmallVector<const MachineInstr *, 2> Logic;
  bool HasOtherUse = false;
};

} // namespace

static bool isMask(const MachineOperand &Def, const Subtarget &ST) {
  if (!Def.getReg().isVirtual() || ST.isVectorRegister(Def))
    return false;
  TypeSize Size =
      Def.getSubReg()
          ? TypeSize::getFixed(ST.TRI.getSubRegIdxSize(Def.getSubReg()))
          : ST.TRI.getRegSizeInBits(Def.getReg(), ST.MRI);
  return Size == ST.TRI.getRegSizeInBits(ST.savedMaskClass());
}

/// Starts from the strict compares, and follows the logic that strict code does
/// on them.
static SmallVector<Condition> findConditions(const Code &C, const Needs &N) {
  const Subtarget &ST = C.ST;
  SetVector<Index> Makers;
  for (Index I : N.FeedsStrictCode.set_bits())
    if (dependsOnExec(C[I].Kind) && C[I].Kind != Role::Call &&
        !readsOneLane(C[I].Opcode) && C[I].Opcode != Op::STRICT_WWM &&
        C[I].Opcode != Op::STRICT_WQM && !C[I].MI->isCopy())
      Makers.insert(I);

  SmallVector<Condition> Found;
  for (size_t Next = 0; Next != Makers.size(); ++Next) {
    Index Maker = Makers[Next];
    for (MachineOperand &Def : C[Maker].MI->all_defs()) {
      if (!isMask(Def, ST))
        continue;
      Condition &Mask = Found.emplace_back(Condition{&Def, {}, {}});
      for (MachineOperand &Use : ST.MRI.use_nodbg_operands(Def.getReg())) {
        Code::Visited Seen;
        SmallVector<Index, 2> Writers;
        C.findDefs(Use, Code::Joins::Cross, Seen, Writers);
        if (!is_contained(Writers, Maker))
          continue;
        Index R = C.indexOf(*Use.getParent());
        bool IsStrict = N.FeedsStrictCode[R] ||
                        findRegionOfInputs(*C[R].MI, ST) != Strict::No;
        if (IsStrict && isMaskLogic(*C[R].MI, ST))
          Mask.Logic.push_back(C[R].MI);
        if (!IsStrict || Writers.size() != 1 ||
            Use.getSubReg() != Def.getSubReg()) {
          Mask.HasOtherUse |= !IsStrict;
          continue;
        }
        Mask.StrictUses.push_back(&Use);
        if (isMaskLogic(*C[R].MI, ST))
          Makers.insert(R);
      }
    }
  }
  return Found;
}

/// Logic that is done twice needs masked inputs the second time.
static void spreadOtherUses(MutableArrayRef<Condition> Conditions) {
  DenseMap<const MachineInstr *, SmallVector<Condition *, 2>> Inputs;
  SmallVector<Condition *> Work;
  for (Condition &Mask : Conditions) {
    for (const MachineInstr *Reader : Mask.Logic)
      Inputs[Reader].push_back(&Mask);
    if (Mask.HasOtherUse)
      Work.push_back(&Mask);
  }
  while (!Work.empty())
    for (Condition *Input :
         Inputs.lookup(Work.pop_back_val()->Def->getParent()))
      if (!std::exchange(Input->HasOtherUse, true))
        Work.push_back(Input);
}

/// Writes the register of \p Def again, for the lanes that are on. \p Wide is
/// about to take its place.
static void buildMasked(MachineOperand &Def, Register Wide, const Code &C,
                        Editor &Edit) {
  MachineInstr &Maker = *Def.getParent();
  Edit.moveTo(*Maker.getParent(), std::next(Maker.getIterator()),
              Maker.getDebugLoc());
  Register SCC = C[C.indexOf(Maker)].SCCLiveAfter ? Edit.saveSCC() : Register();
  if (isMaskLogic(Maker, C.ST)) {
    MachineInstrBuilder Again = Edit.build(Maker.getDesc());
    for (const MachineOperand &MO : Maker.explicit_operands())
      Again.add(MO);
  } else {
    Edit.build(C.ST.desc(MaskOp::And))
        .addDef(Def.getReg(), getUndefRegState(Def.isUndef()), Def.getSubReg())
        .addReg(Wide)
        .addReg(C.ST.exec());
  }
  if (SCC)
    Edit.restoreSCC(SCC);
}

bool wqm::maskStrictConditions(const Code &C, const Needs &N) {
  SmallVector<Condition> Conditions = findConditions(C, N);
  spreadOtherUses(Conditions);
  erase_if(Conditions, [](const Condition &Mask) {
    return !Mask.HasOtherUse || Mask.Def->isTied();
  });

  // All logic is repeated before any of its inputs is renamed.
  Editor Edit(C);
  SmallVector<Register> Wides;
  for (const Condition &Mask : Conditions) {
    Wides.push_back(Edit.createMask());
    buildMasked(*Mask.Def, Wides.back(), C, Edit);
  }
  for (auto [Mask, Wide] : zip(Conditions, Wides)) {
    Mask.StrictUses.push_back(Mask.Def);
    for (MachineOperand *MO : Mask.StrictUses) {
      Edit.willChange(*MO->getParent());
      MO->setReg(Wide);
      MO->setSubReg(0);
      MO->setIsUndef(false);
    }
  }
  return Edit.finish();
}

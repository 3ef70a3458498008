//===- MaskStrictConditions.cpp - Keep extra lanes out of branches --------===//
//
// A compare gives zero for the lanes that are off, and LLVM counts on that: a
// loop adds the result to the lanes that it will turn on again. In a strict
// region no lane is off. So code outside the region reads a masked copy.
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
      Condition &Mask = Found.emplace_back(Condition{&Def, {}});
      for (MachineOperand &Use : ST.MRI.use_nodbg_operands(Def.getReg())) {
        Code::Visited Seen;
        SmallVector<Index, 2> Writers;
        C.findDefs(Use, Code::Joins::Cross, Seen, Writers);
        if (!is_contained(Writers, Maker))
          continue;
        Index R = C.indexOf(*Use.getParent());
        bool IsStrict = N.FeedsStrictCode[R] ||
                        findRegionOfInputs(*C[R].MI, ST) != Strict::No;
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

bool wqm::maskStrictConditions(const Code &C, const Needs &N) {
  Editor Edit(C);
  for (Condition &Mask : findConditions(C, N)) {
    if (!Mask.HasOtherUse || Mask.Def->isTied())
      continue;
    MachineOperand Masked = *Mask.Def;
    MachineInstr &Maker = *Mask.Def->getParent();
    Register Wide = Edit.createMask();
    Mask.StrictUses.push_back(Mask.Def);
    for (MachineOperand *MO : Mask.StrictUses) {
      Edit.willChange(*MO->getParent());
      MO->setReg(Wide);
      MO->setSubReg(0);
      MO->setIsUndef(false);
    }

    Edit.moveTo(*Maker.getParent(), std::next(Maker.getIterator()),
                Maker.getDebugLoc());
    Register SCC =
        C[C.indexOf(Maker)].SCCLiveAfter ? Edit.saveSCC() : Register();
    Edit.build(C.ST.desc(MaskOp::And))
        .addDef(Masked.getReg(), getUndefRegState(Masked.isUndef()),
                Masked.getSubReg())
        .addReg(Wide)
        .addReg(C.ST.exec());
    if (SCC)
      Edit.restoreSCC(SCC);
  }
  return Edit.finish();
}

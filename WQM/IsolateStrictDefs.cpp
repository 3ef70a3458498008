//===- IsolateStrictDefs.cpp - Keep strict writes off other lanes ---------===//
//
// Out of SSA, the two sides of a divergent branch write one register, each in
// its own lanes. A strict instruction writes all lanes, and would overwrite the
// other side's value. So it gets a register of its own, and a copy outside the
// strict region fills in the shared one.
//
//===----------------------------------------------------------------------===//

#include "Editor.h"
#include "Needs.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

static bool isWholeVectorResult(const MachineOperand &Def,
                                const Subtarget &ST) {
  return Def.getReg().isVirtual() && ST.isVectorRegister(Def) &&
         !Def.getSubReg() && !Def.isTied() && !ST.MRI.hasOneDef(Def.getReg());
}

bool wqm::isolateStrictDefs(const Code &C, const Needs &N) {
  MachineRegisterInfo &MRI = C.MF.getRegInfo();
  MapVector<Register, SmallVector<MachineOperand *, 2>> StrictDefs;
  for (Index I : seq(C.size()))
    if (N.Instrs[I].Region >= Strict::WQM)
      for (MachineOperand &Def : C[I].MI->all_defs())
        if (isWholeVectorResult(Def, C.ST))
          StrictDefs[Def.getReg()].push_back(&Def);

  Editor Edit(C);
  SmallVector<MachineInstr *> Copies;
  for (auto &[Shared, Defs] : StrictDefs) {
    const LiveInterval &Interval = C.LIS.getInterval(Shared);
    if (none_of(Interval.valnos, std::mem_fn(&VNInfo::isPHIDef)))
      continue;
    auto Query = [&](const MachineOperand &MO) {
      return Interval.Query(C.LIS.getInstructionIndex(*MO.getParent()));
    };

    SmallDenseMap<const VNInfo *, Register> Own;
    for (MachineOperand *Def : Defs)
      Own[Query(*Def).valueDefined()] = MRI.cloneVirtualRegister(Shared);
    for (MachineOperand &Use :
         make_early_inc_range(MRI.use_nodbg_operands(Shared)))
      if (Register Reg = Own.lookup(Query(Use).valueIn()); Reg && !Use.isTied())
        Use.setReg(Reg);
    for (MachineOperand *Def : Defs) {
      MachineInstr &MI = *Def->getParent();
      Def->setReg(Own.lookup(Query(*Def).valueDefined()));
      Def->setIsDead(false);
      Edit.moveTo(*MI.getParent(), std::next(MI.getIterator()));
      Copies.push_back(Edit.copy(Shared, Def->getReg()));
    }
  }
  Edit.finish();

  for (MachineInstr *Copy : Copies)
    if (Copy->getOperand(0).isDead())
      Edit.erase(*Copy);
  Edit.finish();
  return !Copies.empty();
}

//===- ReplayArguments.cpp - Find the parts of lowered arguments ----------===//
//
// The target puts each part of an argument in the right place, whatever it then
// makes of the bits. So the registers and stack slots that an argument was
// built from are its parts, in order.
//
//===----------------------------------------------------------------------===//

#include "Boundaries.h"
#include "quadrille/Target/Generic.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace quadrille;

/// The copies from registers and the loads from the stack behind \p Reg.
static SmallSetVector<MachineInstr *, 4>
findSources(Register Reg, const MachineRegisterInfo &MRI) {
  SmallSetVector<MachineInstr *, 4> Sources;
  SmallPtrSet<MachineInstr *, 16> Seen;
  SmallVector<Register> Work = {Reg};
  while (!Work.empty()) {
    MachineInstr *Def = MRI.getVRegDef(Work.pop_back_val());
    if (!Seen.insert(Def).second)
      continue;
    if (isa<GLoad>(Def) ||
        (Def->isCopy() && Def->getOperand(1).getReg().isPhysical()))
      Sources.insert(Def);
    else
      for (const MachineOperand &Use : reverse(Def->explicit_uses()))
        if (Use.isReg())
          Work.push_back(Use.getReg());
  }
  return Sources;
}

static void buildPart(Register Part, MachineInstr &Source,
                      MachineIRBuilder &B) {
  Register Bits = Source.getOperand(0).getReg();
  if (const auto *Load = dyn_cast<GLoad>(&Source))
    // STOCK-FAULT(half-slot-read): The target may have read only half of the
    // slot.
    B.buildLoad(Part, Load->getPointerReg(),
                *B.getMF().getMachineMemOperand(&Load->getMMO(), 0, S32));
  else if (B.getMRI()->getType(Bits).isVector())
    B.buildBitcast(Part, Bits);
  else
    B.buildAnyExtOrTrunc(Part, Bits);
}

bool ReplayArguments::lowerFormalArguments(MachineIRBuilder &B,
                                           const Function &,
                                           ArrayRef<ArrayRef<Register>> VRegs,
                                           FunctionLoweringInfo &) const {
  const MachineRegisterInfo &MRI = *B.getMRI();
  for (auto [Leaves, Parts] : zip(Lowered, VRegs)) {
    ArrayRef<Register> Rest = Parts;
    for (Register Leaf : Leaves) {
      // A leaf without 16-bit elements is a single part as it stands.
      if (!Rest.empty() && MRI.getType(Rest.front()) == MRI.getType(Leaf) &&
          MRI.getType(Leaf).getScalarSizeInBits() != 16) {
        B.buildCopy(Rest.consume_front(), Leaf);
        continue;
      }
      for (MachineInstr *Source : findSources(Leaf, MRI)) {
        if (Rest.empty())
          return false;
        buildPart(Rest.consume_front(), *Source, B);
      }
    }
    if (!Leaves.empty() && !Rest.empty())
      return false;
    // These belong to an argument with no marker, whose new registers go
    // unread.
    for (Register Part : Rest)
      B.buildUndef(Part);
  }
  return true;
}

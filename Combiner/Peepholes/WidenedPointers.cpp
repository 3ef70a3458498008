//===- WidenedPointers.cpp - Make each 64-bit table address once ----------===//
//
// A shader gets 32-bit pointers to its descriptors. The high half is added in
// each block that loads one, and the load could not leave that block.
//
//===----------------------------------------------------------------------===//

#include "WidenedPointers.h"
#include "quadrille/Target/Hoisting.h"
#include "quadrille/Target/Liveness.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace quadrille;

namespace {

/// A register whose halves only ever get one value each.
struct WidenedPointer {
  /// Definitions of one half do the same.
  SmallVector<MachineInstr *, 2> Lows, Highs;
  /// In the entry block: the one of Lows, or else what they copy.
  MachineOperand *Origin = nullptr;
};

} // namespace

static bool doSame(ArrayRef<MachineInstr *> Defs) {
  const MachineInstr &First = *Defs.front();
  return all_of(Defs.drop_front(), [&](const MachineInstr *MI) {
    return MI->getOpcode() == First.getOpcode() &&
           MI->getOperand(0).getSubReg() == First.getOperand(0).getSubReg() &&
           MI->getOperand(1).isIdenticalTo(First.getOperand(1));
  });
}

/// The definition in the entry block of all that \p Read reads, if it has no
/// other.
static MachineOperand *findEntryDef(const MachineOperand &Read,
                                    const Subtarget &ST) {
  if (!isInFile(Read.getReg(), /*OfVectors=*/false, ST))
    return nullptr;
  MachineOperand *Found = nullptr;
  unsigned Seen = 0;
  for (MachineOperand &Def : ST.MRI.def_operands(Read.getReg())) {
    if (++Seen > 2 || !Def.getParent()->getParent()->isEntryBlock())
      return nullptr;
    if (Def.getSubReg() == Read.getSubReg() && !Found)
      Found = &Def;
    else if ((ST.TRI.getSubRegIndexLaneMask(Def.getSubReg()) &
              ST.TRI.getSubRegIndexLaneMask(Read.getSubReg()))
                 .any())
      return nullptr;
  }
  return Found;
}

static std::optional<WidenedPointer> matchWidened(Register Reg,
                                                  const Subtarget &ST) {
  WidenedPointer P;
  for (MachineInstr &MI : ST.MRI.def_instructions(Reg)) {
    if (MI.getNumOperands() != 2 || !MI.getOperand(0).getSubReg())
      return std::nullopt;
    if (MI.isCopy())
      P.Lows.push_back(&MI);
    else if (ST.is(MI, Op::S_MOV_B32) && MI.getOperand(1).isImm())
      P.Highs.push_back(&MI);
    else
      return std::nullopt;
  }
  auto Half = [&](ArrayRef<MachineInstr *> Defs) {
    return ST.TRI.getSubRegIdxOffset(Defs.front()->getOperand(0).getSubReg());
  };
  if (P.Lows.empty() || P.Highs.empty() || !doSame(P.Lows) ||
      !doSame(P.Highs) || Half(P.Lows) != 0 || Half(P.Highs) != 32)
    return std::nullopt;
  MachineInstr &Low = *P.Lows.front();
  P.Origin = P.Lows.size() == 1 && Low.getParent()->isEntryBlock()
                 ? &Low.getOperand(0)
                 : findEntryDef(Low.getOperand(1), ST);
  if (!P.Origin || P.Origin->getParent()->isTerminator() ||
      P.Origin->getParent()->isBundled())
    return std::nullopt;
  return P;
}

bool quadrille::widenPointersOnEntry(ArrayRef<Register> Addresses,
                                     MachineFunction &MF, const Subtarget &ST,
                                     LiveIntervals &LIS) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  MachineBasicBlock &Entry = MF.front();
  DenseMap<std::pair<const MachineOperand *, int64_t>, Register> ByValue;
  SmallSetVector<Register, 8> Touched;
  auto Erase = [&](ArrayRef<MachineInstr *> Defs) {
    for (MachineInstr *MI : Defs) {
      LIS.RemoveMachineInstrFromMaps(*MI);
      MI->eraseFromParent();
    }
  };
  auto MoveAfter = [&](MachineInstr &MI, MachineInstr &Earlier) {
    LIS.RemoveMachineInstrFromMaps(MI);
    Entry.insertAfter(Earlier.getIterator(), MI.removeFromParent());
    LIS.InsertMachineInstrInMaps(MI);
    MI.setDebugLoc({});
  };

  for (Register Reg : Addresses) {
    std::optional<WidenedPointer> P = matchWidened(Reg, ST);
    if (!P || countDwords(MRI.getMaxLaneMaskForVReg(Reg)) != 2)
      continue;
    MachineInstr &Low = *P->Lows.front(), &High = *P->Highs.front();
    bool StartsHere = P->Origin->getParent() == &Low;
    // A definition in the entry block may have readers there, and has to stay.
    auto IsOnEntry = [&](MachineInstr *MI) {
      return MI->getParent() == &Entry;
    };
    bool Stays = any_of(P->Highs, IsOnEntry) ||
                 (!StartsHere && any_of(P->Lows, IsOnEntry));
    if (Stays && !(StartsHere && P->Highs.size() == 1))
      continue;
    Register First =
        ByValue.try_emplace({P->Origin, High.getOperand(1).getImm()}, Reg)
            .first->second;
    if (Stays)
      continue;
    if (!StartsHere)
      Touched.insert(Low.getOperand(1).getReg());
    if (!StartsHere && First != Reg &&
        MRI.constrainRegClass(First, MRI.getRegClass(Reg))) {
      Erase(P->Lows);
      Erase(P->Highs);
      MRI.replaceRegWith(Reg, First);
      LIS.removeInterval(Reg);
      Touched.insert(First);
      continue;
    }
    Erase(ArrayRef(P->Lows).drop_front());
    Erase(ArrayRef(P->Highs).drop_front());
    if (!StartsHere)
      MoveAfter(Low, *P->Origin->getParent());
    MoveAfter(High, Low);
    Low.getOperand(0).setIsUndef();
    High.getOperand(0).setIsUndef(false);
    Touched.insert(Reg);
  }
  for (Register Reg : Touched)
    refreshInterval(Reg, LIS, MRI);
  return !Touched.empty();
}

//===- ScalarPressure.cpp - How many SGPRs are in use ---------------------===//

#include "ScalarPressure.h"
#include "quadrille/Target/Invariant.h"
#include <numeric>

using namespace llvm;
using namespace quadrille;

/// What is left for saved masks, constants, and holes between tuples.
static constexpr int Margin = 16;
/// How far ahead of a load its registers are followed.
static constexpr unsigned Horizon = 1024;

ScalarPressure::ScalarPressure(const MachineFunction &MF, const Subtarget &ST)
    : ST(ST) {
  int Set = *ST.TRI.getRegClassPressureSets(&ST.regClass(RegClass::SReg_32));
  Limit = int(ST.TRI.getRegPressureSetLimit(MF, Set)) - Margin;
  Spans.resize(ST.MRI.getNumVirtRegs());
}

unsigned ScalarPressure::append(const MachineInstr &MI) {
  ++Length;
  for (const MachineOperand &MO : MI.operands())
    if (MO.isReg() && MO.getReg().isVirtual()) {
      Span &Life = Spans[MO.getReg()];
      (MO.isDef() ? Life.Def : Life.LastUse) = Length;
    }
  return Length;
}

void ScalarPressure::count() {
  InUse.resize(Length + 1);
  for (unsigned Index : seq(unsigned(Spans.size()))) {
    Register Reg = Register::index2VirtReg(Index);
    auto [Def, LastUse] = Spans[Reg];
    if (!Def || LastUse <= Def)
      continue;
    Bank Home = ST.bankOf(Reg);
    const MachineInstr *MI = ST.MRI.getVRegDef(Reg);
    if ((Home != Bank::SGPR && Home != Bank::VCC) || !MI ||
        is_contained({TargetOpcode::G_CONSTANT, TargetOpcode::G_FCONSTANT},
                     MI->getOpcode()))
      continue;
    int Dwords =
        divideCeil(Home == Bank::VCC
                       ? ST.waveSize()
                       : ST.TRI.getRegSizeInBits(Reg, ST.MRI).getFixedValue(),
                   32);
    InUse[Def] += Dwords;
    InUse[LastUse] -= Dwords;
  }
  std::partial_sum(InUse.begin(), InUse.end(), InUse.begin());
}

bool ScalarPressure::reserve(ArrayRef<ScalarLoad> Group, unsigned From,
                             unsigned Width) {
  if (InUse.empty())
    count();
  auto LastUse = [&](const ScalarLoad &L) {
    return std::min(Spans[L.MI->getOperand(0).getReg()].LastUse,
                    From + Horizon);
  };
  // A tuple is allocated and spilled whole.
  unsigned Until = From;
  for (const ScalarLoad &L : Group) {
    invariant(From <= L.Position, "a wide load comes ahead of its group");
    Until = std::max(Until, LastUse(L));
  }
  SmallVector<int, 256> Merged(InUse.begin() + From, InUse.begin() + Until);
  for (const ScalarLoad &L : Group)
    for (unsigned At = L.Position; At < LastUse(L); ++At)
      Merged[At - From] -= L.End - L.Begin;
  for (int &Count : Merged)
    Count += Width;
  if (any_of(Merged, [&](int Count) { return Count > Limit; }))
    return false;
  copy(Merged, InUse.begin() + From);
  return true;
}

//===- SunkHalfLoad.cpp - Keep the load of a half in its place ------------===//
//
// Stock pass: amdgpu-regbank-combiner
// Trigger:    A byte or half that is loaded, and put into a pair of halves. It
//             makes a D16 load where the pair is made, even past a store or a
//             barrier, and repeats a load that is volatile or atomic.
// Remedy:     Unless the load can move there, freeze the bits of the pair.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Generic.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

static bool canSink(const GExtLoad &Load, const MachineInstr &To) {
  constexpr unsigned MaxDistance = 64;
  if (!Load.isSimple() || Load.getParent() != To.getParent())
    return false;
  unsigned Distance = 0;
  return none_of(instructionsWithoutDebug(Load.getIterator(), To.getIterator()),
                 [&](const MachineInstr &MI) {
                   return ++Distance > MaxDistance || MI.isLoadFoldBarrier() ||
                          (MI.mayLoad() && MI.hasOrderedMemoryRef());
                 });
}

/// The stock pattern is three deep. The rest is for what folds away first.
static bool mayHoldFixedLoad(Register Bits, const MachineInstr &Pair,
                             const MachineRegisterInfo &MRI) {
  constexpr unsigned MaxDepth = 6;
  SmallVector<std::pair<Register, unsigned>> Pending = {{Bits, 0}};
  while (!Pending.empty()) {
    auto [Reg, Depth] = Pending.pop_back_val();
    const MachineInstr *Def = Reg.isVirtual() ? MRI.getVRegDef(Reg) : nullptr;
    if (!Def)
      continue;
    if (const auto *Load = dyn_cast<GExtLoad>(Def);
        Load && !canSink(*Load, Pair))
      return true;
    if (Depth < MaxDepth &&
        is_contained({COPY, G_AND, G_OR, G_XOR, G_ADD, G_SUB, G_SHL, G_LSHR,
                      G_ASHR, G_TRUNC, G_ANYEXT, G_ZEXT, G_SEXT},
                     Def->getOpcode()))
      for (const MachineOperand &Input : Def->all_uses())
        Pending.emplace_back(Input.getReg(), Depth + 1);
  }
  return false;
}

Guard quadrille::guardSunkHalfLoad(MachineFunction &, const Subtarget &ST) {
  if (!ST.has(Feature::GFX9Insts))
    return {};
  return Guard({G_BITCAST}, [&ST](MachineInstr &MI) {
    MachineOperand &Bits = MI.getOperand(1);
    if (ST.MRI.getType(Bits.getReg()) != S32 ||
        !mayHoldFixedLoad(Bits.getReg(), MI, ST.MRI))
      return Outcome::Unchanged;
    Bits.setReg(MachineIRBuilder(MI).buildFreeze(S32, Bits).getReg(0));
    return Outcome::Changed;
  });
}

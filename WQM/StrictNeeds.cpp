//===- StrictNeeds.cpp - Which instructions run in a strict region --------===//

#include "Needs.h"
#include "quadrille/Target/Exec.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

static constexpr unsigned InactiveValueOperand = 4;

static bool exportsDualSource(const MachineInstr &MI, const Subtarget &ST) {
  return ST.family(MI) == Family::Export && ST.has(Feature::GFX11Insts) &&
         isDualSourceTarget(MI.getOperand(0).getImm());
}

Strict wqm::findRegionOfInputs(const MachineInstr &MI, const Subtarget &ST) {
  if (ST.is(MI, Op::STRICT_WWM))
    return Strict::WWM;
  return ST.is(MI, Op::STRICT_WQM) || exportsDualSource(MI, ST) ? Strict::WQM
                                                                : Strict::No;
}

/// The instructions whose extra lanes \p Reader can count on. Past a divergent
/// join those lanes belong to the other path, and past a divergent loop to an
/// earlier iteration.
static SmallVector<Index, 4> findStrictInputs(const Code &C, Index Reader) {
  const MachineInstr &MI = *C[Reader].MI;
  ArrayRef<MachineOperand> Inputs(MI.operands_begin(), MI.getNumOperands());
  // The active input of set.inactive is what the ordinary lanes computed.
  if (C[Reader].Opcode == Op::V_SET_INACTIVE_B32)
    Inputs = Inputs.slice(InactiveValueOperand, 1);

  Code::Visited Seen;
  SmallVector<Index, 4> Defs;
  for (const MachineOperand &Use : Inputs)
    C.findDefs(Use, Code::Joins::Uniform, Seen, Defs);
  erase_if(Defs, [&](Index Def) {
    return C[Def].Kind == Role::VisibleWrite || C[Def].Kind == Role::Control ||
           C.leavesDivergentLoop(Def, Reader);
  });
  return Defs;
}

void wqm::propagateStrictNeeds(const Code &C, Needs &N) {
  // Scalar code passes a need on, and has none itself.
  std::vector<Strict> Reached(C.size(), Strict::No);
  N.FeedsStrictCode.resize(C.size());
  SmallVector<std::pair<Index, Strict>> Readers;
  for (Index I : seq(C.size())) {
    if (Strict Region = findRegionOfInputs(*C[I].MI, C.ST);
        Region != Strict::No)
      Readers.emplace_back(I, Region);
    if (loadsParameter(C[I].Opcode))
      N.Instrs[I].Region = Reached[I] = Strict::WQM;
  }

  while (!Readers.empty()) {
    auto [Reader, Wanted] = Readers.pop_back_val();
    for (Index I : findStrictInputs(C, Reader)) {
      Strict Region =
          C[I].Opcode == Op::V_SET_INACTIVE_B32 ? Strict::WWM : Wanted;
      if (Reached[I] >= Region)
        continue;
      Reached[I] = Region;
      N.FeedsStrictCode.set(I);
      if (dependsOnExec(C[I].Kind))
        N.Instrs[I].Region = Region;
      Readers.emplace_back(I, Region);
    }
  }
}

//===- MergeFixup.cpp - Merges that are legal, but go wrong later ---------===//
//
// The target's legalizer leaves merges of halves, which its selector cannot
// take. Before that, its combiner would cancel one against the unmerge of a
// vector, and make a copy between different types.
//
//===----------------------------------------------------------------------===//

#include "Lowerings.h"
#include "quadrille/Legalizer/Legalizer.h"
#include "quadrille/Target/ShaderPass.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;
using namespace quadrille;

static bool mergeInPairs(GMerge &Merge, const MachineRegisterInfo &MRI) {
  if (MRI.getType(Merge.getSourceReg(0)) != LLT::scalar(16) ||
      Merge.getNumSources() % 2)
    return false;
  MachineIRBuilder B(Merge);
  Registers Halves(
      map_range(Merge.explicit_uses(), std::mem_fn(&MachineOperand::getReg)));
  Registers Dwords = buildDwords(Halves, B);
  if (Dwords.size() == 1)
    B.buildCopy(Merge.getReg(0), Dwords.front());
  else
    B.buildMergeValues(Merge.getReg(0), Dwords);
  Merge.eraseFromParent();
  return true;
}

static bool fixMerges(MachineFunction &MF, const Subtarget &ST) {
  if (!ST.has(Feature::RealTrue16))
    return false;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (auto *Merge = dyn_cast<GMerge>(&MI))
        Changed |= mergeInPairs(*Merge, ST.MRI);
  return Changed;
}

Pass *quadrille::createMergeFixupPass() {
  return new PlainPass<fixMerges>("Quadrille merge fixup",
                                  InputStage::Legalized, Purpose::Lowering,
                                  Preserves::CFG);
}

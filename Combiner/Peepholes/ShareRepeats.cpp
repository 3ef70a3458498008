//===- ShareRepeats.cpp - Compute a value once in each block --------------===//
//
// LLVM flattens branches after its last CSE on IR, which can leave the same
// arithmetic in one block many times. machine-cse misses much of that, since by
// then each repeat reads its own copies between register banks.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Combiner/Combiner.h"
#include "quadrille/Target/ShaderPass.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace quadrille;

/// Whether the result of \p MI depends on its operands alone.
static bool isPure(const MachineInstr &MI) {
  return MI.isPreISelOpcode() && MI.getNumExplicitDefs() == 1 && !MI.isPHI() &&
         !MI.mayLoadOrStore() && !MI.hasUnmodeledSideEffects() &&
         !MI.mayRaiseFPException() && !MI.isConvergent();
}

namespace {

/// LLVM's trait, with a hash that is several times faster on registers.
struct SameExpression : MachineInstrExpressionTrait {
  static unsigned getHashValue(const MachineInstr *MI) {
    uint64_t Hash = MI->getOpcode();
    for (const MachineOperand &MO : drop_begin(MI->operands()))
      Hash = DenseMapInfo<uint64_t>::getHashValue(
          Hash + (MO.isReg() ? MO.getReg().id() : size_t(hash_value(MO))));
    return Hash;
  }
};

} // namespace

static bool shareRepeats(MachineFunction &MF, const Subtarget &) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF) {
    DenseSet<MachineInstr *, SameExpression> Computed(MBB.size());
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (!isPure(MI))
        continue;
      auto [Earlier, IsNew] = Computed.insert(&MI);
      Register Repeat = MI.getOperand(0).getReg(),
               Value = (*Earlier)->getOperand(0).getReg();
      if (IsNew || MI.getFlags() != (*Earlier)->getFlags() ||
          !canReplaceReg(Repeat, Value, MRI))
        continue;
      emitRemark("quadrille-share-repeats", "share-repeats", MI,
                 "reused a value that the block has computed");
      MI.eraseFromParent();
      MRI.replaceRegWith(Repeat, Value);
      Changed = true;
    }
  }
  return Changed;
}

Pass *quadrille::createShareRepeatsPass() {
  return new PlainPass<shareRepeats>("Quadrille: share repeated values",
                                     InputStage::Generic, Purpose::Optimization,
                                     Preserves::CFG);
}

//===- MergeGuard.cpp - Keep stock passes from merging unlike things ------===//
//
// si-load-store-opt merges image instructions that read different channels
// through the same registers. From GFX10 on the dimension is an operand, which
// that pass does not compare.
//
// machine-cse swaps the inputs of a commutable instruction to find a match, and
// so takes dpp(a) - b for dpp(b) - a.
//
// In both cases the guard gives one operand a register of its own, at no cost
// in the final code.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Legalizer/Legalizer.h"
#include "quadrille/Target/ShaderPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace quadrille;

static bool separateDimensions(MachineBasicBlock &MBB, const Subtarget &ST) {
  MachineRegisterInfo &MRI = MBB.getParent()->getRegInfo();
  SmallDenseMap<Register, int64_t> FirstDimension;
  SmallDenseMap<std::pair<Register, int64_t>, Register> Copies;
  for (MachineInstr &MI : MBB) {
    std::optional<SelectedImageRead> Read = ST.matchImageRead(MI);
    if (!Read || !Read->Dimension || !Read->Resource->getReg().isVirtual())
      continue;
    Register Resource = Read->Resource->getReg();
    int64_t Dimension = Read->Dimension->getImm();
    if (FirstDimension.try_emplace(Resource, Dimension).first->second ==
        Dimension)
      continue;

    Register &Copy = Copies[{Resource, Dimension}];
    if (!Copy) {
      Copy = MRI.cloneVirtualRegister(Resource);
      BuildMI(MBB, MI, MI.getDebugLoc(), ST.TII.get(TargetOpcode::COPY), Copy)
          .addReg(Resource);
      MRI.clearKillFlags(Resource);
    }
    Read->Resource->setReg(Copy);
    Read->Resource->setIsKill(false);
  }
  return !Copies.empty();
}

static bool separateLanePermutes(MachineBasicBlock &MBB, const Subtarget &ST) {
  MachineRegisterInfo &MRI = MBB.getParent()->getRegInfo();
  bool Changed = false;
  for (MachineInstr &MI : MBB) {
    if (!MI.isCommutable() || !ST.isDPP(MI))
      continue;
    // The value for lanes that are not written. It differs unless undefined.
    MachineOperand &Old = MI.getOperand(1);
    if (!Old.isReg() || !Old.getReg().isVirtual())
      continue;
    Register Source = ST.TRI.lookThruCopyLike(Old.getReg(), &MRI);
    if (!Source.isVirtual() || !MRI.getVRegDef(Source)->isImplicitDef())
      continue;
    Old.setReg(MRI.cloneVirtualRegister(Old.getReg()));
    BuildMI(MBB, MI, MI.getDebugLoc(), ST.TII.get(TargetOpcode::IMPLICIT_DEF),
            Old.getReg());
    Changed = true;
  }
  return Changed;
}

static bool guardMerges(MachineFunction &MF, const Subtarget &ST) {
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF) {
    Changed |= separateDimensions(MBB, ST);
    Changed |= separateLanePermutes(MBB, ST);
  }
  return Changed;
}

Pass *quadrille::createMergeGuardPass() {
  return new PlainPass<guardMerges>("Quadrille merge guard",
                                    InputStage::Selected, Purpose::Lowering,
                                    Preserves::CFG);
}

//===- LoadMergeGuard.cpp - Keep loads of different dimensions apart ------===//
//
// si-load-store-opt merges image instructions that read different channels
// through the same registers. From GFX10 on the dimension is an operand, which
// that pass does not compare. Where it matters, each further dimension gets its
// own copy of the resource; the register coalescer removes the copies again.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Legalizer/Legalizer.h"
#include "quadrille/Target/ShaderPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace quadrille;

namespace {

class LoadMergeGuard : public ShaderPass {
public:
  static char ID;

  LoadMergeGuard() : ShaderPass(ID, Stage::Selected, Kind::Lowering) {}

  StringRef getPassName() const override {
    return "Quadrille image load merge guard";
  }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    ShaderPass::getAnalysisUsage(AU);
  }

protected:
  bool run(MachineFunction &MF, const Subtarget &ST) override;
};

} // namespace

char LoadMergeGuard::ID = 0;

Pass *quadrille::createLoadMergeGuardPass() { return new LoadMergeGuard(); }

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

bool LoadMergeGuard::run(MachineFunction &MF, const Subtarget &ST) {
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    Changed |= separateDimensions(MBB, ST);
  return Changed;
}

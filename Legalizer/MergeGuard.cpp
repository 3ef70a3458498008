//===- MergeGuard.cpp - Keep stock passes from merging unlike things ------===//
//
// si-load-store-opt merges image instructions that read different channels
// through the same registers. It compares only some of the other operands, not
// the dimension, and takes each channel for a dword, even a packed half. We let
// it merge only reads that have a dword for each channel, and that differ in
// nothing but the dmask.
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

static bool differOnlyInDMask(const SelectedImageRead &A,
                              const SelectedImageRead &B) {
  auto Same = [&](const MachineOperand &X, const MachineOperand &Y) {
    return (&X == A.DMask && &Y == B.DMask) || X.isIdenticalTo(Y);
  };
  return equal(A.DMask->getParent()->uses(), B.DMask->getParent()->uses(),
               Same);
}

namespace {

/// The reads in a block with the same resource and first address.
struct Neighbours {
  /// The first read that uses each copy of the resource, or the original.
  SmallVector<SelectedImageRead, 2> Leaders;

  /// Gives \p Read the resource of a leader that it may be merged with.
  bool join(const SelectedImageRead &Read) const;
};

} // namespace

bool Neighbours::join(const SelectedImageRead &Read) const {
  Register Original = Read.Resource->getReg();
  for (const SelectedImageRead &Leader : Leaders) {
    Read.Resource->setReg(Leader.Resource->getReg());
    if (differOnlyInDMask(Leader, Read))
      return true;
  }
  Read.Resource->setReg(Original);
  return false;
}

static bool separateImageReads(MachineBasicBlock &MBB, const Subtarget &ST) {
  /// Bounds the search. Any further kind of read is not merged.
  static constexpr size_t MaxLeaders = 16;
  MachineRegisterInfo &MRI = MBB.getParent()->getRegInfo();
  SmallDenseMap<std::pair<Register, Register>, Neighbours> Groups;
  bool Changed = false;
  for (MachineInstr &MI : MBB) {
    std::optional<SelectedImageRead> Read = ST.matchImageRead(MI);
    if (!Read || !Read->Resource->getReg().isVirtual())
      continue;
    Register Resource = Read->Resource->getReg();
    auto [Entry, IsFirst] =
        Groups.try_emplace({Resource, MI.getOperand(1).getReg()});
    Neighbours &Group = Entry->second;
    bool MayMerge = Read->HasDwordPerChannel;

    if (!MayMerge || !Group.join(*Read)) {
      if (!IsFirst) {
        Read->Resource->setReg(MRI.cloneVirtualRegister(Resource));
        BuildMI(MBB, MI, MI.getDebugLoc(), ST.TII.get(TargetOpcode::COPY),
                Read->Resource->getReg())
            .addReg(Resource);
      }
      if (MayMerge && Group.Leaders.size() < MaxLeaders)
        Group.Leaders.push_back(*Read);
    }
    if (Read->Resource->getReg() != Resource) {
      Read->Resource->setIsKill(false);
      Changed = true;
    }
  }
  return Changed;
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
    Changed |= separateImageReads(MBB, ST);
    Changed |= separateLanePermutes(MBB, ST);
  }
  return Changed;
}

Pass *quadrille::createMergeGuardPass() {
  return new PlainPass<guardMerges>("Quadrille merge guard",
                                    InputStage::Selected, Purpose::Lowering,
                                    Preserves::CFG);
}

//===- ImageMerge.cpp - Image reads that must not be merged ---------------===//
//
// Stock pass: si-load-store-opt
// Trigger:    Image reads of different channels through the same registers. It
//             compares only some of the other operands, not the dimension. It
//             looks for a status only in the first read, and takes each channel
//             for a dword, even a packed half.
// Remedy:     Let it merge only reads that have a dword for each channel, and
//             that differ in nothing but the dmask. Any other gets a copy of
//             the resource, at no cost in the final code.
// Upstream:   llvm/llvm-project issue 187335 and pull request 210583, for the
//             status only
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace quadrille;

/// The most kinds of read that are told apart among neighbours. Reads of any
/// further kind are not merged.
static constexpr size_t MaxLeaders = 16;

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

using GroupMap = DenseMap<std::pair<Register, Register>, Neighbours>;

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

/// Returns whether \p Read has got another register for its resource.
static bool separate(const SelectedImageRead &Read, GroupMap &Groups,
                     const Subtarget &ST) {
  MachineInstr &MI = *Read.Resource->getParent();
  Register Resource = Read.Resource->getReg();
  auto [Entry, IsFirst] =
      Groups.try_emplace({Resource, MI.getOperand(1).getReg()});
  Neighbours &Group = Entry->second;

  bool MayMerge = Read.HasDwordPerChannel;
  if (!MayMerge || !Group.join(Read)) {
    if (!IsFirst) {
      Read.Resource->setReg(
          MI.getMF()->getRegInfo().cloneVirtualRegister(Resource));
      BuildMI(*MI.getParent(), MI, MI.getDebugLoc(),
              ST.TII.get(TargetOpcode::COPY), Read.Resource->getReg())
          .addReg(Resource);
    }
    if (MayMerge && Group.Leaders.size() < MaxLeaders)
      Group.Leaders.push_back(Read);
  }
  if (Read.Resource->getReg() == Resource)
    return false;
  Read.Resource->setIsKill(false);
  return true;
}

Guard quadrille::guardImageMerge(MachineFunction &, const Subtarget &ST) {
  const MachineBasicBlock *Block = nullptr;
  return Guard({Family::Image, Family::Gather4},
               [&ST, Block, Groups = GroupMap()](MachineInstr &MI) mutable {
                 std::optional<SelectedImageRead> Read = ST.matchImageRead(MI);
                 if (!Read || !Read->Resource->getReg().isVirtual())
                   return Outcome::Unchanged;
                 if (std::exchange(Block, MI.getParent()) != MI.getParent())
                   Groups.clear();
                 return changedIf(separate(*Read, Groups, ST));
               });
}

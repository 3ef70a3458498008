//===- Runs.cpp - Code that is sure to follow other code ------------------===//

#include "Runs.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;
using namespace quadrille;

/// The most blocks between a branch and its join.
static constexpr unsigned SearchBudget = 64;

/// Whether the wave may end or hang at \p MI, as it can at a kill or a trap.
static bool mayNotReturn(const MachineInstr &MI, const Subtarget &ST) {
  if (MI.isCall() || MI.isInlineAsm() ||
      is_contained({Op::SI_DEMOTE_I1, Op::SI_KILL_I1_TERMINATOR,
                    Op::SI_KILL_F32_COND_IMM_TERMINATOR},
                   ST.identify(MI)))
    return true;
  if (!MI.hasUnmodeledSideEffects() || MI.isBranch())
    return false;
  if (const auto *Call = dyn_cast<GIntrinsic>(&MI))
    return !Intrinsic::getFnAttributes(MI.getMF()->getFunction().getContext(),
                                       Call->getIntrinsicID())
                .hasAttribute(Attribute::WillReturn);
  return MI.memoperands_empty();
}

namespace {

struct Block {
  MachineBasicBlock *MBB;
  /// The place of its furthest successor in reverse post-order. Nothing if it
  /// has no successor, or a back edge.
  std::optional<unsigned> Reach;
  bool MayNotReturn;
  unsigned Run = 0;
};

} // namespace

static SmallVector<Block> listBlocks(MachineFunction &MF, const Subtarget &ST) {
  SmallVector<Block> Blocks;
  SmallVector<unsigned> Places(MF.getNumBlockIDs());
  for (MachineBasicBlock *MBB : ReversePostOrderTraversal(&MF)) {
    Places[MBB->getNumber()] = Blocks.size();
    Blocks.push_back(
        {MBB, std::nullopt, any_of(*MBB, [&](const MachineInstr &MI) {
           return mayNotReturn(MI, ST);
         })});
  }
  for (auto [Place, B] : enumerate(Blocks)) {
    auto Next = map_range(B.MBB->successors(), [&](MachineBasicBlock *MBB) {
      return Places[MBB->getNumber()];
    });
    if (!Next.empty() && *min_element(Next) > Place)
      B.Reach = *max_element(Next);
  }
  return Blocks;
}

/// The first block that every path from the end of Blocks[From] is sure to get
/// to.
static Block *findJoin(MutableArrayRef<Block> Blocks, unsigned From) {
  unsigned Reach = 0;
  for (unsigned Place : seq(From, From + SearchBudget)) {
    const Block &B = Blocks[Place];
    if (!B.Reach || (B.MayNotReturn && Place != From))
      break;
    Reach = std::max(Reach, *B.Reach);
    if (Reach == Place + 1)
      return &Blocks[Reach];
  }
  return nullptr;
}

void quadrille::visitRuns(MachineFunction &MF, const Subtarget &ST,
                          function_ref<void(MachineInstr &, unsigned)> Visit) {
  SmallVector<Block> Blocks = listBlocks(MF, ST);
  unsigned Runs = 0;
  for (auto [Place, B] : enumerate(Blocks)) {
    unsigned Run = B.Run ? B.Run : ++Runs;
    for (MachineInstr &MI : make_early_inc_range(
             instructionsWithoutDebug(B.MBB->begin(), B.MBB->end()))) {
      if (B.MayNotReturn && mayNotReturn(MI, ST))
        Run = ++Runs;
      Visit(MI, Run);
    }
    if (Block *Join = findJoin(Blocks, Place); Join && !Join->Run)
      Join->Run = Run;
  }
}

//===- MergeScalarLoads.cpp - One wide load for nearby constants ----------===//
//
// LLVM merges scalar buffer loads only where they touch, and uniform blocks are
// full of three-element vectors and padding. A scalar buffer load checks each
// dword against the buffer's size, so it is safe to read across the gaps,
// and ahead of a branch.
//
//===----------------------------------------------------------------------===//

#include "Rules.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"

using namespace llvm;
using namespace quadrille;

static constexpr LLT S32 = LLT::scalar(32);
static constexpr unsigned DwordBytes = 4;
/// A merged load runs where its first part did, so the other parts hold their
/// registers for longer. This many instructions longer, at most.
static constexpr unsigned MaxDistance = 400;
static constexpr unsigned MaxDwords = 16;
/// The most SGPRs that the merged loads of one such stretch may take.
static constexpr unsigned MaxRegisters = 48;
/// At least one in this many of the dwords that are loaded must be read.
static constexpr unsigned MaxWaste = 4;

namespace {

struct Load {
  MachineInstr *MI;
  unsigned Position;
  /// In dwords.
  uint64_t Begin, End;

  bool dominates(const Load &Later, const MachineDominatorTree &Tree) const {
    return Tree.dominates(MI->getParent(), Later.MI->getParent());
  }
};

} // namespace

static std::optional<Load> matchLoad(MachineInstr &MI, unsigned Position,
                                     const Subtarget &ST) {
  if (!ST.is(MI, Op::G_AMDGPU_S_BUFFER_LOAD))
    return std::nullopt;
  Register Result = MI.getOperand(0).getReg();
  LLT Ty = ST.MRI.getType(Result);
  std::optional<ValueAndVReg> Offset =
      getIConstantVRegValWithLookThrough(MI.getOperand(2).getReg(), ST.MRI);
  if (!Offset || Offset->Value.isNegative() || Offset->Value.urem(DwordBytes) ||
      Ty.getScalarType() != S32 || ST.bankOf(Result) != Bank::SGPR ||
      !MI.hasOneMemOperand() || !MI.memoperands().front()->isInvariant())
    return std::nullopt;
  uint64_t Begin = Offset->Value.getZExtValue() / DwordBytes;
  return Load{&MI, Position, Begin, Begin + Ty.getSizeInBytes() / DwordBytes};
}

/// How many of \p Sorted, from the front, to make one load of, and how wide.
static std::pair<size_t, unsigned> planGroup(ArrayRef<Load> Sorted,
                                             unsigned MaxWidth) {
  std::pair<size_t, unsigned> Best = {1, 0};
  uint64_t Begin = Sorted.front().Begin, End = Begin, Read = 0;
  for (auto [I, L] : enumerate(Sorted)) {
    Read += L.End - std::clamp(End, L.Begin, L.End);
    End = std::max(End, L.End);
    uint64_t Width = PowerOf2Ceil(End - Begin);
    if (Width > MaxWidth)
      break;
    if (Width > 1 && Read * MaxWaste >= Width)
      Best = {I + 1, Width};
  }
  return Best;
}

/// Defines the results of \p Group anew, from one load just ahead of \p First.
static void merge(ArrayRef<Load> Group, unsigned Width, MachineInstr &First,
                  const Subtarget &ST) {
  MachineFunction &MF = *First.getMF();
  MachineIRBuilder B(First);
  const RegisterBank *SGPR = &ST.bank(Bank::SGPR);
  uint64_t Begin = Group.front().Begin;
  LLT Ty = LLT::fixed_vector(Width, S32);

  auto Offset = B.buildConstant({SGPR, S32}, Begin * DwordBytes);
  auto Wide =
      B.buildInstr(First.getOpcode(), {DstOp(SGPR, Ty)},
                   {First.getOperand(1), Offset})
          .add(First.getOperand(3))
          .addMemOperand(MF.getMachineMemOperand(
              MachinePointerInfo(), First.memoperands().front()->getFlags(), Ty,
              Align(DwordBytes)));
  auto Dwords = B.buildUnmerge({SGPR, S32}, Wide);
  MachineOptimizationRemarkEmitter(MF, nullptr).emit([&] {
    return MachineOptimizationRemark("quadrille-combiner", "MergedLoads",
                                     First.getDebugLoc(), First.getParent())
           << "merged " << std::to_string(Group.size()) << " scalar loads";
  });

  for (const Load &L : Group) {
    SmallVector<Register, 4> Parts;
    for (uint64_t Dword : seq(L.Begin, L.End))
      Parts.push_back(Dwords.getReg(Dword - Begin));
    B.setInstrAndDebugLoc(*L.MI);
    if (Parts.size() == 1)
      B.buildCopy(L.MI->getOperand(0), Parts.front());
    else
      B.buildBuildVector(L.MI->getOperand(0), Parts);
  }
}

/// Merges within \p Stretch, whose first load dominates the others.
static bool mergeStretch(MutableArrayRef<Load> Stretch,
                         const MachineDominatorTree &Tree,
                         const Subtarget &ST) {
  MachineInstr &Leader = *Stretch.front().MI;
  sort(Stretch, [](const Load &A, const Load &B) {
    return std::tie(A.Begin, A.Position) < std::tie(B.Begin, B.Position);
  });
  SmallVector<Load> Replaced;
  for (unsigned Room = MaxRegisters; !Stretch.empty();) {
    auto [Count, Width] = planGroup(Stretch, std::min(Room, MaxDwords));
    ArrayRef<Load> Group = Stretch.take_front(Count);
    Stretch = Stretch.drop_front(Count);
    if (Count == 1)
      continue;
    const Load &First = *min_element(Group, [](const Load &A, const Load &B) {
      return A.Position < B.Position;
    });
    bool ServesAll =
        all_of(Group, [&](const Load &L) { return First.dominates(L, Tree); });
    merge(Group, Width, ServesAll ? *First.MI : Leader, ST);
    append_range(Replaced, Group);
    Room -= Width;
  }
  for (const Load &L : Replaced)
    L.MI->eraseFromParent();
  return !Replaced.empty();
}

/// Takes out of \p Loads the first, and those nearby that it dominates.
static SmallVector<Load> takeStretch(MutableArrayRef<Load> &Loads,
                                     const MachineDominatorTree &Tree) {
  Load Leader = Loads.front();
  MutableArrayRef<Load> Near = Loads.take_while([&](const Load &L) {
    return L.Position - Leader.Position <= MaxDistance;
  });
  SmallVector<Load> Stretch, Others;
  for (const Load &L : Near)
    (Leader.dominates(L, Tree) ? Stretch : Others).push_back(L);
  Loads = Loads.drop_front(Stretch.size());
  copy(Others, Loads.begin());
  return Stretch;
}

bool quadrille::mergeScalarLoads(MachineFunction &MF, const Subtarget &ST) {
  // By descriptor and cache policy, dominators first.
  MapVector<std::pair<Register, int64_t>, SmallVector<Load, 0>> Buffers;
  unsigned Position = 0;
  // Inside wider loads, machine-cse would no longer see that two are the same.
  DenseMap<std::tuple<Register, int64_t, uint64_t, uint64_t>, Load> Loaded;
  MachineDominatorTree Tree(MF);
  bool Changed = false;
  for (MachineBasicBlock *MBB : ReversePostOrderTraversal(&MF))
    for (MachineInstr &MI : make_early_inc_range(
             instructionsWithoutDebug(MBB->begin(), MBB->end()))) {
      std::optional<Load> L = matchLoad(MI, Position++, ST);
      if (!L)
        continue;
      Register Buffer = MI.getOperand(1).getReg();
      int64_t Policy = MI.getOperand(3).getImm();
      Load &Earlier = Loaded[{Buffer, Policy, L->Begin, L->End}];
      if (!Earlier.MI || !Earlier.dominates(*L, Tree)) {
        Earlier = *L;
        Buffers[{Buffer, Policy}].push_back(*L);
        continue;
      }
      MachineIRBuilder(MI).buildCopy(MI.getOperand(0),
                                     Earlier.MI->getOperand(0).getReg());
      MI.eraseFromParent();
      Changed = true;
    }

  for (auto &[Buffer, Loads] : Buffers)
    for (MutableArrayRef<Load> Rest = Loads; !Rest.empty();) {
      SmallVector<Load> Stretch = takeStretch(Rest, Tree);
      Changed |= mergeStretch(Stretch, Tree, ST);
    }
  return Changed;
}

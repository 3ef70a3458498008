//===- MergeScalarLoads.cpp - One wide load for nearby constants ----------===//
//
// LLVM merges scalar buffer loads only where they touch, and uniform blocks are
// full of three-element vectors and padding. A scalar buffer load checks each
// dword against the buffer's size, so it is safe to read across the gaps.
//
//===----------------------------------------------------------------------===//

#include "Rules.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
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

static void merge(ArrayRef<Load> Group, unsigned Width, const Subtarget &ST) {
  MachineInstr &First = *min_element(Group, [](const Load &A, const Load &B) {
                           return A.Position < B.Position;
                         })->MI;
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
    L.MI->eraseFromParent();
  }
}

bool quadrille::mergeScalarLoads(MachineBasicBlock &MBB, const Subtarget &ST) {
  // By descriptor and cache policy, in program order.
  MapVector<std::pair<Register, int64_t>, SmallVector<Load, 0>> Buffers;
  unsigned Position = 0;
  // Inside wider loads, machine-cse would no longer see that two are the same.
  DenseMap<std::tuple<Register, int64_t, uint64_t, uint64_t>, Register> Loaded;
  bool Changed = false;
  for (MachineInstr &MI :
       make_early_inc_range(instructionsWithoutDebug(MBB.begin(), MBB.end()))) {
    std::optional<Load> L = matchLoad(MI, Position++, ST);
    if (!L)
      continue;
    Register Result = MI.getOperand(0).getReg(),
             Buffer = MI.getOperand(1).getReg();
    int64_t Policy = MI.getOperand(3).getImm();
    auto [Earlier, IsNew] =
        Loaded.try_emplace({Buffer, Policy, L->Begin, L->End}, Result);
    if (IsNew) {
      Buffers[{Buffer, Policy}].push_back(*L);
      continue;
    }
    MachineIRBuilder(MI).buildCopy(Result, Earlier->second);
    MI.eraseFromParent();
    Changed = true;
  }

  for (auto &[Buffer, Loads] : Buffers)
    for (MutableArrayRef<Load> Rest = Loads; !Rest.empty();) {
      MutableArrayRef<Load> Near = Rest.take_while([&](const Load &L) {
        return L.Position - Rest.front().Position <= MaxDistance;
      });
      Rest = Rest.drop_front(Near.size());
      sort(Near, [](const Load &A, const Load &B) {
        return std::tie(A.Begin, A.Position) < std::tie(B.Begin, B.Position);
      });
      for (unsigned Room = MaxRegisters; !Near.empty();) {
        auto [Count, Width] = planGroup(Near, std::min(Room, MaxDwords));
        if (Count > 1) {
          merge(Near.take_front(Count), Width, ST);
          Room -= Width;
          Changed = true;
        }
        Near = Near.drop_front(Count);
      }
    }
  return Changed;
}

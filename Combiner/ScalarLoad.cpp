//===- ScalarLoad.cpp - Scalar loads at constant offsets ------------------===//

#include "ScalarLoad.h"
#include "quadrille/Target/Invariant.h"
#include "quadrille/Target/Vectors.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include <numeric>

using namespace llvm;
using namespace quadrille;

static constexpr unsigned DwordBytes = 4;
static constexpr uint64_t PageDwords = 4096 / DwordBytes;
/// A descriptor starts at a multiple of this many SGPRs.
static constexpr uint64_t TupleAlignment = 4;
/// The most constants that are taken out of an index.
static constexpr unsigned MaxAddends = 8;

static const MachineMemOperand &memoryOf(const MachineInstr &MI) {
  return *MI.memoperands().front();
}

/// The offset in dwords, if \p Bytes is a constant that we can work with.
static std::optional<uint64_t> matchOffset(Register Bytes,
                                           const MachineRegisterInfo &MRI) {
  std::optional<ValueAndVReg> Offset =
      getIConstantVRegValWithLookThrough(Bytes, MRI);
  if (!Offset || !Offset->Value.isIntN(31) || Offset->Value.urem(DwordBytes))
    return std::nullopt;
  return Offset->Value.getZExtValue() / DwordBytes;
}

/// Takes the constants out of the sum \p Bytes, and returns the rest and them.
static std::pair<Register, uint32_t> splitIndex(Register Bytes,
                                                const Subtarget &ST) {
  uint32_t Constant = 0;
  for (unsigned Budget = MaxAddends; Budget; --Budget) {
    const MachineInstr &Sum = *ST.MRI.getVRegDef(Bytes);
    if (Sum.getOpcode() != TargetOpcode::G_ADD &&
        !(Sum.getOpcode() == TargetOpcode::G_OR &&
          Sum.getFlag(MachineInstr::Disjoint)))
      break;
    std::optional<ValueAndVReg> Addend =
        getIConstantVRegValWithLookThrough(Sum.getOperand(2).getReg(), ST.MRI);
    if (!Addend)
      break;
    Constant += Addend->Value.getZExtValue();
    Bytes = Sum.getOperand(1).getReg();
  }
  return {Bytes, Constant};
}

/// Completes \p L, a load of \p Dwords from a buffer at a variable offset.
static std::optional<ScalarLoad> matchIndexed(ScalarLoad L, uint64_t Dwords,
                                              const Subtarget &ST,
                                              GISelValueTracking &Values) {
  auto [Index, Constant] = splitIndex(L.MI->getOperand(2).getReg(), ST);
  if (ST.bankOf(Index) != Bank::SGPR || Constant % DwordBytes)
    return std::nullopt;
  uint32_t Step = std::min<uint64_t>(
      uint64_t(1) << Values.getKnownBits(Index).countMinTrailingZeros(),
      PageDwords * DwordBytes);
  L.Index = Index;
  L.Start = Constant - Constant % Step;
  L.Begin = Constant % Step / DwordBytes;
  L.End = L.Begin + Dwords;
  return L.End * DwordBytes <= Step ? std::optional(L) : std::nullopt;
}

/// The wider ones are what the arguments of a kernel have.
static bool hasMergeableType(LLT Ty, bool IsFromBuffer) {
  return Ty.getScalarType() == S32 ||
         (!IsFromBuffer && (Ty.getScalarType() == S64 ||
                            (Ty.isPointer() && Ty.getSizeInBits() == 64)));
}

std::optional<ScalarLoad> ScalarLoad::match(MachineInstr &MI,
                                            const Subtarget &ST,
                                            GISelValueTracking &Values) {
  bool IsFromBuffer = ST.is(MI, Op::G_AMDGPU_S_BUFFER_LOAD);
  if (!IsFromBuffer && MI.getOpcode() != TargetOpcode::G_LOAD)
    return std::nullopt;
  Register Result = MI.getOperand(0).getReg(), Base = MI.getOperand(1).getReg();
  LLT Ty = ST.MRI.getType(Result);
  if (!hasMergeableType(Ty, IsFromBuffer) || ST.bankOf(Result) != Bank::SGPR ||
      !MI.hasOneMemOperand() || !memoryOf(MI).isInvariant())
    return std::nullopt;

  std::optional<uint64_t> Begin = 0;
  uint64_t Dwords = Ty.getSizeInBytes() / DwordBytes;
  int64_t Policy;
  if (IsFromBuffer) {
    Begin = matchOffset(MI.getOperand(2).getReg(), ST.MRI);
    Policy = MI.getOperand(3).getImm();
    if (!Begin)
      return matchIndexed({&MI, MI.getParent(), Base, Policy, 0, 0}, Dwords, ST,
                          Values);
  } else {
    const MachineMemOperand &Memory = memoryOf(MI);
    if (Memory.getAddrSpace() != AMDGPUAS::CONSTANT_ADDRESS ||
        Memory.isVolatile() || Memory.isAtomic() ||
        Memory.getAlign() < DwordBytes ||
        Memory.getMemoryType().getSizeInBits() != Ty.getSizeInBits())
      return std::nullopt;
    Policy = Memory.getFlags() & ~MachineMemOperand::MODereferenceable;
    const MachineInstr &Address = *ST.MRI.getVRegDef(Base);
    if (Address.getOpcode() == TargetOpcode::G_PTR_ADD)
      if (auto Offset = matchOffset(Address.getOperand(2).getReg(), ST.MRI)) {
        Base = Address.getOperand(1).getReg();
        Begin = Offset;
      }
  }
  return ScalarLoad{&MI, MI.getParent(), Base, Policy, *Begin, *Begin + Dwords};
}

void ReadableRange::bridgeTo(const ReadableRange &Other) {
  if (Other.Begin < End + PageDwords && Begin < Other.End + PageDwords)
    *this = {std::min(Begin, Other.Begin), std::max(End, Other.End)};
}

ReadableRange ReadableRange::around(ArrayRef<ScalarLoad> Sure) {
  const ScalarLoad &First = Sure.front();
  ReadableRange Range = {First.Begin, First.End};
  for (const ScalarLoad &L : Sure)
    Range.bridgeTo({L.Begin, L.End});
  // A buffer may end anywhere, and its base may have any alignment.
  if (First.isFromBuffer())
    return Range;

  // Pages start at aligned addresses, so the range can grow to the nearest such
  // address at each end.
  const ScalarLoad &Aligned =
      *max_element(Sure, [](const ScalarLoad &A, const ScalarLoad &B) {
        return A.alignment() < B.alignment();
      });
  uint64_t Step =
      std::min(Aligned.alignment().value() / DwordBytes, PageDwords);
  uint64_t Skew = Aligned.Begin % Step;
  return {Range.Begin < Skew ? 0 : alignDown(Range.Begin, Step, Skew),
          alignTo(Range.End, Step, Skew)};
}

/// Readers take the result of \p L without a copy if it starts at a multiple of
/// this many SGPRs.
static uint64_t registerAlignment(const ScalarLoad &L) {
  LLT Ty = L.MI->getMF()->getRegInfo().getType(L.MI->getOperand(0).getReg());
  uint64_t ElementDwords = Ty.getScalarSizeInBits() / 32;
  return ElementDwords == 1 && L.End - L.Begin >= TupleAlignment
             ? TupleAlignment
             : ElementDwords;
}

std::optional<WideLoad> WideLoad::cover(ArrayRef<ScalarLoad> Sorted,
                                        const ReadableRange &Range) {
  uint64_t Begin = Sorted.front().Begin, End = Begin;
  for (const ScalarLoad &L : Sorted)
    End = std::max(End, L.End);
  uint64_t Width = PowerOf2Ceil(End - Begin);
  if (Width > Range.End - Range.Begin)
    return std::nullopt;
  Begin = std::min(Begin, Range.End - Width);
  if (!Sorted.front().isFromBuffer() &&
      any_of(Sorted, [&](const ScalarLoad &L) {
        return (L.Begin - Begin) % registerAlignment(L);
      }))
    return std::nullopt;
  return WideLoad{Begin, Width};
}

static MachineInstrBuilder buildLoad(MachineIRBuilder &B, const WideLoad &Wide,
                                     const ScalarLoad &Like,
                                     const RegisterBank *SGPR) {
  LLT Ty = LLT::fixed_vector(Wide.Width, S32);
  const MachineMemOperand &Old = memoryOf(*Like.MI);
  // The IR pointer tells later passes whether the load can fault.
  MachinePointerInfo Place = Like.Begin == Wide.Begin && Old.getValue()
                                 ? Old.getPointerInfo()
                                 : MachinePointerInfo(Old.getAddrSpace());
  MachineMemOperand *Memory = B.getMF().getMachineMemOperand(
      Place,
      Like.isFromBuffer() ? Old.getFlags()
                          : MachineMemOperand::Flags(Like.Policy),
      Ty, Align(DwordBytes));
  uint64_t Bytes = Wide.Begin * DwordBytes;
  if (Like.isFromBuffer()) {
    auto Offset = B.buildConstant({SGPR, S32}, int32_t(Like.Start + Bytes));
    if (Like.Index)
      Offset = B.buildAdd({SGPR, S32}, Like.Index, Offset);
    return B
        .buildInstr(Like.MI->getOpcode(), {DstOp(SGPR, Ty)},
                    {Like.Base, Offset})
        .addImm(Like.Policy)
        .addMemOperand(Memory);
  }
  auto Offset = B.buildConstant({SGPR, LLT::scalar(64)}, Bytes);
  auto Address =
      B.buildPtrAdd({SGPR, B.getMRI()->getType(Like.Base)}, Like.Base, Offset);
  return B.buildLoad({SGPR, Ty}, Address, *Memory);
}

void WideLoad::build(ArrayRef<ScalarLoad> Group, MachineInstr &Before,
                     const Subtarget &ST) const {
  // The largest pieces that the parts are made of.
  uint64_t Piece = Width / 2;
  for (const ScalarLoad &L : Group) {
    invariant(Begin <= L.Begin && L.End <= Begin + Width,
              "a wide load covers its group");
    Piece = std::gcd(Piece, std::gcd(L.Begin - Begin, L.End - Begin));
  }

  MachineIRBuilder B(Before);
  const RegisterBank *SGPR = &ST.bank(Bank::SGPR);
  auto Pieces = B.buildUnmerge({SGPR, dwords(Piece)},
                               buildLoad(B, *this, Group.front(), SGPR));
  for (const ScalarLoad &L : Group) {
    SmallVector<Register, 4> Parts;
    for (uint64_t At = L.Begin; At != L.End; At += Piece)
      Parts.push_back(Pieces.getReg((At - Begin) / Piece));
    B.setInstrAndDebugLoc(*L.MI);
    auto [Result, Ty, Address, AddressTy] = L.MI->getFirst2RegLLTs();
    if (Ty.getScalarType() == S32) {
      buildFromParts(Result, Parts, B);
      continue;
    }
    Register Dwords =
        B.getMRI()->createVirtualRegister({SGPR, dwords(L.End - L.Begin)});
    buildFromParts(Dwords, Parts, B);
    if (Ty.isPointer())
      B.buildIntToPtr(Result, B.buildBitcast({SGPR, S64}, Dwords));
    else
      B.buildBitcast(Result, Dwords);
  }
}

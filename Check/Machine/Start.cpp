//===- Start.cpp - The registers that a wave starts with ------------------===//
//
// Every register starts as junk, so that code which relies on more than its
// convention promises computes something else.
//
//===----------------------------------------------------------------------===//

#include "Machine/Caller.h"
#include "Machine/Operation.h"
#include "World/Dice.h"
#include "World/Inputs.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/AMDHSAKernelDescriptor.h"
#include "llvm/Support/Endian.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::amdhsa;

namespace quadrille::check::machine {

namespace {

class Starter {
public:
  Starter(const Caller &From, RunningWave &W)
      : From(From), F(From.F), Chip(From.Chip), W(W), Given(W.Given.launch()),
        OS(Chip.TM.getTargetTriple().getOS()), Roll(mix(Given.Seed, W.Index)) {}

  void run();

private:
  void fillWithJunk();
  void setScratchDescriptor(unsigned First);
  void setPALScratch(unsigned TableRegister);
  void setWorkitemIds(unsigned Register, unsigned LastAxis, bool IsPacked);
  void setArchitectedIds(bool HasZ);
  void passArguments(uint32_t Stack);
  void startKernel();
  void startShader();
  void startCallable();

  /// Never zero, so that it cannot be left out.
  uint32_t waveOffset() const { return (W.Index + 1) << 24; }

  const Caller &From;
  const Function &F;
  const Processor &Chip;
  RunningWave &W;
  const Launch &Given;
  Triple::OSType OS;
  Dice Roll;
};

} // namespace

static std::array<uint32_t, 4> scratchDescriptor(uint64_t Base,
                                                 unsigned WaveSize) {
  constexpr uint32_t Swizzled = 1u << 31, AddsThread = 1 << 23;
  uint32_t Interleaving = (WaveSize == 64 ? 3 : 2) << 21;
  return {Lo_32(Base), Hi_32(Base) | Swizzled, ~0u, AddsThread | Interleaving};
}

void Starter::fillWithJunk() {
  for (unsigned Index = 0; Index <= sreg::M0; ++Index)
    W.S[Index] = Roll.bits();
  W.SCC = Roll.oneIn(2);
  Wave::Lanes OfLane;
  for (uint32_t &Key : OfLane)
    Key = Roll.bits();
  for (Wave::Lanes &Register : W.V) {
    uint32_t Key = Roll.bits();
    for (unsigned Lane = 0; Lane != Register.size(); ++Lane)
      Register[Lane] = Key ^ OfLane[Lane];
  }
}

void Starter::setScratchDescriptor(unsigned First) {
  bool AddsOffset = From.Start.Kind == Entry::Kernel;
  copy(scratchDescriptor(AddsOffset ? ScratchBase : W.ScratchAddress, W.Size),
       &W.S[First]);
}

/// PAL keeps the descriptor in a table, and passes the low half of its address.
/// It is always one for a wave of 64.
void Starter::setPALScratch(unsigned TableRegister) {
  uint32_t High = F.getFnAttributeAsParsedInteger("amdgpu-git-ptr-high", ~0u);
  uint64_t Address =
      Make_64(High == ~0u ? Hi_32(CodeBase) : High, W.S[TableRegister] & ~3u) +
      (F.getCallingConv() == CallingConv::AMDGPU_CS ? 16 : 0);
  uint8_t Bytes[16];
  for (auto [Index, Dword] : enumerate(scratchDescriptor(ScratchBase, 64)))
    support::endian::write32le(&Bytes[4 * Index], Dword);
  W.Into.Final.initialize({Space::Global, Address}, Bytes);
}

void Starter::setWorkitemIds(unsigned Register, unsigned LastAxis,
                             bool IsPacked) {
  forEachLane(W.exec(), [&](unsigned Lane) {
    std::array<unsigned, 3> Id = Given.workitemId(W.FirstThread + Lane);
    W.V[Register][Lane] = Id[0];
    for (unsigned Axis = 1; Axis <= std::min(LastAxis, 2u); ++Axis)
      if (IsPacked)
        W.V[Register][Lane] |= Id[Axis] << 10 * Axis;
      else
        W.V[Register + Axis][Lane] = Id[Axis];
  });
}

void Starter::setArchitectedIds(bool HasZ) {
  if (!Chip.has("architected-sgprs"))
    return;
  constexpr unsigned WaveIdShift = 25;
  W.S[sreg::TTMP0 + 9] = Given.GroupId[0];
  W.S[sreg::TTMP0 + 7] = Given.GroupId[1] | (HasZ ? Given.GroupId[2] << 16 : 0);
  W.S[sreg::TTMP0 + 8] &= ~(31u << WaveIdShift);
  W.S[sreg::TTMP0 + 8] |= W.Index << WaveIdShift;
}

/// \p Into, with the bits of \p Part set from \p Value.
static uint32_t insertPiece(uint32_t Into, const Piece &Part,
                            const Leaves &Value) {
  uint32_t Bits =
      Value[Part.Leaf].Bits.extractBitsAsZExtValue(Part.Width, Part.FirstBit);
  if (Part.Rest != Extension::Junk)
    return Part.Rest == Extension::Sign ? SignExtend32(Bits, Part.Width) : Bits;
  uint32_t Mask = maskTrailingOnes<uint32_t>(Part.Width) << Part.Shift;
  return (Into & ~Mask) | Bits << Part.Shift;
}

void Starter::passArguments(uint32_t Stack) {
  Memory &Contents = W.Into.Final;
  for (auto [How, ByThread] : zip(From.Passed.Arguments, Given.Arguments))
    for (unsigned Lane = 0; Lane != W.Size; ++Lane) {
      unsigned Thread = W.FirstThread + Lane;
      const Leaves &Value = ByThread[Thread];
      for (const Piece &Part : How.Pieces) {
        unsigned Index = Part.At.Index;
        if (Part.At.In == Slot::Memory) {
          Place At = Place::ofPrivate(Thread, Stack + Index);
          uint32_t Old = Part.Shift ? Contents.read(At, 4) : Roll.bits();
          Contents.write(At, 4, insertPiece(Old, Part, Value));
          continue;
        }
        uint32_t &Register =
            Part.At.In == Slot::SGPR ? W.S[Index] : W.V[Index][Lane];
        Register = insertPiece(Register, Part, Value);
      }

      if (!(W.exec() >> Lane & 1))
        continue;
      for (unsigned Byte = 0; Byte != How.CopiedBytes; ++Byte) {
        Place Source = Place::ofPrivate(Thread, Value[0].Bits.getZExtValue());
        Contents.write(Place::ofPrivate(Thread, Stack + How.CopyOffset + Byte),
                       1, Contents.read(Source + Byte, 1));
      }
    }
}

void Starter::startKernel() {
  auto [Resources2, Properties, Preload] = From.Start.Setup;
  unsigned Next = 0;
  if (Properties & KERNEL_CODE_PROPERTY_ENABLE_SGPR_PRIVATE_SEGMENT_BUFFER)
    setScratchDescriptor(std::exchange(Next, 4));
  const std::pair<int32_t, uint64_t> Pairs[] = {
      {KERNEL_CODE_PROPERTY_ENABLE_SGPR_DISPATCH_PTR, layout::DispatchPacket},
      {KERNEL_CODE_PROPERTY_ENABLE_SGPR_QUEUE_PTR, layout::Queue},
      {KERNEL_CODE_PROPERTY_ENABLE_SGPR_KERNARG_SEGMENT_PTR,
       layout::KernelArguments},
      {KERNEL_CODE_PROPERTY_ENABLE_SGPR_DISPATCH_ID, 0},
      {KERNEL_CODE_PROPERTY_ENABLE_SGPR_FLAT_SCRATCH_INIT, ScratchBase}};
  for (auto [Property, Value] : Pairs)
    if (Properties & Property)
      W.setPair(std::exchange(Next, Next + 2), Value);
  if (Properties & KERNEL_CODE_PROPERTY_ENABLE_SGPR_PRIVATE_SEGMENT_SIZE)
    W.S[Next++] = From.Start.ScratchBytes.value_or(0);

  unsigned UserSGPRs = AMDHSA_BITS_GET(
      Resources2, COMPUTE_PGM_RSRC2_GFX6_GFX120_USER_SGPR_COUNT);
  Place Preloaded{
      Space::Global,
      layout::KernelArguments +
          4 * AMDHSA_BITS_GET(Preload, KERNARG_PRELOAD_SPEC_OFFSET)};
  for (unsigned Index = 0, Count = Preload & KERNARG_PRELOAD_SPEC_LENGTH;
       Index != Count && Next < UserSGPRs; ++Index)
    W.S[Next++] = W.Into.Final.read(Preloaded + 4 * Index, 4);

  Next = UserSGPRs;
  for (unsigned Axis = 0; Axis != 3; ++Axis)
    if (Resources2 & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_X << Axis &&
        !Chip.has("architected-sgprs"))
      W.S[Next++] = Given.GroupId[Axis];
  if (Resources2 & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_INFO)
    W.S[Next++] = uint32_t(!W.Index) << 31 | Given.Exec.size();
  if (!Chip.has("architected-flat-scratch")) {
    if (Resources2 & COMPUTE_PGM_RSRC2_ENABLE_PRIVATE_SEGMENT)
      W.S[Next] = waveOffset();
    W.SetsUpFlatScratch = OS == Triple::AMDHSA;
    if (OS == Triple::AMDPAL)
      setPALScratch(0);
  }

  setArchitectedIds(Resources2 & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_Z);
  setWorkitemIds(
      0, AMDHSA_BITS_GET(Resources2, COMPUTE_PGM_RSRC2_ENABLE_VGPR_WORKITEM_ID),
      Chip.has("packed-tid"));
}

void Starter::startShader() {
  CallingConv::ID Stage = F.getCallingConv();
  if (OS == Triple::Mesa3D)
    W.setPair(0, layout::ImplicitBuffer);
  passArguments(0);
  setArchitectedIds(needsGroupId(F, 2));
  if (Chip.has("architected-flat-scratch"))
    return;

  // The stages that are merged with the one before have fixed registers, which
  // may be arguments too. The scratch is then wherever those say.
  bool IsMerged =
      Stage == CallingConv::AMDGPU_HS || Stage == CallingConv::AMDGPU_GS;
  if (!IsMerged)
    W.S[From.Passed.FirstFreeSGPR] = waveOffset();
  uint64_t Base = ScratchBase;
  if (OS == Triple::AMDPAL)
    setPALScratch(IsMerged ? 8 : 0);
  else if (OS == Triple::Mesa3D)
    Base = Stage == CallingConv::AMDGPU_CS
               ? layout::ImplicitBuffer
               : W.Into.Final.read({Space::Global, layout::ImplicitBuffer}, 8);
  W.ScratchAddress = Base + W.S[IsMerged ? 5 : From.Passed.FirstFreeSGPR];
}

void Starter::startCallable() {
  bool IsFlat = usesFlatScratch(Chip);
  if (!IsFlat)
    setScratchDescriptor(abi::ScratchDescriptor);
  W.setPair(sreg::FlatScratch, W.ScratchAddress);
  if (!is_contained(
          {CallingConv::AMDGPU_Gfx, CallingConv::AMDGPU_Gfx_WholeWave},
          F.getCallingConv())) {
    W.setPair(abi::DispatchPacket, layout::DispatchPacket);
    W.setPair(abi::Queue, layout::Queue);
    W.setPair(abi::HiddenArguments, Given.HiddenArguments);
    W.setPair(abi::DispatchId, 0);
    copy(Given.GroupId, &W.S[abi::GroupId]);
    W.S[abi::LDSKernelId] = 0;
    setWorkitemIds(abi::WorkitemIds, 2, /*IsPacked=*/true);
  }
  setArchitectedIds(/*HasZ=*/true);
  W.setPair(abi::ReturnAddress, ReturnAddress);

  // It is aligned to 16 bytes, and to no more.
  uint32_t Stack = alignTo(ResultAddress + From.Passed.ResultBytes, 32) + 16;
  W.S[abi::StackPointer] = IsFlat ? Stack : Stack * W.Size;
  if (From.Passed.ResultBytes)
    forEachLane(W.exec(), [&](unsigned Lane) { W.V[0][Lane] = ResultAddress; });
  passArguments(Stack);
}

void Starter::run() {
  fillWithJunk();
  W.PC = From.Start.Begin;
  W.Mode = From.Start.Mode;
  W.setExec(Given.Exec[W.Index]);
  W.ScratchAddress = ScratchBase + waveOffset();
  W.ScratchBytes = From.Start.ScratchBytes;
  switch (From.Start.Kind) {
  case Entry::Kernel:
    return startKernel();
  case Entry::Shader:
    return startShader();
  case Entry::Callable:
    return startCallable();
  }
}

void Caller::start(RunningWave &W) const { Starter(*this, W).run(); }

} // namespace quadrille::check::machine

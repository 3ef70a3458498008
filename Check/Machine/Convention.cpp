//===- Convention.cpp - Where arguments and results travel ----------------===//
//
// SelectionDAG defines the conventions. It takes aggregates apart, cuts each
// member into parts of one register, and gives each part the next free slot.
//
//===----------------------------------------------------------------------===//

#include "Machine/Convention.h"
#include "Machine/Entry.h"
#include "Versions.h"
#include "World/Processor.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/CodeGen/Analysis.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace quadrille::check::machine {

namespace {

/// A scalar or vector in an argument or result.
struct Member {
  Type *Ty;
  uint64_t Offset;
  unsigned FirstLeaf, Leaves, LeafWidth;
  /// A piece with a shift shares the slot of the one before it.
  SmallVector<Piece, 2> Pieces = {};
};

/// Hands out registers in order.
class Pool {
public:
  Pool(Slot::File In, unsigned First, unsigned End)
      : In(In), Next(First), End(End) {}

  void reserve(unsigned First, unsigned Count) {
    for (unsigned Index : seq(First, First + Count))
      Reserved.set(Index);
  }
  std::optional<Slot> take() {
    while (Next < End && Reserved[Next])
      ++Next;
    return Next < End ? std::optional<Slot>({In, Next++}) : std::nullopt;
  }
  unsigned next() const { return Next; }

private:
  Slot::File In;
  unsigned Next, End;
  std::bitset<FirstAGPR> Reserved;
};

} // namespace

static Error noModel(const Twine &What) {
  return createStringError("no model of " + What);
}

static void cut(Member &M, Extension Rest) {
  bool IsPacked = M.Ty->isVectorTy() && M.LeafWidth == 16;
  for (unsigned Index = 0; Index != M.Leaves; ++Index)
    for (unsigned Bit = 0; Bit < M.LeafWidth; Bit += 32)
      M.Pieces.push_back({M.FirstLeaf + Index,
                          Bit,
                          std::min(M.LeafWidth - Bit, 32u),
                          {},
                          IsPacked ? Index % 2 * 16 : 0,
                          IsPacked ? Extension::Junk : Rest});
  // A fat pointer travels as its descriptor, and then its offset.
  if (M.Ty->isPointerTy() &&
      M.Ty->getPointerAddressSpace() == AMDGPUAS::BUFFER_FAT_POINTER)
    std::rotate(M.Pieces.begin(), M.Pieces.begin() + 1, M.Pieces.end());
}

static Expected<SmallVector<Member, 1>>
membersOf(Type &Whole, AttributeSet Attributes, const DataLayout &Layout) {
  constexpr uint64_t LargestValue = 1 << 16;
  SmallVector<Member, 1> Members;
  if (Whole.isVoidTy())
    return Members;
  if (!Whole.isSized() || Whole.isScalableTy() ||
      Layout.getTypeAllocSize(&Whole) > LargestValue)
    return noModel(formatv("passing {0}", Whole));

  Extension Rest = Attributes.hasAttribute(Attribute::ZExt)   ? Extension::Zero
                   : Attributes.hasAttribute(Attribute::SExt) ? Extension::Sign
                                                              : Extension::Junk;
  SmallVector<Type *> Types;
  SmallVector<TypeSize> Offsets;
  ComputeValueTypes(Layout, &Whole, Types, &Offsets);
  unsigned Leaf = 0;
  for (auto [Ty, Offset] : zip(Types, Offsets)) {
    auto *Vector = dyn_cast<FixedVectorType>(Ty);
    unsigned Width = Layout.getTypeSizeInBits(Ty->getScalarType());
    bool IsWidePointer = Ty->isPtrOrPtrVectorTy() && Width > 128;
    if ((Vector && Width > 32 && Width % 32) ||
        (IsWidePointer && (Vector || Width > 160)))
      return noModel(formatv("passing {0}", *Ty));
    Members.push_back({Ty, Offset.getFixedValue(), Leaf,
                       Vector ? Vector->getNumElements() : 1, Width});
    Leaf += Members.back().Leaves;
    cut(Members.back(), Rest);
  }
  return Members;
}

/// Returns whether there were enough slots.
static bool assign(const Member &M, Passing &To,
                   function_ref<std::optional<Slot>()> Take) {
  for (Piece Part : M.Pieces) {
    std::optional<Slot> At = Part.Shift ? To.Pieces.back().At : Take();
    if (!At)
      return false;
    Part.At = *At;
    To.Pieces.push_back(Part);
  }
  return true;
}

//===--- Shaders ----------------------------------------------------------===//

static constexpr unsigned ShaderSGPRs = 44, ShaderVGPRs = 136, PixelInputs = 16;

/// The inputs that a pixel shader asks for, each member being one.
static uint32_t askedPixelInputs(const Function &F) {
  uint32_t Asked = F.getFnAttributeAsParsedInteger("InitialPSInputAddr");
  unsigned Input = 0;
  for (const Argument &Arg : F.args()) {
    SmallVector<Type *> Members;
    if (!Arg.hasInRegAttr())
      ComputeValueTypes(F.getDataLayout(), Arg.getType(), Members);
    for (size_t End = Input + Members.size(); Input != End; ++Input)
      if (Input < PixelInputs && !Arg.use_empty())
        Asked |= 1u << Input;
  }
  return Asked;
}

static Error passToShader(const Function &F, const Entry &Start,
                          const Processor &Chip, Convention &C) {
  // Under Mesa, the first two hold the implicit buffer pointer.
  bool IsMesa = Chip.TM.getTargetTriple().getOS() == Triple::Mesa3D;
  Pool SGPRs(Slot::SGPR, IsMesa ? 2 : 0, ShaderSGPRs);
  Pool VGPRs(Slot::VGPR, 0, ShaderVGPRs);

  uint32_t Present = ~0u;
  if (F.getCallingConv() == CallingConv::AMDGPU_PS) {
    uint32_t Asked = askedPixelInputs(F);
    Present = Start.PixelInputs.value_or(Asked);
    // The chip needs some pair of barycentrics, and 1/w a perspective one. If
    // the shader asks for none, the first pair is there and is no argument.
    if (!(Asked & 1))
      Present &= ~1u;
    constexpr uint32_t Perspective = 0xf, Barycentric = 0x7f, W = 1 << 11;
    if (!(Present & (Present & W ? Perspective : Barycentric)))
      VGPRs.reserve(0, 2);
  }

  unsigned Input = 0;
  for (const Argument &Arg : F.args()) {
    auto Members =
        membersOf(*Arg.getType(), Arg.getAttributes(), F.getDataLayout());
    if (!Members)
      return Members.takeError();
    Pool &From = Arg.hasInRegAttr() ? SGPRs : VGPRs;
    Passing &To = C.Arguments.emplace_back();
    for (const Member &M : *Members) {
      if (&From == &VGPRs && Input < PixelInputs)
        if (unsigned Bit = Input++; !(Present >> Bit & 1))
          continue;
      if (!assign(M, To, [&] { return From.take(); }))
        return noModel("so many arguments of a shader");
    }
  }
  C.FirstFreeSGPR = SGPRs.next();
  return Error::success();
}

static Error returnFromShader(ArrayRef<Member> Members, Convention &C) {
  Pool SGPRs(Slot::SGPR, 0, ShaderSGPRs), VGPRs(Slot::VGPR, 0, ShaderVGPRs);
  for (const Member &M : Members) {
    Type *Element = M.Ty->getScalarType();
    Pool &From =
        Element->isFloatTy() || Element->isHalfTy() ||
                (ReturnsBFloatVectorsInVGPRs ? Element : M.Ty)->isBFloatTy()
            ? VGPRs
            : SGPRs;
    if (!assign(M, C.Result, [&] { return From.take(); }))
      return noModel("so many results of a shader");
  }
  return Error::success();
}

//===--- Callable functions -----------------------------------------------===//

static bool isWholeWave(const Function &F) {
  return F.getCallingConv() == CallingConv::AMDGPU_Gfx_WholeWave;
}

static bool isGfx(const Function &F) {
  return F.getCallingConv() == CallingConv::AMDGPU_Gfx || isWholeWave(F);
}

/// An inreg argument takes what the attributes leave of the implicit ones.
static void reserveImplicitInputs(const Function &F, Pool &SGPRs) {
  static constexpr struct {
    const char *Unless;
    unsigned First, Count;
  } Inputs[] = {{"amdgpu-no-dispatch-ptr", abi::DispatchPacket, 2},
                {"amdgpu-no-queue-ptr", abi::Queue, 2},
                {"amdgpu-no-implicitarg-ptr", abi::HiddenArguments, 2},
                {"amdgpu-no-dispatch-id", abi::DispatchId, 2},
                {"amdgpu-no-lds-kernel-id", abi::LDSKernelId, 1}};
  for (const auto &Input : Inputs)
    if (!F.hasFnAttribute(Input.Unless))
      SGPRs.reserve(Input.First, Input.Count);
  for (unsigned Axis = 0; Axis != 3; ++Axis)
    if (needsGroupId(F, Axis))
      SGPRs.reserve(abi::GroupId + Axis, 1);
}

static Error passToCallable(const Function &F, const Processor &Chip,
                            Convention &C) {
  Pool SGPRs(Slot::SGPR, isGfx(F) || !usesFlatScratch(Chip) ? 4 : 0,
             abi::ReturnAddress);
  Pool VGPRs(Slot::VGPR, C.ResultBytes ? 1 : 0,
             isGfx(F) ? 32 : abi::WorkitemIds);
  if (!isGfx(F))
    reserveImplicitInputs(F, SGPRs);

  const DataLayout &Layout = F.getDataLayout();
  unsigned Stack = 0;
  for (const Argument &Arg : F.args()) {
    Passing &To = C.Arguments.emplace_back();
    // This one is the caller's EXEC.
    if (isWholeWave(F) && Arg.getArgNo() == 0)
      continue;
    if (Type *Copied = Arg.getParamByValType()) {
      if (isGfx(F) || Layout.getTypeAllocSize(Copied) > 1 << 16)
        return noModel("this byval argument");
      Align Alignment =
          Layout.getValueOrABITypeAlignment(Arg.getParamAlign(), Copied);
      To.CopyOffset = alignTo(Stack, Alignment);
      To.CopiedBytes = Layout.getTypeAllocSize(Copied);
      Stack = To.CopyOffset + alignTo(std::max(To.CopiedBytes, 1u), 4);
      continue;
    }

    auto Members = membersOf(*Arg.getType(), Arg.getAttributes(), Layout);
    if (!Members)
      return Members.takeError();
    for (Member &M : *Members) {
      // amdgpu_gfx has no register for an i1, and stores it as a byte.
      bool IsByte = isGfx(F) && M.Ty->isIntegerTy(1);
      if (IsByte && M.Pieces[0].Rest == Extension::Junk)
        M.Pieces[0].Rest = Extension::Zero;
      assign(M, To, [&] {
        std::optional<Slot> At;
        if (!IsByte && Arg.hasInRegAttr())
          At = SGPRs.take();
        if (!IsByte && !At && !(isGfx(F) && Arg.hasInRegAttr()))
          At = VGPRs.take();
        return At ? *At : Slot{Slot::Memory, std::exchange(Stack, Stack + 4)};
      });
    }
  }
  return Error::success();
}

static Error returnFromCallable(const Function &F, ArrayRef<Member> Members,
                                Convention &C) {
  Pool VGPRs(Slot::VGPR, 0, isGfx(F) ? ShaderVGPRs : 32);
  if (!(isGfx(F) && F.hasRetAttribute(Attribute::InReg)) &&
      all_of(Members, [&](const Member &M) {
        return assign(M, C.Result, [&] { return VGPRs.take(); });
      })) {
    // Beyond this it depends on the occupancy that the function aims at.
    if (VGPRs.next() > 64)
      return noModel("so many results in registers");
    return Error::success();
  }

  C.Result = {};
  C.ResultBytes = F.getDataLayout().getTypeAllocSize(F.getReturnType());
  for (const Member &M : Members)
    for (const Piece &Part : M.Pieces) {
      unsigned Bit = (Part.Leaf - M.FirstLeaf) * M.LeafWidth + Part.FirstBit;
      C.Result.Pieces.push_back({Part.Leaf,
                                 Part.FirstBit,
                                 Part.Width,
                                 {Slot::Memory, unsigned(M.Offset) + Bit / 8},
                                 Bit % 8});
    }
  return Error::success();
}

static void listSavedRegisters(const Function &F, const Processor &Chip,
                               Convention &C) {
  C.SavedSGPRs.set(abi::StackPointer).set(abi::FramePointer);
  // The compiler knows all callers of such a function, and may have them save.
  if (F.hasLocalLinkage())
    return;
  for (unsigned Index = 0; Index != C.SavedSGPRs.size(); ++Index) {
    bool IsSaved =
        isGfx(F) ? Index < 32 || Index >= 64
                 : Index >= 30 && (Index % 16 < 8 || Index < 32 || Index >= 96);
    if (Index < 4 ? !usesFlatScratch(Chip) : IsSaved)
      C.SavedSGPRs.set(Index);
  }
  for (unsigned Index = 40; Index != FirstAGPR; ++Index)
    C.SavedVGPRs[Index] = Index % 16 >= 8;
  if (Chip.has("gfx90a-insts"))
    for (unsigned Index = 32; Index != FirstAGPR; ++Index)
      C.SavedVGPRs.set(FirstAGPR + Index);
}

Expected<Convention> conventionOf(const Function &F, const Entry &Start,
                                  const Processor &Chip) {
  Convention C;
  if (Start.Kind == Entry::Kernel)
    return C;
  if (F.isVarArg())
    return noModel("a call of a variadic function");
  if (Start.Kind == Entry::Callable && !isGfx(F) &&
      !is_contained({CallingConv::C, CallingConv::Fast, CallingConv::Cold},
                    F.getCallingConv()))
    return noModel("calling convention " + Twine(F.getCallingConv()));

  auto Results = membersOf(*F.getReturnType(), F.getAttributes().getRetAttrs(),
                           F.getDataLayout());
  if (!Results)
    return Results.takeError();
  for (const Member &M : *Results)
    C.ResultWidths.append(M.Leaves, M.LeafWidth);

  if (Start.Kind == Entry::Shader) {
    if (Error E = returnFromShader(*Results, C))
      return E;
    if (Error E = passToShader(F, Start, Chip, C))
      return E;
    return C;
  }
  if (Error E = returnFromCallable(F, *Results, C))
    return E;
  if (Error E = passToCallable(F, Chip, C))
    return E;
  listSavedRegisters(F, Chip, C);
  return C;
}

} // namespace quadrille::check::machine

//===- Addresses.cpp - Where the IR keeps its own objects -----------------===//

#include "IR/Addresses.h"
#include "IR/Program.h"
#include "World/Launch.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::ir;

static constexpr uint64_t FirstFunction = layout::IRVariables + (1ull << 39),
                          ImageEnd = layout::IRVariables + (1ull << 40),
                          FunctionSpacing = 1 << 20;
static constexpr uint32_t FirstLocalVariable = 0x1357'0000, LocalSize = 1 << 16;

static uint64_t sizeOf(const GlobalVariable &Global) {
  Type *Ty = Global.getValueType();
  return Ty->isSized() ? Global.getDataLayout().getTypeAllocSize(Ty) : 0;
}

static Align alignmentOf(const GlobalVariable &Global) {
  return std::max(Global.getAlign().valueOrOne(), Align(256));
}

Addresses::Addresses(const Function &Entry) {
  const Module &M = *Entry.getParent();
  for (const Function &F : M) {
    Placed[&F] = FirstFunction + Functions.size() * FunctionSpacing;
    Functions.push_back(&F);
  }

  uint64_t Next = layout::IRVariables;
  for (const GlobalVariable &Global : M.globals()) {
    uint64_t Size = sizeOf(Global);
    if (!AMDGPU::isFlatGlobalAddrSpace(Global.getAddressSpace()) ||
        Global.getName().starts_with("llvm.") || !isUInt<32>(Size) ||
        (!Size && Global.isDeclaration()))
      continue;
    Next = alignTo(Next + ObjectGap, alignmentOf(Global));
    add(Global, {Space::Global, Next}, Size);
    Next += Size;
  }
  // Only an entry point has LDS of its own.
  if (isEntryPoint(Entry))
    placeLocalVariables(Entry);
}

void Addresses::add(const GlobalVariable &Source, Place At, uint64_t Size) {
  Placed[&Source] = At.Address;
  Variables.push_back({&Source, At, Size});
}

void Addresses::placeLocalVariables(const Function &Entry) {
  SmallVector<const GlobalVariable *> Static, Dynamic;
  for (const GlobalVariable &Global : Entry.getParent()->globals()) {
    if (Global.getAddressSpace() != AMDGPUAS::LOCAL_ADDRESS)
      continue;
    if (std::optional<ConstantRange> Fixed = Global.getAbsoluteSymbolRange())
      Placed[&Global] = Fixed->getLower().getLimitedValue();
    else if (!Global.use_empty())
      (sizeOf(Global) ? Static : Dynamic).push_back(&Global);
  }

  IsLocalLayoutOpen = Static.size() + !Dynamic.empty() > 1;
  uint64_t Next = IsLocalLayoutOpen ? FirstLocalVariable : 0, Total = 0;
  for (const GlobalVariable *Global : Static) {
    Next = alignTo(Next, alignmentOf(*Global));
    add(*Global, {Space::Local, Next}, sizeOf(*Global));
    Next += sizeOf(*Global) + ObjectGap;
    Total += sizeOf(*Global) + alignmentOf(*Global).value();
  }
  // Those without a size all name what the launch adds at the end.
  for (const GlobalVariable *Global : Dynamic)
    add(*Global, {Space::Local, alignTo(Next, LocalSize)},
        LocalSize - std::min<uint64_t>(Total, LocalSize));

  // Beyond its one variable, a shader finds the same LDS as the machine does.
  if (!Entry.hasKernelCallingConv() && !IsLocalLayoutOpen)
    return;
  bool IsGivenPointers = any_of(Entry.args(), [](const Argument &Arg) {
    return Arg.getType()->isPointerTy() &&
           Arg.getType()->getPointerAddressSpace() == AMDGPUAS::LOCAL_ADDRESS;
  });
  FreeLocalBegin = Total;
  FreeLocalEnd =
      !Dynamic.empty() || (Total && !IsGivenPointers) ? 0 : LocalSize;
}

std::optional<uint64_t> Addresses::of(const GlobalValue &Global) const {
  auto Found = Placed.find(&Global);
  if (Found == Placed.end() || Global.hasExternalWeakLinkage())
    return {};
  return Found->second;
}

const Function *Addresses::functionAt(uint64_t Address) const {
  uint64_t Offset = Address - FirstFunction;
  return Offset % FunctionSpacing == 0 &&
                 Offset / FunctionSpacing < Functions.size()
             ? Functions[Offset / FunctionSpacing]
             : nullptr;
}

bool Addresses::isChosen(const APInt &Pointer, unsigned AddressSpace) const {
  if (Pointer.getBitWidth() > 64)
    return false;
  uint64_t Address = Pointer.getZExtValue();
  Place At =
      AddressSpace == AMDGPUAS::PRIVATE_ADDRESS ? Place::ofPrivate(0, Address)
      : AddressSpace == AMDGPUAS::LOCAL_ADDRESS ? Place{Space::Local, Address}
                                                : Place::ofFlat(0, Address);
  auto IsFrom = [&](uint64_t First, uint64_t End) {
    return At.Address >= First - ObjectGap && At.Address < End;
  };
  if (At.In == Space::Private)
    return IsFrom(FirstStackSlot, INT32_MAX);
  if (At.In == Space::Local)
    return IsLocalLayoutOpen && IsFrom(FirstLocalVariable, INT32_MAX);
  return IsFrom(layout::IRVariables, ImageEnd);
}

const Variable *Addresses::variableAt(Place At) const {
  auto After = partition_point(Variables, [&](const Variable &V) {
    return std::pair(V.At.In, V.At.Address) <= std::pair(At.In, At.Address);
  });
  return After == Variables.begin() || After[-1].At.In != At.In ? nullptr
                                                                : &After[-1];
}

const char *Addresses::checkAccess(Place At, uint64_t Bytes,
                                   bool Writes) const {
  if (At.In == Space::Local) {
    if (At.Address >= FreeLocalBegin && At.Address + Bytes <= FreeLocalEnd)
      return nullptr;
  } else if (At.In != Space::Global) {
    return nullptr;
  } else if (At.Address < layout::MachineImage || At.Address >= ImageEnd) {
    return Writes && Hi_32(At.Address) == Hi_32(layout::KernelArguments)
               ? "a store to constant memory"
               : nullptr;
  }

  const Variable *Around = variableAt(At);
  if (!Around || At.Address + Bytes > Around->At.Address + Around->Size)
    return "an access outside its variable";
  return Writes && Around->Source->isConstant() ? "a store to constant memory"
                                                : nullptr;
}

/// The high half of the flat addresses that lead to \p AddressSpace, or 0.
static uint32_t apertureOf(unsigned AddressSpace) {
  return AddressSpace == AMDGPUAS::LOCAL_ADDRESS     ? layout::LocalAperture
         : AddressSpace == AMDGPUAS::PRIVATE_ADDRESS ? layout::PrivateAperture
                                                     : 0;
}

std::optional<Scalar> ir::castPointer(const Scalar &Pointer, unsigned From,
                                      unsigned To, uint32_t HighAddressBits) {
  using namespace AMDGPUAS;
  auto IsWide = AMDGPU::isFlatGlobalAddrSpace;
  auto Derive = [&](unsigned Width, uint64_t Bits) {
    Scalar Result(Width, Bits);
    if (!Pointer.isExact())
      blur(Result, Pointer.IsUnsure ? Doubt::Unsure : Doubt::Undef);
    Result.IsPoison = Pointer.IsPoison;
    return Result;
  };
  uint64_t Bits = Pointer.Bits.getLimitedValue();

  if (IsWide(From) && IsWide(To))
    return Pointer;
  if (IsWide(From) && To == CONSTANT_ADDRESS_32BIT) {
    // LLVM takes the result to point to the same memory, which it then cannot.
    Scalar Result = Derive(32, Bits);
    if (Bits && Hi_32(Bits) != HighAddressBits)
      blur(Result, Doubt::Undef);
    return Result;
  }
  if (From == CONSTANT_ADDRESS_32BIT && IsWide(To))
    return Derive(64, Make_64(HighAddressBits, Bits));
  // Address 0 is a real one in LDS and on the stack, where all ones is null.
  if (apertureOf(From) && To == FLAT_ADDRESS)
    return Derive(64, Bits == UINT32_MAX ? 0 : Make_64(apertureOf(From), Bits));
  if (From == FLAT_ADDRESS && apertureOf(To))
    return Derive(32, Bits ? Bits : UINT32_MAX);
  if (From == BUFFER_RESOURCE && To == BUFFER_FAT_POINTER)
    return concatenate({Scalar(32, 0), Pointer});
  return {};
}

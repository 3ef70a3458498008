//===- Inputs.cpp - Everything that one run is given ----------------------===//

#include "World/Inputs.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace quadrille::check;

/// An attribute that is a list of numbers, as far as it is given.
template <size_t N>
static std::array<unsigned, N> numbersIn(const Function &F, StringRef Name,
                                         std::array<unsigned, N> Numbers) {
  StringRef Text, Rest = F.getFnAttribute(Name).getValueAsString();
  for (unsigned &Number : Numbers) {
    std::tie(Text, Rest) = Rest.split(',');
    to_integer(Text.trim(), Number);
  }
  return Numbers;
}

Inputs::Inputs(Purposes &Program, const Processor &Chip, const Temper &Run)
    : Program(Program), Run(Run) {
  Start.Seed = Run.Seed;
  Start.HighAddressBits =
      numbersIn<1>(Program.Entry, "amdgpu-32bit-address-high-bits", {0})[0];
  Dice Roll(Run.Seed);
  drawWorkgroup(Chip, Roll);
  describeDispatch();
  if (!Program.Entry.hasKernelCallingConv())
    drawArguments(Chip);
}

static std::array<unsigned, 3> drawGroupSize(const Purposes &Program,
                                             unsigned WaveSize, bool IsSmall,
                                             Dice &Roll) {
  constexpr unsigned Limit = 1024;
  const Function &F = Program.Entry;
  if (const MDNode *Required = F.getMetadata("reqd_work_group_size");
      Required && Required->getNumOperands() == 3) {
    std::array<unsigned, 3> Size;
    for (unsigned Axis = 0; Axis != 3; ++Axis) {
      const auto *Given =
          mdconst::dyn_extract_or_null<ConstantInt>(Required->getOperand(Axis));
      Size[Axis] =
          Given ? std::clamp<uint64_t>(Given->getLimitedValue(), 1, Limit) : 1;
    }
    if (Size[0] * Size[1] * Size[2] <= Limit)
      return Size;
  }

  auto [Least, Most] =
      numbersIn<2>(F, "amdgpu-flat-work-group-size", {1, Limit});
  // Code that shares its work through LDS is often written for 256 threads.
  unsigned Wish = F.hasKernelCallingConv()
                      ? Roll.among({64, 64, 64, 48, 128, 256})
                      : WaveSize;
  if (IsSmall && F.hasKernelCallingConv())
    Wish = 16;
  unsigned Threads =
      std::clamp(std::min(std::max(Wish, Least), Most), 1u, Limit);
  if (Program.Dimensions == 1 || Threads % 16)
    return {Threads, 1, 1};
  unsigned X = Threads == 16 ? 4 : Roll.among({8, 16}),
           Z = Program.Dimensions == 3 && Threads % 32 == 0 ? 2 : 1;
  return {X, Threads / X / Z, Z};
}

void Inputs::drawWorkgroup(const Processor &Chip, Dice &Roll) {
  const Function &F = Program.Entry;
  Start.GroupSize =
      drawGroupSize(Program, Chip.WaveSize, Run.HasSmallGroup, Roll);
  auto MostGroups =
      numbersIn<3>(F, "amdgpu-max-num-workgroups", {~0u, ~0u, ~0u});
  for (unsigned Axis = 0; Axis != 3; ++Axis) {
    Start.GroupCount[Axis] =
        std::min<unsigned>(1 + Roll.below(4), std::max(MostGroups[Axis], 1u));
    Start.GroupId[Axis] =
        Roll.oneIn(2) ? 0 : Roll.below(Start.GroupCount[Axis]);
  }

  unsigned Threads =
      Start.GroupSize[0] * Start.GroupSize[1] * Start.GroupSize[2];
  for (unsigned First = 0; First < Threads; First += Chip.WaveSize)
    Start.Exec.push_back(
        maskTrailingOnes<uint64_t>(std::min(Threads - First, Chip.WaveSize)));
  if (F.hasKernelCallingConv())
    return;

  // Nothing says how several waves of a shader would tell each other apart.
  Start.Exec.truncate(1);
  uint64_t Dense = Roll.bits() | Roll.bits(),
           Sparse = Roll.bits() & Roll.bits();
  uint64_t Low = ~0ull >> Roll.below(64),
           One = 1ull << Roll.below(Chip.WaveSize);
  if (uint64_t Part =
          Start.Exec[0] & Roll.among({~0ull, ~0ull, ~0ull, Dense, Dense, Dense,
                                      Sparse, Low | One}))
    Start.Exec[0] = Part;
}

void Inputs::set(uint64_t Address, unsigned Bytes, uint64_t Value) {
  for (unsigned I = 0; I != Bytes; ++I) {
    Place At{Space::Global, Address + I};
    Page &Contents = Pages[At.page()];
    Contents.Bytes[At.inPage()] = Value >> 8 * I;
    Contents.Present.set(At.inPage());
  }
}

/// Fills in what the runtime tells a kernel about its launch.
void Inputs::describeDispatch() {
  const Function &F = Program.Entry;
  const Triple &Target = F.getParent()->getTargetTriple();
  uint64_t End = 0;
  if (F.hasKernelCallingConv()) {
    const DataLayout &Layout = F.getDataLayout();
    for (const Argument &Arg : F.args()) {
      if (Arg.hasAttribute("amdgpu-hidden-argument"))
        continue;
      Type *Ty = Arg.hasByRefAttr() ? Arg.getParamByRefType() : Arg.getType();
      End = alignTo(End,
                    Layout.getValueOrABITypeAlignment(
                        Arg.hasByRefAttr() ? Arg.getParamAlign() : MaybeAlign(),
                        Ty)) +
            Layout.getTypeAllocSize(Ty);
    }
    // With no known system, nine dwords of sizes come first.
    End = alignTo(End, Target.getOS() == Triple::AMDHSA ? 8 : 4) +
          (Target.getOS() == Triple::UnknownOS ? 36 : 0);
  }
  uint64_t Hidden = Start.HiddenArguments = layout::KernelArguments + End;

  for (unsigned Axis = 0; Axis != 3; ++Axis) {
    set(Hidden + 4 * Axis, 4, Start.GroupCount[Axis]);
    set(Hidden + 12 + 2 * Axis, 2, Start.GroupSize[Axis]);
    // The size of a last, partial group, and the global offset.
    set(Hidden + 18 + 2 * Axis, 2, 0);
    set(Hidden + 40 + 8 * Axis, 8, 0);
    set(layout::DispatchPacket + 4 + 2 * Axis, 2, Start.GroupSize[Axis]);
    set(layout::DispatchPacket + 12 + 4 * Axis, 4,
        Start.GroupSize[Axis] * Start.GroupCount[Axis]);
  }
  set(Hidden + 64, 2, 3);
  set(Hidden + 192, 8, Make_64(layout::LocalAperture, layout::PrivateAperture));
  set(Hidden + 200, 8, layout::Queue);
  set(layout::DispatchPacket + 2, 2, 3);
  set(layout::DispatchPacket + 40, 8, layout::KernelArguments);
  set(layout::Queue + 64, 8,
      Make_64(layout::PrivateAperture, layout::LocalAperture));
}

/// Moves \p Value into what the attributes or the metadata of \p Leaf promise.
static APInt keepPromises(APInt Value, const llvm::Value &Leaf, Type &Ty) {
  std::optional<ConstantRange> Range;
  if (const auto *Arg = dyn_cast<Argument>(&Leaf)) {
    Range = Arg->getRange();
    if (Ty.isPointerTy())
      Value.clearLowBits(
          std::min(Log2(Arg->getParamAlign().valueOrOne()), 32u));
  } else if (const auto *Load = dyn_cast<LoadInst>(&Leaf)) {
    if (const MDNode *Promise = Load->getMetadata(LLVMContext::MD_range))
      Range = getConstantRangeFromMetadata(*Promise);
  }
  if (!Range || Range->isEmptySet() ||
      Range->getBitWidth() != Value.getBitWidth() || Range->contains(Value))
    return Value;
  return Range->getLower() + Value.urem(Range->getUpper() - Range->getLower());
}

APInt Inputs::draw(Reader For, unsigned Width, Asker Who) {
  Purpose Use = Program.of(For);
  if (!Use.Ty)
    return drawValue(Program, Use, Width, Run, Who);
  if (const auto *Arg = dyn_cast<Argument>(For.Result);
      Arg && Run.Aliases && Use.Ty->isPointerTy() &&
      !AMDGPU::isConstantAddressSpace(Use.AddressSpace) &&
      !Arg->hasNoAliasAttr() && !Arg->hasPointeeInMemoryValueAttr())
    Who.AliasGroup = 0;

  unsigned OwnWidth = Program.Entry.getDataLayout().getTypeSizeInBits(Use.Ty);
  if (OwnWidth == 16 && Width == 32) {
    // The channel behind a D16 result.
    Use.Kind = Purpose::Real;
    Use.RealFormat = Format::Single;
  } else if (OwnWidth <= Width && Width < OwnWidth + 8) {
    return keepPromises(drawValue(Program, Use, OwnWidth, Run, Who),
                        *For.Result, *Use.Ty)
        .zext(Width);
  }
  return drawValue(Program, Use, Width, Run, Who);
}

/// The hardware tells a geometry shader in s3 how many vertices and primitives
/// its wave has, which wave it is, and of how many.
static const Argument *findMergedWaveInfo(const Function &F) {
  if (F.getCallingConv() != CallingConv::AMDGPU_GS)
    return nullptr;
  bool HasImplicitBuffer =
      F.getParent()->getTargetTriple().getOS() == Triple::Mesa3D;
  unsigned Index = HasImplicitBuffer ? 1 : 3;
  const Argument *Found = Index < F.arg_size() ? F.getArg(Index) : nullptr;
  return Found && Found->hasInRegAttr() && Found->getType()->isIntegerTy(32)
             ? Found
             : nullptr;
}

void Inputs::drawArguments(const Processor &Chip) {
  const DataLayout &Layout = Program.Entry.getDataLayout();
  for (const Argument &Arg : Program.Entry.args()) {
    std::vector<Leaves> &ByThread = Start.Arguments.emplace_back(Chip.WaveSize);
    for (auto [Leaf, Ty] : enumerate(leafTypes(*Arg.getType()))) {
      unsigned Width =
          Ty->isSized() ? Layout.getTypeSizeInBits(Ty).getFixedValue() : 1;
      Asker Who{mix(Arg.getArgNo(), Leaf)};
      for (unsigned Thread = 0; Thread != Chip.WaveSize; ++Thread) {
        if (!Arg.hasInRegAttr())
          Who.Thread = Thread;
        ByThread[Thread].push_back(
            Thread && !Who.Thread
                ? ByThread[0].back()
                : Scalar(draw({&Arg, unsigned(Leaf)}, Width, Who)));
      }
    }
  }
  if (const Argument *Info = findMergedWaveInfo(Program.Entry);
      Info && Run.Edges < 50)
    fill(
        Start.Arguments[Info->getArgNo()],
        Leaves{Scalar(32, 1 << 28 | (Chip.WaveSize - 7) << 8 | Chip.WaveSize)});
}

void Inputs::read(Place At, MutableArrayRef<uint8_t> Bytes, Reader For) {
  constexpr size_t ReadsKept = 256;
  std::optional<APInt> Fresh;
  Page *Contents = nullptr;
  for (auto [I, Byte] : enumerate(Bytes)) {
    unsigned Offset = (At + I).inPage();
    if (!Contents || !Offset)
      Contents = &Pages[(At + I).page()];
    if (!Contents->Present[Offset]) {
      if (!Fresh) {
        Asker Who{mix(At.page(), At.inPage())};
        unsigned Width = 8 * Bytes.size();
        Fresh = For.Result ? draw(For, Width, Who)
                           : drawValue(Program, {}, Width, Run, Who);
        if (For.Result && !I && FirstReads.size() < ReadsKept)
          FirstReads.push_back({At, *Fresh, For});
      }
      Contents->Bytes[Offset] = Fresh->extractBitsAsZExtValue(8, 8 * I);
      Contents->Present.set(Offset);
      ++MadeUp;
    }
    Byte = Contents->Bytes[Offset];
  }
}

void Inputs::wish(Wish Wanted) {
  constexpr size_t WishesKept = 32;
  if (Wishes.size() < WishesKept && none_of(Wishes, [&](const Wish &Known) {
        return Known.Test == Wanted.Test || Known.Address == Wanted.Address;
      }))
    Wishes.push_back(std::move(Wanted));
}

void Inputs::grant(ArrayRef<Wish> Earlier) {
  Wishes = Earlier;
  for (const auto &[Test, Address, Value] : Earlier)
    // What describes the launch has to stay true.
    if (Address < layout::DispatchPacket)
      for (unsigned Bit = 0; Bit != Value.getBitWidth(); Bit += 32)
        set(Address + Bit / 8, 4, Value.extractBitsAsZExtValue(32, Bit));
}

uint32_t Inputs::attribute(uint32_t M0, unsigned Attribute, unsigned Channel,
                           unsigned Parameter, unsigned Quad) const {
  Dice Roll(mix(mix(Run.Seed, M0),
                Attribute << 16 | Channel << 12 | Parameter << 8 | Quad));
  return drawReal(Program, Format::Single, Run.Edges / 4, Roll);
}

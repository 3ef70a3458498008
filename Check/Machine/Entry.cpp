//===- Entry.cpp - What the driver knows of a function --------------------===//
//
// HSA describes a kernel in a descriptor, and Mesa in a header ahead of its
// code. For a shader, PAL and Mesa list the values of hardware registers. What
// the object does not say follows from the attributes of the function.
//
//===----------------------------------------------------------------------===//

#include "Machine/Entry.h"
#include "Machine/Loader.h"
#include "World/Processor.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/BinaryFormat/MsgPackDocument.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDHSAKernelDescriptor.h"
#include "llvm/Support/Endian.h"
#include "llvm/Target/TargetMachine.h"
#include <functional>
#include <map>

using namespace llvm;
using namespace llvm::amdhsa;
using namespace llvm::support::endian;

namespace quadrille::check::machine {

namespace {

/// By the number of the register.
using RegisterValues = std::map<uint64_t, uint32_t>;

constexpr uint32_t ComputeResources1 = 0x2e12, PixelInputAddress = 0xa1b4;

struct Stage {
  CallingConv::ID Convention;
  uint32_t Resources1;
};

constexpr Stage Stages[] = {{CallingConv::AMDGPU_PS, 0x2c0a},
                            {CallingConv::AMDGPU_VS, 0x2c4a},
                            {CallingConv::AMDGPU_GS, 0x2c8a},
                            {CallingConv::AMDGPU_ES, 0x2cca},
                            {CallingConv::AMDGPU_HS, 0x2d0a},
                            {CallingConv::AMDGPU_LS, 0x2d4a},
                            {CallingConv::AMDGPU_CS, ComputeResources1},
                            {CallingConv::AMDGPU_KERNEL, ComputeResources1},
                            {CallingConv::SPIR_KERNEL, ComputeResources1}};

} // namespace

/// Zero for a function that is no entry point.
static uint32_t resourceRegisterOf(const Function &F) {
  for (const Stage &Row : Stages)
    if (Row.Convention == F.getCallingConv())
      return Row.Resources1;
  return 0;
}

bool needsGroupId(const Function &F, unsigned Axis) {
  char Name = "xyz"[Axis];
  return !F.hasFnAttribute(std::string("amdgpu-no-workgroup-id-") + Name) ||
         !F.hasFnAttribute(std::string("amdgpu-no-cluster-id-") + Name);
}

bool usesFlatScratch(const Processor &Chip) {
  return Chip.has("architected-flat-scratch") ||
         Chip.has("enable-flat-scratch");
}

static ModeRegister modeFromResources(uint32_t Resources1) {
  ModeRegister Mode;
  Mode.Bits = Resources1 >> COMPUTE_PGM_RSRC1_FLOAT_ROUND_MODE_32_SHIFT & 0xff;
  if (Resources1 & COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_DX10_CLAMP)
    Mode.Bits |= ModeRegister::DX10Clamp;
  if (Resources1 & COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_IEEE_MODE)
    Mode.Bits |= ModeRegister::IEEE;
  if (Resources1 & COMPUTE_PGM_RSRC1_GFX9_PLUS_FP16_OVFL)
    Mode.Bits |= ModeRegister::HalfOverflow;
  return Mode;
}

static ModeRegister modeFromAttributes(const Function &F, bool IsShader) {
  auto Kept = [&](const fltSemantics &Kind) {
    DenormalMode Denormals = F.getDenormalMode(Kind);
    return unsigned(Denormals.Input != DenormalMode::PreserveSign) |
           unsigned(Denormals.Output != DenormalMode::PreserveSign) << 1;
  };
  auto IsOn = [&](StringRef Name, bool Default) {
    StringRef Text = F.getFnAttribute(Name).getValueAsString();
    return Text.empty() ? Default : Text == "true";
  };
  return {Kept(APFloat::IEEEsingle()) << 4 | Kept(APFloat::IEEEdouble()) << 6 |
          (IsOn("amdgpu-dx10-clamp", true) ? ModeRegister::DX10Clamp : 0) |
          (IsOn("amdgpu-ieee", !IsShader) ? ModeRegister::IEEE : 0)};
}

/// The section has a list for each function, in the order of the code.
static RegisterValues readMesaRegisters(const DriverNotes &Notes,
                                        uint64_t Function) {
  constexpr uint32_t LastKey = 8;
  std::vector<RegisterValues> Lists(1);
  for (StringRef Rest = Notes.Config; Rest.size() >= 8; Rest = Rest.substr(8)) {
    uint32_t Key = read32le(Rest.data());
    Lists.back()[Key / 4] = read32le(Rest.data() + 4);
    if (Key == LastKey)
      Lists.emplace_back();
  }
  if (Lists.size() != Notes.Functions.size() + 1)
    return {};
  return Lists[find(Notes.Functions, Function) - Notes.Functions.begin()];
}

/// PAL merges the registers of all functions of one stage.
static bool sharesStage(const Function &F) {
  return any_of(*F.getParent(), [&](const Function &Other) {
    return &Other != &F && !Other.isDeclaration() &&
           resourceRegisterOf(Other) == resourceRegisterOf(F);
  });
}

static RegisterValues readPALRegisters(const DriverNotes &Notes) {
  msgpack::Document Metadata;
  if (!Metadata.readFromBlob(Notes.Metadata, /*Multi=*/false) ||
      !Metadata.getRoot().isMap())
    return {};
  msgpack::DocNode Pipelines = Metadata.getRoot().getMap()["amdpal.pipelines"];
  if (Pipelines.isEmpty() || !Pipelines.isArray() ||
      Pipelines.getArray().empty() || !Pipelines.getArray()[0].isMap())
    return {};
  msgpack::DocNode Listed = Pipelines.getArray()[0].getMap()[".registers"];
  RegisterValues Values;
  if (!Listed.isEmpty() && Listed.isMap())
    for (auto [Key, Value] : Listed.getMap())
      if (Key.getKind() == msgpack::Type::UInt &&
          Value.getKind() == msgpack::Type::UInt)
        Values[Key.getUInt()] = Value.getUInt();
  return Values;
}

/// For a kernel that has no descriptor.
static KernelSetup setupFromAttributes(const Function &F,
                                       const Processor &Chip) {
  KernelSetup Setup;
  unsigned UserSGPRs = 0, GroupIds = 0;
  auto AddPair = [&](uint16_t Property, bool IsNeeded) {
    Setup.Properties |= IsNeeded ? Property : 0;
    UserSGPRs += IsNeeded ? 2 : 0;
  };
  AddPair(KERNEL_CODE_PROPERTY_ENABLE_SGPR_DISPATCH_PTR,
          !F.hasFnAttribute("amdgpu-no-dispatch-ptr"));
  AddPair(KERNEL_CODE_PROPERTY_ENABLE_SGPR_QUEUE_PTR,
          !F.hasFnAttribute("amdgpu-no-queue-ptr"));
  AddPair(KERNEL_CODE_PROPERTY_ENABLE_SGPR_KERNARG_SEGMENT_PTR,
          !F.arg_empty() || !F.hasFnAttribute("amdgpu-no-implicitarg-ptr"));
  AddPair(KERNEL_CODE_PROPERTY_ENABLE_SGPR_DISPATCH_ID,
          !F.hasFnAttribute("amdgpu-no-dispatch-id"));
  AddPair(KERNEL_CODE_PROPERTY_ENABLE_SGPR_FLAT_SCRATCH_INIT,
          usesFlatScratch(Chip) && !Chip.has("architected-flat-scratch"));

  for (unsigned Axis = 0; Axis != 3; ++Axis)
    if (!Axis || needsGroupId(F, Axis)) {
      Setup.Resources2 |= COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_X << Axis;
      ++GroupIds;
    }
  if (Chip.has("user-sgpr-init16-bug") && Chip.WaveSize == 32)
    UserSGPRs = 16 - GroupIds;
  unsigned LastAxis = !F.hasFnAttribute("amdgpu-no-workitem-id-z")   ? 2
                      : !F.hasFnAttribute("amdgpu-no-workitem-id-y") ? 1
                                                                     : 0;
  Setup.Resources2 |=
      COMPUTE_PGM_RSRC2_ENABLE_PRIVATE_SEGMENT |
      UserSGPRs << COMPUTE_PGM_RSRC2_GFX6_GFX120_USER_SGPR_COUNT_SHIFT |
      LastAxis << COMPUTE_PGM_RSRC2_ENABLE_VGPR_WORKITEM_ID_SHIFT;
  return Setup;
}

static Error readDescriptor(const Program &Linked, uint64_t Address,
                            const Processor &Chip, Entry &Kernel) {
  ArrayRef<uint8_t> Bytes = Linked.bytesFrom(Address);
  if (Bytes.size() < sizeof(kernel_descriptor_t))
    return createStringError("the kernel descriptor is cut short");
  uint32_t Resources1 = read32le(&Bytes[COMPUTE_PGM_RSRC1_OFFSET]);
  Kernel.Mode = modeFromResources(Resources1);
  Kernel.Setup = {read32le(&Bytes[COMPUTE_PGM_RSRC2_OFFSET]),
                  read16le(&Bytes[KERNEL_CODE_PROPERTIES_OFFSET]),
                  read16le(&Bytes[KERNARG_PRELOAD_OFFSET])};
  Kernel.Begin =
      Address + read64le(&Bytes[KERNEL_CODE_ENTRY_BYTE_OFFSET_OFFSET]);
  // Firmware that preloads arguments skips the code that would load them.
  if (Kernel.Setup.Preload & KERNARG_PRELOAD_SPEC_LENGTH)
    Kernel.Begin += 256;

  // The compiler could not know what a callee in another object needs.
  if (Linked.Notes.size() > 1)
    return Error::success();
  unsigned Granule = Chip.WaveSize == 32 || Chip.has("gfx90a-insts") ? 8 : 4;
  Kernel.VGPRs =
      Granule *
      ((Resources1 & COMPUTE_PGM_RSRC1_GRANULATED_WORKITEM_VGPR_COUNT) + 1);
  if (uint32_t Size = read32le(&Bytes[PRIVATE_SEGMENT_FIXED_SIZE_OFFSET]);
      Size &&
      !(Kernel.Setup.Properties & KERNEL_CODE_PROPERTY_USES_DYNAMIC_STACK))
    Kernel.ScratchBytes = Size;
  return Error::success();
}

/// Reads an amd_kernel_code_t.
static Error readMesaHeader(const Program &Linked, Entry &Kernel) {
  constexpr unsigned EntryOffset = 16, Resources1 = 48, Resources2 = 52,
                     Properties = 56, Size = 256;
  ArrayRef<uint8_t> Bytes = Linked.bytesFrom(Kernel.Begin);
  if (Bytes.size() < Size)
    return createStringError("the kernel's header is cut short");
  Kernel.Mode = modeFromResources(read32le(&Bytes[Resources1]));
  Kernel.Setup = {read32le(&Bytes[Resources2]), read16le(&Bytes[Properties])};
  Kernel.Begin += read64le(&Bytes[EntryOffset]);
  return Error::success();
}

Expected<Entry> findEntry(const Function &F, const Program &Linked,
                          const Processor &Chip) {
  StringRef Name = GlobalValue::dropLLVMManglingEscape(F.getName());
  auto Found = Linked.Symbols.find(Name);
  if (Found == Linked.Symbols.end() || !Found->second.Object)
    return createStringError("the object code has no symbol for it");
  const Symbol &Code = Found->second;
  if (Code.At.Address - CodeBase > Linked.Code.size())
    return createStringError("its section holds data, and no code");

  Entry Result;
  uint32_t ResourceRegister = resourceRegisterOf(F);
  if (F.getCallingConv() == CallingConv::AMDGPU_KERNEL ||
      F.getCallingConv() == CallingConv::SPIR_KERNEL)
    Result.Kind = Entry::Kernel;
  else if (ResourceRegister)
    Result.Kind = Entry::Shader;
  Result.Begin = Code.At.Address;
  Result.End = Result.Begin + Code.Size;
  Result.Mode = modeFromAttributes(F, Result.Kind == Entry::Shader);
  if (Result.Kind == Entry::Callable)
    return Result;

  if (auto Descriptor = Linked.Symbols.find((Name + ".kd").str());
      Descriptor != Linked.Symbols.end()) {
    if (Error E =
            readDescriptor(Linked, Descriptor->second.At.Address, Chip, Result))
      return E;
    return Result;
  }
  if (Code.Type == ELF::STT_AMDGPU_HSA_KERNEL) {
    if (Error E = readMesaHeader(Linked, Result))
      return E;
    return Result;
  }

  if (Result.Kind == Entry::Kernel) {
    if (Chip.has("kernarg-preload") &&
        any_of(F.args(), std::mem_fn(&Argument::hasInRegAttr)))
      return createStringError(
          "no model of preloaded arguments without a kernel descriptor");
    Result.Setup = setupFromAttributes(F, Chip);
  }
  const DriverNotes &Notes = Linked.Notes[*Code.Object];
  bool IsPAL = Chip.TM.getTargetTriple().getOS() == Triple::AMDPAL;
  if (IsPAL && sharesStage(F)) {
    if (F.getCallingConv() == CallingConv::AMDGPU_PS)
      return createStringError("an object for PAL cannot tell the inputs of "
                               "several pixel shaders apart");
    return Result;
  }
  RegisterValues Values =
      IsPAL ? readPALRegisters(Notes) : readMesaRegisters(Notes, Result.Begin);
  // Mesa chooses the mode of a graphics stage by itself.
  if (Values.count(ResourceRegister) &&
      (IsPAL || ResourceRegister == ComputeResources1))
    Result.Mode = modeFromResources(Values[ResourceRegister]);
  if (Values.count(PixelInputAddress))
    Result.PixelInputs = Values[PixelInputAddress];
  return Result;
}

} // namespace quadrille::check::machine

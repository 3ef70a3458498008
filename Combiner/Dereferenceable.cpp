//===- Dereferenceable.cpp - Memory that can be read at any time ----------===//

#include "Dereferenceable.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace quadrille;

static constexpr unsigned MaxSteps = 8;

/// The 32-bit pointer that has the address of \p Pointer, or else \p Pointer.
/// Mesa adds the high half itself, in place of a cast.
static const Value *stripHighHalf(const Value *Pointer, const Function &F) {
  const Value *Halves, *Short;
  if (!match(Pointer, m_IntToPtr(m_BitCast(m_Value(Halves)))) ||
      !Halves->getType()->getScalarType()->isIntegerTy(32) ||
      Halves->getType()->getPrimitiveSizeInBits() != 64)
    return Pointer;
  auto Half = [&](unsigned Index) {
    return findScalarElement(const_cast<Value *>(Halves), Index);
  };
  const Value *Low = Half(0);
  const auto *High = dyn_cast_or_null<ConstantInt>(Half(1));
  bool IsSame = Low && High && match(Low, m_PtrToInt(m_Value(Short))) &&
                Short->getType()->getPointerAddressSpace() ==
                    AMDGPUAS::CONSTANT_ADDRESS_32BIT &&
                High->getZExtValue() == F.getFnAttributeAsParsedInteger(
                                            "amdgpu-32bit-address-high-bits");
  return IsSame ? Short : Pointer;
}

/// What the runtime puts behind the arguments of a kernel.
static uint64_t countImplicitArgumentBytes(const MachineFunction &MF) {
  const Function &F = MF.getFunction();
  if (F.getCallingConv() != CallingConv::AMDGPU_KERNEL ||
      MF.getTarget().getTargetTriple().getOS() != Triple::AMDHSA ||
      F.hasFnAttribute("amdgpu-no-implicitarg-ptr"))
    return 0;
  const auto *Version = mdconst::extract_or_null<ConstantInt>(
      F.getParent()->getModuleFlag("amdhsa_code_object_version"));
  return F.getFnAttributeAsParsedInteger(
      "amdgpu-implicitarg-num-bytes",
      Version && Version->getZExtValue() >= 500 ? 256 : 56);
}

static uint64_t countReadableBytes(const Value *Base,
                                   const MachineFunction &MF) {
  // Other memory could be freed.
  if (!AMDGPU::isConstantAddressSpace(
          Base->getType()->getPointerAddressSpace()))
    return 0;
  if (const auto *Given =
          dyn_cast<Argument>(stripHighHalf(Base, MF.getFunction())))
    return Given->getDereferenceableBytes();
  const auto *Call = dyn_cast<IntrinsicInst>(Base);
  switch (Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic) {
  case Intrinsic::amdgcn_implicitarg_ptr:
    return countImplicitArgumentBytes(MF);
  case Intrinsic::amdgcn_dispatch_ptr:
  case Intrinsic::amdgcn_kernarg_segment_ptr:
    return Call->getRetDereferenceableBytes();
  default:
    return 0;
  }
}

bool quadrille::isAlwaysReadable(const MachineMemOperand &Memory,
                                 const MachineFunction &MF) {
  const Value *Pointer = Memory.getValue();
  if (!Pointer || !Memory.getSize().hasValue() ||
      !isUInt<31>(Memory.getOffset()))
    return false;
  // A bound on the steps keeps a long chain of addresses from being quadratic.
  const DataLayout &DL = MF.getDataLayout();
  Pointer = Pointer->stripPointerCastsSameRepresentation();
  APInt Offset(DL.getIndexTypeSizeInBits(Pointer->getType()), 0);
  for (unsigned Steps = 0; isa<GEPOperator>(Pointer); ++Steps) {
    const auto &Address = cast<GEPOperator>(*Pointer);
    if (Steps == MaxSteps || !Address.accumulateConstantOffset(DL, Offset))
      return false;
    Pointer =
        Address.getPointerOperand()->stripPointerCastsSameRepresentation();
  }
  return Offset.isIntN(31) &&
         Offset.getZExtValue() + Memory.getOffset() +
                 Memory.getSize().getValue().getFixedValue() <=
             countReadableBytes(Pointer, MF);
}

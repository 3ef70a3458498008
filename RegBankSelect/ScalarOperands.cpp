//===- ScalarOperands.cpp - Operands that must be in SGPRs ----------------===//

#include "ScalarOperands.h"
#include "TemporalDivergence.h"
#include "quadrille/Target/Generic.h"
#include "quadrille/Target/ImageIntrinsic.h"
#include "quadrille/Target/Invariant.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace quadrille;

/// The register operand that is \p Skipped registers before the last one.
static MachineOperand *fromLastRegister(MachineInstr &MI, unsigned Skipped) {
  auto Registers =
      make_filter_range(reverse(MI.explicit_uses()),
                        [](const MachineOperand &MO) { return MO.isReg(); });
  invariant(hasNItemsOrMore(Registers, Skipped + 1),
            "an instruction has the scalar operands of its family");
  return &*std::next(Registers.begin(), Skipped);
}

SmallVector<MachineOperand *, 2>
quadrille::findScalarOperands(MachineInstr &MI, const Subtarget &ST) {
  switch (ST.family(MI)) {
  case Family::GenericBuffer:
  case Family::GenericTypedBuffer:
    // These end in: resource, index, vector offset, scalar offset.
    return {fromLastRegister(MI, 3), fromLastRegister(MI, 0)};
  case Family::GenericScalarBufferLoad:
    return {fromLastRegister(MI, 1), fromLastRegister(MI, 0)};
  default:
    break;
  }

  switch (ST.identify(MI)) {
  case Op::G_AMDGPU_BVH8_INTERSECT_RAY:
  case Op::G_AMDGPU_BVH_DUAL_INTERSECT_RAY:
  case Op::G_AMDGPU_BVH_INTERSECT_RAY:
    return {fromLastRegister(MI, 0)};
  case Op::G_SI_CALL:
    return {&MI.getOperand(1)};
  default:
    break;
  }

  if (std::optional<ImageInstr> Image = ImageInstr::match(MI)) {
    if (Image->form().has(ImageArg::Sampler))
      return {&Image->operand(ImageArg::Resource),
              &Image->operand(ImageArg::Sampler)};
    return {&Image->operand(ImageArg::Resource)};
  }

  if (const auto *Call = dyn_cast<GIntrinsic>(&MI))
    switch (Call->getIntrinsicID()) {
    case Intrinsic::amdgcn_raw_buffer_load_lds:
    case Intrinsic::amdgcn_raw_ptr_buffer_load_lds:
    case Intrinsic::amdgcn_struct_buffer_load_lds:
    case Intrinsic::amdgcn_struct_ptr_buffer_load_lds:
      return {&MI.getOperand(1), fromLastRegister(MI, 0)};
    default:
      break;
    }
  return {};
}

/// The SGPR that \p Reg is a copy of, or else \p Reg.
static Register skipCopyFromScalar(Register Reg, const Subtarget &ST) {
  const MachineInstr *Def = ST.MRI.getVRegDef(Reg);
  if (!Def || !Def->isCopy() || isPerLaneCopy(*Def))
    return Reg;
  Register Source = Def->getOperand(1).getReg();
  return Source.isVirtual() && ST.bankOf(Source) == Bank::SGPR ? Source : Reg;
}

// Recurses at most twice: into a vector's elements, and into their dwords.
Register quadrille::buildScalarCopy(Register Reg, const Subtarget &ST,
                                    MachineIRBuilder &B) {
  Reg = skipCopyFromScalar(Reg, ST);
  if (ST.bankOf(Reg) == Bank::SGPR)
    return Reg;

  const RegisterBank *SGPR = &ST.bank(Bank::SGPR);
  const RegisterBank *VGPR = &ST.bank(Bank::VGPR);
  LLT Ty = ST.MRI.getType(Reg);
  if (ST.bankOf(Reg) != Bank::VGPR)
    Reg = B.buildCopy({VGPR, Ty}, Reg).getReg(0);
  auto ReadLane = [&](LLT DwordTy, Register Dword) {
    return B
        .buildIntrinsic(Intrinsic::amdgcn_readfirstlane, DstOp(SGPR, DwordTy))
        .addUse(Dword)
        .getReg(0);
  };
  if (Ty.getSizeInBits() < 32)
    return B
        .buildTrunc({SGPR, Ty},
                    ReadLane(S32, B.buildAnyExt({VGPR, S32}, Reg).getReg(0)))
        .getReg(0);
  if (Ty.getSizeInBits() == 32)
    return ReadLane(Ty, Reg);

  LLT PartTy = !Ty.isVector()                   ? S32
               : Ty.getScalarSizeInBits() == 16 ? V2S16
                                                : Ty.getElementType();
  SmallVector<Register, 8> Parts;
  const auto *Merge = dyn_cast<GMergeLikeInstr>(ST.MRI.getVRegDef(Reg));
  if (Merge && ST.MRI.getType(Merge->getSourceReg(0)) == PartTy) {
    for (const MachineOperand &Part : Merge->uses())
      Parts.push_back(Part.getReg());
  } else {
    auto Unmerge = B.buildUnmerge({VGPR, PartTy}, Reg);
    for (const MachineOperand &Part : Unmerge->defs())
      Parts.push_back(Part.getReg());
  }
  for (Register &Part : Parts)
    Part = buildScalarCopy(Part, ST, B);
  return B.buildMergeLikeInstr({SGPR, Ty}, Parts).getReg(0);
}

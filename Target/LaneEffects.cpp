//===- LaneEffects.cpp - What one lane's work means to the others ---------===//

#include "NameTables.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace quadrille;

bool Subtarget::hasImplicitDerivative(const MachineInstr &MI) const {
  return Names.UsesNeighbours[MI.getOpcode()] &&
         has(Feature::ExtendedImageInsts) &&
         MI.getMF()->getFunction().getCallingConv() == CallingConv::AMDGPU_PS;
}

bool Subtarget::isDPP(const MachineInstr &MI) const {
  return MI.getDesc().isConvergent() &&
         TII.getName(MI.getOpcode()).ends_with("_dpp");
}

bool Subtarget::permutesQuad(const MachineInstr &MI) const {
  // The encodings of the two controls are fixed by the instruction set.
  static constexpr int64_t LastQuadPermControl = 0xFF;
  static constexpr int64_t SwizzleQuadMode = 0x80;
  if (is(MI, Op::DS_SWIZZLE_B32))
    return (MI.getOperand(2).getImm() >> 8 & 0xFF) == SwizzleQuadMode;
  // The control is followed by the row mask, the bank mask and bound_ctrl.
  return isDPP(MI) && MI.getOperand(MI.getNumExplicitOperands() - 4).getImm() <=
                          LastQuadPermControl;
}

static MemoryWrite classifyAddressSpace(unsigned AddressSpace) {
  switch (AddressSpace) {
  case AMDGPUAS::PRIVATE_ADDRESS:
    return MemoryWrite::Private;
  case AMDGPUAS::LOCAL_ADDRESS:
    return MemoryWrite::LDS;
  default:
    // A flat address may be private too. Stray writes are the greater harm.
    return MemoryWrite::Visible;
  }
}

MemoryWrite Subtarget::classifyWrite(const MachineInstr &MI) const {
  if (!MI.mayStore(MachineInstr::IgnoreBundle))
    return MemoryWrite::None;

  switch (family(MI)) {
  case Family::Export:
    return MemoryWrite::Visible;
  case Family::Scratch:
  case Family::Spill:
    return MemoryWrite::Private;
  case Family::Image: {
    // A sample with no result counts as a store only to stay in the code.
    bool IsPrefetch = TII.getName(MI.getOpcode()).starts_with("IMAGE_SAMPLE");
    return IsPrefetch ? MemoryWrite::None : MemoryWrite::Visible;
  }
  case Family::Buffer:
  case Family::TypedBuffer:
  case Family::DataShare:
  case Family::Flat:
  case Family::Global:
    break;
  default:
    return MemoryWrite::None;
  }

  MemoryWrite Widest = MemoryWrite::None;
  for (const MachineMemOperand *MMO : MI.memoperands())
    if (MMO->isStore())
      Widest = std::max(Widest, classifyAddressSpace(MMO->getAddrSpace()));
  if (Widest != MemoryWrite::None)
    return Widest;
  return family(MI) == Family::DataShare ? MemoryWrite::LDS
                                         : MemoryWrite::Visible;
}

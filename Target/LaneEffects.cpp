//===- LaneEffects.cpp - What one lane's work means to the others ---------===//

#include "quadrille/Target/Exec.h"
#include "quadrille/Target/Invariant.h"
#include "quadrille/Target/Subtarget.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace quadrille;

// LLVM has a flag for this, but one gather lacks it.
bool Subtarget::hasImplicitDerivative(const MachineInstr &MI) const {
  if (!is_contained({Family::Image, Family::Gather4}, family(MI)) ||
      has(Feature::GFX90AInsts) ||
      MI.getMF()->getFunction().getCallingConv() != CallingConv::AMDGPU_PS)
    return false;
  StringRef Name = TII.getName(MI.getOpcode());
  return (Name.consume_front("IMAGE_SAMPLE") ||
          Name.consume_front("IMAGE_GATHER4") ||
          Name.consume_front("IMAGE_GET_LOD")) &&
         none_of(split(Name, '_'), [](StringRef Word) {
           return Word == "L" || Word == "LZ" || Word == "D" || Word == "CD";
         });
}

bool Subtarget::isDPP(const MachineInstr &MI) const {
  return MI.getDesc().isConvergent() &&
         TII.getName(MI.getOpcode()).ends_with("_dpp");
}

bool Subtarget::permutesQuad(const MachineInstr &MI) const {
  static constexpr int64_t SwizzleQuadMode = 0x80;
  if (is(MI, Op::DS_SWIZZLE_B32))
    return (MI.getOperand(2).getImm() >> 8 & 0xFF) == SwizzleQuadMode;
  // The control is followed by the row mask, the bank mask and bound_ctrl.
  return isDPP(MI) && MI.getOperand(MI.getNumExplicitOperands() - 4).getImm() <=
                          LastQuadPermControl;
}

bool Subtarget::hidesLaneCrossing(const MachineInstr &MI) const {
  return is_contained({Family::LanePermute, Family::OctetPermute,
                       Family::ScaledUnpack, Family::Matrix,
                       Family::SparseMatrix},
                      family(MI)) &&
         !MI.isConvergent();
}

static MemoryWrite classifyStore(const MachineMemOperand &Memory) {
  switch (Memory.getAddrSpace()) {
  case AMDGPUAS::PRIVATE_ADDRESS:
    return MemoryWrite::Private;
  case AMDGPUAS::LOCAL_ADDRESS:
    // An atomic works on what other lanes have put there.
    return Memory.isLoad() ? MemoryWrite::Visible : MemoryWrite::LDS;
  default:
    return MemoryWrite::Visible;
  }
}

static_assert(isAscending({MemoryWrite::None, MemoryWrite::Private,
                           MemoryWrite::LDS, MemoryWrite::Visible}),
              "the greater of two writes is the one that more lanes see");

MemoryWrite Subtarget::classifyWrite(const MachineInstr &MI) const {
  if (!MI.mayStore(MachineInstr::IgnoreBundle))
    return MemoryWrite::None;

  switch (family(MI)) {
  case Family::Scalar:
    return MemoryWrite::None;
  case Family::BlockSpill:
  case Family::ScalarSpill:
  case Family::Scratch:
  case Family::Spill:
  case Family::TraversalStack:
  case Family::WholeWaveSpill:
    return MemoryWrite::Private;
  case Family::Image: {
    // A sample with no result counts as a store only to stay in the code.
    bool IsPrefetch = TII.getName(MI.getOpcode()).starts_with("IMAGE_SAMPLE");
    return IsPrefetch ? MemoryWrite::None : MemoryWrite::Visible;
  }
  default:
    break;
  }
  // These count as stores only to stay in order.
  if (MI.isMetaInstruction() || MI.isTerminator() || is(MI, Op::SI_DEMOTE_I1))
    return MemoryWrite::None;
  if (MI.isInlineAsm())
    return isEmptyAssembly(MI) ? MemoryWrite::None : MemoryWrite::Visible;

  MemoryWrite Widest = MemoryWrite::None;
  for (const MachineMemOperand *Memory : MI.memoperands())
    if (Memory->isStore())
      Widest = std::max(Widest, classifyStore(*Memory));
  if (Widest != MemoryWrite::None)
    return Widest;
  // The last operand of a DS store says whether it goes to GDS.
  const MachineOperand *Last = std::prev(MI.explicit_operands().end());
  bool IsLDSStore = family(MI) == Family::DataShare && !MI.mayLoad() &&
                    !MI.hasUnmodeledSideEffects() && Last->isImm() &&
                    !Last->getImm();
  return IsLDSStore ? MemoryWrite::LDS : MemoryWrite::Visible;
}

bool Subtarget::loadsUnchecked(const MachineInstr &MI) const {
  if (!MI.mayLoad(MachineInstr::IgnoreBundle))
    return false;
  switch (family(MI)) {
  case Family::DataShare:
  case Family::Gather4:
  case Family::Image:
  case Family::TypedBuffer:
    return false;
  case Family::Buffer:
    // For plain pointers the target makes a descriptor with no useful bound.
    return MI.memoperands_empty() ||
           any_of(MI.memoperands(), [](const MachineMemOperand *Memory) {
             unsigned Space = Memory->getAddrSpace();
             return Space == AMDGPUAS::PRIVATE_ADDRESS ||
                    (Space != AMDGPUAS::FLAT_ADDRESS &&
                     AMDGPU::isExtendedGlobalAddrSpace(Space));
           });
  default:
    // That includes ray tracing, whose descriptors often span all of memory.
    return true;
  }
}

bool quadrille::isEmptyAssembly(const MachineInstr &Asm) {
  StringRef Text = Asm.getOperand(InlineAsm::MIOp_AsmString).getSymbolName();
  return isEmptyAssembly(Text);
}

bool quadrille::isEmptyAssembly(StringRef Text) {
  return all_of(split(Text, '\n'), [](StringRef Line) {
    return Line.split(';').first.trim().empty();
  });
}

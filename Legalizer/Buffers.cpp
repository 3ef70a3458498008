//===- Buffers.cpp - Buffer resources, and odd buffer accesses ------------===//
//
// The target can load a resource pointer, store it, and take it apart for an
// intrinsic, but has no register class to select or compare one in. As a
// 128-bit integer it can do all that.
//
//===----------------------------------------------------------------------===//

#include "Lowerings.h"
#include "quadrille/Target/Subtarget.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

static constexpr LLT S32 = LLT::scalar(32);
static constexpr LLT S128 = LLT::scalar(128);
static constexpr LLT Resource = LLT::pointer(AMDGPUAS::BUFFER_RESOURCE, 128);

static bool isBufferIntrinsic(const MachineInstr &MI) {
  const auto *Call = dyn_cast<GIntrinsic>(&MI);
  return Call &&
         Intrinsic::getBaseName(Call->getIntrinsicID()).contains("buffer.") &&
         Call->getIntrinsicID() != Intrinsic::amdgcn_make_buffer_rsrc;
}

/// Mends \p MI, whose operands in \p Retyped have become integers.
static void adaptToIntegers(MachineInstr &MI,
                            const DenseSet<Register> &Retyped) {
  MachineIRBuilder B(MI);
  MachineFunction &MF = B.getMF();
  if (auto *Access = dyn_cast<GLoadStore>(&MI))
    return MI.setMemRefs(
        MF, MF.getMachineMemOperand(&Access->getMMO(), 0,
                                    B.getMRI()->getType(Access->getReg(0))));

  if (isBufferIntrinsic(MI)) {
    for (MachineOperand &Use : MI.all_uses())
      if (Retyped.contains(Use.getReg()) &&
          B.getMRI()->getType(Use.getReg()) == S128)
        Use.setReg(B.buildBitcast(LLT::fixed_vector(4, S32), Use).getReg(0));
    return;
  }
  switch (MI.getOpcode()) {
  case G_INTTOPTR:
  case G_PTRTOINT:
    B.buildZExtOrTrunc(MI.getOperand(0), MI.getOperand(1));
    return MI.eraseFromParent();
  case G_PTR_ADD: {
    // Only the address, which is as wide as the offset, changes.
    auto [Result, Ty, Base, BaseTy, Offset, OffsetTy] = MI.getFirst3RegLLTs();
    auto Address = B.buildTrunc(OffsetTy, Base);
    auto Flipped =
        B.buildXor(OffsetTy, Address, B.buildAdd(OffsetTy, Address, Offset));
    B.buildXor(Result, Base, B.buildZExt(Ty, Flipped));
    return MI.eraseFromParent();
  }
  default:
    return;
  }
}

bool quadrille::retypeBufferResources(MachineFunction &MF) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  DenseSet<Register> Retyped;
  SmallSetVector<MachineInstr *, 8> Affected;
  for (unsigned Index : seq(MRI.getNumVirtRegs())) {
    Register Reg = Register::index2VirtReg(Index);
    if (LLT Ty = MRI.getType(Reg);
        Ty.isValid() && Ty.getScalarType() == Resource) {
      Retyped.insert(Reg);
      Affected.insert_range(
          make_pointer_range(MRI.reg_nodbg_instructions(Reg)));
    }
  }
  // These give a resource a meaning as an address, which is the target's to
  // judge.
  if (any_of(Affected, [&](const MachineInstr *MI) {
        const auto *Memory =
            isa<GIntrinsic>(MI) ? nullptr : dyn_cast<GMemOperation>(MI);
        return is_contained({G_PTRMASK, G_ADDRSPACE_CAST, G_GLOBAL_VALUE},
                            MI->getOpcode()) ||
               (Memory &&
                Memory->getMMO().getAddrSpace() == AMDGPUAS::BUFFER_RESOURCE);
      }))
    return false;

  for (Register Reg : Retyped)
    MRI.setType(Reg, MRI.getType(Reg).changeElementType(S128));
  for (MachineInstr *MI : Affected)
    adaptToIntegers(*MI, Retyped);
  return !Retyped.empty();
}

// Three packed halves take two registers. The memory operand still tells the
// selector how many there are.
bool quadrille::padBufferData(MachineInstr &MI, LegalizerHelper &Helper) {
  unsigned Data = MI.getNumExplicitDefs() ? 0 : 1;
  if (MI.getNumOperands() <= Data || !MI.getOperand(Data).isReg() ||
      MI.getMF()->getRegInfo().getType(MI.getOperand(Data).getReg()) !=
          LLT::fixed_vector(3, 16) ||
      !isBufferIntrinsic(MI) ||
      Subtarget(*MI.getMF()).has(Feature::UnpackedD16))
    return false;

  LLT Padded = LLT::fixed_vector(4, 16);
  Helper.Observer.changingInstr(MI);
  if (Data == 0)
    Helper.moreElementsVectorDst(MI, Padded, Data);
  else
    Helper.moreElementsVectorSrc(MI, Padded, Data);
  Helper.Observer.changedInstr(MI);
  return true;
}

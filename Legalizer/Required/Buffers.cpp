//===- Buffers.cpp - Buffer resources, and odd buffer accesses ------------===//
//
// The target can load a resource pointer, store it, and take it apart for an
// intrinsic, but has no register class to select or compare one in. As a
// 128-bit integer it can do all that.
//
//===----------------------------------------------------------------------===//

#include "Lowerings.h"
#include "quadrille/Target/Generic.h"
#include "quadrille/Target/ShaderPass.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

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
  // The base of a new resource may be an old one, of which the address counts.
  if (isCallTo(MI, Intrinsic::amdgcn_make_buffer_rsrc)) {
    if (MachineOperand &Base = MI.getOperand(2);
        Retyped.contains(Base.getReg()))
      Base.setReg(B.buildIntToPtr(LLT::pointer(AMDGPUAS::FLAT_ADDRESS, 64),
                                  B.buildTrunc(S64, Base))
                      .getReg(0));
    return;
  }
  switch (MI.getOpcode()) {
  case G_INTTOPTR:
  case G_PTRTOINT:
    B.buildZExtOrTrunc(MI.getOperand(0), MI.getOperand(1));
    MI.eraseFromParent();
    return;
  case G_PTR_ADD: {
    // Only the address, which is as wide as the offset, changes.
    auto [Result, Ty, Base, BaseTy, Offset, OffsetTy] = MI.getFirst3RegLLTs();
    auto Address = B.buildTrunc(OffsetTy, Base);
    auto Flipped =
        B.buildXor(OffsetTy, Address, B.buildAdd(OffsetTy, Address, Offset));
    B.buildXor(Result, Base, B.buildZExt(Ty, Flipped));
    MI.eraseFromParent();
    return;
  }
  case G_PTRMASK: {
    auto [Result, Ty, Base, BaseTy, Mask, MaskTy] = MI.getFirst3RegLLTs();
    auto Cleared = B.buildZExtOrTrunc(Ty, B.buildNot(MaskTy, Mask));
    B.buildAnd(Result, Base, B.buildNot(Ty, Cleared));
    MI.eraseFromParent();
    return;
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
  // These use a resource as an address, which an integer cannot stand for.
  // Leave such a function to the target.
  if (any_of(Affected, [&](const MachineInstr *MI) {
        const auto *Memory =
            isa<GIntrinsic>(MI) ? nullptr : dyn_cast<GMemOperation>(MI);
        return is_contained({G_ADDRSPACE_CAST, G_GLOBAL_VALUE},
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

/// The operand that a buffer load defines, or that a buffer store writes.
static unsigned dataOperand(const MachineInstr &MI) {
  return MI.getNumExplicitDefs() ? 0 : 1;
}

// Three packed halves take two registers. The memory operand still tells the
// selector how many channels there are.
static bool padFormattedData(MachineInstr &MI, LegalizerHelper &Helper) {
  if (Subtarget(*MI.getMF()).has(Feature::UnpackedD16))
    return false;
  LLT Padded = LLT::fixed_vector(4, S16);
  Helper.Observer.changingInstr(MI);
  if (MI.getNumExplicitDefs())
    Helper.moreElementsVectorDst(MI, Padded, dataOperand(MI));
  else
    Helper.moreElementsVectorSrc(MI, Padded, dataOperand(MI));
  Helper.Observer.changedInstr(MI);
  return true;
}

/// Repeats the plain access \p MI for just \p Data, which is \p Offset bytes
/// on.
static MachineInstr &buildPartialAccess(const MachineInstr &MI, Register Data,
                                        unsigned Offset, MachineIRBuilder &B) {
  MachineFunction &MF = B.getMF();
  // The operands end in: vector offset, scalar offset, cache policy.
  unsigned OffsetOperand = MI.getNumExplicitOperands() - 3;
  Register Address = MI.getOperand(OffsetOperand).getReg();
  if (std::optional<APInt> Known = getIConstantVRegVal(Address, *B.getMRI()))
    Address = B.buildConstant(S32, *Known + Offset).getReg(0);
  else if (Offset)
    Address = B.buildAdd(S32, Address, B.buildConstant(S32, Offset)).getReg(0);

  MachineInstr &Part = *MF.CloneMachineInstr(&MI);
  Part.getOperand(dataOperand(MI)).setReg(Data);
  Part.getOperand(OffsetOperand).setReg(Address);
  if (MI.getNumExplicitDefs() == 2)
    Part.getOperand(1).setReg(B.getMRI()->createGenericVirtualRegister(S32));
  Part.setMemRefs(MF, MF.getMachineMemOperand(MI.memoperands().front(), Offset,
                                              B.getMRI()->getType(Data)));
  B.insertInstr(MachineInstrBuilder(MF, Part));
  return Part;
}

// A plain access is as wide as its registers, so the last half gets one of its
// own. A wider store would hit a neighbour, and a wider load may be out of
// bounds, and give zero.
static bool splitPlainData(MachineInstr &MI, MachineIRBuilder &B) {
  MachineRegisterInfo &MRI = *B.getMRI();
  Register Data = MI.getOperand(dataOperand(MI)).getReg();
  unsigned NumDwords = MRI.getType(Data).getNumElements() / 2;
  LLT HeadTy = dwords(NumDwords);
  LLT HalvesTy = LLT::fixed_vector(2 * NumDwords, S16);

  if (!MI.getNumExplicitDefs()) {
    Registers Halves = buildElements(Data, B);
    Register Last = Halves.pop_back_val();
    auto Head = B.buildBitcast(HeadTy, B.buildBuildVector(HalvesTy, Halves));
    buildPartialAccess(MI, Head.getReg(0), 0, B);
    buildPartialAccess(MI, Last, 4 * NumDwords, B);
  } else {
    Register Head = MRI.createGenericVirtualRegister(HeadTy);
    Register Last = MRI.createGenericVirtualRegister(S16);
    MachineInstr &First = buildPartialAccess(MI, Head, 0, B);
    MachineInstr &Second = buildPartialAccess(MI, Last, 4 * NumDwords, B);
    Registers Halves =
        buildElements(B.buildBitcast(HalvesTy, Head).getReg(0), B);
    Halves.push_back(Last);
    B.buildBuildVector(Data, Halves);
    // Its status says whether any part has failed.
    if (MI.getNumExplicitDefs() == 2)
      B.buildOr(MI.getOperand(1), First.getOperand(1), Second.getOperand(1));
  }
  MI.eraseFromParent();
  return true;
}

/// Has the load \p MI return whole dwords, and takes its halves from those.
static bool loadHalvesAsDwords(MachineInstr &MI, LegalizerHelper &Helper) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  Register Result = MI.getOperand(0).getReg();
  unsigned Count = B.getMRI()->getType(Result).getSizeInBits() / 16;
  Register Dwords =
      B.getMRI()->createGenericVirtualRegister(dwords(divideCeil(Count, 2U)));
  Helper.Observer.changingInstr(MI);
  MI.getOperand(0).setReg(Dwords);
  Helper.Observer.changedInstr(MI);
  moveAfter(MI, B);
  Registers Halves = buildHalves(buildElements(Dwords, B), B);
  buildFromParts(Result, ArrayRef(Halves).take_front(Count), B);
  return true;
}

// The target refuses a D16 load with a status. That gets the opcode of the
// 32-bit load with as many registers, and keeps its memory type to say so.
static bool widenStatusLoad(MachineInstr &MI, unsigned Count,
                            LegalizerHelper &Helper) {
  MachineFunction &MF = *MI.getMF();
  if (Subtarget(MF).has(Feature::UnpackedD16))
    return false;
  // The target would truncate the result to a memory type of under a dword.
  if (Count == 1)
    MI.setMemRefs(MF,
                  MF.getMachineMemOperand(MI.memoperands().front(), 0, V2S16));
  return loadHalvesAsDwords(MI, Helper);
}

bool quadrille::finishStatusLoad(MachineInstr &MI, const Subtarget &ST) {
  if (ST.family(MI) != Family::Buffer || !MI.hasOneMemOperand())
    return false;
  LLT Ty = MI.memoperands().front()->getMemoryType();
  unsigned Count = Ty.getSizeInBits() / 16;
  StringRef From = Count > 2 ? "FORMAT_XY_TFE" : "FORMAT_X_TFE";
  if (Ty.getScalarType() != S16 ||
      !ST.TII.getName(MI.getOpcode()).contains(From))
    return false;
  StringRef Channels = StringRef("XYZW").take_front(Count);
  MI.setDesc(
      ST.findSibling(MI, From, ("FORMAT_D16_" + Channels + "_TFE").str()));
  return true;
}

// STOCK-FAULT(status-on-cdna): The target asks for a status with a bit that
// there means "load into AGPRs".
static bool refuseStatus(MachineInstr &MI, MachineIRBuilder &B) {
  const MachineFunction &MF = B.getMF();
  reportError(MF,
              MF.getSubtarget().getCPU() + " has no buffer load with a status",
              MI.getDebugLoc());
  for (const MachineOperand &Result : MI.defs())
    B.buildUndef(Result.getReg());
  MI.eraseFromParent();
  return true;
}

bool quadrille::lowerOddBufferData(MachineInstr &MI, LegalizerHelper &Helper) {
  if (!isBufferIntrinsic(MI) || MI.getNumOperands() <= dataOperand(MI) ||
      !MI.getOperand(dataOperand(MI)).isReg())
    return false;
  if (MI.getNumExplicitDefs() == 2 &&
      Subtarget(*MI.getMF()).has(Feature::GFX90AInsts))
    return refuseStatus(MI, Helper.MIRBuilder);
  LLT Ty =
      MI.getMF()->getRegInfo().getType(MI.getOperand(dataOperand(MI)).getReg());
  if (Ty.getScalarType() != S16)
    return false;
  unsigned Count = Ty.getSizeInBits() / 16;
  // A scalar load checks its bounds in dwords.
  if (isCallTo(MI, Intrinsic::amdgcn_s_buffer_load))
    return Count > 1 && loadHalvesAsDwords(MI, Helper);
  if (!MI.hasOneMemOperand())
    return false;

  StringRef Name =
      Intrinsic::getBaseName(cast<GIntrinsic>(MI).getIntrinsicID());
  if (Name.ends_with(".format") && MI.getNumExplicitDefs() == 2)
    return Count <= 4 && widenStatusLoad(MI, Count, Helper);
  if (Name.ends_with(".format") || Name.contains(".tbuffer."))
    return Count == 3 && padFormattedData(MI, Helper);
  return (Name.ends_with(".load") || Name.ends_with(".store")) &&
         is_contained({3U, 5U, 7U}, Count) &&
         splitPlainData(MI, Helper.MIRBuilder);
}

//===- HalfVectors.cpp - Rules for vectors of 16-bit elements -------------===//
//
// The target handles an odd vector by taking it apart, padding it, and packing
// it again around each operation. These rules work on whole registers instead,
// and see through a vector that is only taken apart to be put together.
//
//===----------------------------------------------------------------------===//

#include "../Constants.h"
#include "Lowerings.h"
#include "quadrille/Target/Subtarget.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace quadrille;

/// The pair that \p Element was taken from, at position \p Half.
static Register findPair(Register Element, unsigned Half,
                         const MachineRegisterInfo &MRI) {
  const auto *Unmerge = dyn_cast<GUnmerge>(MRI.getVRegDef(Element));
  return Unmerge && MRI.getType(Unmerge->getSourceReg()) == V2S16 &&
                 Unmerge->getReg(Half) == Element
             ? Unmerge->getSourceReg()
             : Register();
}

bool quadrille::simplifyPair(MachineInstr &MI, LegalizerHelper &Helper) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  const MachineRegisterInfo &MRI = *B.getMRI();
  Register Result = MI.getOperand(0).getReg();
  if (MRI.getType(Result) != V2S16)
    return false;
  Register Low = findOrigin(MI.getOperand(1).getReg(), MRI);
  Register High = findOrigin(MI.getOperand(2).getReg(), MRI);
  bool IsPadded = isa<GImplicitDef>(MRI.getVRegDef(High));
  Register Pair = findPair(Low, 0, MRI);

  if (Pair && (IsPadded || Pair == findPair(High, 1, MRI)))
    B.buildCopy(Result, Pair);
  else if (IsPadded && !getAnyConstantVRegValWithLookThrough(Low, MRI))
    B.buildBitcast(Result, B.buildAnyExt(S32, Low));
  else
    return false;
  MI.eraseFromParent();
  return true;
}

bool quadrille::splitIntoPairs(MachineInstr &MI, LegalizerHelper &Helper) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  Register Result = MI.getOperand(0).getReg();
  unsigned Count = B.getMRI()->getType(Result).getNumElements();
  bool IsBitwise = isa<GLogicalBinOp>(MI);
  if (!IsBitwise && !Subtarget(B.getMF()).has(Feature::PackedMath))
    return false;

  SmallVector<Registers, 3> Inputs;
  for (const MachineOperand &Input : MI.explicit_uses())
    Inputs.push_back(buildPairs(buildElements(Input.getReg(), B), B));
  Registers Elements;
  for (unsigned I : seq(divideCeil(Count, 2U))) {
    SmallVector<SrcOp, 3> Operands;
    for (const Registers &Pairs : Inputs)
      Operands.push_back(Pairs[I]);
    // With a flag such as nnan the padding may become poison, but no other
    // element does.
    append_range(Elements, buildElements(B.buildInstr(MI.getOpcode(), {V2S16},
                                                      Operands, MI.getFlags())
                                             .getReg(0),
                                         B));
  }
  B.buildBuildVector(Result, ArrayRef(Elements).take_front(Count));
  MI.eraseFromParent();
  return true;
}

/// The min or max that \p Select is, if its flags leave no difference. LLVM's
/// select-to-min combine leaves such a select between two variables alone.
static std::optional<unsigned> matchMinMax(const GSelect &Select,
                                           const GFCmp &Compare) {
  Register Left = Compare.getLHSReg(), Right = Compare.getRHSReg();
  bool PicksLeft = Select.getTrueReg() == Left && Select.getFalseReg() == Right;
  bool PicksRight =
      Select.getTrueReg() == Right && Select.getFalseReg() == Left;
  if ((!PicksLeft && !PicksRight) || !Compare.getFlag(MachineInstr::FmNoNans) ||
      !Select.getFlag(MachineInstr::FmNsz) ||
      Select.getMF()->getDenormalMode(APFloat::IEEEhalf()) !=
          DenormalMode::getIEEE())
    return std::nullopt;
  switch (FCmpInst::getOrderedPredicate(Compare.getCond())) {
  case CmpInst::FCMP_OLT:
  case CmpInst::FCMP_OLE:
    return PicksLeft ? TargetOpcode::G_FMINNUM : TargetOpcode::G_FMAXNUM;
  case CmpInst::FCMP_OGT:
  case CmpInst::FCMP_OGE:
    return PicksLeft ? TargetOpcode::G_FMAXNUM : TargetOpcode::G_FMINNUM;
  default:
    return std::nullopt;
  }
}

bool quadrille::foldSelectToMinMax(MachineInstr &MI, LegalizerHelper &Helper) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  auto &Select = cast<GSelect>(MI);
  const auto *Compare =
      dyn_cast<GFCmp>(B.getMRI()->getVRegDef(Select.getCondReg()));
  std::optional<unsigned> Opcode =
      Compare ? matchMinMax(Select, *Compare) : std::nullopt;
  if (!Opcode)
    return false;
  B.buildInstr(*Opcode, {Select.getReg(0)},
               {Compare->getLHSReg(), Compare->getRHSReg()},
               MachineInstr::FmNoNans | MachineInstr::FmNsz);
  MI.eraseFromParent();
  return true;
}

/// Whether an aligned dword is either all there or not at all. Elsewhere the
/// hardware checks bounds to the byte.
static bool isBoundedInDwords(unsigned AddressSpace) {
  return is_contained({AMDGPUAS::FLAT_ADDRESS, AMDGPUAS::GLOBAL_ADDRESS,
                       AMDGPUAS::CONSTANT_ADDRESS,
                       AMDGPUAS::CONSTANT_ADDRESS_32BIT,
                       AMDGPUAS::LOCAL_ADDRESS, AMDGPUAS::PRIVATE_ADDRESS},
                      AddressSpace);
}

/// Reads the padding too, which shares an aligned dword with the last element.
static void loadWholeDwords(GLoad &Load, unsigned Count, MachineIRBuilder &B) {
  unsigned NumDwords = divideCeil(Count, 2U);
  LLT Ty = dwords(NumDwords);
  auto Loaded =
      B.buildLoad(Ty, Load.getPointerReg(),
                  *B.getMF().getMachineMemOperand(&Load.getMMO(), 0, Ty));
  Registers Elements = buildHalves(buildElements(Loaded.getReg(0), B), B);
  B.buildBuildVector(Load.getDstReg(), ArrayRef(Elements).take_front(Count));
}

/// Stores the whole dwords, and then the last element.
static void storeInTwoSteps(GStore &Store, MachineIRBuilder &B) {
  MachineFunction &MF = B.getMF();
  Registers Elements = buildElements(Store.getValueReg(), B);
  Register Last = Elements.pop_back_val();
  Registers Dwords = buildDwords(Elements, B);

  LLT HeadTy = dwords(Dwords.size());
  Register Head = HeadTy.isVector()
                      ? B.buildBuildVector(HeadTy, Dwords).getReg(0)
                      : Dwords.front();
  Register Pointer = Store.getPointerReg();
  B.buildStore(Head, Pointer,
               *MF.getMachineMemOperand(&Store.getMMO(), 0, HeadTy));

  unsigned Offset = HeadTy.getSizeInBytes();
  B.buildStore(Last, buildOffset(Pointer, Offset, B),
               *MF.getMachineMemOperand(&Store.getMMO(), Offset, S16));
}

bool quadrille::splitOddAccess(MachineInstr &MI, LegalizerHelper &Helper) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  auto &Access = cast<GLoadStore>(MI);
  LLT Ty = B.getMRI()->getType(Access.getReg(0));
  if (!Access.isSimple() || Access.getMMO().getMemoryType() != Ty ||
      Access.getAlign() < 4 ||
      (isa<GLoad>(MI) && !isBoundedInDwords(Access.getMMO().getAddrSpace())))
    return false;
  if (auto *Load = dyn_cast<GLoad>(&MI))
    loadWholeDwords(*Load, Ty.getNumElements(), B);
  else
    storeInTwoSteps(cast<GStore>(MI), B);
  MI.eraseFromParent();
  return true;
}

// STOCK-FAULT(half-register-access): With real 16-bit registers the target
// calls any 16-bit access legal, but scalar and buffer instructions have no
// form for half a register.
bool quadrille::widenHalfAccess(MachineInstr &MI, LegalizerHelper &Helper) {
  Subtarget ST(*MI.getMF());
  bool MayBeScalarOrBuffer =
      is_contained({AMDGPUAS::CONSTANT_ADDRESS,
                    AMDGPUAS::CONSTANT_ADDRESS_32BIT, AMDGPUAS::GLOBAL_ADDRESS},
                   cast<GLoadStore>(MI).getMMO().getAddrSpace()) &&
      (isa<GLoad>(MI) || !ST.has(Feature::FlatForGlobal));
  return MayBeScalarOrBuffer && ST.has(Feature::RealTrue16) &&
         Helper.widenScalar(MI, 0, S32) == LegalizerHelper::Legalized;
}

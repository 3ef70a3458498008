//===- EarlyRules.cpp - Rules that run ahead of the legalizer -------------===//
//
// Each gives the target's own passes a form that they make better code of.
//
//===----------------------------------------------------------------------===//

#include "Rules.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

// The legalizer would take the booleans through registers of 0 and 1.
bool quadrille::keepBooleansAsMasks(MachineInstr &MI, const RuleContext &Ctx) {
  MachineIRBuilder &B = Ctx.B;
  Register Result = MI.getOperand(0).getReg();
  Register Left = MI.getOperand(2).getReg(), Right = MI.getOperand(3).getReg();
  if (Ctx.MRI.getType(Left) != S1 || Ctx.intConstant(Left) ||
      Ctx.intConstant(Right))
    return false;
  if (const auto *Compare = dyn_cast<GICmp>(&MI)) {
    if (Compare->getCond() == CmpInst::ICMP_NE)
      B.buildXor(Result, Left, Right);
    else if (Compare->getCond() == CmpInst::ICMP_EQ)
      B.buildNot(Result, B.buildXor(S1, Left, Right));
    else
      return false;
  } else {
    // The side that is not chosen may be poison.
    auto IfTrue = B.buildFreeze(S1, Left), IfFalse = B.buildFreeze(S1, Right);
    auto Differs = B.buildXor(S1, IfTrue, IfFalse);
    B.buildXor(Result, IfFalse, B.buildAnd(S1, input(MI, 0), Differs));
  }
  MI.eraseFromParent();
  return true;
}

// A variable that is aligned to the size of all LDS can only be at its start.
bool quadrille::placeAlignedLDS(MachineInstr &MI, const RuleContext &Ctx) {
  const auto *Variable = dyn_cast<GlobalVariable>(MI.getOperand(1).getGlobal());
  if (!Variable || Variable->getAddressSpace() != AMDGPUAS::LOCAL_ADDRESS ||
      Variable->getAlign().valueOrOne() < 1 << 16 ||
      MI.getOperand(1).getOffset() || Ctx.ST.has(Feature::LDS160K) ||
      Ctx.ST.has(Feature::LDS320K))
    return false;
  // The target counts the size of any other only as it lowers the address.
  const Triple &System = MI.getMF()->getTarget().getTargetTriple();
  if (!Variable->hasExternalLinkage() || !Variable->isDeclaration() ||
      System.getOS() == Triple::AMDHSA || System.getOS() == Triple::AMDPAL ||
      Variable->isAbsoluteSymbolRef())
    return false;
  Ctx.B.buildConstant(MI.getOperand(0), 0);
  MI.eraseFromParent();
  return true;
}

// An offset that does not wrap gives the same address after the pointer has got
// its high half, and there the load can absorb it.
bool quadrille::widenPointerFirst(MachineInstr &MI, const RuleContext &Ctx) {
  Register Pointer = cast<GLoad>(MI).getPointerReg();
  if (Ctx.MRI.getType(Pointer).getAddressSpace() !=
      AMDGPUAS::CONSTANT_ADDRESS_32BIT)
    return false;
  const auto *Add = dyn_cast<GPtrAdd>(Ctx.defOf(Pointer));
  std::optional<APInt> Offset =
      Add ? Ctx.intConstant(Add->getOffsetReg()) : std::nullopt;
  if (!Offset || Offset->isNegative() ||
      (!Add->getFlag(MachineInstr::NoUWrap) &&
       !Add->getFlag(MachineInstr::NoUSWrap)))
    return false;

  // One cast for all loads, so that they are seen to have the same base.
  static constexpr LLT WideTy = LLT::pointer(AMDGPUAS::CONSTANT_ADDRESS, 64);
  Register Base = Ctx.originOf(Add->getBaseReg());
  MachineIRBuilder AtBase(MI);
  moveAfter(*Ctx.MRI.getVRegDef(Base), AtBase);
  MachineBasicBlock::iterator Next = AtBase.getInsertPt();
  bool IsCast = Next != AtBase.getMBB().end() &&
                Next->getOpcode() == G_ADDRSPACE_CAST &&
                input(*Next, 0) == Base &&
                Ctx.MRI.getType(Next->getOperand(0).getReg()) == WideTy;
  Register Wide = IsCast ? Next->getOperand(0).getReg()
                         : AtBase.buildAddrSpaceCast(WideTy, Base).getReg(0);
  Ctx.setOperand(
      MI, 1,
      Ctx.B
          .buildPtrAdd(WideTy, Wide,
                       Ctx.B.buildConstant(S64, Offset->getZExtValue()))
          .getReg(0));
  return true;
}

// LLVM copies eight bytes at a time, and joins only some kinds of access again.
bool quadrille::copyInQuadwords(MachineInstr &MI, const RuleContext &Ctx) {
  static constexpr unsigned Step = 16, MaxBytes = 1024;
  std::optional<unsigned> Size = Ctx.smallConstant(MI, 2, MaxBytes + 1);
  if (!Size || *Size < Step || *Size % 4 || MI.getNumMemOperands() != 2 ||
      any_of(
          MI.memoperands(),
          [](const MachineMemOperand *Memory) {
            return Memory->isVolatile() || Memory->getAlign() < 4;
          }))
    return false;
  MachineIRBuilder &B = Ctx.B;
  auto At = [&](unsigned Side, unsigned Offset) {
    Register Start = MI.getOperand(Side).getReg(), Address;
    B.materializeObjectPtrOffset(
        Address, Start, LLT::scalar(Ctx.MRI.getType(Start).getSizeInBits()),
        Offset);
    return Address;
  };
  for (unsigned Offset = 0; Offset < *Size; Offset += Step) {
    LLT Ty = dwords(std::min(Step, *Size - Offset) / 4);
    auto Part = [&](unsigned Side) -> MachineMemOperand & {
      return *B.getMF().getMachineMemOperand(MI.memoperands()[Side], Offset,
                                             Ty);
    };
    auto Value = B.buildLoad(Ty, At(1, Offset), Part(1));
    B.buildStore(Value, At(0, Offset), Part(0));
  }
  MI.eraseFromParent();
  return true;
}

// The legalizer leaves out partial products only where a factor is unsigned.
bool quadrille::multiplySignedDwords(MachineInstr &MI, const RuleContext &Ctx) {
  auto [Result, Left, Right] = MI.getFirst3Regs();
  auto IsSignedDword = [&](Register Factor) {
    return Ctx.Values.computeNumSignBits(Factor) > 32;
  };
  if (Ctx.MRI.getType(Result) != S64 || !Ctx.ST.has(Feature::GFX9Insts) ||
      Ctx.intConstant(Left) || Ctx.intConstant(Right) || !IsSignedDword(Left) ||
      !IsSignedDword(Right) ||
      (Ctx.Values.signBitIsZero(Left) && Ctx.Values.signBitIsZero(Right)))
    return false;
  // LLVM 23's own bank selection has no rule for the signed multiply-add.
  auto X = Ctx.B.buildTrunc(S32, Left), Y = Ctx.B.buildTrunc(S32, Right);
  Register Low = Ctx.B.buildMul(S32, X, Y).getReg(0),
           High = Ctx.B.buildSMulH(S32, X, Y).getReg(0);
  Ctx.B.buildMergeValues(Result, {Low, High});
  MI.eraseFromParent();
  return true;
}

/// Whether \p MI is best served by a vector in neighbouring registers.
static bool wantsTuple(const MachineInstr &MI, const RuleContext &Ctx) {
  if (isa<GInsertVectorElement, GExtractVectorElement>(MI))
    return !Ctx.intConstant(MI.getOperand(MI.getNumOperands() - 1).getReg());
  return isa<GIntrinsic>(MI) || MI.isInlineAsm();
}

// A phi of a whole vector keeps dead elements alive, makes uniform ones
// divergent, and is copied whole where one element cannot share its register.
// The target splits such phis only for SelectionDAG.
bool quadrille::splitVectorPhi(MachineInstr &MI, const RuleContext &Ctx) {
  static constexpr unsigned MaxElements = 16;
  auto &Phi = cast<GPhi>(MI);
  Register Result = Phi.getReg(0);
  LLT Ty = Ctx.MRI.getType(Result);
  if (!Ty.isVector() || Ty.getNumElements() > MaxElements ||
      (Ty.getElementType() != S32 && Ty.getElementType() != S64))
    return false;
  // A dual instruction needs an even and an odd register, as a pair has.
  if (Ty.getSizeInBits() == 64 && Ctx.ST.has(Feature::GFX11Insts))
    return false;
  auto WantsTuple = [&](const MachineInstr &Other) {
    return wantsTuple(Other, Ctx);
  };
  if (any_of(Ctx.MRI.use_nodbg_instructions(Result), WantsTuple) ||
      any_of(Phi.all_uses(), [&](const MachineOperand &Input) {
        return WantsTuple(*Ctx.defOf(Input.getReg()));
      }))
    return false;

  MachineIRBuilder &B = Ctx.B;
  SmallVector<MachineInstrBuilder, 4> Parts;
  SmallVector<Register, 4> Elements;
  while (Parts.size() != Ty.getNumElements()) {
    Parts.push_back(B.buildInstr(G_PHI, {Ty.getElementType()}, {}));
    Elements.push_back(Parts.back().getReg(0));
  }
  for (unsigned Edge : seq(Phi.getNumIncomingValues())) {
    moveAfter(*Ctx.MRI.getVRegDef(Phi.getIncomingValue(Edge)), B);
    auto Split =
        B.buildUnmerge(Ty.getElementType(), Phi.getIncomingValue(Edge));
    for (auto [Index, Part] : enumerate(Parts))
      Part.addUse(Split.getReg(Index)).addMBB(Phi.getIncomingBlock(Edge));
  }
  moveAfter(Phi, B);
  B.buildBuildVector(Result, Elements);
  Phi.eraseFromParent();
  return true;
}

//===- KnownBitsRules.cpp - Leave out work whose result is known ----------===//
//
// The legalizer and bank selection split and extend values after LLVM's
// combiners have last looked at known bits.
//
//===----------------------------------------------------------------------===//

#include "Rules.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

// Every load of a byte or a short clears the rest of its register.
bool quadrille::showZeroExtension(MachineInstr &MI, const RuleContext &Ctx) {
  const auto &Load = cast<GLoad>(MI);
  LLT Memory = Load.getMMO().getMemoryType();
  if (!Ctx.makesVector(MI, S32) || Load.isAtomic() ||
      (Memory != S16 && Memory != LLT::scalar(8)))
    return false;
  Ctx.Observer.changingInstr(MI);
  MI.setDesc(Ctx.ST.TII.get(G_ZEXTLOAD));
  Ctx.Observer.changedInstr(MI);
  return true;
}

/// Whether \p Reg has no more than \p Bits bits. A sorting network is deeper
/// than LLVM looks for known bits.
static bool fitsIn(unsigned Bits, Register Reg, const RuleContext &Ctx) {
  static constexpr unsigned SearchBudget = 256;
  SmallSetVector<Register, 8> Candidates;
  Candidates.insert(Reg);
  for (unsigned I = 0; I != Candidates.size(); ++I) {
    const MachineInstr &Def = *Ctx.defOf(Candidates[I]);
    if (Candidates.size() < SearchBudget &&
        (is_contained({G_UMIN, G_UMAX, G_TRUNC}, Def.getOpcode()) ||
         is_contained({Op::V_MIN3_U32_e64, Op::V_MAX3_U32_e64},
                      Ctx.ST.identify(Def))) &&
        all_of(Def.explicit_uses(),
               [](const MachineOperand &MO) { return MO.isReg(); }))
      for (const MachineOperand &Input : Def.explicit_uses())
        Candidates.insert(Ctx.originOf(Input.getReg()));
    else if (Ctx.Values.getKnownBits(Candidates[I]).countMaxActiveBits() > Bits)
      return false;
  }
  return true;
}

/// The value that \p MI masks or extends, if that changes none of its bits.
static Register findUnchanged(const MachineInstr &MI, const RuleContext &Ctx) {
  Register Value = input(MI, 0);
  switch (MI.getOpcode()) {
  case G_AND:
    if (std::optional<APInt> Mask = Ctx.intConstant(input(MI, 1));
        Mask && (Ctx.Values.maskedValueIsZero(Value, ~*Mask) ||
                 fitsIn(Mask->countr_one(), Value, Ctx)))
      return Value;
    break;
  case G_SEXT_INREG:
    if (Ctx.Values.computeNumSignBits(Value) >
        Ctx.MRI.getType(Value).getSizeInBits() - MI.getOperand(2).getImm())
      return Value;
    break;
  case G_ZEXT:
    if (const auto *Trunc =
            dyn_cast_if_present<GTrunc>(Ctx.openDefOf(Value, MI));
        Trunc &&
        Ctx.MRI.getType(Trunc->getSrcReg()) ==
            Ctx.MRI.getType(MI.getOperand(0).getReg()) &&
        fitsIn(Ctx.MRI.getType(Value).getSizeInBits(), Trunc->getSrcReg(), Ctx))
      return Trunc->getSrcReg();
    break;
  default:
    break;
  }
  return {};
}

bool quadrille::dropNeedlessMask(MachineInstr &MI, const RuleContext &Ctx) {
  if (!Ctx.makesVector(MI, S32) && !Ctx.makesVector(MI, S16))
    return false;
  Register Same = findUnchanged(MI, Ctx);
  return Same && Ctx.replace(MI, Ctx.inVGPR(Same));
}

// Bank selection makes the shift for the high half of a sign extension, and the
// AND for that of a mask. With a zero there, the selector can take the value
// for a 32-bit offset.
bool quadrille::clearKnownSign(MachineInstr &MI, const RuleContext &Ctx) {
  if (!Ctx.makesVector(MI, S32))
    return false;
  std::optional<unsigned> Constant = Ctx.smallConstant(MI, 2, 32);
  bool IsZero = MI.getOpcode() == G_AND
                    ? Constant == 0U
                    : Constant == 31U && Ctx.Values.signBitIsZero(input(MI, 0));
  return IsZero && Ctx.replace(MI, Ctx.B.buildConstant(Ctx.vector(S32), 0));
}

bool quadrille::useShortMultiply(MachineInstr &MI, const RuleContext &Ctx) {
  static constexpr unsigned FullRateBits = 24;
  if (!Ctx.makesVector(MI, S32))
    return false;
  auto Both = [&](auto Fits) {
    return Fits(input(MI, 0)) && Fits(input(MI, 1));
  };
  Intrinsic::ID ID = Intrinsic::amdgcn_mul_u24;
  if (!Both([&](Register Factor) {
        return Ctx.Values.getKnownBits(Factor).countMaxActiveBits() <=
               FullRateBits;
      })) {
    ID = Intrinsic::amdgcn_mul_i24;
    if (!Both([&](Register Factor) {
          return Ctx.Values.computeNumSignBits(Factor) > 32 - FullRateBits;
        }))
      return false;
  }
  return Ctx.replace(MI, Ctx.B.buildIntrinsic(ID, Ctx.vector(S32))
                             .addUse(input(MI, 0))
                             .addUse(input(MI, 1)));
}

// The 32-bit forms can be a min3, max3 or median, and need no mask afterwards.
bool quadrille::widenMinMax(MachineInstr &MI, const RuleContext &Ctx) {
  if (!Ctx.makesVector(MI, S16))
    return false;
  Register Wide[2];
  for (unsigned Side : {0, 1}) {
    const auto *Trunc =
        dyn_cast_if_present<GTrunc>(Ctx.openDefOf(input(MI, Side), MI));
    if (!Trunc || Ctx.MRI.getType(Trunc->getSrcReg()) != S32 ||
        !fitsIn(16, Trunc->getSrcReg(), Ctx))
      return false;
    Wide[Side] = Trunc->getSrcReg();
  }
  auto Result = Ctx.B.buildInstr(MI.getOpcode(), {Ctx.vector(S32)},
                                 {Ctx.inVGPR(Wide[0]), Ctx.inVGPR(Wide[1])});
  return Ctx.replace(MI, Ctx.B.buildTrunc(Ctx.vector(S16), Result));
}

bool quadrille::convertByteInPlace(MachineInstr &MI, const RuleContext &Ctx) {
  static constexpr Op OfByte[] = {
      Op::G_AMDGPU_CVT_F32_UBYTE0, Op::G_AMDGPU_CVT_F32_UBYTE1,
      Op::G_AMDGPU_CVT_F32_UBYTE2, Op::G_AMDGPU_CVT_F32_UBYTE3};
  Register Value = input(MI, 0);
  bool IsOfByte = Ctx.ST.is(MI, OfByte[0]);
  if (!Ctx.makesVector(MI, S32) || Ctx.MRI.getType(Value) != S32 ||
      (!IsOfByte && Ctx.Values.getKnownBits(Value).countMaxActiveBits() > 8))
    return false;
  unsigned Byte = 0;
  if (const MachineInstr *Field = Ctx.openDefOf(Value, MI);
      Field && !Ctx.isScalar(Value) &&
      (Field->getOpcode() == G_LSHR ||
       (Field->getOpcode() == G_UBFX &&
        Ctx.smallConstant(*Field, 3, 32) >= 8U)))
    if (std::optional<unsigned> Offset = Ctx.smallConstant(*Field, 2, 32);
        Offset && *Offset % 8 == 0) {
      Byte = *Offset / 8;
      Value = input(*Field, 0);
    }
  if (IsOfByte && Value == input(MI, 0))
    return false;
  Ctx.B.buildInstr(Ctx.ST.opcode(OfByte[Byte]), {MI.getOperand(0)},
                   {Ctx.inVGPR(Value)});
  MI.eraseFromParent();
  return true;
}

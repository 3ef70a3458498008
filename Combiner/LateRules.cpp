//===- LateRules.cpp - Rules on selected instructions ---------------------===//
//
// These mend what the selector makes of an instruction that it has no pattern
// for, ahead of LLVM's folding of operands.
//
//===----------------------------------------------------------------------===//

#include "Rules.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

/// Has the vector instruction of \p Use read the SGPRs \p Scalar there, if it
/// can.
static bool tryToRead(MachineOperand &Use, Register Scalar,
                      const RuleContext &Ctx) {
  MachineInstr &MI = *Use.getParent();
  const TargetRegisterClass *Allowed =
      Use.isImplicit() || Use.isTied() || MI.isInlineAsm()
          ? nullptr
          : MI.getRegClassConstraint(Use.getOperandNo(), &Ctx.ST.TII,
                                     &Ctx.ST.TRI);
  // A packed instruction does not read both halves of an SGPR pair everywhere.
  StringRef Name = Ctx.ST.TII.getName(MI.getOpcode());
  if (!Allowed || !Allowed->hasSubClassEq(Ctx.MRI.getRegClass(Scalar)) ||
      !Name.starts_with("V_") || MI.isConvergent() ||
      !(Name.ends_with("_e64") || Ctx.ST.is(MI, Op::V_FMAAK_F32)))
    return false;
  // Only the target knows how many SGPRs the instruction has room for.
  Register Vector = Use.getReg();
  Use.setReg(Scalar);
  if (StringRef Objection; Ctx.ST.TII.verifyInstruction(MI, Objection))
    return true;
  Use.setReg(Vector);
  return false;
}

static bool isPlainCopyToVGPRs(const MachineInstr &Copy, unsigned Bits,
                               const RuleContext &Ctx) {
  auto [Vector, Scalar] = Copy.getFirst2Regs();
  return Copy.isFullCopy() && !Copy.getNumImplicitOperands() &&
         Vector.isVirtual() && Scalar.isVirtual() && Ctx.isVGPR(Vector) &&
         Ctx.ST.bankOf(Scalar) == Bank::SGPR &&
         Ctx.ST.TRI.getRegSizeInBits(Vector, Ctx.MRI) == Bits;
}

// si-fold-operands does not see through a copy of a pair to that of its half,
// and moves a 64-bit constant to VGPRs before it asks who reads it.
bool quadrille::readScalarPairs(MachineInstr &Copy, const RuleContext &Ctx) {
  if (!isPlainCopyToVGPRs(Copy, 64, Ctx))
    return false;
  auto [Vector, Scalar] = Copy.getFirst2Regs();
  bool Changed = false;
  for (MachineOperand *Read :
       to_vector(make_pointer_range(Ctx.MRI.use_nodbg_operands(Vector)))) {
    MachineOperand &Use = *Read;
    MachineInstr &Reader = *Use.getParent();
    // Past a divergent loop, the SGPRs no longer have a lane's value.
    if (Reader.getParent() != Copy.getParent())
      continue;
    if (Reader.isCopy() && Reader.getOperand(0).getReg().isVirtual() &&
        !Reader.getNumImplicitOperands() &&
        Ctx.isVGPR(Reader.getOperand(0).getReg()) &&
        Ctx.ST.TRI.getRegSizeInBits(Reader.getOperand(0).getReg(), Ctx.MRI) >=
            32) {
      Use.setReg(Scalar);
      Changed = true;
    } else if (!Use.getSubReg()) {
      Changed |= tryToRead(Use, Scalar, Ctx);
    }
  }
  if (Changed)
    Ctx.MRI.clearKillFlags(Scalar);
  return Changed;
}

/// Whether \p MO is a literal addend, or a register with a constant that needs
/// a literal.
static bool holdsLiteral(const MachineOperand &MO, const RuleContext &Ctx) {
  if (MO.isImm())
    return Ctx.ST.is(*MO.getParent(), Op::V_FMAAK_F32);
  if (!MO.isReg() || !MO.getReg().isVirtual())
    return false;
  const MachineInstr &Def = *Ctx.defOf(MO.getReg());
  return Ctx.ST.is(Def, Op::S_MOV_B32) && Def.getOperand(1).isImm() &&
         !isInlineConstant(APInt(32, Lo_32(Def.getOperand(1).getImm())));
}

// A constant for which its reader has no literal to spare would take a move and
// a VGPR, which in a loop stays in use throughout.
bool quadrille::readConstantFromSGPR(MachineInstr &Copy,
                                     const RuleContext &Ctx) {
  if (!holdsLiteral(Copy.getOperand(1), Ctx) ||
      !isPlainCopyToVGPRs(Copy, 32, Ctx))
    return false;
  auto [Vector, Scalar] = Copy.getFirst2Regs();
  bool Changed = false;
  for (MachineOperand *Use :
       to_vector(make_pointer_range(Ctx.MRI.use_nodbg_operands(Vector))))
    if (!Use->getSubReg() && count_if(Use->getParent()->explicit_uses(),
                                      [&](const MachineOperand &MO) {
                                        return holdsLiteral(MO, Ctx);
                                      }) > Ctx.ST.has(Feature::VOP3Literal))
      Changed |= tryToRead(*Use, Scalar, Ctx);
  if (Changed)
    Ctx.MRI.clearKillFlags(Scalar);
  return Changed;
}

static bool isWholeRegister(const MachineOperand &MO) {
  return MO.isReg() && MO.getReg().isVirtual() && !MO.getSubReg();
}

static std::optional<int64_t> findImmediate(const MachineOperand &MO,
                                            const RuleContext &Ctx) {
  if (MO.isImm())
    return MO.getImm();
  int64_t Known = 0;
  if (isWholeRegister(MO) &&
      Ctx.ST.TII.getConstValDefinedInReg(*Ctx.defOf(MO.getReg()),
                                         Ctx.originOf(MO.getReg()), Known))
    return Known;
  return std::nullopt;
}

namespace {

/// What an add becomes if it does the work of the instruction ahead of it.
struct LongerAdd {
  Op Opcode;
  MachineOperand First, Second;
};

} // namespace

static std::optional<LongerAdd> findLongerAdd(const MachineInstr &Inner,
                                              const RuleContext &Ctx) {
  Op Opcode = Ctx.ST.identify(Inner);
  // Two SGPRs need the wider constant bus.
  if (Opcode == Op::S_ADD_I32 && Ctx.ST.has(Feature::GFX10Insts))
    return LongerAdd{Op::V_ADD3_U32_e64, Inner.getOperand(1),
                     Inner.getOperand(2)};
  if (Opcode != Op::S_LSHL_B32 && Opcode != Op::V_LSHLREV_B32_e64)
    return std::nullopt;
  const MachineOperand *Value = &Inner.getOperand(1),
                       *Count = &Inner.getOperand(2);
  if (Opcode == Op::V_LSHLREV_B32_e64)
    std::swap(Value, Count);
  std::optional<int64_t> Amount = findImmediate(*Count, Ctx);
  if (!Amount)
    return std::nullopt;
  return LongerAdd{Op::V_LSHL_ADD_U32_e64, *Value,
                   MachineOperand::CreateImm(*Amount & 31)};
}

// The selector fuses neither across banks nor into a sum of pointers.
bool quadrille::absorbIntoAdd(MachineInstr &Add, const RuleContext &Ctx) {
  if (Add.getOperand(3).getImm() || !isWholeRegister(Add.getOperand(1)) ||
      !isWholeRegister(Add.getOperand(2)))
    return false;
  for (unsigned Side : {0, 1}) {
    const MachineInstr *Inner = Ctx.soleDefOf(input(Add, Side));
    Register Other = input(Add, 1 - Side);
    if (!Inner || Inner->getParent() != Add.getParent() || !Ctx.isVGPR(Other) ||
        (Ctx.isScalar(Other) && Ctx.isScalar(input(Add, Side))))
      continue;
    std::optional<LongerAdd> Longer = findLongerAdd(*Inner, Ctx);
    if (!Longer || !isWholeRegister(Longer->First) ||
        (Longer->Second.isReg() ? !isWholeRegister(Longer->Second)
                                : !Longer->Second.isImm()))
      continue;
    auto New = Ctx.B.buildInstr(Ctx.ST.opcode(Longer->Opcode))
                   .addDef(Add.getOperand(0).getReg())
                   .add({Longer->First, Longer->Second})
                   .addUse(Other);
    for (const MachineOperand &Input : New->explicit_uses())
      if (Input.isReg())
        Ctx.MRI.clearKillFlags(Input.getReg());
    Add.eraseFromParent();
    return true;
  }
  return false;
}

// The selector packs two halves with a mask, and a shift with an OR.
bool quadrille::packHalvesWithPermute(MachineInstr &MI,
                                      const RuleContext &Ctx) {
  static constexpr uint32_t BothLowHalves = 0x05040100, ToHighHalf = 0x0202;
  if (findImmediate(MI.getOperand(2), Ctx) != 16 || !MI.getOperand(1).isReg() ||
      !MI.getOperand(3).isReg())
    return false;
  const MachineInstr *Mask = Ctx.soleDefOf(MI.getOperand(3).getReg());
  if (!Mask || Mask->getParent() != MI.getParent() ||
      MI.getOperand(3).getSubReg() ||
      !is_contained({Op::V_AND_B32_e32, Op::V_AND_B32_e64},
                    Ctx.ST.identify(*Mask)) ||
      findImmediate(Mask->getOperand(1), Ctx) != 0xFFFF ||
      !Mask->getOperand(2).isReg() || !Mask->getOperand(2).getReg().isVirtual())
    return false;

  uint32_t Selectors = BothLowHalves;
  MachineOperand Halves[] = {Mask->getOperand(2), MI.getOperand(1)};
  for (auto [Position, Half] : enumerate(Halves)) {
    const MachineInstr &Shift = *Ctx.defOf(Half.getReg());
    if (!Half.getSubReg() && Ctx.ST.is(Shift, Op::V_LSHRREV_B32_e64) &&
        Shift.getParent() == MI.getParent() &&
        findImmediate(Shift.getOperand(1), Ctx) == 16 &&
        Ctx.ST.isVectorRegister(Shift.getOperand(2))) {
      Half = Shift.getOperand(2);
      Selectors += ToHighHalf << 16 * Position;
    }
    // With the selectors, an SGPR would be one too many.
    if (!Ctx.ST.isVectorRegister(Half))
      return false;
    Ctx.MRI.clearKillFlags(Half.getReg());
  }
  auto Order = Ctx.B.buildInstr(Ctx.ST.opcode(Op::S_MOV_B32))
                   .addDef(Ctx.MRI.createVirtualRegister(
                       &Ctx.ST.regClass(RegClass::SReg_32)))
                   .addImm(Selectors);
  Ctx.B.buildInstr(Ctx.ST.opcode(Op::V_PERM_B32_e64))
      .addDef(MI.getOperand(0).getReg())
      .addUse(Halves[1].getReg(), {}, Halves[1].getSubReg())
      .addUse(Halves[0].getReg(), {}, Halves[0].getSubReg())
      .addUse(Order.getReg(0));
  MI.eraseFromParent();
  return true;
}

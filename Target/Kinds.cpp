//===- Kinds.cpp - Integers and floats in MIR -----------------------------===//

#include "quadrille/Target/Kinds.h"
#include "KindRules.h"
#include "quadrille/Target/Generic.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace quadrille;

static auto allVirtualRegisters(const MachineRegisterInfo &MRI) {
  return map_range(seq(MRI.getNumVirtRegs()), Register::index2VirtReg);
}

bool quadrille::hasKinds(const MachineFunction &MF) {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  return TypesHaveKinds && any_of(allVirtualRegisters(MRI), [&](Register Reg) {
           return kindOf(MRI.getType(Reg)) != ValueKind::Unsaid;
         });
}

bool quadrille::lacksBitcast(LLT To, LLT From, const Subtarget &ST) {
  return To == S16 && From == S16 && To != From &&
         !ST.STI.getLegalizerInfo()->isLegal(
             {TargetOpcode::G_BITCAST, {To, From}});
}

MachineInstrBuilder quadrille::buildHalfCast(const DstOp &To, Register From,
                                             MachineIRBuilder &B) {
  MachineRegisterInfo &MRI = *B.getMRI();
  Register Bits = MRI.createGenericVirtualRegister(S16);
  if (B.getMF().getProperties().hasRegBankSelected()) {
    Subtarget ST(B.getMF());
    MRI.setRegBank(Bits, ST.bank(ST.bankOf(From)));
  }
  B.buildAssertAlign(Bits, From, Align(1)).setMIFlag(HalfCastFlag);
  return B.buildAssertAlign(To, Bits, Align(1)).setMIFlag(HalfCastFlag);
}

namespace {

class KindSettler {
public:
  KindSettler(MachineFunction &MF, const Subtarget &ST)
      : MF(MF), MRI(MF.getRegInfo()), ST(ST), B(MF) {}

  void inferKinds();
  void castOperands();
  /// Gives \p MO a register of this \p Kind, with a bitcast to or from its own.
  void cast(MachineOperand &MO, ValueKind Kind);

private:
  ValueKind kindAt(const MachineOperand &MO) const {
    return kindOf(MRI.getType(MO.getReg()));
  }
  bool isUnsaid(const MachineOperand &MO) const {
    return kindAt(MO) == ValueKind::Unsaid;
  }
  void setKind(Register Reg, ValueKind Kind) {
    MRI.setType(Reg, withKind(MRI.getType(Reg), Kind));
  }
  void buildCast(Register To, Register From);
  void castOperands(MachineInstr &MI);

  MachineFunction &MF;
  MachineRegisterInfo &MRI;
  const Subtarget &ST;
  MachineIRBuilder B;
};

} // namespace

/// Values that have to agree form a class. It takes its kind from what defines
/// one of them, or else from the first neighbour or reader that has a say.
void KindSettler::inferKinds() {
  SmallVector<KindRule, 0> Open;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      if (none_of(MI.operands(), [&](const MachineOperand &MO) {
            return MO.isReg() && MRI.getType(MO.getReg()).isValid() &&
                   isUnsaid(MO);
          }))
        continue;
      for (const KindRule &Rule : findKindRules(MI, ST))
        if (Rule.Operand->isDef() && isUnsaid(*Rule.Operand) &&
            Rule.Kind != ValueKind::Unsaid)
          setKind(Rule.Operand->getReg(), Rule.Kind);
        else
          Open.push_back(Rule);
    }

  auto IndexOf = [](const MachineOperand *MO) {
    return MO->getReg().virtRegIndex();
  };
  IntEqClasses Classes(Open.empty() ? 0 : MRI.getNumVirtRegs());
  for (const KindRule &Rule : Open)
    if (Rule.Like && isUnsaid(*Rule.Operand) && isUnsaid(*Rule.Like))
      Classes.join(IndexOf(Rule.Operand), IndexOf(Rule.Like));
  Classes.compress();

  SmallVector<ValueKind, 0> Chosen(Classes.getNumClasses());
  auto Offer = [&](const MachineOperand *MO, ValueKind Kind) {
    if (ValueKind &OfClass = Chosen[Classes[IndexOf(MO)]];
        OfClass == ValueKind::Unsaid)
      OfClass = Kind;
  };
  for (const KindRule &Rule : Open) {
    Offer(Rule.Operand, Rule.Kind);
    if (Rule.Like) {
      Offer(Rule.Operand, kindAt(*Rule.Like));
      Offer(Rule.Like, kindAt(*Rule.Operand));
    }
  }
  for (const KindRule &Rule : Open)
    if (isUnsaid(*Rule.Operand)) {
      Offer(Rule.Operand, ValueKind::Integer);
      setKind(Rule.Operand->getReg(), Chosen[Classes[IndexOf(Rule.Operand)]]);
    }
}

void KindSettler::buildCast(Register To, Register From) {
  if (lacksBitcast(MRI.getType(To), MRI.getType(From), ST))
    buildHalfCast(To, From, B);
  else
    B.buildBitcast(To, From);
}

void KindSettler::cast(MachineOperand &MO, ValueKind Kind) {
  MachineInstr &MI = *MO.getParent();
  Register Old = MO.getReg();
  LLT Ty = withKind(MRI.getType(Old), Kind);
  if (kindOf(Ty) == kindAt(MO))
    return;
  Register New = MRI.createGenericVirtualRegister(Ty);
  if (MF.getProperties().hasRegBankSelected())
    MRI.setRegBank(New, ST.bank(ST.bankOf(Old)));
  MO.setReg(New);

  if (MO.isDef()) {
    moveAfter(MI, B);
    buildCast(Old, New);
    return;
  }
  B.setInstrAndDebugLoc(MI);
  if (MI.isPHI()) {
    MachineBasicBlock &From = *MI.getOperand(MO.getOperandNo() + 1).getMBB();
    B.setInsertPt(From, From.getFirstTerminatorForward());
  }
  buildCast(New, Old);
}

void KindSettler::castOperands(MachineInstr &MI) {
  if (MI.getOpcode() == TargetOpcode::G_BITCAST) {
    auto [To, ToTy, From, FromTy] = MI.getFirst2RegLLTs();
    if (ToTy == FromTy) {
      MI.setDesc(ST.TII.get(TargetOpcode::COPY));
    } else if (lacksBitcast(ToTy, FromTy, ST)) {
      B.setInstrAndDebugLoc(MI);
      buildHalfCast(To, From, B);
      MI.eraseFromParent();
    }
    return;
  }
  for (const KindRule &Rule : findKindRules(MI, ST)) {
    ValueKind Has = kindAt(*Rule.Operand);
    if (Rule.Like)
      cast(*Rule.Operand, kindAt(*Rule.Like));
    else if (Rule.Kind != ValueKind::Unsaid && !Rule.IsWish &&
             (Rule.Kind != ValueKind::Float || Has != ValueKind::BFloat))
      cast(*Rule.Operand, Rule.Kind);
  }
}

void KindSettler::castOperands() {
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      castOperands(MI);
}

void quadrille::settleKinds(MachineFunction &MF, const Subtarget &ST) {
  if (!TypesHaveKinds)
    return;
  KindSettler Settler(MF, ST);
  Settler.inferKinds();
  Settler.castOperands();
}

bool quadrille::carryBFloatsAsIntegers(MachineFunction &MF,
                                       const Subtarget &ST) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  auto Carriers = filter_to_vector(allVirtualRegisters(MRI), [&](Register Reg) {
    return kindOf(MRI.getType(Reg)) == ValueKind::BFloat;
  });
  SmallVector<MachineOperand *> Computed;
  for (Register Reg : Carriers)
    for (MachineOperand &MO : MRI.reg_nodbg_operands(Reg)) {
      MachineInstr &MI = *MO.getParent();
      if (MI.getOpcode() == TargetOpcode::G_FCONSTANT) {
        APInt Bits =
            MI.getOperand(1).getFPImm()->getValueAPF().bitcastToAPInt();
        MI.setDesc(ST.TII.get(TargetOpcode::G_CONSTANT));
        MI.removeOperand(1);
        MI.addOperand(MachineOperand::CreateCImm(
            ConstantInt::get(MF.getFunction().getContext(), Bits)));
      } else if (isa<GIntrinsic>(MI) ||
                 any_of(findKindRules(MI, ST), [&](const KindRule &Rule) {
                   return Rule.Operand == &MO && Rule.Kind == ValueKind::Float;
                 }))
        Computed.push_back(&MO);
      else if (auto *Access = dyn_cast<GLoadStore>(&MI))
        Access->getMMO().setType(
            withKind(Access->getMMO().getMemoryType(), ValueKind::Integer));
    }

  for (Register Reg : Carriers)
    MRI.setType(Reg, withKind(MRI.getType(Reg), ValueKind::Integer));
  KindSettler Settler(MF, ST);
  for (MachineOperand *MO : Computed)
    Settler.cast(*MO, ValueKind::BFloat);
  return !Carriers.empty();
}

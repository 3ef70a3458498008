//===- BankAssigner.cpp - Carry out a BankPlan ----------------------------===//
//
// The target maps an instruction by the banks of its inputs. So the plan is
// carried out by moving inputs, and the target's mappings and lowerings do the
// rest. Only phis and scalar booleans bypass them.
//
//===----------------------------------------------------------------------===//

#include "BankAssigner.h"
#include "Booleans.h"
#include "ScalarOperands.h"
#include "TemporalDivergence.h"
#include "quadrille/Target/Generic.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/RegBankSelect.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

#define DEBUG_TYPE "quadrille-regbankselect"

using namespace llvm;
using namespace quadrille;

namespace {

/// Derives from the stock pass for its repair logic, but never runs as a pass.
class BankAssigner : llvm::RegBankSelect {
public:
  BankAssigner(MachineFunction &MF, const Subtarget &ST, const BankPlan &Plan)
      : MF(MF), ST(ST), Plan(Plan), B(MF), Bools(B, ST) {
    init(MF);
  }

  void run();

private:
  bool assign(MachineInstr &MI);
  void assignPhi(MachineInstr &Phi);
  Register convertPhiInput(Register Input, Register Result);
  bool needsVectorUnit(const MachineInstr &MI) const;
  void moveInputsToVectorUnit(MachineInstr &MI);
  void readScalarOperands(MachineInstr &MI);
  void readScalarOnlyInputs(MachineInstr &MI);
  bool skipLaneRead(MachineInstr &MI);
  void readBack(MachineInstr &MI);
  void supplyLaneMasks(MachineInstr &MI);
  void showFieldWidth(MachineInstr &MI);
  void repairCopies(unsigned FirstNew);
  void keepOffsetsChecked(unsigned FirstNew);
  bool mapsTo(Bank Wanted, const MachineOperand &MO) const;

  MachineFunction &MF;
  const Subtarget &ST;
  const BankPlan &Plan;
  MachineIRBuilder B;
  Booleans Bools;
  /// These are finished last, when all their inputs have banks.
  SmallVector<MachineInstr *> Phis;
};

} // namespace

void BankAssigner::assignPhi(MachineInstr &Phi) {
  MachineOperand &Result = Phi.getOperand(0);
  Register Reg = Result.getReg();
  Placement Where = Plan.placement(Reg);
  Phis.push_back(&Phi);
  // The condition of SI_IF has the class of a lane mask already.
  if (ST.bankOf(Reg) == Bank::VCC && Where != Placement::Divergent)
    Phi.setDesc(ST.TII.get(TargetOpcode::PHI));
  if (ST.bankOf(Reg) != Bank::None)
    return;
  if (MRI->getType(Reg) != S1) {
    MRI->setRegBank(
        Reg, ST.bank(Where == Placement::Scalar ? Bank::SGPR : Bank::VGPR));
    return;
  }

  MachineBasicBlock &MBB = *Phi.getParent();
  B.setInsertPt(MBB, MBB.getFirstNonPHI());
  if (Where == Placement::Scalar) {
    Result.setReg(Bools.defineFromFlag(Reg));
  } else if (Where != Placement::Divergent) {
    // All lanes come along one edge, so no masks need merging.
    // STOCK-FAULT(lane-mask-phi): The selector takes a phi of lane masks only
    // as a PHI with a register class.
    Phi.setDesc(ST.TII.get(TargetOpcode::PHI));
    MRI->setRegClass(Reg, &ST.laneMaskClass());
  } else {
    // Left only in MIR that skipped the target's divergence lowering.
    DstOp Dword(&ST.bank(Bank::VGPR), S32);
    Result.setReg(MRI->createVirtualRegister({&ST.bank(Bank::VGPR), S32}));
    MRI->setRegBank(Reg, ST.bank(Bank::VCC));
    B.buildICmp(CmpInst::ICMP_NE, Reg, Result, B.buildConstant(Dword, 0));
  }
}

Register BankAssigner::convertPhiInput(Register Input, Register Result) {
  Bank Wanted = ST.bankOf(Result);
  LLT Ty = MRI->getType(Result);
  DstOp Converted(&ST.bank(Wanted), Ty);

  if (Wanted == Bank::VCC) {
    Register Mask = MRI->cloneVirtualRegister(Result);
    return B.buildCopy(Mask, Bools.mask(Input)).getReg(0);
  }
  if (MRI->getType(Input) == S1) {
    if (Wanted == Bank::SGPR)
      return Bools.flag(Input);
    Register Mask = Bools.mask(Input);
    auto One = B.buildConstant(Converted, 1);
    auto Zero = B.buildConstant(Converted, 0);
    return B.buildSelect(Converted, Mask, One, Zero).getReg(0);
  }

  if (ST.bankOf(Input) == Wanted)
    return Input;
  if (getOpcodeDef<GImplicitDef>(Input, *MRI))
    return B.buildUndef(Converted).getReg(0);
  if (Wanted == Bank::SGPR)
    return buildScalarCopy(Input, ST, B);
  // Made in the predecessor, the copy runs for just the lanes on that edge.
  return B.buildCopy(Converted, Input).getReg(0);
}

bool BankAssigner::mapsTo(Bank Wanted, const MachineOperand &MO) const {
  const RegisterBankInfo::InstructionMapping &Mapping =
      RBI->getInstrMapping(*MO.getParent());
  // The mapping of a copy has only the result.
  unsigned Index = MO.getParent()->isCopy() ? 0 : MO.getOperandNo();
  if (!Mapping.isValid() || Index >= Mapping.getNumOperands())
    return false;
  const RegisterBankInfo::ValueMapping &Value =
      Mapping.getOperandMapping(Index);
  return Value.isValid() && Value.begin()->RegBank == &ST.bank(Wanted);
}

/// Whether the result belongs in the vector unit although the inputs would let
/// the target choose the scalar one.
bool BankAssigner::needsVectorUnit(const MachineInstr &MI) const {
  if (MI.getNumExplicitDefs() == 0 ||
      ST.bankOf(MI.getOperand(0).getReg()) != Bank::None ||
      any_of(MI.all_uses(), [&](const MachineOperand &Use) {
        return Use.getReg() && ST.bankOf(Use.getReg()) != Bank::SGPR;
      }))
    return false;
  return (Plan.placement(MI.getOperand(0).getReg()) == Placement::Divergent ||
          avoidsScalarUnit(MI, *MRI)) &&
         mapsTo(Bank::SGPR, MI.getOperand(0));
}

void BankAssigner::moveInputsToVectorUnit(MachineInstr &MI) {
  for (MachineOperand &Use : MI.all_uses()) {
    LLT Ty = MRI->getType(Use.getReg());
    if (Ty == S1)
      Use.setReg(Bools.mask(Use.getReg()));
    else if (Ty.isValid())
      Use.setReg(B.buildCopy({&ST.bank(Bank::VGPR), Ty}, Use).getReg(0));
  }
}

void BankAssigner::readScalarOperands(MachineInstr &MI) {
  for (MachineOperand *MO : findScalarOperands(MI, ST)) {
    if (ST.bankOf(MO->getReg()) == Bank::SGPR)
      continue;
    if (!Plan.isUniform(MO->getReg())) {
      MORE->emit([&] {
        return MachineOptimizationRemarkMissed(DEBUG_TYPE, "Waterfall",
                                               MI.getDebugLoc(), MI.getParent())
               << "a scalar operand differs between lanes, and needs a "
                  "waterfall loop";
      });
      continue;
    }
    MO->setReg(buildScalarCopy(MO->getReg(), ST, B));
    MORE->emit([&] {
      return MachineOptimizationRemark(DEBUG_TYPE, "ReadFirstLane",
                                       MI.getDebugLoc(), MI.getParent())
             << "read a uniform operand from the first lane, with no loop";
    });
  }
}

/// Moves to SGPRs the inputs that can be nowhere else, such as an "s" operand
/// of inline assembly. It is up to the program to make them uniform.
void BankAssigner::readScalarOnlyInputs(MachineInstr &MI) {
  if (!MI.isCopy() && !isa<GIntrinsic>(MI) &&
      MI.getOpcode() != TargetOpcode::G_WRITE_REGISTER)
    return;
  for (MachineOperand &Use : MI.all_uses()) {
    Register Reg = Use.getReg();
    LLT Ty = MRI->getType(Reg);
    if (!Ty.isValid() || Ty == S1 ||
        !is_contained({Bank::VGPR, Bank::AGPR}, ST.bankOf(Reg)))
      continue;
    if (MI.isCopy() ? ST.bankOf(MI.getOperand(0).getReg()) == Bank::SGPR
                    : mapsTo(Bank::SGPR, Use))
      Use.setReg(buildScalarCopy(Reg, ST, B));
  }
}

/// Replaces a readfirstlane with a copy if its input is scalar already.
bool BankAssigner::skipLaneRead(MachineInstr &MI) {
  if (!isCallTo(MI, Intrinsic::amdgcn_readfirstlane))
    return false;
  Register Result = MI.getOperand(0).getReg();
  Register Input = MI.getOperand(2).getReg();
  if (ST.bankOf(Input) != Bank::SGPR || MRI->getType(Input) == S1)
    return false;
  if (ST.bankOf(Result) == Bank::None)
    MRI->setRegBank(Result, ST.bank(Bank::SGPR));
  B.buildCopy(Result, Input);
  MI.eraseFromParent();
  return true;
}

void BankAssigner::readBack(MachineInstr &MI) {
  MachineOperand &Result = MI.getOperand(0);
  Register Scalar = Result.getReg();
  MRI->setRegBank(Scalar, ST.bank(Bank::SGPR));
  Result.setReg(
      MRI->createVirtualRegister({&ST.bank(Bank::VGPR), MRI->getType(Scalar)}));
  moveAfter(MI, B);
  B.buildIntrinsic(Intrinsic::amdgcn_readfirstlane, Scalar)
      .addUse(Result.getReg());
  B.setInstrAndDebugLoc(MI);
}

void BankAssigner::supplyLaneMasks(MachineInstr &MI) {
  // STOCK-FAULT(vote-of-inactive-lanes): The selector lets wqm.vote see the
  // bits of lanes that are off. Every other reader of a mask looks at its own
  // lane's bit, or applies EXEC.
  if (isCallTo(MI, Intrinsic::amdgcn_wqm_vote))
    MI.getOperand(2).setReg(Bools.activeMask(MI.getOperand(2).getReg()));
  for (MachineOperand &Use : MI.all_uses())
    if (Bools.isScalarBoolean(Use.getReg()) && mapsTo(Bank::VCC, Use))
      Use.setReg(Bools.mask(Use.getReg()));
}

/// The target selects a scalar bit field here, and its bits are then unknown.
void BankAssigner::showFieldWidth(MachineInstr &MI) {
  if (MI.getOpcode() != TargetOpcode::G_UBFX &&
      !isCallTo(MI, Intrinsic::amdgcn_ubfe))
    return;
  MachineOperand &Result = MI.getOperand(0);
  Register Field = Result.getReg();
  auto Width = getIConstantVRegValWithLookThrough(
      MI.getOperand(MI.getNumOperands() - 1).getReg(), *MRI);
  if (!Width || Width->Value.isZero() || Width->Value.uge(32) ||
      MRI->getType(Field) != S32 || ST.bankOf(Field) != Bank::None ||
      !mapsTo(Bank::SGPR, Result))
    return;
  Result.setReg(MRI->createGenericVirtualRegister(MRI->getType(Field)));
  MRI->setRegBank(Field, ST.bank(Bank::SGPR));
  moveAfter(MI, B);
  B.buildAssertZExt(Field, Result.getReg(), Width->Value.getZExtValue());
}

/// Goes over the copies between banks that the last mapping has added.
void BankAssigner::repairCopies(unsigned FirstNew) {
  for (unsigned Index : seq(FirstNew, MRI->getNumVirtRegs())) {
    Register Reg = Register::index2VirtReg(Index);
    MachineInstr *Copy = MRI->getVRegDef(Reg);
    if (!Copy || !Copy->isCopy())
      continue;
    Register Source = Copy->getOperand(1).getReg();
    LLT Ty = MRI->getType(Source);
    if (!Ty.isValid() || !MRI->getType(Reg).isValid() ||
        Ty.getSizeInBits() != MRI->getType(Reg).getSizeInBits())
      continue;
    // STOCK-FAULT(untyped-bank-copy): RegBankSelect gives the copy an integer
    // type, whatever its source has, and some of the target's lowerings do not
    // correct that.
    MRI->setType(Reg, Ty);
    // STOCK-FAULT(undefined-bank-copy): A copy of an undefined value would end
    // as a KILL, which si-post-ra-bundler erases although it defines a
    // register.
    if (ST.bankOf(Reg) == Bank::VGPR &&
        isa<GImplicitDef>(MRI->getVRegDef(Source))) {
      Copy->setDesc(ST.TII.get(TargetOpcode::G_IMPLICIT_DEF));
      Copy->removeOperand(1);
    }
  }
}

// STOCK-FAULT(unchecked-scalar-offset): a scalar buffer load that goes to the
// vector unit gets a part of its offset as the scalar one, which is not held
// against the size of the buffer.
void BankAssigner::keepOffsetsChecked(unsigned FirstNew) {
  enum { Index = 2, VectorOffset, ScalarOffset };
  SmallVector<MachineInstr *, 4> Loads;
  // The loads that the last mapping has made share a new zero for an index.
  for (unsigned I : seq(FirstNew, MRI->getNumVirtRegs()))
    for (MachineOperand &Use :
         MRI->use_nodbg_operands(Register::index2VirtReg(I)))
      if (ST.family(*Use.getParent()) == Family::GenericBuffer &&
          Use.getOperandNo() == Index)
        Loads.push_back(Use.getParent());
  for (MachineInstr *Load : Loads) {
    MachineOperand &Checked = Load->getOperand(VectorOffset),
                   &Unchecked = Load->getOperand(ScalarOffset);
    if (getIConstantVRegSExtVal(Unchecked.getReg(), *MRI) == 0)
      continue;
    B.setInstrAndDebugLoc(*Load);
    DstOp Vector(&ST.bank(Bank::VGPR), MRI->getType(Checked.getReg()));
    Checked.setReg(
        B.buildAdd(Vector, Checked, B.buildCopy(Vector, Unchecked)).getReg(0));
    Unchecked.setReg(
        B.buildConstant(
             {&ST.bank(Bank::SGPR), MRI->getType(Unchecked.getReg())}, 0)
            .getReg(0));
  }
}

bool BankAssigner::assign(MachineInstr &MI) {
  B.setInstrAndDebugLoc(MI);
  if (MI.getOpcode() == TargetOpcode::G_PHI) {
    assignPhi(MI);
    return true;
  }
  if (!MI.isPreISelOpcode() && !MI.isCopy()) {
    // SI_IF and its kin read a lane mask, and have no mapping to say so.
    for (MachineOperand &Use : MI.all_uses())
      if (!MI.isDebugInstr() && MI.isTerminator() &&
          MRI->getType(Use.getReg()) == S1)
        Use.setReg(Bools.mask(Use.getReg()));
    return true;
  }
  if (isPerLaneCopy(MI) && ST.bankOf(MI.getOperand(0).getReg()) == Bank::None) {
    Register Result = MI.getOperand(0).getReg();
    bool IsControlMask = Plan.placement(Result) == Placement::Scalar;
    MRI->setRegBank(Result, ST.bank(IsControlMask ? Bank::SGPR : Bank::VGPR));
    return true;
  }

  if (skipLaneRead(MI))
    return true;
  if (MI.getNumExplicitDefs() && Plan.isReadBack(MI.getOperand(0).getReg()))
    readBack(MI);
  if (needsVectorUnit(MI))
    moveInputsToVectorUnit(MI);
  else if (Bools.tryToKeepScalar(MI))
    return true;
  readScalarOperands(MI);
  readScalarOnlyInputs(MI);
  supplyLaneMasks(MI);
  showFieldWidth(MI);
  MIRBuilder.setMBB(*MI.getParent());
  unsigned FirstNew = MRI->getNumVirtRegs();
  bool ReadsConstants = ST.family(MI) == Family::GenericScalarBufferLoad;
  if (!assignInstr(MI))
    return false;
  if (ReadsConstants)
    keepOffsetsChecked(FirstNew);
  repairCopies(FirstNew);
  return true;
}

void BankAssigner::run() {
  for (MachineBasicBlock *MBB :
       ReversePostOrderTraversal<MachineFunction *>(&MF)) {
    // A waterfall loop splits the block.
    for (MachineInstr *MI : to_vector(make_pointer_range(*MBB)))
      if (!assign(*MI))
        return reportGISelFailure(MF, *MORE, DEBUG_TYPE,
                                  "unable to map instruction", *MI);
  }

  for (MachineInstr *Phi : Phis)
    for (MachineOperand &Input : Phi->all_uses()) {
      MachineBasicBlock &From =
          *Phi->getOperand(Input.getOperandNo() + 1).getMBB();
      B.setInsertPt(From, From.getFirstTerminator());
      B.setDebugLoc(DebugLoc());
      Input.setReg(
          convertPhiInput(Input.getReg(), Phi->getOperand(0).getReg()));
    }
}

void quadrille::assignBanks(MachineFunction &MF, const Subtarget &ST,
                            const BankPlan &Plan) {
  BankAssigner(MF, ST, Plan).run();
}

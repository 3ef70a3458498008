//===- BankPlan.cpp - Decide where each value will live -------------------===//
//
// Every uniform value starts out scalar. The target is then asked how it would
// map each instruction, given trial banks for the inputs, until nothing moves.
// Starting optimistic is what lets a loop counter stay in an SGPR.
//
//===----------------------------------------------------------------------===//

#include "BankPlan.h"
#include "LaneWise.h"
#include "TemporalDivergence.h"
#include "quadrille/Target/Generic.h"
#include "quadrille/Target/Versions.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/GlobalISel/GISelWorkList.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace quadrille;

static bool isFloatMinMaxWithConstant(const MachineInstr &MI,
                                      const MachineRegisterInfo &MRI) {
  return (isFloatMin(MI) || isFloatMax(MI)) &&
         any_of(MI.explicit_uses(), [&](const MachineOperand &MO) {
           return getFConstantVRegValWithLookThrough(MO.getReg(), MRI)
               .has_value();
         });
}

static bool isTranscendental(const MachineInstr &MI) {
  const auto *Call = dyn_cast<GIntrinsic>(&MI);
  return Call ? is_contained({Intrinsic::amdgcn_exp2, Intrinsic::amdgcn_log,
                              Intrinsic::amdgcn_rcp, Intrinsic::amdgcn_rsq,
                              Intrinsic::amdgcn_sqrt},
                             Call->getIntrinsicID())
              : is_contained({TargetOpcode::G_FEXP2, TargetOpcode::G_FLOG2,
                              TargetOpcode::G_FSQRT},
                             MI.getOpcode());
}

bool quadrille::avoidsScalarUnit(const MachineInstr &MI,
                                 const MachineRegisterInfo &MRI) {
  // STOCK-FAULT(scalar-minimumnum): The target maps these to the scalar unit,
  // for which it has no patterns.
  if (MI.getOpcode() == TargetOpcode::G_FMINIMUMNUM ||
      MI.getOpcode() == TargetOpcode::G_FMAXIMUMNUM)
    return true;
  // The target would send a bfloat to an SGPR like a half, with no instruction.
  if (isTranscendental(MI) && MRI.getType(MI.getOperand(0).getReg()) == S16)
    return true;
  // Nor can the selector change the signs of two floats in SGPRs.
  if ((MI.getOpcode() == TargetOpcode::G_FNEG ||
       MI.getOpcode() == TargetOpcode::G_FABS) &&
      MRI.getType(MI.getOperand(0).getReg()) == LLT::fixed_vector(2, 32))
    return true;
  // STOCK-FAULT(scalar-clamp): amdgpu-regbank-combiner fuses a clamp between
  // two constants into a vector instruction without a look at its bank.
  return isFloatMinMaxWithConstant(MI, MRI) &&
         any_of(MRI.use_nodbg_instructions(MI.getOperand(0).getReg()),
                [&](const MachineInstr &User) {
                  return User.getOpcode() != MI.getOpcode() &&
                         isFloatMinMaxWithConstant(User, MRI);
                });
}

namespace {

class Planner {
public:
  Planner(MachineFunction &MF, const Subtarget &ST,
          std::vector<Placement> &Placements, DenseSet<Register> &ReadBack)
      : MF(MF), MRI(MF.getRegInfo()), ST(ST), Placements(Placements),
        ReadBack(ReadBack), ControlMasks(findControlMasks(MF, ST)),
        HasTrialBank(MRI.getNumVirtRegs()) {}

  void run(MachineUniformityInfo &UI);

private:
  Placement &at(Register Reg) { return Placements[Reg.virtRegIndex()]; }
  void setTrialBank(Register Reg, const RegisterBank *Trial);
  void place(Register Reg, Placement Where);
  Placement worstInput(const MachineInstr &MI);
  Placement evaluatePhi(const MachineInstr &Phi);
  bool mapsToScalarUnit(MachineInstr &MI);
  bool paysToReadBack(const MachineInstr &MI);
  void evaluate(MachineInstr &MI);

  MachineFunction &MF;
  MachineRegisterInfo &MRI;
  const Subtarget &ST;
  std::vector<Placement> &Placements;
  DenseSet<Register> &ReadBack;
  DenseSet<Register> ControlMasks;
  BitVector HasTrialBank;
  GISelWorkList<64> Work;
  bool HasDivergentBranch = false;
};

} // namespace

void Planner::setTrialBank(Register Reg, const RegisterBank *Trial) {
  if (Reg.isVirtual() && HasTrialBank[Reg.virtRegIndex()])
    MRI.setRegClassOrRegBank(Reg, Trial);
}

void Planner::place(Register Reg, Placement Where) {
  at(Reg) = Where;
  Bank Vector = MRI.getType(Reg) == S1 ? Bank::VCC : Bank::VGPR;
  setTrialBank(Reg, &ST.bank(Where == Placement::Scalar ? Bank::SGPR : Vector));
}

Placement Planner::worstInput(const MachineInstr &MI) {
  Placement Worst = Placement::Scalar;
  for (const MachineOperand &Use : MI.all_uses())
    if (Use.getReg().isVirtual())
      Worst = std::max(Worst, at(Use.getReg()));
  return Worst;
}

Placement Planner::evaluatePhi(const MachineInstr &Phi) {
  Placement Worst = worstInput(Phi);
  // STOCK-FAULT(undefined-phi-input): LLVM calls phi(x, undef) uniform even
  // where divergent paths join.
  bool HasUndefinedLanes =
      Worst == Placement::UniformVector && HasDivergentBranch &&
      any_of(Phi.all_uses(), [&](const MachineOperand &Input) {
        const MachineInstr *Def = MRI.getVRegDef(Input.getReg());
        return !Def || Def->isImplicitDef() || isa<GImplicitDef>(Def);
      });
  return HasUndefinedLanes ? Placement::PartlyUniform : Worst;
}

bool Planner::mapsToScalarUnit(MachineInstr &MI) {
  if (avoidsScalarUnit(MI, MRI) || isPerLaneCopy(MI))
    return false;
  if (ST.family(MI) == Family::GenericScalarBufferLoad)
    return worstInput(MI) <= Placement::UniformVector;

  // The target would keep a bank that the result has already. Take the trial
  // bank off while we ask, so that the inputs alone decide.
  for (const MachineOperand &Def : MI.defs())
    setTrialBank(Def.getReg(), nullptr);
  const RegisterBankInfo::InstructionMapping &Mapping =
      ST.RBI.getInstrMapping(MI);
  for (const MachineOperand &Def : MI.defs())
    place(Def.getReg(), at(Def.getReg()));
  return Mapping.isValid() && Mapping.getOperandMapping(0).isValid() &&
         Mapping.getOperandMapping(0).begin()->RegBank == &ST.bank(Bank::SGPR);
}

/// The cycles of the vector unit for \p MI, if the scalar unit could do it.
static std::optional<unsigned> cyclesIfVector(const MachineInstr &MI,
                                              const Subtarget &ST) {
  using namespace TargetOpcode;
  if (is_contained({G_MUL, G_UMULH, G_SMULH}, MI.getOpcode()) ||
      ST.is(MI, Op::G_AMDGPU_MAD_U64_U32) ||
      ST.is(MI, Op::G_AMDGPU_MAD_I64_I32))
    return 4;
  if (is_contained({G_ADD,   G_SUB,  G_PTR_ADD, G_UADDO, G_UADDE,     G_USUBO,
                    G_USUBE, G_AND,  G_OR,      G_XOR,   G_SHL,       G_LSHR,
                    G_ASHR,  G_UBFX, G_SBFX,    G_SMIN,  G_SMAX,      G_UMIN,
                    G_UMAX,  G_ICMP, G_SELECT,  G_SEXT,  G_SEXT_INREG},
                   MI.getOpcode()))
    return 1;
  if (is_contained({G_ZEXT, G_ANYEXT, G_TRUNC, G_FREEZE, G_MERGE_VALUES,
                    G_UNMERGE_VALUES, G_PHI},
                   MI.getOpcode()))
    return 0;
  return std::nullopt;
}

/// Whether enough integer work on uniform values follows \p MI, as it does the
/// reciprocal in a division.
bool Planner::paysToReadBack(const MachineInstr &MI) {
  static constexpr unsigned CyclesThatPay = 5, SearchBudget = 32;
  // Where only helper lanes are on, exact code has no lane to read. Nor has a
  // wave that starts with none.
  if (Intrinsic::getDeclarationIfExists(
          MF.getFunction().getParent(),
          Intrinsic::amdgcn_init_exec_from_input) ||
      MF.getFunction().getCallingConv() == CallingConv::AMDGPU_PS ||
      MF.getTarget().getOptLevel() == CodeGenOptLevel::None ||
      (!isa<GAnyLoad>(MI) && MI.getOpcode() != TargetOpcode::G_FPTOUI &&
       MI.getOpcode() != TargetOpcode::G_FPTOSI) ||
      MRI.getType(MI.getOperand(0).getReg()) != S32)
    return false;
  SmallSetVector<const MachineInstr *, 16> Freed;
  Freed.insert(&MI);
  unsigned Saved = 0;
  for (unsigned I = 0, Looked = 0; I != Freed.size(); ++I)
    for (const MachineOperand &Result : Freed[I]->defs())
      for (const MachineInstr &User :
           MRI.use_nodbg_instructions(Result.getReg())) {
        if (++Looked > SearchBudget)
          return false;
        if (std::optional<unsigned> Cycles = cyclesIfVector(User, ST);
            Cycles && at(User.getOperand(0).getReg()) != Placement::Divergent &&
            Freed.insert(&User))
          Saved += *Cycles;
        if (Saved >= CyclesThatPay)
          return true;
      }
  return false;
}

void Planner::evaluate(MachineInstr &MI) {
  // Where the results go if they cannot be scalar.
  Placement Vector = std::clamp(worstInput(MI), Placement::UniformVector,
                                Placement::PartlyUniform);
  if (!isLaneWise(MI, ST))
    Vector = Placement::PartlyUniform;

  std::optional<Placement> OfResults;
  for (const MachineOperand &Def : MI.all_defs()) {
    Register Reg = Def.getReg();
    if (!Reg.isVirtual() || at(Reg) == Placement::Divergent ||
        ControlMasks.contains(Reg))
      continue;
    Placement Where = Placement::Scalar;
    if (!HasTrialBank[Reg.virtRegIndex()]) {
      Where = ST.bankOf(Reg) == Bank::SGPR ? Placement::Scalar : Vector;
    } else {
      if (!OfResults && MI.isPHI())
        OfResults = std::min(evaluatePhi(MI), Placement::PartlyUniform);
      else if (!OfResults)
        OfResults = mapsToScalarUnit(MI) ? Placement::Scalar : Vector;
      if (OfResults == Placement::UniformVector && paysToReadBack(MI)) {
        OfResults = Placement::Scalar;
        ReadBack.insert(Reg);
      } else {
        ReadBack.erase(Reg);
      }
      Where = *OfResults;
    }
    if (Where <= at(Reg))
      continue;
    place(Reg, Where);
    for (MachineInstr &User : MRI.use_nodbg_instructions(Reg))
      Work.insert(&User);
  }
}

void Planner::run(MachineUniformityInfo &UI) {
  for (unsigned Index : seq(MRI.getNumVirtRegs())) {
    Register Reg = Register::index2VirtReg(Index);
    HasTrialBank[Index] = !MRI.getRegClassOrRegBank(Reg);
    place(Reg, isDivergent(Reg, UI) && !ControlMasks.contains(Reg)
                   ? Placement::Divergent
                   : Placement::Scalar);
  }
  for (MachineBasicBlock *MBB : post_order(&MF)) {
    HasDivergentBranch |= UI.hasDivergentTerminator(*MBB);
    for (MachineInstr &MI : reverse(*MBB))
      if (any_of(MI.all_defs(), [&](const MachineOperand &Def) {
            return Def.getReg().isVirtual() &&
                   at(Def.getReg()) != Placement::Divergent;
          }))
        Work.insert(&MI);
  }

  while (!Work.empty())
    evaluate(*Work.pop_back_val());

  for (unsigned Index : HasTrialBank.set_bits())
    setTrialBank(Register::index2VirtReg(Index), nullptr);
}

BankPlan::BankPlan(MachineFunction &MF, const Subtarget &ST,
                   MachineUniformityInfo &UI)
    : Placements(ST.MRI.getNumVirtRegs()) {
  Planner(MF, ST, Placements, ReadBack).run(UI);
}

Placement BankPlan::placement(Register Reg) const {
  return Reg.isVirtual() && Reg.virtRegIndex() < Placements.size()
             ? Placements[Reg.virtRegIndex()]
             : Placement::Divergent;
}

//===- RunningMinimum.cpp - `if (d < best) best = d` as a min -------------===//
//
// In general a compare and a select differ from a min: for a NaN in `best`, for
// zeros of both signs, and for denormals, which only the min flushes. The
// search for the nearest point meets none of these. It starts from a constant,
// never takes a NaN, and each candidate is a length that was just computed.
//
//===----------------------------------------------------------------------===//

#include "Rules.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

/// The most instructions that make up a length.
static constexpr unsigned SearchBudget = 16;

/// Whether \p Value is a sum of squares, or the root of one.
static bool isLength(Register Value, const MachineRegisterInfo &MRI) {
  SmallVector<Register, 4> Terms = {Value};
  for (unsigned Budget = SearchBudget; !Terms.empty(); --Budget) {
    const MachineInstr &MI = *getDefIgnoringCopies(Terms.pop_back_val(), MRI);
    auto Input = [&](unsigned Index) {
      return getSrcRegIgnoringCopies(MI.getOperand(Index).getReg(), MRI);
    };
    bool IsSquare = is_contained({G_FMUL, G_FMA, G_FMAD}, MI.getOpcode()) &&
                    Input(1) == Input(2);
    if (!Budget)
      return false;
    if (isCallTo(MI, Intrinsic::amdgcn_sqrt))
      Terms.push_back(Input(2));
    else if (MI.getOpcode() == G_FADD)
      Terms.append({Input(1), Input(2)});
    else if (!IsSquare)
      return false;
    else if (MI.getOpcode() != G_FMUL)
      Terms.push_back(Input(3));
  }
  return true;
}

/// Whether \p Value is a constant on which a min and a select agree.
static bool isSafeStart(Register Value, const MachineRegisterInfo &MRI) {
  std::optional<APFloat> K = matchFloatConstant(Value, MRI);
  return K && !K->isNegative() && !K->isNaN() && !K->isDenormal();
}

/// Whether \p Select takes its true side if that is less, or if it is greater.
static std::optional<bool> takesLesser(const GSelect &Select,
                                       const MachineRegisterInfo &MRI) {
  const auto *Compare = dyn_cast<GFCmp>(MRI.getVRegDef(Select.getCondReg()));
  if (!Compare || !MRI.hasOneNonDBGUse(Select.getCondReg()))
    return std::nullopt;
  auto IsSame = [&](Register A, Register B) {
    auto Bits = [&](Register Reg) {
      return getAnyConstantVRegValWithLookThrough(Reg, MRI);
    };
    auto OfA = Bits(A), OfB = Bits(B);
    return OfA && OfB ? OfA->Value == OfB->Value : A == B;
  };
  CmpInst::Predicate Predicate = Compare->getCond();
  // The guards against stock's wrong form of this rule leave a hint.
  auto SkipHint = [&](Register Reg) {
    const MachineInstr &Def = *MRI.getVRegDef(Reg);
    return Def.getOpcode() == TargetOpcode::G_ASSERT_ALIGN
               ? Def.getOperand(1).getReg()
               : Reg;
  };
  Register Left = SkipHint(Compare->getLHSReg()),
           Right = SkipHint(Compare->getRHSReg());
  if (Right == Select.getTrueReg()) {
    std::swap(Left, Right);
    Predicate = CmpInst::getSwappedPredicate(Predicate);
  }
  if (Left != Select.getTrueReg() || !IsSame(Right, Select.getFalseReg()))
    return std::nullopt;
  if (Predicate == CmpInst::FCMP_OLT || Predicate == CmpInst::FCMP_OLE)
    return true;
  if (Predicate == CmpInst::FCMP_OGT || Predicate == CmpInst::FCMP_OGE)
    return false;
  return std::nullopt;
}

void quadrille::formRunningMinimums(MachineFunction &MF, const Subtarget &ST,
                                    Announce Fired) {
  // In any other mode, a result may be a denormal that the min would flush.
  if (!is_contained({DenormalMode::getIEEE(), DenormalMode::getPreserveSign()},
                    MF.getDenormalMode(APFloat::IEEEsingle())))
    return;
  // The results so far, each of which can start the next step.
  DenseSet<Register> Bounds;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      const auto *Select = dyn_cast<GSelect>(&MI);
      if (!Select || ST.MRI.getType(Select->getReg(0)) != S32 ||
          ST.bankOf(Select->getReg(0)) != Bank::VGPR)
        continue;
      Register Length = Select->getTrueReg(), Best = Select->getFalseReg();
      std::optional<bool> IsMin = takesLesser(*Select, ST.MRI);
      if (!IsMin || !isLength(Length, ST.MRI) ||
          (!Bounds.contains(Best) && !isSafeStart(Best, ST.MRI)))
        continue;

      bool IsIEEE = ST.usesIEEEMode();
      unsigned Opcode = *IsMin   ? IsIEEE ? G_FMINNUM_IEEE : G_FMINNUM
                        : IsIEEE ? G_FMAXNUM_IEEE
                                 : G_FMAXNUM;
      Bounds.insert(Select->getReg(0));
      MachineIRBuilder(MI).buildInstr(Opcode, {Select->getReg(0)},
                                      {Length, Best});
      Fired(MI);
      MI.eraseFromParent();
    }
}

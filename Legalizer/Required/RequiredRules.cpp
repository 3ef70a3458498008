//===- RequiredRules.cpp - What the target's legalizer cannot take --------===//
//
//   llc -load Quadrille.so -run-pass=quadrille-legalizer shader.mir
//
//===----------------------------------------------------------------------===//

#include "../Images/ImageRules.h"
#include "Lowerings.h"
#include "quadrille/Target/Kinds.h"
#include "quadrille/Target/ShaderPass.h"
#include "quadrille/Target/Versions.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"
#include "llvm/Target/TargetMachine.h"
#include <map>
#include <mutex>

using namespace llvm;
using namespace llvm::LegalityPredicates;
using namespace llvm::LegalizeMutations;
using namespace llvm::TargetOpcode;
using namespace quadrille;

namespace {

struct FoldRow {
  StringLiteral Name;
  Lowering *Apply;
  unsigned Opcode;
  StringLiteral Remark;
};

constexpr FoldRow Folds[] = {
#define IMAGE_FOLD(...)
#define FOLD(Name, Function, Opcode, Remark) {Name, Function, Opcode, Remark},
#include "quadrille/Legalizer/Folds.def"
};

static_assert(std::size(Folds) < 32, "each fold has a bit in an unsigned");

/// Here "legal" means that the target's own rules can take over.
class RequiredRules : public LegalizerInfo {
public:
  /// Bit I of \p EnabledFolds adds row I of Folds. Those are optional.
  static const RequiredRules &get(unsigned EnabledFolds);
  explicit RequiredRules(unsigned EnabledFolds);

  ArrayRef<unsigned> opcodes() const { return Opcodes; }
  bool legalizeIntrinsic(LegalizerHelper &Helper,
                         MachineInstr &MI) const override;

  bool legalizeCustom(LegalizerHelper &Helper, MachineInstr &MI,
                      LostDebugLocObserver &) const override;

private:
  /// \p Custom is called where the rules that are returned say custom().
  LegalizeRuleSet &rulesFor(std::initializer_list<unsigned> Covered,
                            Lowering *Custom = nullptr);

  SmallVector<unsigned> Opcodes;
  DenseMap<unsigned, Lowering *> CustomLowerings;
};

} // namespace

LegalizeRuleSet &
RequiredRules::rulesFor(std::initializer_list<unsigned> Covered,
                        Lowering *Custom) {
  append_range(Opcodes, Covered);
  for (unsigned Opcode : Covered)
    CustomLowerings[Opcode] = Custom;
  return Covered.size() == 1 ? getActionDefinitionsBuilder(*Covered.begin())
                             : getActionDefinitionsBuilder(Covered);
}

static bool isHalfVector(const LegalityQuery &Query) {
  return Query.Types[0].isVector() && Query.Types[0].getElementType() == S16;
}

static bool isOddHalfVector(const LegalityQuery &Query) {
  return isHalfVector(Query) && Query.Types[0].getNumElements() % 2;
}

/// The target would give each half of such a phi a register of its own.
static bool isLongHalfVector(const LegalityQuery &Query) {
  return isHalfVector(Query) && !isOddHalfVector(Query) &&
         Query.Types[0].getNumElements() > 4;
}

static bool hasOddElements(LLT Ty) {
  return Ty.isVector() && !isPowerOf2_32(Ty.getScalarSizeInBits());
}

static bool hasUnevenElements(const LegalityQuery &Query) {
  if (!Query.Types[0].isVector() || !Query.Types[1].isVector())
    return false;
  unsigned To = Query.Types[0].getScalarSizeInBits(),
           From = Query.Types[1].getScalarSizeInBits();
  return To % From && From % To;
}

/// Whether a bitcast changes both the kind of its elements and their size, and
/// does not just rename registers.
static bool changesKindAndSize(const LegalityQuery &Query) {
  LLT To = Query.Types[0], From = Query.Types[1];
  return To.getScalarSizeInBits() != From.getScalarSizeInBits() &&
         (std::min(To.getScalarSizeInBits(), From.getScalarSizeInBits()) < 16 ||
          To.getSizeInBits() % 32) &&
         is_contained({kindOf(To), kindOf(From)}, ValueKind::Float);
}

static bool lowerBitcast(MachineInstr &MI, LegalizerHelper &Helper) {
  auto [To, From] = MI.getFirst2LLTs();
  return changesKindAndSize({G_BITCAST, {To, From}})
             ? recastThroughIntegers(MI, Helper)
             : recastUnevenElements(MI, Helper);
}

static bool needsCustomAccess(const LegalityQuery &Query) {
  LLT Ty = Query.Types[0];
  if (Ty.isPointer())
    return Query.MMODescrs[0].Ordering != AtomicOrdering::NotAtomic;
  if (Ty.isVector())
    return Ty.isPointerVector() || hasOddElements(Ty) || isOddHalfVector(Query);
  return Ty == S16 || (Ty.getSizeInBits() > 64 && Ty.getSizeInBits() % 32);
}

static bool lowerAccess(MachineInstr &MI, LegalizerHelper &Helper) {
  LLT Ty = MI.getMF()->getRegInfo().getType(MI.getOperand(0).getReg());
  if (Ty.isPointerOrPointerVector())
    return accessPointersAsIntegers(MI, Helper);
  if (hasOddElements(Ty))
    return accessOddElements(MI, Helper);
  if (Ty.isVector())
    return splitOddAccess(MI, Helper);
  return Ty == S16 ? widenHalfAccess(MI, Helper) : splitWideAccess(MI, Helper);
}

static bool lowerMultiply(MachineInstr &MI, LegalizerHelper &Helper) {
  LLT Ty = MI.getMF()->getRegInfo().getType(MI.getOperand(0).getReg());
  return Ty.isVector() ? splitIntoPairs(MI, Helper)
                       : keepTopProduct(MI, Helper);
}

/// Whether a type is wider than any register class, or falls between two.
static LegalityPredicate hasNoRegisterClass(unsigned Index) {
  return [=](const LegalityQuery &Query) {
    unsigned Dwords = divideCeil(Query.Types[Index].getSizeInBits(), 32);
    return Dwords > 12 && Dwords != 16 && Dwords != 32;
  };
}

/// Of such vectors, the target pads those of dwords but not those of pairs.
static LegalityPredicate isBetweenRegisterClasses(unsigned Index) {
  return [=](const LegalityQuery &Query) {
    LLT Ty = Query.Types[Index];
    return Ty.isVector() && Ty.getScalarSizeInBits() == 64 &&
           Ty.getNumElements() == 7;
  };
}

static LegalityPredicate hasOddElementsAt(unsigned Index) {
  return [=](const LegalityQuery &Query) {
    return hasOddElements(Query.Types[Index]);
  };
}

static LegalityPredicate isOddAndWide(unsigned Index) {
  return all(scalarWiderThan(Index, 32), sizeNotPow2(Index));
}

/// The legalizer may make a G_SEXT_INREG of it, which it cannot split.
static bool isOddSignExtension(const LegalityQuery &Query) {
  return Query.Opcode == G_SEXT && isOddAndWide(0)(Query) &&
         isOddAndWide(1)(Query);
}

static std::pair<unsigned, LLT> halveSource(const LegalityQuery &Query) {
  LLT Ty = Query.Types[1];
  return {1, Ty.changeElementSize(Ty.getSizeInBits() / 2)};
}

RequiredRules::RequiredRules(unsigned EnabledFolds) {
  // Operations that the target has no rule for.
  rulesFor({G_SCMP}, lowerSignedCompare).custom();
  rulesFor({G_UCMP}).lower();
  rulesFor({G_FPTOSI_SAT, G_FPTOUI_SAT}).scalarize(0).lower();
  rulesFor({G_FNEARBYINT}, lowerNearbyInt).custom();
  rulesFor({G_FSINCOS}, lowerSinCos).custom();
  rulesFor({G_CONSTANT_FOLD_BARRIER}, lowerFoldBarrier).custom();
  rulesFor({G_INSERT_SUBVECTOR, G_EXTRACT_SUBVECTOR}, lowerSubvector).custom();
  rulesFor({G_SMULFIX, G_UMULFIX, G_SMULFIXSAT, G_UMULFIXSAT},
           lowerFixedPointMultiply)
      .custom();
  rulesFor({G_STACKSAVE}, lowerStackSave).custom();
  rulesFor({G_STACKRESTORE}, lowerStackRestore).custom();
  rulesFor({G_VECREDUCE_SEQ_FADD, G_VECREDUCE_SEQ_FMUL}).scalarize(2).lower();
  rulesFor({G_VECREDUCE_FADD, G_VECREDUCE_FMUL, G_VECREDUCE_FMIN,
            G_VECREDUCE_FMAX, G_VECREDUCE_FMINIMUM, G_VECREDUCE_FMAXIMUM,
            G_VECREDUCE_ADD, G_VECREDUCE_MUL, G_VECREDUCE_AND, G_VECREDUCE_OR,
            G_VECREDUCE_XOR, G_VECREDUCE_SMIN, G_VECREDUCE_SMAX,
            G_VECREDUCE_UMIN, G_VECREDUCE_UMAX})
      .scalarize(1)
      .lower();

  // Types that its rules stumble over.
  rulesFor({G_FPOWI}).scalarize(0).alwaysLegal();
  rulesFor({G_SMULO, G_UMULO})
      .scalarize(0)
      .widenScalarIf(isOddAndWide(0), widenScalarOrEltToNextPow2(0))
      .lowerIf(scalarWiderThan(0, 32))
      .alwaysLegal();
  rulesFor({G_BITREVERSE, G_BSWAP, G_SEXT_INREG})
      .widenScalarIf(isOddAndWide(0), widenScalarOrEltToNextPow2(0))
      .alwaysLegal();
  rulesFor({G_FSHL, G_FSHR, G_ROTL, G_ROTR}, lowerWideFunnelShift)
      .scalarizeIf(all(isVector(0), scalarOrEltWiderThan(0, 64)), 0)
      .customIf(all(scalarWiderThan(0, 64), sizeNotPow2(0)))
      .alwaysLegal();
  rulesFor({G_FMINIMUM, G_FMAXIMUM}, lowerMinimum).custom();
  rulesFor({G_ATOMICRMW_XCHG}, exchangeAsIntegers)
      .customIf(isPointer(0))
      .alwaysLegal();
  rulesFor({G_PTRMASK}, splitPointerMask).customIf(isVector(0)).alwaysLegal();
  rulesFor({G_INSERT_VECTOR_ELT})
      .widenScalarIf(hasOddElementsAt(0), widenScalarOrEltToNextPow2(0, 32))
      .lowerIf(scalarOrEltWiderThan(0, 64))
      .moreElementsIf(isBetweenRegisterClasses(0), moreElementsToNextPow2(0))
      .alwaysLegal();
  rulesFor({G_EXTRACT_VECTOR_ELT})
      .widenScalarIf(hasOddElementsAt(1), widenScalarOrEltToNextPow2(0, 32))
      .alwaysLegal();
  rulesFor({G_PHI})
      .fewerElementsIf(isLongHalfVector,
                       changeElementCountTo(0, ElementCount::getFixed(2)))
      .moreElementsIf(isBetweenRegisterClasses(0), moreElementsToNextPow2(0))
      .alwaysLegal();
  rulesFor({G_MUL}, lowerMultiply)
      .scalarizeIf(all(isVector(0), scalarOrEltWiderThan(0, 64)), 0)
      .customIf(scalarWiderThan(0, 64))
      .customIf(isOddHalfVector)
      .alwaysLegal();
  rulesFor({G_UMULH})
      .scalarizeIf(hasOddElementsAt(0), 0)
      .lowerIf(isOddAndWide(0))
      .alwaysLegal();
  rulesFor({G_SMULH})
      .scalarize(0)
      .lowerIf(scalarWiderThan(0, 32))
      .alwaysLegal();
  rulesFor(
      {G_CTLZ, LeadingZerosOfNonzero, G_CTTZ, TrailingZerosOfNonzero, G_CTPOP})
      .scalarizeIf(all(isVector(1), scalarOrEltWiderThan(1, 64)), 0)
      .widenScalarIf(isOddAndWide(1), widenScalarOrEltToNextPow2(1))
      .narrowScalarIf(scalarWiderThan(1, 128), halveSource)
      .alwaysLegal();
  rulesFor({G_BITCAST}, lowerBitcast)
      .customIf(changesKindAndSize)
      .customIf(hasUnevenElements)
      .alwaysLegal();
  rulesFor({G_FREEZE, G_IMPLICIT_DEF})
      .scalarizeIf(any(hasNoRegisterClass(0), hasOddElementsAt(0),
                       all(isVector(0), scalarOrEltWiderThan(0, 64))),
                   0)
      .alwaysLegal();
  rulesFor({G_SEXT, G_ZEXT}, extendThroughDword)
      .customIf(scalarOrEltNarrowerThan(0, 16))
      .customIf(all(scalarWiderThan(0, 32), scalarNarrowerThan(0, 64)))
      .customIf(isOddSignExtension)
      .alwaysLegal();
  rulesFor({G_SEXTLOAD, G_ZEXTLOAD}, lowerAccess)
      .customIf(scalarWiderThan(0, 64))
      .widenScalarIf(all(scalarWiderThan(0, 32), scalarNarrowerThan(0, 64)),
                     LegalizeMutations::widenScalarOrEltToNextPow2(0))
      .alwaysLegal();
  rulesFor({G_LOAD, G_STORE}, lowerAccess)
      .customIf(needsCustomAccess)
      .alwaysLegal();

  // Vectors of halves that it would take apart.
  rulesFor({G_FADD, G_FSUB, G_FMUL, G_FMA, G_FNEG, G_FABS, G_FCANONICALIZE,
            G_FMINNUM, G_FMAXNUM, G_ADD, G_SUB, G_SMIN, G_SMAX, G_UMIN, G_UMAX,
            G_AND, G_OR, G_XOR},
           splitIntoPairs)
      .customIf(isOddHalfVector)
      .alwaysLegal();

  for (auto [Bit, Fold] : enumerate(Folds))
    if (EnabledFolds >> Bit & 1)
      rulesFor({Fold.Opcode}, Fold.Apply).customIf(isHalfVector).alwaysLegal();
}

// Making a set of rules takes longer than legalizing a small shader.
const RequiredRules &RequiredRules::get(unsigned EnabledFolds) {
  static std::mutex Lock;
  static std::map<unsigned, RequiredRules> Made;
  std::lock_guard Held(Lock);
  return Made.try_emplace(EnabledFolds, EnabledFolds).first->second;
}

ArrayRef<unsigned> quadrille::listRequiredOpcodes() {
  return RequiredRules::get(/*EnabledFolds=*/0).opcodes();
}

bool RequiredRules::legalizeCustom(LegalizerHelper &Helper, MachineInstr &MI,
                                   LostDebugLocObserver &) const {
  const MachineBasicBlock &MBB = *MI.getParent();
  DebugLoc Location = MI.getDebugLoc();
  Lowering *Apply = CustomLowerings.at(MI.getOpcode());
  if (!Apply(MI, Helper))
    return false;
  for (const FoldRow &Fold : Folds)
    if (Fold.Apply == Apply)
      emitRemark("quadrille-legalizer", Fold.Name, MBB, Location, Fold.Remark);
  return true;
}

bool RequiredRules::legalizeIntrinsic(LegalizerHelper &Helper,
                                      MachineInstr &MI) const {
  std::optional<ImageInstr> Image = ImageInstr::match(MI);
  if (!Image)
    return lowerIntrinsic(MI, Helper);

  Subtarget ST(*MI.getMF());
  std::string Fault = findMalformation(*Image, ST.MRI);
  if (Fault.empty())
    Fault = findMissingSupport(*Image, ST);
  if (Fault.empty()) {
    widenD16Gather(*Image, ST, Helper);
    return true;
  }
  reportError(*MI.getMF(), Fault, MI.getDebugLoc());
  eraseImage(*Image, Helper.MIRBuilder);
  return true;
}

namespace {

class RequiredLegalizer : public ShaderPass {
public:
  static char ID;

  explicit RequiredLegalizer(RuleNames Disabled)
      : ShaderPass(ID, "Quadrille legalizer", InputStage::Generic,
                   Purpose::Lowering, Preserves::CFG) {
    for (auto [Bit, Fold] : enumerate(Folds))
      EnabledFolds |= !is_contained(Disabled, Fold.Name) << Bit;
  }

protected:
  bool run(MachineFunction &MF, const Subtarget &ST) override {
    bool Optimize = MF.getTarget().getOptLevel() != CodeGenOptLevel::None &&
                    !skipFunction(MF.getFunction());
    const RequiredRules &Rules =
        RequiredRules::get(Optimize ? EnabledFolds : 0);
    bool Changed = retypeBufferResources(MF);
    Changed |= carryBFloatsAsIntegers(MF, ST);
    return applyRules(MF, Rules, Rules.opcodes()) || Changed;
  }

private:
  unsigned EnabledFolds = 0;
};

} // namespace

char RequiredLegalizer::ID = 0;

Pass *quadrille::createLegalizerPass(RuleNames Disabled) {
  return new RequiredLegalizer(Disabled);
}

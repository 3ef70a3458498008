//===- RequiredRules.cpp - What the target's legalizer cannot take --------===//
//
//   llc -load Quadrille.so -run-pass=quadrille-legalizer shader.mir
//
//===----------------------------------------------------------------------===//

#include "HalfVectors.h"
#include "ImageRules.h"
#include "quadrille/Target/ShaderPass.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

namespace {

/// Here "legal" means that the target's own rules can take over.
class RequiredRules : public LegalizerInfo {
public:
  RequiredRules();

  ArrayRef<unsigned> opcodes() const { return Opcodes; }
  bool legalizeIntrinsic(LegalizerHelper &Helper,
                         MachineInstr &MI) const override;

  bool legalizeCustom(LegalizerHelper &Helper, MachineInstr &MI,
                      LostDebugLocObserver &) const override;

private:
  LegalizeRuleSet &rulesFor(std::initializer_list<unsigned> Covered);

  SmallVector<unsigned> Opcodes;
};

class Legalizer : public ShaderPass {
public:
  static char ID;

  Legalizer() : ShaderPass(ID, Stage::Generic, Kind::Lowering) {}

  StringRef getPassName() const override { return "Quadrille legalizer"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    ShaderPass::getAnalysisUsage(AU);
  }

protected:
  bool run(MachineFunction &MF, const Subtarget &) override {
    return applyRules(MF, Rules, Rules.opcodes());
  }

private:
  RequiredRules Rules;
};

} // namespace

char Legalizer::ID = 0;

Pass *quadrille::createLegalizerPass() { return new Legalizer(); }

LegalizeRuleSet &
RequiredRules::rulesFor(std::initializer_list<unsigned> Covered) {
  append_range(Opcodes, Covered);
  return Covered.size() == 1 ? getActionDefinitionsBuilder(*Covered.begin())
                             : getActionDefinitionsBuilder(Covered);
}

RequiredRules::RequiredRules() {
  rulesFor({G_SCMP, G_UCMP}).lower();

  LegalityPredicate IsOddHalfVector = [](const LegalityQuery &Query) {
    LLT Ty = Query.Types[0];
    return Ty.isVector() && Ty.getElementType() == LLT::scalar(16) &&
           Ty.getNumElements() % 2;
  };
  rulesFor({G_FADD, G_FSUB, G_FMUL, G_FMA, G_FNEG, G_FABS, G_FCANONICALIZE,
            G_FMINNUM, G_FMAXNUM, G_ADD, G_SUB, G_MUL, G_SMIN, G_SMAX, G_UMIN,
            G_UMAX, G_AND, G_OR, G_XOR})
      .customIf(IsOddHalfVector)
      .alwaysLegal();
  rulesFor({G_LOAD, G_STORE})
      .customIf(LegalityPredicates::any(
          IsOddHalfVector, LegalityPredicates::typeIs(0, LLT::scalar(16))))
      .alwaysLegal();
  rulesFor({G_SELECT})
      .customIf(LegalityPredicates::elementTypeIs(0, LLT::scalar(16)))
      .alwaysLegal();
  rulesFor({G_BUILD_VECTOR})
      .customFor({LLT::fixed_vector(2, 16)})
      .alwaysLegal();
}

/// Whether the 16-bit \p Access may be selected as a scalar or a buffer
/// instruction, which have no forms for half a register.
static bool needsWholeRegister(const MachineInstr &Access) {
  Subtarget ST(*Access.getMF());
  switch (cast<GLoadStore>(Access).getMMO().getAddrSpace()) {
  case AMDGPUAS::CONSTANT_ADDRESS:
  case AMDGPUAS::CONSTANT_ADDRESS_32BIT:
  case AMDGPUAS::GLOBAL_ADDRESS:
    return ST.has(Feature::RealTrue16) &&
           (isa<GLoad>(Access) || !ST.has(Feature::FlatForGlobal));
  default:
    return false;
  }
}

bool RequiredRules::legalizeCustom(LegalizerHelper &Helper, MachineInstr &MI,
                                   LostDebugLocObserver &) const {
  switch (MI.getOpcode()) {
  case G_BUILD_VECTOR:
    return simplifyPair(MI, Helper.MIRBuilder);
  case G_SELECT:
    return foldSelectToMinMax(MI, Helper.MIRBuilder);
  case G_LOAD:
  case G_STORE:
    if (Helper.MIRBuilder.getMRI()
            ->getType(MI.getOperand(0).getReg())
            .isVector())
      return splitOddAccess(MI, Helper.MIRBuilder);
    return needsWholeRegister(MI) &&
           Helper.widenScalar(MI, 0, LLT::scalar(32)) ==
               LegalizerHelper::Legalized;
  default:
    return splitIntoPairs(MI, Helper.MIRBuilder);
  }
}

bool RequiredRules::legalizeIntrinsic(LegalizerHelper &Helper,
                                      MachineInstr &MI) const {
  std::optional<ImageInstr> Image = ImageInstr::match(MI);
  if (!Image)
    return true;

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

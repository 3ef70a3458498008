//===- RequiredRules.cpp - What the target's legalizer cannot take --------===//
//
//   llc -load Quadrille.so -run-pass=quadrille-legalizer shader.mir
//
//===----------------------------------------------------------------------===//

#include "ImageRules.h"
#include "quadrille/Target/ShaderPass.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"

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

RequiredRules::RequiredRules() { rulesFor({G_SCMP, G_UCMP}).lower(); }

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

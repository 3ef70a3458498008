//===- GuardPass.cpp - One walk for all the guards of a pass --------------===//

#include "Walk.h"
#include "quadrille/Guards/Guards.h"
#include "quadrille/Target/ShaderPass.h"
#include "quadrille/Target/Versions.h"

using namespace llvm;
using namespace quadrille;

namespace {

struct GuardRow {
  StringLiteral Name;
  const char *Pass;
  GuardFactory *Create;
  bool IsForThisLLVM;
  StringLiteral Remark;
};

class GuardPass : public ShaderPass {
public:
  GuardPass(char &ID, StringLiteral Argument, StringRef Name, InputStage Input,
            RuleNames Disabled);

protected:
  bool run(MachineFunction &MF, const Subtarget &ST) override;

private:
  SmallVector<const GuardRow *, 2> Enabled;
  Walk<GuardRow, MachineInstr> Guards;
};

} // namespace

static constexpr GuardRow Rows[] = {
#define GUARD(Name, Pass, Function, First, Last, Remark)                       \
  {Name, Pass, Function, isLLVMBetween(First, Last), Remark},
#define GUARD_PASS(...)
#include "quadrille/Guards/Guards.def"
};

GuardPass::GuardPass(char &ID, StringLiteral Argument, StringRef Name,
                     InputStage Input, RuleNames Disabled)
    : ShaderPass(ID, Name, Input, Purpose::Lowering, Preserves::CFG) {
  for (const GuardRow &Row : Rows)
    if (Row.Pass == Argument && Row.IsForThisLLVM &&
        !is_contained(Disabled, Row.Name))
      Enabled.push_back(&Row);
}

bool GuardPass::run(MachineFunction &MF, const Subtarget &ST) {
  for (const GuardRow *Row : Enabled)
    Guards.add(*Row, Row->Create(MF, ST));
  return Guards.run(
      MF,
      [](const GuardRow &Row, const MachineBasicBlock &MBB,
         const DebugLoc &Location) {
        emitRemark(Row.Pass, Row.Name, MBB, Location, Row.Remark);
      },
      &ST);
}

#define DEFINE_GUARD_PASS(Factory, Argument, Name, Input)                      \
  Pass *quadrille::Factory(RuleNames Disabled) {                               \
    static char ID;                                                            \
    return new GuardPass(ID, Argument, Name, InputStage::Input, Disabled);     \
  }

DEFINE_GUARD_PASS(createClampGuardPass, "quadrille-clamp-guard",
                  "Quadrille clamp guard", Generic)
DEFINE_GUARD_PASS(createMergeFixupPass, "quadrille-merge-fixup",
                  "Quadrille merge fixup", Legalized)
DEFINE_GUARD_PASS(createMedianGuardPass, "quadrille-median-guard",
                  "Quadrille median guard", Legalized)
DEFINE_GUARD_PASS(createBankGuardPass, "quadrille-bank-guard",
                  "Quadrille bank guard", Banked)
DEFINE_GUARD_PASS(createHalfRegistersPass, "quadrille-half-registers",
                  "Quadrille half registers", Banked)
DEFINE_GUARD_PASS(createDebugFixupPass, "quadrille-debug-fixup",
                  "Quadrille debug fixup", Selected)
DEFINE_GUARD_PASS(createBitTestGuardPass, "quadrille-bit-test-guard",
                  "Quadrille bit test guard", Selected)
DEFINE_GUARD_PASS(createFoldGuardPass, "quadrille-fold-guard",
                  "Quadrille fold guard", Selected)
DEFINE_GUARD_PASS(createMergeGuardPass, "quadrille-merge-guard",
                  "Quadrille merge guard", Selected)
DEFINE_GUARD_PASS(createUndefGuardPass, "quadrille-undef-guard",
                  "Quadrille undef guard", Selected)
DEFINE_GUARD_PASS(createCopyGuardPass, "quadrille-copy-guard",
                  "Quadrille copy guard", Selected)
DEFINE_GUARD_PASS(createPrologueGuardPass, "quadrille-prologue-guard",
                  "Quadrille prologue guard", Selected)
DEFINE_GUARD_PASS(createSwapGuardPass, "quadrille-swap-guard",
                  "Quadrille swap guard", Selected)
DEFINE_GUARD_PASS(createReleaseGuardPass, "quadrille-release-guard",
                  "Quadrille release guard", Selected)

//===- Combiner.cpp - Apply the rows of Rules.def -------------------------===//
//
//   llc -load Quadrille.so -run-pass=quadrille-combiner shader.mir
//
//===----------------------------------------------------------------------===//

#include "quadrille/Combiner/Combiner.h"
#include "Rules.h"
#include "quadrille/Target/ShaderPass.h"
#include "llvm/CodeGen/GlobalISel/Combiner.h"
#include "llvm/CodeGen/GlobalISel/CombinerInfo.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

namespace {

template <typename Signature> struct Row {
  StringLiteral Name;
  Signature *Apply;
  SmallVector<unsigned, 8> Opcodes;
  StringLiteral Remark;
};

/// The rules of one pass that are on, with the opcodes of one wave size.
class RuleTable {
public:
  RuleTable(const char *Pass, InputStage Stage, const Subtarget &ST,
            RuleNames Disabled);

  bool applyToFunction(MachineFunction &MF, const Subtarget &ST) const;
  /// Stops at the first rule that changes \p MI.
  bool apply(MachineInstr &MI, const RuleContext &Ctx) const;

private:
  const char *Pass;
  SmallVector<Row<FunctionRule>, 0> ForFunctions;
  SmallVector<Row<Rule>, 0> ForInstructions;
  DenseMap<unsigned, SmallVector<const Row<Rule> *, 4>> RowsByOpcode;
};

/// Offers an instruction again whenever it or one of its inputs has changed.
class RuleDriver : public llvm::Combiner {
public:
  RuleDriver(MachineFunction &MF, CombinerInfo &Info, const Subtarget &ST,
             const RuleTable &Rules, GISelValueTracking &Values)
      : Combiner(MF, Info, nullptr, nullptr), ST(ST), Rules(Rules),
        Values(Values), Lanes(LaneFacts::find(MF)) {}

  bool tryCombineAll(MachineInstr &MI) const override {
    return Rules.apply(MI, {ST, MRI, B, Observer, Lanes, Values});
  }
  void setupGeneratedPerFunctionState(MachineFunction &) override {}

private:
  const Subtarget &ST;
  const RuleTable &Rules;
  GISelValueTracking &Values;
  LaneFacts Lanes;
};

class CombinerPass : public ShaderPass {
public:
  CombinerPass(char &ID, const char *Argument, StringRef Name, InputStage Stage,
               RuleNames Disabled)
      : ShaderPass(ID, Name, Stage, Purpose::Optimization, Preserves::CFG),
        Argument(Argument), Stage(Stage), Disabled(Disabled) {}

protected:
  bool run(MachineFunction &MF, const Subtarget &ST) override;

private:
  const char *Argument;
  InputStage Stage;
  std::vector<std::string> Disabled;
  /// By wave size.
  std::map<unsigned, RuleTable> Tables;
};

} // namespace

RuleTable::RuleTable(const char *Pass, InputStage Stage, const Subtarget &ST,
                     RuleNames Disabled)
    : Pass(Pass) {
  auto Add = [&](InputStage Of, auto &Rows, const auto &R) {
    if (Of == Stage && !is_contained(Disabled, R.Name))
      Rows.push_back(R);
  };
#define LIST(...) {__VA_ARGS__}
#define RULE_AT(Of, Name, Function, Opcodes, Remark)                           \
  Add(InputStage::Of, ForInstructions,                                         \
      Row<Rule>{Name, Function, LIST Opcodes, Remark});
#define EARLY_RULE(...) RULE_AT(Generic, __VA_ARGS__)
#define RULE(...) RULE_AT(Banked, __VA_ARGS__)
#define LATE_RULE(...) RULE_AT(Selected, __VA_ARGS__)
#define FUNCTION_RULE(Name, Function, Opcodes, Remark)                         \
  Add(InputStage::Banked, ForFunctions,                                        \
      Row<FunctionRule>{Name, Function, LIST Opcodes, Remark});
#include "quadrille/Combiner/Rules.def"
#undef RULE_AT
#undef LIST

  for (const Row<Rule> &R : ForInstructions)
    for (unsigned Opcode : R.Opcodes)
      RowsByOpcode[Opcode].push_back(&R);
}

bool RuleTable::apply(MachineInstr &MI, const RuleContext &Ctx) const {
  auto Candidates = RowsByOpcode.find(MI.getOpcode());
  if (Candidates == RowsByOpcode.end())
    return false;
  MachineBasicBlock &MBB = *MI.getParent();
  DebugLoc Location = MI.getDebugLoc();
  Ctx.B.setInstrAndDebugLoc(MI);
  for (const Row<Rule> *R : Candidates->second)
    if (R->Apply(MI, Ctx)) {
      emitRemark(Pass, R->Name, MBB, Location, R->Remark);
      return true;
    }
  return false;
}

bool RuleTable::applyToFunction(MachineFunction &MF,
                                const Subtarget &ST) const {
  BitVector Present(ST.TII.getNumOpcodes());
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      Present.set(MI.getOpcode());

  bool Changed = false;
  for (const Row<FunctionRule> &R : ForFunctions)
    if (any_of(R.Opcodes, [&](unsigned Opcode) { return Present[Opcode]; }))
      R.Apply(MF, ST, [&](const MachineInstr &At) {
        emitRemark(Pass, R.Name, At, R.Remark);
        Changed = true;
      });
  return Changed;
}

/// Offers each instruction once, and leaves dead code to the next pass.
static bool walk(MachineFunction &MF, const Subtarget &ST,
                 const RuleTable &Rules, GISelValueTracking &Values) {
  MachineIRBuilder B(MF);
  GISelObserverWrapper Nobody;
  // No rule of these passes asks, so the facts are the careful ones.
  const LaneFacts Lanes{/*HasStrictCode=*/true, /*DropsLanes=*/true};
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      Changed |=
          Rules.apply(MI, {ST, MF.getRegInfo(), B, Nobody, Lanes, Values});
  return Changed;
}

bool CombinerPass::run(MachineFunction &MF, const Subtarget &ST) {
  const RuleTable &Rules =
      Tables.try_emplace(ST.waveSize(), Argument, Stage, ST, Disabled)
          .first->second;
  GISelValueTracking Values(MF);
  if (Stage != InputStage::Banked)
    return walk(MF, ST, Rules, Values);

  bool Changed = Rules.applyToFunction(MF, ST);
  CombinerInfo Info(/*AllowIllegalOps=*/false,
                    /*ShouldLegalizeIllegal=*/false, ST.STI.getLegalizerInfo(),
                    /*OptEnabled=*/true,
                    /*OptSize=*/false, /*MinSize=*/false);
  Info.MaxIterations = 1;
  Info.ObserverLvl = CombinerInfo::ObserverLevel::SinglePass;
  return RuleDriver(MF, Info, ST, Rules, Values).combineMachineInstrs() ||
         Changed;
}

Pass *quadrille::createEarlyCombinerPass(RuleNames Disabled) {
  static char ID;
  return new CombinerPass(ID, "quadrille-early-combiner",
                          "Quadrille early combiner", InputStage::Generic,
                          Disabled);
}

Pass *quadrille::createCombinerPass(RuleNames Disabled) {
  static char ID;
  return new CombinerPass(ID, "quadrille-combiner", "Quadrille combiner",
                          InputStage::Banked, Disabled);
}

Pass *quadrille::createLateCombinerPass(RuleNames Disabled) {
  static char ID;
  return new CombinerPass(ID, "quadrille-late-combiner",
                          "Quadrille late combiner", InputStage::Selected,
                          Disabled);
}

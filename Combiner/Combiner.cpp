//===- Combiner.cpp - Bank-aware combines that shorten the code -----------===//
//
//   llc -load Quadrille.so -run-pass=quadrille-combiner shader.mir
//
//===----------------------------------------------------------------------===//

#include "quadrille/Combiner/Combiner.h"
#include "Rules.h"
#include "quadrille/Target/ShaderPass.h"
#include "llvm/CodeGen/GlobalISel/Combiner.h"
#include "llvm/CodeGen/GlobalISel/CombinerInfo.h"

#define DEBUG_TYPE "quadrille-combiner"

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

/// The rules that are on, with the opcodes of one subtarget.
struct RuleTable {
  RuleTable(const Subtarget &ST, RuleNames Disabled);

  SmallVector<Row<FunctionRule>, 0> ForFunctions;
  SmallVector<Row<Rule>, 0> ForInstructions;
};

class RuleDriver : public llvm::Combiner {
public:
  RuleDriver(MachineFunction &MF, CombinerInfo &Info, const Subtarget &ST,
             ArrayRef<Row<Rule>> Rules)
      : Combiner(MF, Info, nullptr, nullptr), ST(ST),
        Lanes(LaneFacts::find(MF)) {
    for (const Row<Rule> &R : Rules)
      for (unsigned Opcode : R.Opcodes)
        RowsByOpcode[Opcode].push_back(&R);
  }

  bool tryCombineAll(MachineInstr &MI) const override;
  void setupGeneratedPerFunctionState(MachineFunction &) override {}

private:
  const Subtarget &ST;
  LaneFacts Lanes;
  SmallDenseMap<unsigned, SmallVector<const Row<Rule> *, 4>, 32> RowsByOpcode;
};

class CombinerPass : public ShaderPass {
public:
  static char ID;

  explicit CombinerPass(RuleNames Disabled)
      : ShaderPass(ID, "Quadrille combiner", InputStage::Banked,
                   Purpose::Optimization, Preserves::CFG),
        Disabled(Disabled) {}

protected:
  bool run(MachineFunction &MF, const Subtarget &ST) override;

private:
  std::vector<std::string> Disabled;
};

} // namespace

char CombinerPass::ID = 0;

Pass *quadrille::createCombinerPass(RuleNames Disabled) {
  return new CombinerPass(Disabled);
}

RuleTable::RuleTable(const Subtarget &ST, RuleNames Disabled) {
#define LIST(...) {__VA_ARGS__}
#define RULE(Name, Function, Opcodes, Remark)                                  \
  ForInstructions.push_back({Name, Function, LIST Opcodes, Remark});
#define FUNCTION_RULE(Name, Function, Opcodes, Remark)                         \
  ForFunctions.push_back({Name, Function, LIST Opcodes, Remark});
#include "quadrille/Combiner/Rules.def"
#undef LIST

  auto IsOff = [&](const auto &R) { return is_contained(Disabled, R.Name); };
  erase_if(ForFunctions, IsOff);
  erase_if(ForInstructions, IsOff);
}

bool RuleDriver::tryCombineAll(MachineInstr &MI) const {
  auto Candidates = RowsByOpcode.find(MI.getOpcode());
  if (Candidates == RowsByOpcode.end())
    return false;
  MachineBasicBlock &MBB = *MI.getParent();
  DebugLoc Location = MI.getDebugLoc();
  B.setInstrAndDebugLoc(MI);
  for (const Row<Rule> *R : Candidates->second)
    if (R->Apply(MI, {ST, MRI, B, Observer, Lanes})) {
      emitRemark(DEBUG_TYPE, R->Name, MBB, Location, R->Remark);
      return true;
    }
  return false;
}

bool CombinerPass::run(MachineFunction &MF, const Subtarget &ST) {
  BitVector Present(ST.TII.getNumOpcodes());
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      Present.set(MI.getOpcode());

  RuleTable Rules(ST, Disabled);
  bool Changed = false;
  for (const Row<FunctionRule> &R : Rules.ForFunctions)
    if (any_of(R.Opcodes, [&](unsigned Opcode) { return Present[Opcode]; }))
      R.Apply(MF, ST, [&](const MachineInstr &At) {
        emitRemark(DEBUG_TYPE, R.Name, At, R.Remark);
        Changed = true;
      });

  CombinerInfo Info(/*AllowIllegalOps=*/false,
                    /*ShouldLegalizeIllegal=*/false, ST.STI.getLegalizerInfo(),
                    /*OptEnabled=*/true,
                    /*OptSize=*/false, /*MinSize=*/false);
  Info.MaxIterations = 1;
  Info.ObserverLvl = CombinerInfo::ObserverLevel::SinglePass;
  return RuleDriver(MF, Info, ST, Rules.ForInstructions)
             .combineMachineInstrs() ||
         Changed;
}

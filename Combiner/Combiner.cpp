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
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"

#define DEBUG_TYPE "quadrille-combiner"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

namespace {

struct RuleRow {
  Rule *Apply;
  StringLiteral Remark;
  SmallVector<unsigned, 8> Opcodes;
};

class RuleDriver : public llvm::Combiner {
public:
  RuleDriver(MachineFunction &MF, CombinerInfo &Info, const Subtarget &ST)
      : Combiner(MF, Info, nullptr, nullptr), ST(ST),
        Lanes(LaneFacts::find(MF)) {}

  bool tryCombineAll(MachineInstr &MI) const override;
  void setupGeneratedPerFunctionState(MachineFunction &) override;

private:
  const Subtarget &ST;
  LaneFacts Lanes;
  SmallVector<RuleRow, 0> Rows;
  SmallDenseMap<unsigned, SmallVector<const RuleRow *, 4>, 32> RowsByOpcode;
};

} // namespace

void RuleDriver::setupGeneratedPerFunctionState(MachineFunction &) {
  // Rules for one opcode are tried in this order.
  Rows = {
      {foldMed3ToClamp,
       "a median with 0 and 1 is a clamp",
       {ST.opcode(Op::G_AMDGPU_FMED3)}},
      {foldMinMaxToClamp,
       "a min and a max of constants are one clamp",
       {G_FMINNUM, G_FMAXNUM, G_FMINNUM_IEEE, G_FMAXNUM_IEEE}},
      {dropMaxAroundClamp,
       "a clamp needs no max with zero",
       {G_FMAXNUM, G_FMAXNUM_IEEE, ST.opcode(Op::G_AMDGPU_CLAMP)}},
      {formMin3OrMax3,
       "one instruction takes the min or max of three",
       {G_FMINNUM, G_FMAXNUM, G_FMINNUM_IEEE, G_FMAXNUM_IEEE, G_SMIN, G_SMAX,
        G_UMIN, G_UMAX}},
      {negateConstantFactor,
       "moved a negation into a constant",
       {G_FMUL, G_FMA, G_FMAD}},
      {useLiteralAddend,
       "a multiply-add holds its constant itself",
       {G_FMA, G_FMAD}},
      {dropDoubleNot, "two inversions cancel", {G_XOR}},
      {invertScalarCompare,
       "inverted a compare in place of its result",
       {G_XOR}},
      {invertMasks,
       "inverted vector compares in place of their result",
       {G_XOR, G_SELECT}},
      {swapSelectOfNot,
       "swapped a select in place of its condition",
       {G_SELECT}},
      {testFlagDirectly, "tested a flag without inverting it", {G_BRCOND}},
      {repeatScalarCompare,
       "compared again in place of saving SCC",
       {G_BRCOND, G_SELECT}},
      {simplifyMaskMerge,
       "simplified a merge of lane masks",
       {ST.desc(MaskOp::Or).getOpcode()}},
      {forgetOldDPPValue,
       "a DPP move writes every lane",
       {G_INTRINSIC_CONVERGENT}},
      {packSelectsWithPermute,
       "one permute packs two halves",
       {G_BUILD_VECTOR}},
      {sinkHalfCompare, "moved a compare next to its select", {G_SELECT}},
  };
  for (const RuleRow &Row : Rows)
    for (unsigned Opcode : Row.Opcodes)
      RowsByOpcode[Opcode].push_back(&Row);
}

bool RuleDriver::tryCombineAll(MachineInstr &MI) const {
  auto Candidates = RowsByOpcode.find(MI.getOpcode());
  if (Candidates == RowsByOpcode.end())
    return false;

  MachineBasicBlock *MBB = MI.getParent();
  DebugLoc Location = MI.getDebugLoc();
  B.setInstrAndDebugLoc(MI);
  for (const RuleRow *Row : Candidates->second)
    if (Row->Apply(MI, {ST, MRI, B, Observer, Lanes})) {
      MachineOptimizationRemarkEmitter(*MBB->getParent(), nullptr).emit([&] {
        return MachineOptimizationRemark(DEBUG_TYPE, "Combined", Location, MBB)
               << Row->Remark;
      });
      return true;
    }
  return false;
}

static bool combine(MachineFunction &MF, const Subtarget &ST) {
  bool Changed = markWholeQuadPermutes(MF, ST);
  Changed |= mergeScalarLoads(MF, ST);
  Changed |= formRunningMinimums(MF, ST);

  CombinerInfo Info(/*AllowIllegalOps=*/false,
                    /*ShouldLegalizeIllegal=*/false, ST.STI.getLegalizerInfo(),
                    /*OptEnabled=*/true,
                    /*OptSize=*/false, /*MinSize=*/false);
  Info.MaxIterations = 1;
  Info.ObserverLvl = CombinerInfo::ObserverLevel::SinglePass;
  return RuleDriver(MF, Info, ST).combineMachineInstrs() || Changed;
}

Pass *quadrille::createCombinerPass() {
  return new PlainPass<combine>("Quadrille combiner", InputStage::Banked,
                                Purpose::Optimization, Preserves::CFG);
}

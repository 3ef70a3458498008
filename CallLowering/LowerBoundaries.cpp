//===- LowerBoundaries.cpp - Run PackedCallLowering at the markers --------===//

#include "Boundaries.h"
#include "Parts.h"
#include "quadrille/CallLowering/PackedCallLowering.h"
#include "quadrille/Target/Invariant.h"
#include "quadrille/Target/ShaderPass.h"
#include "llvm/CodeGen/Analysis.h"
#include "llvm/CodeGen/FunctionLoweringInfo.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/IntrinsicInst.h"

#define DEBUG_TYPE "quadrille-call-lowering"

using namespace llvm;
using namespace quadrille;

namespace {

class MarkerLowering {
public:
  explicit MarkerLowering(MachineFunction &MF)
      : MF(MF), MRI(MF.getRegInfo()),
        TLI(MF.getSubtarget().getTargetLowering()),
        Base(*MF.getSubtarget().getCallLowering()), Packed(TLI, Base), B(MF) {
    FLI.MF = &MF;
    FLI.CanLowerReturn = Base.checkReturnTypeForCallConv(MF);
  }

  void run(ArrayRef<Boundary> Boundaries);

private:
  ArrayRef<Register> takeRegisters(Type &Ty);
  bool lowerArguments();
  bool lowerReturn(const ReturnInst &Ret);
  bool lowerCall(const CallInst &Call);
  bool lower(const Instruction *At);
  void eraseRestOfBlock();

  MachineFunction &MF;
  MachineRegisterInfo &MRI;
  const TargetLowering *TLI;
  const CallLowering &Base;
  PackedCallLowering Packed;
  FunctionLoweringInfo FLI;
  /// Inserts ahead of the marker at hand, whose operands these are.
  MachineIRBuilder B;
  ArrayRef<Register> Operands;
  DenseMap<const MDNode *, MachineInstr *> Markers;
};

class LowerBoundaries : public MachineFunctionPass {
public:
  static char ID;

  LowerBoundaries() : MachineFunctionPass(ID) {}

  StringRef getPassName() const override { return "Quadrille call lowering"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    getSelectionDAGFallbackAnalysisUsage(AU);
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override;
};

} // namespace

char LowerBoundaries::ID = 0;

Pass *quadrille::createCallLoweringPass() { return new LowerBoundaries(); }

ArrayRef<Register> MarkerLowering::takeRegisters(Type &Ty) {
  size_t Count = getLeafTypes(Ty, MF.getDataLayout()).size();
  invariant(Count <= Operands.size(), "a marker has a register for each leaf");
  ArrayRef<Register> Taken = Operands.take_front(Count);
  Operands = Operands.drop_front(Count);
  return Taken;
}

/// Erases what follows the marker.
void MarkerLowering::eraseRestOfBlock() {
  for (MachineInstr &MI : make_early_inc_range(
           make_range(std::next(B.getInsertPt()), B.getMBB().end()))) {
    if (MI.isFakeUse())
      Markers.erase(MI.getPCSections());
    MI.eraseFromParent();
  }
}

bool MarkerLowering::lowerArguments() {
  const Function &F = MF.getFunction();
  SmallVector<ArrayRef<Register>> Lowered;
  SmallVector<SmallVector<Register, 2>> Fresh;
  for (const Argument &Arg : F.args()) {
    if (MF.getDataLayout().getTypeStoreSize(Arg.getType()).isZero())
      continue;
    Lowered.push_back(isMarked(Arg) ? takeRegisters(*Arg.getType())
                                    : ArrayRef<Register>());
    Fresh.emplace_back();
    for (Type *Leaf : getLeafTypes(*Arg.getType(), MF.getDataLayout()))
      Fresh.back().push_back(MRI.createGenericVirtualRegister(
          getLLTForType(*Leaf, MF.getDataLayout())));
  }

  // The readers move first, since the replay adds readers of the old registers.
  for (auto [Old, New] : zip(Lowered, Fresh))
    for (auto [From, To] : zip(Old, New))
      for (MachineOperand &Use : make_early_inc_range(MRI.use_operands(From)))
        if (!Use.isDebug())
          Use.setReg(To);
  ReplayArguments Replay(TLI, Lowered);
  return PackedCallLowering(TLI, Replay)
      .lowerFormalArguments(
          B, F, SmallVector<ArrayRef<Register>>(Fresh.begin(), Fresh.end()),
          FLI);
}

bool MarkerLowering::lowerReturn(const ReturnInst &Ret) {
  if (!FLI.CanLowerReturn)
    return true;
  eraseRestOfBlock();
  return Packed.lowerReturn(B, Ret.getReturnValue(), Operands, FLI);
}

bool MarkerLowering::lowerCall(const CallInst &Call) {
  SmallVector<ArrayRef<Register>> Arguments;
  for (const Value *Argument : Call.args())
    Arguments.push_back(takeRegisters(*Argument->getType()));
  Register Callee =
      isa<IntrinsicInst>(Call) ? Register() : Operands.consume_front();
  for (Register Result : Operands)
    MRI.getVRegDef(Result)->eraseFromParent();

  if (!Packed.lowerCall(B, Call, Operands, Arguments,
                        /*SwiftErrorVReg=*/Register(), /*PAI=*/std::nullopt,
                        /*ConvergenceCtrlToken=*/Register(),
                        [&] { return Callee; }))
    return false;
  diagnoseDontCall(Call);
  if (MF.getSubtarget().getInstrInfo()->isTailCall(*std::prev(B.getInsertPt())))
    eraseRestOfBlock();
  return true;
}

bool MarkerLowering::lower(const Instruction *At) {
  if (!At)
    return lowerArguments();
  if (const auto *Ret = dyn_cast<ReturnInst>(At))
    return lowerReturn(*Ret);
  if (!isNativeBFloat(*At))
    return lowerCall(*cast<CallInst>(At));
  size_t NumResults = getLeafTypes(*At->getType(), MF.getDataLayout()).size();
  for (Register Result : Operands.take_back(NumResults))
    MRI.getVRegDef(Result)->eraseFromParent();
  return buildNativeBFloat(*At, Operands.take_back(NumResults),
                           Operands.drop_back(NumResults), B);
}

void MarkerLowering::run(ArrayRef<Boundary> Boundaries) {
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (MI.isFakeUse())
        Markers[MI.getPCSections()] = &MI;

  for (const Boundary &Next : Boundaries) {
    // There is none in unreachable code, or after a tail call.
    MachineInstr *Marker = Markers.lookup(Next.Tag);
    if (!Marker)
      continue;
    Markers.erase(Next.Tag);
    SmallVector<Register> Registers(
        map_range(Marker->operands(), std::mem_fn(&MachineOperand::getReg)));
    Operands = Registers;
    B.setInstrAndDebugLoc(*Marker);
    auto Attached = [&](unsigned Kind) {
      return Next.At ? Next.At->getMetadata(Kind) : nullptr;
    };
    B.setPCSections(Attached(LLVMContext::MD_pcsections));
    B.setMMRAMetadata(Attached(LLVMContext::MD_mmra));

    if (!lower(Next.At)) {
      MachineOptimizationRemarkEmitter Remarks(MF, nullptr);
      return reportGISelFailure(MF, Remarks, DEBUG_TYPE,
                                !Next.At ? "unable to lower arguments"
                                         : "unable to lower a call or a return",
                                *Marker);
    }
    Marker->eraseFromParent();
  }
  MF.setHasFakeUses(!Markers.empty());
}

/// A call that was hidden has lost its token, and a function has tokens on all
/// its convergent operations or on none. No machine pass goes by them, and the
/// target cannot select them.
static bool eraseConvergenceTokens(MachineFunction &MF) {
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (!is_contained({TargetOpcode::CONVERGENCECTRL_ANCHOR,
                         TargetOpcode::CONVERGENCECTRL_ENTRY,
                         TargetOpcode::CONVERGENCECTRL_LOOP},
                        MI.getOpcode()))
        continue;
      Register Token = MI.getOperand(0).getReg();
      while (!MF.getRegInfo().use_empty(Token)) {
        MachineOperand &Use = *MF.getRegInfo().use_begin(Token);
        Use.getParent()->removeOperand(Use.getOperandNo());
      }
      MI.eraseFromParent();
      Changed = true;
    }
  return Changed;
}

bool LowerBoundaries::runOnMachineFunction(MachineFunction &MF) {
  // Also if the IRTranslator gave up, since SelectionDAG then needs the IR.
  std::vector<Boundary> Boundaries = restoreBoundaries(MF.getFunction());
  if (MF.getProperties().hasFailedISel())
    return false;
  bool Changed = eraseConvergenceTokens(MF);
  if (Boundaries.empty())
    return Changed;
  MarkerLowering(MF).run(Boundaries);
  return true;
}

//===- Verifier.cpp - Check finished code for helper-lane faults ----------===//
//
// Shares no analysis with the WQM pass: the mode of each instruction comes from
// the writes to EXEC alone.
//
//   llc -load Quadrille.so -run-pass=quadrille-verify-wqm shader.mir
//
//===----------------------------------------------------------------------===//

#include "ExecModes.h"
#include "quadrille/Target/ShaderPass.h"
#include "quadrille/WQM/WQM.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

#define DEBUG_TYPE "quadrille-verify-wqm"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::verifier;

namespace {

class Checker {
public:
  Checker(MachineFunction &MF, const Subtarget &ST)
      : MF(MF), ST(ST), Flow(MF, ST), Modes(MF, ST, Flow) {}

  void run();

private:
  void report(StringRef Rule, const Twine &Problem, const MachineInstr &MI);
  void checkInstruction(const MachineInstr &MI);
  void checkReturn(const MachineInstr &MI);
  void checkDerivative(const MachineInstr &Derivative);
  bool isExempt(const MachineInstr &MI) const;
  bool onlyMovesExemptValues(ValueID ID);
  void findQuadPermutes(const MachineInstr &Marker);
  void addInputs(const MachineInstr &MI, SmallVectorImpl<ValueID> &Work);
  bool isMarkerOfWQMIntrinsic(const MachineInstr &MI) const;

  MachineFunction &MF;
  const Subtarget &ST;
  ValueFlow Flow;
  ExecModes Modes;
  bool HasKills = false;
  DenseSet<ValueID> CheckedInputs, SearchedForPermutes;
  DenseSet<const MachineInstr *> Blamed;
};

} // namespace

static std::string quote(const MachineInstr &MI) {
  std::string Text = "'";
  raw_string_ostream OS(Text);
  MI.print(OS, /*IsStandalone=*/true, /*SkipOpers=*/false,
           /*SkipDebugLoc=*/true,
           /*AddNewLine=*/false);
  OS << "' in " << printMBBReference(*MI.getParent());
  return Text;
}

void Checker::report(StringRef Rule, const Twine &Problem,
                     const MachineInstr &MI) {
  reportError(MF, "[" + Rule + "] " + Problem + ": " + quote(MI),
              MI.getDebugLoc());
}

void Checker::addInputs(const MachineInstr &MI,
                        SmallVectorImpl<ValueID> &Work) {
  for (const MachineOperand &Use : MI.all_uses()) {
    // Of the implicit operands, only a carry or a condition holds lane values.
    bool IsLaneValue = Use.isImplicit()
                           ? ST.TRI.regsOverlap(Use.getReg(), ST.vcc())
                           : !ST.isExec(Use.getReg());
    if (IsLaneValue && !Use.isUndef())
      for (Cell Part : Flow.cellsOf(Use))
        Work.push_back(Flow.before(MI, Part));
  }
}

/// No mode gives helper lanes the result of an atomic, or of a call with one.
bool Checker::isExempt(const MachineInstr &MI) const {
  return MI.isCall() || (MI.mayLoad(MachineInstr::IgnoreBundle) &&
                         ST.classifyWrite(MI) >= MemoryWrite::LDS);
}

/// Whether \p ID is a copy or a spill with no helper's value to lose.
bool Checker::onlyMovesExemptValues(ValueID ID) {
  SmallSetVector<ValueID, 8> Work;
  Work.insert(ID);
  for (unsigned I = 0; I != Work.size(); ++I) {
    Definition V = Flow[Work[I]];
    auto Sources = Flow.sourcesOf(Work[I]);
    bool IsArgument = V.Block && !V.Writer && V.Block->isEntryBlock();
    if (Sources ? IsArgument : !isExempt(*V.Writer))
      return false;
    if (Sources)
      Work.insert_range(*Sources);
  }
  return true;
}

/// Whether \p V is in a register that is not live into its block. What is read
/// from there is undefined, whichever value the register last held.
static bool isLeftOver(const Definition &V, const Subtarget &ST) {
  if (V.Writer || !V.Block || V.Where.In != Cell::Space::Physical ||
      V.Where.Lane != Cell::AllLanes || !ST.MRI.tracksLiveness())
    return false;
  for (const auto &Live : V.Block->liveins())
    for (MCRegUnitMaskIterator Part(Live.PhysReg, &ST.TRI); Part.isValid();
         ++Part)
      if (auto [Unit, Lanes] = *Part;
          int(Unit) == V.Where.Number && (Lanes & Live.LaneMask).any())
        return false;
  return true;
}

void Checker::checkDerivative(const MachineInstr &Derivative) {
  SmallVector<ValueID> Work;
  addInputs(Derivative, Work);
  while (!Work.empty()) {
    ValueID ID = Work.pop_back_val();
    if (!CheckedInputs.insert(ID).second)
      continue;

    Definition V = Flow[ID];
    if (isLeftOver(V, ST))
      continue;
    if (const MachineInstr *MI = V.Writer; MI && !MI->isImplicitDef()) {
      // A helper's bit of the live mask is clear, whatever the kills have
      // tested.
      if (isExempt(*MI) || updatesLiveMask(*MI, ST))
        continue;
      bool LacksLanes = Modes.at(*MI) & LacksHelpers;
      // Any live lane will do for a value that all lanes then share.
      bool IsBroadcast =
          ST.is(*MI, Op::V_READFIRSTLANE_B32) || ST.is(*MI, Op::V_READLANE_B32);
      if (IsBroadcast && LacksLanes)
        continue;
      bool WritesLanes =
          V.Where.Lane == Cell::AllLanes && !ST.is(*MI, Op::V_WRITELANE_B32) &&
          (ST.family(*MI) == Family::Compare ||
           (MI->getNumOperands() && ST.isVectorRegister(MI->getOperand(0))));
      if (WritesLanes && LacksLanes) {
        if (!onlyMovesExemptValues(ID) && Blamed.insert(MI).second)
          report("derivative-input",
                 "helper lanes skip " + quote(*MI) +
                     ", which feeds a derivative",
                 Derivative);
        continue;
      }
    }

    if (auto Sources = Flow.sourcesOf(ID))
      append_range(Work, *Sources);
    else
      addInputs(*V.Writer, Work);
  }
}

/// llvm.amdgcn.wqm leaves a copy that reads EXEC, or a KILL that does if the
/// copy was not needed.
bool Checker::isMarkerOfWQMIntrinsic(const MachineInstr &MI) const {
  return (MI.isCopy() || MI.isKill()) && MI.getNumImplicitOperands() &&
         MI.readsRegister(ST.exec(), &ST.TRI);
}

// A shader makes a derivative of its own by permuting a quad, and passing the
// difference through llvm.amdgcn.wqm.
void Checker::findQuadPermutes(const MachineInstr &Marker) {
  SmallVector<ValueID> Work;
  addInputs(Marker, Work);
  while (!Work.empty()) {
    ValueID ID = Work.pop_back_val();
    if (!SearchedForPermutes.insert(ID).second)
      continue;
    const MachineInstr *MI = Flow[ID].Writer;
    if (auto Sources = Flow.sourcesOf(ID)) {
      append_range(Work, *Sources);
    } else if (!ST.permutesQuad(*MI)) {
      if (!MI->mayStore())
        addInputs(*MI, Work);
    } else if (!(Modes.at(*MI) & LacksHelpers)) {
      checkDerivative(*MI);
    } else if (Blamed.insert(MI).second) {
      report("derivative-input", "a derivative reads lanes that are off", *MI);
    }
  }
}

void Checker::checkReturn(const MachineInstr &MI) {
  LaneSet Exec = Modes.at(MI);
  CallingConv::ID Convention = MF.getFunction().getCallingConv();
  if (ST.is(MI, Op::SI_RETURN_TO_EPILOG)) {
    if (Exec & (Quads | Strict))
      report("epilog-mode", "the return to the epilog is not in exact mode",
             MI);
    return;
  }
  // A chain call sets EXEC itself.
  bool KeepsExec = isCallableCC(Convention) && !ST.is(MI, Op::S_ENDPGM);
  if (KeepsExec && Exec & (Quads | Strict | (HasKills ? 0 : Subset | Empty)))
    report("callee-exec", "the function returns with a different EXEC", MI);
}

static bool isUnloweredPseudo(const MachineInstr &MI, const Subtarget &ST) {
  if (ST.is(MI, Op::V_SET_INACTIVE_B32))
    return false;
  return is_contained({Op::WQM, Op::SOFT_WQM, Op::STRICT_WQM, Op::STRICT_WWM,
                       Op::SI_PS_LIVE, Op::SI_LIVE_MASK, Op::SI_DEMOTE_I1,
                       Op::SI_KILL_I1_TERMINATOR,
                       Op::SI_KILL_F32_COND_IMM_TERMINATOR, Op::SI_INIT_EXEC,
                       Op::SI_INIT_EXEC_FROM_INPUT, Op::SI_INIT_WHOLE_WAVE},
                      ST.identify(MI));
}

void Checker::checkInstruction(const MachineInstr &MI) {
  LaneSet Exec = Modes.at(MI);
  // set.inactive stays, but means something only in a strict region.
  if (isUnloweredPseudo(MI, ST) ||
      (ST.is(MI, Op::V_SET_INACTIVE_B32) && Exec & (LacksHelpers | Quads)))
    report("unlowered-pseudo", "a pseudo was left unlowered", MI);
  if (Exec & Quads && ST.classifyWrite(MI) == MemoryWrite::Visible)
    report("helper-write", "helper lanes can run a visible write", MI);
  if (Exec && ST.hasImplicitDerivative(MI))
    checkDerivative(MI);
  if (MI.isReturn(MachineInstr::IgnoreBundle))
    checkReturn(MI);
}

static bool isVectorMemoryAccess(const MachineInstr &MI, const Subtarget &ST) {
  return is_contained({Family::Buffer, Family::TypedBuffer, Family::Flat,
                       Family::Global, Family::Gather4, Family::Image,
                       Family::RayIntersection},
                      ST.family(MI));
}

static bool callsWQMIntrinsic(const Function &F) {
  return any_of(instructions(F), [](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    return Call && Call->getIntrinsicID() == Intrinsic::amdgcn_wqm;
  });
}

void Checker::run() {
  SmallVector<const MachineInstr *, 0> Instrs;
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB.instrs())
      if (!MI.isDebugInstr() && !MI.isBundle()) {
        Instrs.push_back(&MI);
        HasKills |= ST.is(MI, Op::SI_EARLY_TERMINATE_SCC0);
      }

  bool HasOwnDerivatives = callsWQMIntrinsic(MF.getFunction());
  unsigned Unknown = 0, Accesses = 0, AccessesWithHelpers = 0;
  for (const MachineInstr *MI : Instrs) {
    checkInstruction(*MI);
    if (HasOwnDerivatives && isMarkerOfWQMIntrinsic(*MI))
      findQuadPermutes(*MI);
    LaneSet Exec = Modes.at(*MI);
    Unknown += Exec & Data && MI->readsRegister(ST.exec(), &ST.TRI);
    if (isVectorMemoryAccess(*MI, ST)) {
      ++Accesses;
      AccessesWithHelpers += (Exec & (Quads | Strict)) != 0;
    }
  }

  using Argument = DiagnosticInfoOptimizationBase::Argument;
  MachineOptimizationRemarkAnalysis Summary(
      DEBUG_TYPE, "Summary", MF.getFunction().getSubprogram(), &MF.front());
  Summary << MF.getName() << ": helper lanes run "
          << Argument("AccessesWithHelpers", AccessesWithHelpers) << " of "
          << Argument("Accesses", Accesses)
          << " memory accesses; instructions in an unknown mode: "
          << Argument("Unknown", Unknown);
  MachineOptimizationRemarkEmitter(MF, nullptr).emit(Summary);
}

static bool verifyWQM(MachineFunction &MF, const Subtarget &ST) {
  if (!MF.empty())
    Checker(MF, ST).run();
  return false;
}

Pass *quadrille::createWQMVerifierPass() {
  return new PlainPass<verifyWQM>("Quadrille WQM verifier",
                                  InputStage::Selected, Purpose::Lowering,
                                  Preserves::Everything);
}

//===- Verifier.cpp - Check finished code for helper-lane faults ----------===//
//
// Shares no analysis with the WQM pass: the mode of each instruction comes from
// the writes to EXEC, and before register allocation from the marks.
//
//   llc -load Quadrille.so -run-pass=quadrille-verify-wqm shader.mir
//
//===----------------------------------------------------------------------===//

#include "../Calls/Callee.h"
#include "../Marks.h"
#include "ExecModes.h"
#include "Windows.h"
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

/// A reason for which helper lanes must have computed a value.
struct Need {
  StringLiteral Rule, Reader;
};

constexpr Need Derivative = {"derivative-input", "a derivative"};
constexpr Need LaneRead = {"lane-read", "a lane read in WQM"};

class Checker {
public:
  Checker(MachineFunction &MF, const Subtarget &ST)
      : MF(MF), ST(ST), Flow(MF, ST), Modes(MF, ST, Flow), Ends(ST, Flow) {}

  void run();

private:
  void report(StringRef Rule, const Twine &Problem, const MachineInstr &MI);
  void checkInstruction(const MachineInstr &MI);
  void checkReturn(const MachineInstr &MI);
  void checkCall(const MachineInstr &Call);
  void checkLaneRead(const MachineInstr &Read);
  void checkInputs(const MachineInstr &Reader, const Need &Why);
  LaneSet lanesOf(const MachineInstr &MI) const;
  bool isExempt(const MachineInstr &MI) const;
  bool onlyMovesExemptValues(ValueID ID);
  bool readsExemptValue(const MachineInstr &MI);
  void findQuadPermutes(const MachineInstr &Marker);
  void addInputs(const MachineInstr &MI, SmallVectorImpl<ValueID> &Work);
  bool isMarkerOfWQMIntrinsic(const MachineInstr &MI) const;

  MachineFunction &MF;
  const Subtarget &ST;
  ValueFlow Flow;
  ExecModes Modes;
  Windows Ends;
  bool HasKills = false, WritesSingleLanes = false;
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

LaneSet Checker::lanesOf(const MachineInstr &MI) const {
  LaneSet Exec = Modes.at(MI);
  bool WillBeExact =
      !MF.getProperties().hasNoVRegs() &&
      (wqm::mustBeExact(MI) || (MI.getFlag(wqm::MayBeExact) && !MI.isCall() &&
                                ST.classifyWrite(MI) != MemoryWrite::Visible));
  return WillBeExact && Exec & Quads ? (Exec & ~Quads) | Exact : Exec;
}

void Checker::addInputs(const MachineInstr &MI,
                        SmallVectorImpl<ValueID> &Work) {
  for (const MachineOperand &Use : MI.all_uses()) {
    // Of the implicit operands, only a carry, a condition or a call's
    // argument holds lane values.
    bool IsLaneValue = !Use.isImplicit() ? !ST.isExec(Use.getReg())
                       : MI.isCall()
                           ? ST.isVectorRegister(Use)
                           : Use.getReg().isPhysical() &&
                                 ST.TRI.regsOverlap(Use.getReg(), ST.vcc());
    if (IsLaneValue && !Use.isUndef())
      for (Cell Part : Flow.cellsOf(Use))
        Work.push_back(Flow.before(MI, Part));
  }
}

/// No mode gives helper lanes the result of an atomic.
bool Checker::isExempt(const MachineInstr &MI) const {
  return MI.mayLoad(MachineInstr::IgnoreBundle) &&
         ST.classifyWrite(MI) == MemoryWrite::Visible;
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

/// Whether \p MI has to be exact, since an atomic's result could lead it
/// astray.
bool Checker::readsExemptValue(const MachineInstr &MI) {
  if (!MI.mayLoad() && !MI.isConvergent() && ST.family(MI) != Family::Compare)
    return false;
  SmallVector<ValueID> Work;
  DenseSet<ValueID> Seen;
  addInputs(MI, Work);
  while (!Work.empty()) {
    ValueID ID = Work.pop_back_val();
    if (!Seen.insert(ID).second)
      continue;
    if (auto Sources = Flow.sourcesOf(ID))
      append_range(Work, *Sources);
    else if (isExempt(*Flow[ID].Writer))
      return true;
    else
      addInputs(*Flow[ID].Writer, Work);
  }
  return false;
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

void Checker::checkInputs(const MachineInstr &Reader, const Need &Why) {
  SmallVector<ValueID> Work;
  addInputs(Reader, Work);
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
      bool LacksLanes = lanesOf(*MI) & LacksHelpers;
      // Any live lane will do for a value that all lanes then share.
      bool IsBroadcast =
          ST.is(*MI, Op::V_READFIRSTLANE_B32) || ST.is(*MI, Op::V_READLANE_B32);
      if (IsBroadcast && (LacksLanes || wqm::mustBeExact(*MI)))
        continue;
      bool WritesLanes =
          V.Where.Lane == Cell::AllLanes && !ST.is(*MI, Op::V_WRITELANE_B32) &&
          (ST.family(*MI) == Family::Compare || MI->isCall() ||
           (MI->getNumOperands() && ST.isVectorRegister(MI->getOperand(0))));
      if (WritesLanes && LacksLanes) {
        if (Blamed.insert(MI).second && !onlyMovesExemptValues(ID) &&
            !readsExemptValue(*MI))
          report(Why.Rule,
                 "helper lanes skip " + quote(*MI) + ", which feeds " +
                     Why.Reader,
                 Reader);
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
  // After allocation, every copy reads EXEC.
  bool HasForm = MI.isKill() ? MI.getNumOperands() && MI.getOperand(0).isUse()
                             : MI.isCopy() && !MF.getProperties().hasNoVRegs();
  return HasForm && MI.getNumImplicitOperands() &&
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
    } else if (!(lanesOf(*MI) & LacksHelpers)) {
      checkInputs(*MI, Derivative);
    } else if (Blamed.insert(MI).second) {
      report("derivative-input", "a derivative reads lanes that are off", *MI);
    }
  }
}

void Checker::checkCall(const MachineInstr &Call) {
  LaneSet Exec = lanesOf(Call);
  if (Exec & Quads && !wqm::isSafeForHelpers(Call))
    report("helper-call", "helper lanes can run a call that may write", Call);
  if (!wqm::takesDerivatives(Call) ||
      MF.getFunction().getCallingConv() != CallingConv::AMDGPU_PS)
    return;
  if (Exec & LacksHelpers)
    report("derivative-input",
           "helper lanes skip a call that takes derivatives", Call);
  checkInputs(Call, Derivative);
}

void Checker::checkLaneRead(const MachineInstr &Read) {
  // A waterfall loop has to take in the helpers too, whatever they hold.
  const MachineBasicBlock &MBB = *Read.getParent();
  bool MayBeWaterfall = any_of(MBB.predecessors(), [&](const auto *From) {
    return From->getNumber() >= MBB.getNumber();
  });
  if (Cells Source = Flow.cellsOf(Read.getOperand(1));
      !MayBeWaterfall && !Source.empty() && !Read.getOperand(1).isUndef())
    if (const MachineInstr *Writer =
            Flow[Flow.before(Read, Source.front())].Writer;
        Writer && isExempt(*Writer))
      report(LaneRead.Rule,
             "helper lanes skip " + quote(*Writer) + ", which feeds " +
                 LaneRead.Reader,
             Read);
  checkInputs(Read, LaneRead);
}

void Checker::checkReturn(const MachineInstr &MI) {
  LaneSet Exec = lanesOf(MI);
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
  LaneSet Exec = lanesOf(MI);
  // set.inactive stays, but means something only in a strict region.
  if (isUnloweredPseudo(MI, ST) ||
      (ST.is(MI, Op::V_SET_INACTIVE_B32) && Exec & (LacksHelpers | Quads)))
    report("unlowered-pseudo", "a pseudo was left unlowered", MI);
  if (Exec & Quads && ST.classifyWrite(MI) == MemoryWrite::Visible)
    report("helper-write", "helper lanes can run a visible write", MI);
  if (Exec && ST.hasImplicitDerivative(MI))
    checkInputs(MI, Derivative);
  // In the end, the reload of an SGPR is a read of a constant lane.
  if (Exec & Quads && (ST.is(MI, Op::V_READFIRSTLANE_B32) ||
                       (ST.is(MI, Op::V_READLANE_B32) &&
                        !(WritesSingleLanes && MI.getOperand(2).isImm()))))
    checkLaneRead(MI);
  if (Exec && Ends.endsWithWrongMask(MI))
    report("window-exec", "a window ends with another EXEC than it found", MI);
  if (MI.isCall(MachineInstr::IgnoreBundle) && !MI.isReturn())
    checkCall(MI);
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
        HasKills |= endsWaveIfEmpty(MI, ST);
        WritesSingleLanes |= ST.is(MI, Op::V_WRITELANE_B32);
      }

  bool HasOwnDerivatives = callsWQMIntrinsic(MF.getFunction());
  unsigned Unknown = 0, Accesses = 0, AccessesWithHelpers = 0;
  for (const MachineInstr *MI : Instrs) {
    checkInstruction(*MI);
    if (HasOwnDerivatives && isMarkerOfWQMIntrinsic(*MI))
      findQuadPermutes(*MI);
    LaneSet Exec = lanesOf(*MI);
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

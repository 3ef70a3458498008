//===- OpenWindows.cpp - Write EXEC around the marked instructions --------===//
//
// Runs straight after register allocation. A window may span any stretch of
// marked and scalar instructions, so it never holds anything that the allocator
// has added. Where the registers do not allow that, each instruction that must
// be exact gets a window of its own, from the registers that it brings along.
//
//===----------------------------------------------------------------------===//

#include "Calls/BorrowedLanes.h"
#include "Marks.h"
#include "Role.h"
#include "ShieldStrictRegions.h"
#include "quadrille/Target/ShaderPass.h"
#include "quadrille/WQM/WQM.h"
#include "llvm/CodeGen/LiveRegUnits.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

using Position = MachineBasicBlock::iterator;

namespace {

/// Instructions in a row that helper lanes can do without.
struct Stretch {
  Position Begin, End;
  /// The last switch to exact, if that follows and may move up.
  MachineInstr *Narrow = nullptr;
};

/// To be exact from Open up to Close.
struct Window {
  Position Open, Close;
  WindowRegisters Regs;
  /// If set, this goes in place of the window's end.
  MachineInstr *Narrow = nullptr;
  /// It holds one instruction, which a branch skips if no lane is on.
  bool IsSkipped = false;
};

/// Goes through a block from the back.
class WindowPlanner {
public:
  WindowPlanner(MachineBasicBlock &MBB, const Subtarget &ST)
      : MBB(MBB), ST(ST), Live(ST.TRI), At(MBB.end()) {
    Live.addLiveOuts(MBB);
  }

  SmallVector<Window> run();

private:
  SmallVector<Stretch> findStretches() const;
  void stepBackTo(Position Target);
  std::optional<Window> findOpening(const Stretch &S);
  bool needsSkip(const MachineInstr &MI) const;
  void plan(const Stretch &S, SmallVectorImpl<Window> &Windows);

  MachineBasicBlock &MBB;
  const Subtarget &ST;
  /// What is live just ahead of At.
  LiveRegUnits Live;
  Position At;
};

} // namespace

static bool loadsScalar(const MachineInstr &MI, const Subtarget &ST) {
  return ST.family(MI) == Family::Scalar && MI.mayLoad();
}

static bool isFinalSwitch(const MachineInstr &MI, const Subtarget &ST) {
  return MI.getFlag(MayBeExact) && ST.identifyMaskOp(MI) == MaskOp::And &&
         ST.isExec(MI.getOperand(0).getReg());
}

/// The end of the instruction or strict region at \p At, if a window may hold
/// that.
static std::optional<Position> skipIfExactIsFine(Position At,
                                                 const Subtarget &ST) {
  if (startsStrictRegion(*At, ST)) {
    auto Region = getStrictRegion(*At, ST);
    bool IsFine =
        At->getFlag(MayBeExact) && none_of(Region, [&](const MachineInstr &MI) {
          return isStrayMove(MI, ST);
        });
    return IsFine ? std::optional(Region.end()) : std::nullopt;
  }
  bool IsFine = At->isMetaInstruction() || At->getFlag(MayBeExact) ||
                mustBeExact(*At) || spillsScalar(*At, ST) ||
                classify(*At, ST) == Role::Scalar;
  return IsFine ? std::optional(std::next(At)) : std::nullopt;
}

SmallVector<Stretch> WindowPlanner::findStretches() const {
  SmallVector<Stretch> Found;
  Position Begin = MBB.begin(), End = MBB.getFirstTerminator();
  for (Position Next = Begin; Next != End;) {
    if (isFinalSwitch(*Next, ST)) {
      Found.push_back({Begin, Next, &*Next});
      return Found;
    }
    if (std::optional<Position> After = skipIfExactIsFine(Next, ST)) {
      Next = *After;
      continue;
    }
    if (Begin != Next)
      Found.push_back({Begin, Next});
    Begin = Next = startsStrictRegion(*Next, ST)
                       ? getStrictRegion(*Next, ST).end()
                       : std::next(Next);
  }
  Found.push_back({Begin, End});
  return Found;
}

void WindowPlanner::stepBackTo(Position Target) {
  while (At != Target)
    if (!(--At)->isDebugInstr())
      Live.stepBackward(*At);
}

/// The first place in \p S where SCC is dead and the live mask is at hand.
std::optional<Window> WindowPlanner::findOpening(const Stretch &S) {
  std::optional<Window> Found;
  Register LiveMask;
  bool InRegion = false;
  for (stepBackTo(S.End); At != S.Begin;) {
    stepBackTo(std::prev(At));
    if (std::optional<WindowRegisters> Regs = findWindowRegisters(*At))
      LiveMask = Regs->LiveMask;
    else if (LiveMask && At->modifiesRegister(LiveMask, &ST.TRI))
      LiveMask = Register();
    InRegion =
        endsStrictRegion(*At, ST) || (InRegion && !startsStrictRegion(*At, ST));
    if (LiveMask && !InRegion && !At->isDebugInstr() &&
        Live.available(ST.reg(PhysReg::SCC)))
      Found = Window{At, S.End, {LiveMask, {}, {}}, S.Narrow};
  }
  return Found;
}

/// Whether \p MI may find no lane on, and would act all the same. The entry
/// block has a live lane, or the wave would have ended.
bool WindowPlanner::needsSkip(const MachineInstr &MI) const {
  return !MBB.isEntryBlock() &&
         (MI.isCall() || MI.isInlineAsm() || ST.is(MI, Op::DS_ORDERED_COUNT) ||
          ST.family(MI) == Family::Export || loadsScalar(MI, ST));
}

void WindowPlanner::plan(const Stretch &S, SmallVectorImpl<Window> &Windows) {
  stepBackTo(S.End);
  // What is live at the end, or touched on the way, cannot hold the saved EXEC.
  LiveRegUnits Taken = Live;
  std::optional<Window> Whole = findOpening(S);
  if (Whole && !S.Narrow) {
    bool HasSkip = false;
    for (const MachineInstr &MI :
         instructionsWithoutDebug(Whole->Open, S.End)) {
      Taken.accumulate(MI);
      HasSkip |= mustBeExact(MI) && needsSkip(MI);
    }
    Whole->Regs.SavedExec = findFreeMask(Taken, ST);
    if (HasSkip || !Whole->Regs.SavedExec)
      Whole.reset();
  }

  if (Whole)
    Windows.push_back(*Whole);
  for (MachineInstr &MI : make_range(S.Begin, Whole ? Whole->Open : S.End))
    if (mustBeExact(MI))
      Windows.push_back({MI, std::next(Position(MI)), *findWindowRegisters(MI),
                         nullptr, needsSkip(MI)});
}

SmallVector<Window> WindowPlanner::run() {
  SmallVector<Window> Windows;
  SmallVector<Stretch> Stretches = findStretches();
  for (const Stretch &S : reverse(Stretches))
    if (any_of(make_range(S.Begin, S.End), [](const MachineInstr &MI) {
          return findWindowRegisters(MI).has_value();
        }))
      plan(S, Windows);
  return Windows;
}

/// Branches around \p MI where only helper lanes have come.
static void skipWithoutLanes(MachineInstr &MI, const Subtarget &ST) {
  MachineBasicBlock &Before = *MI.getParent();
  unsigned FrameSize = ST.TII.getCallFrameSizeAt(MI);
  MachineBasicBlock *After = Before.splitAt(MI);
  MachineBasicBlock *Inside = Before.splitAt(*MI.getPrevNode());
  for (MachineBasicBlock *Part : {Inside, After})
    Part->setCallFrameSize(FrameSize);
  BuildMI(&Before, MI.getDebugLoc(), ST.desc(Op::S_CBRANCH_EXECZ))
      .addMBB(After);
  Before.addSuccessor(After);
  Before.normalizeSuccProbs();
  // STOCK-FAULT(skip-removed): si-pre-emit-peephole drops a branch around a
  // scalar load, but not one around inline assembly.
  if (loadsScalar(MI, ST))
    BuildMI(*Inside, MI, DebugLoc(), ST.TII.get(TargetOpcode::INLINEASM))
        .addExternalSymbol("")
        .addImm(InlineAsm::Extra_HasSideEffects);
}

static void open(const Window &W, const Subtarget &ST) {
  MachineBasicBlock &MBB = *W.Open->getParent();
  auto Build = [&](Position Before, const MCInstrDesc &Desc, Register Result) {
    return BuildMI(MBB, Before, DebugLoc(), Desc, Result);
  };
  const MCInstrDesc &Copy = ST.TII.get(TargetOpcode::COPY);
  MCRegister Exec = ST.exec(), SCC = ST.reg(PhysReg::SCC);
  auto [LiveMask, SavedExec, SavedSCC] = W.Regs;

  if (W.Narrow) {
    Build(W.Open, ST.desc(MaskOp::And), Exec).addReg(Exec).addReg(LiveMask);
    W.Narrow->eraseFromParent();
    return;
  }
  if (SavedSCC)
    Build(W.Open, Copy, SavedSCC).addReg(SCC);
  Build(W.Open, ST.desc(MaskOp::AndSaveExec), SavedExec).addReg(LiveMask);
  if (SavedSCC)
    Build(W.Open, Copy, SCC).addReg(SavedSCC, RegState::Kill);
  Build(W.Close, ST.desc(MaskOp::Move), Exec).addReg(SavedExec, RegState::Kill);
}

static bool openWindows(MachineFunction &MF, const Subtarget &ST) {
  auto IsMarked = [](const MachineInstr &MI) {
    return MI.getFlags() & (MayBeExact | IsStrict) || findWindowRegisters(MI);
  };
  SmallVector<MachineInstr *> ToSkip;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF) {
    if (none_of(MBB, IsMarked))
      continue;
    if (!MF.getProperties().hasNoVRegs() || !ST.MRI.tracksLiveness()) {
      reportError(MF, "quadrille-open-windows needs allocated registers");
      return false;
    }
    SmallVector<Window> Windows = WindowPlanner(MBB, ST).run();
    // In program order, so that a window ends before the next one opens.
    DenseMap<const MachineInstr *, const Window *> Starts;
    for (const Window &W : Windows)
      Starts[&*W.Open] = &W;
    for (Position Next = MBB.begin(); Next != MBB.end(); ++Next)
      if (const Window *W = Starts.lookup(&*Next)) {
        open(*W, ST);
        if (W->IsSkipped)
          ToSkip.push_back(&*Next);
      }
    shieldStrictRegions(MBB, ST);
    for_each(MBB, clearMarks);
    Changed = true;
  }
  for (MachineInstr *MI : reverse(ToSkip))
    skipWithoutLanes(*MI, ST);
  return preserveBorrowedLanes(MF, ST) || Changed;
}

Pass *quadrille::createOpenWindowsPass() {
  return new PlainPass<openWindows>("Quadrille: open exact windows",
                                    InputStage::Selected, Purpose::Lowering,
                                    Preserves::Nothing);
}

//===- HoistScalarLoads.cpp - Load constants ahead of their use -----------===//
//
// LLVM puts a scalar load just ahead of its first reader, so a wave waits for
// one in block after block. Scalar loads return in any order, and a wait for
// one is a wait for all. So this moves each up to other loads, whose wait it
// shares, or to just after such a wait, from where it has the most time to
// arrive.
//
// A load leaves a branch or a loop only if it cannot fault.
//
//===----------------------------------------------------------------------===//

#include "../Dereferenceable.h"
#include "../Runs.h"
#include "WidenedPointers.h"
#include "quadrille/Combiner/Combiner.h"
#include "quadrille/Target/Hoisting.h"
#include "quadrille/Target/Liveness.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineLoopInfo.h"

using namespace llvm;
using namespace quadrille;

/// The most instructions that a load is moved across.
static constexpr unsigned MaxDistance = 256;
/// The most that its result is live across anew, with the loops that it leaves.
static constexpr unsigned MaxLife = 4 * MaxDistance;
/// After so many instructions, a load has most likely arrived.
static constexpr unsigned ArrivalDistance = 32;
/// With more than these live, the allocator may find no room for a wide load.
/// Only whole tuples count, since no other tuple fits into their gaps.
static constexpr int MaxSGPRs = 72;
/// The most writes to an input, or readers of a result, that are looked at.
static constexpr unsigned SearchBudget = 16;

namespace {

/// The place after one instruction, in the order of the layout.
struct Place {
  /// What a load that comes here follows: that instruction, or the last load
  /// that came.
  MachineInstr *Last;
  MachineBasicBlock *MBB;
  unsigned Run;
  int LiveSGPRs;
  bool StopsLoads;
  /// Whether a scalar load or the wait for one is here.
  bool Attracts = false;
  bool Waits = false;
};

class Hoister {
public:
  Hoister(MachineFunction &MF, const Subtarget &ST, LiveIntervals &LIS,
          const MachineDominatorTree &Tree, const MachineLoopInfo &Loops);

  bool run();

private:
  bool fits(int Dwords) const;
  bool hasInputsAt(const MachineInstr &Load, unsigned At) const;
  bool hasArrivedAt(const MachineInstr &Load, unsigned At) const;
  unsigned findEndOfLife(unsigned From, unsigned At);
  std::optional<unsigned> findPlace(const MachineInstr &Load, unsigned From);
  void book(const MachineInstr &Load, unsigned From, unsigned At);
  bool shareRepeat(MachineInstr &Load, unsigned From);
  void move(MachineInstr &Load, unsigned From, unsigned To);

  MachineFunction &MF;
  const Subtarget &ST;
  LiveIntervals &LIS;
  const MachineDominatorTree &Tree;
  const MachineLoopInfo &Loops;
  LiveDwords SGPRs;
  SmallVector<Place, 0> Places;
  DenseMap<const MachineInstr *, unsigned> PlaceOf;
  DenseMap<const MachineLoop *, unsigned> LoopEnds;
  /// The latest of each set of loads that are the same.
  DenseMap<MachineInstr *, MachineInstr *, MachineInstrExpressionTrait> Latest;
  /// Registers whose intervals are out of date.
  SmallSetVector<Register, 16> Touched;
};

class HoistScalarLoadsPass : public LiveIntervalsPass {
public:
  static inline char ID;

  HoistScalarLoadsPass()
      : LiveIntervalsPass(ID, "Quadrille: hoist scalar loads",
                          Purpose::Optimization, Preserves::CFG) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<MachineDominatorTreeWrapperPass>();
    AU.addRequired<MachineLoopInfoWrapperPass>();
    LiveIntervalsPass::getAnalysisUsage(AU);
  }

protected:
  bool run(MachineFunction &MF, const Subtarget &ST) override;
};

} // namespace

static bool isScalarLoad(const MachineInstr &MI, const Subtarget &ST) {
  return ST.family(MI) == Family::Scalar && MI.mayLoad() &&
         MI.getNumExplicitDefs() == 1;
}

/// Whether \p MI gives the same result wherever it has the same inputs, and
/// nothing else writes to that register.
static bool isMovable(const MachineInstr &MI, const Subtarget &ST,
                      const LiveIntervals &LIS) {
  if (MI.mayStore() || MI.hasUnmodeledSideEffects() || MI.isBundled() ||
      MI.hasOrderedMemoryRef() || !MI.hasOneMemOperand() ||
      !MI.memoperands().front()->isInvariant() ||
      MI.getNumOperands() != MI.getNumExplicitOperands() ||
      any_of(MI.operands(), [](const MachineOperand &MO) {
        return MO.isReg() && (!MO.getReg().isVirtual() || MO.isUndef());
      }))
    return false;
  Register Result = MI.getOperand(0).getReg();
  return ST.MRI.hasOneDef(Result) && LIS.getInterval(Result).containsOneValue();
}

static int countResultDwords(const MachineInstr &Load, const Subtarget &ST) {
  return countDwords(ST.MRI.getMaxLaneMaskForVReg(Load.getOperand(0).getReg()));
}

Hoister::Hoister(MachineFunction &MF, const Subtarget &ST, LiveIntervals &LIS,
                 const MachineDominatorTree &Tree, const MachineLoopInfo &Loops)
    : MF(MF), ST(ST), LIS(LIS), Tree(Tree), Loops(Loops),
      SGPRs(MF, ST, LIS, /*OfVectors=*/false, /*WholeTuples=*/true) {
  Places.reserve(MF.getInstructionCount());
  PlaceOf.reserve(Places.capacity());
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : instructionsWithoutDebug(MBB.begin(), MBB.end())) {
      PlaceOf[&MI] = Places.size();
      // Barriers for the scheduler emit no code.
      bool Stops = MI.isCall() || MI.isInlineAsm() ||
                   (MI.isMetaInstruction() && MI.hasUnmodeledSideEffects());
      Places.push_back({&MI, &MBB, /*Run=*/0, SGPRs.before(MI), Stops});
    }
  visitRuns(MF, ST, [&](MachineInstr &MI, unsigned Run) {
    Places[PlaceOf.lookup(&MI)].Run = Run;
  });
}

bool Hoister::fits(int Dwords) const {
  return Dwords <= MaxSGPRs && SGPRs.fits(Dwords);
}

/// Whether every write to an input of \p Load dominates the place \p At. If
/// that in turn dominates the load, the inputs are the same at both.
bool Hoister::hasInputsAt(const MachineInstr &Load, unsigned At) const {
  for (const MachineOperand &Input : Load.all_uses()) {
    unsigned Writes = 0;
    for (const MachineInstr &Def : ST.MRI.def_instructions(Input.getReg()))
      if (++Writes > SearchBudget || PlaceOf.lookup_or(&Def, At + 1) > At ||
          !Tree.dominates(Def.getParent(), Places[At].MBB))
        return false;
  }
  return true;
}

/// Whether \p Load would not have to wait for its inputs at the place \p At.
bool Hoister::hasArrivedAt(const MachineInstr &Load, unsigned At) const {
  for (const MachineOperand &Input : Load.all_uses())
    for (const MachineInstr &Def : ST.MRI.def_instructions(Input.getReg()))
      if (unsigned Issue = PlaceOf.lookup(&Def);
          isScalarLoad(Def, ST) && At < Issue + ArrivalDistance &&
          none_of(
              ArrayRef(Places).slice(Issue + 1, At - Issue),
              [](const Place &P) { return P.Waits; }))
        return false;
  return true;
}

/// How far the result of a load is live anew, if it moves up from \p From to
/// \p At: through all of each loop that it leaves.
unsigned Hoister::findEndOfLife(unsigned From, unsigned At) {
  const MachineLoop *Left = nullptr;
  for (const MachineLoop *L = Loops.getLoopFor(Places[From].MBB);
       L && !L->contains(Places[At].MBB); L = L->getParentLoop())
    Left = L;
  if (!Left)
    return From;
  auto [End, IsNew] = LoopEnds.try_emplace(Left);
  if (IsNew)
    for (MachineBasicBlock *MBB : Left->blocks())
      if (auto Last = MBB->getLastNonDebugInstr(); Last != MBB->end())
        End->second = std::max(End->second, PlaceOf.lookup(&*Last));
  return std::max(End->second, From);
}

/// The earliest good place for \p Load, which is at \p From.
std::optional<unsigned> Hoister::findPlace(const MachineInstr &Load,
                                           unsigned From) {
  const Place &Home = Places[From];
  bool MayFault = !isAlwaysReadable(*Load.memoperands().front(), MF);
  int Dwords = countResultDwords(Load, ST), Live = Home.LiveSGPRs;
  unsigned Counted = From;
  std::optional<unsigned> Best;
  for (unsigned At : reverse(seq(From - std::min(From, MaxDistance), From))) {
    const Place &P = Places[At];
    if (P.Attracts && Tree.dominates(P.MBB, Home.MBB) &&
        (!MayFault || P.Run == Home.Run)) {
      unsigned End = findEndOfLife(From, At);
      if (End - From > MaxLife)
        break;
      while (Counted < End)
        Live = std::max(Live, Places[++Counted].LiveSGPRs);
      if (!fits(Live + Dwords) || !hasInputsAt(Load, At))
        break;
      const MachineLoop *Loop = Loops.getLoopFor(P.MBB);
      if ((!Loop || Loop->contains(Home.MBB)) && hasArrivedAt(Load, At))
        Best = At;
    }
    if (P.StopsLoads)
      break;
    Live = std::max(Live, P.LiveSGPRs);
  }
  return Best;
}

void Hoister::book(const MachineInstr &Load, unsigned From, unsigned At) {
  for (unsigned Index : seq_inclusive(At + 1, findEndOfLife(From, At)))
    Places[Index].LiveSGPRs += countResultDwords(Load, ST);
  for (const MachineOperand &MO : Load.operands())
    if (MO.isReg())
      Touched.insert(MO.getReg());
}

/// Replaces \p Load with an earlier one that is the same.
bool Hoister::shareRepeat(MachineInstr &Load, unsigned From) {
  MachineInstr *Earlier = Latest.lookup(&Load);
  if (!Earlier)
    return false;
  unsigned At = PlaceOf.lookup(Earlier);
  if (!Tree.dominates(Places[At].MBB, Places[From].MBB) ||
      !hasInputsAt(Load, At))
    return false;
  unsigned End = findEndOfLife(From, At);
  int Dwords = countResultDwords(Load, ST);
  Register Old = Load.getOperand(0).getReg(),
           New = Earlier->getOperand(0).getReg();
  MachineRegisterInfo &MRI = MF.getRegInfo();
  // Up to its last reader, the earlier result is counted already.
  unsigned LastRead = At, Readers = 0;
  for (const MachineInstr &Reader : MRI.use_nodbg_instructions(New)) {
    if (++Readers > SearchBudget)
      break;
    LastRead = std::max(LastRead, PlaceOf.lookup(&Reader));
  }
  LastRead = std::min(LastRead, End);
  MutableArrayRef<Place> Longer =
      MutableArrayRef(Places).slice(LastRead + 1, End - LastRead);
  if (End - At > MaxLife ||
      any_of(Longer,
             [&](const Place &P) {
               return P.StopsLoads || !fits(P.LiveSGPRs + Dwords);
             }) ||
      !MRI.constrainRegClass(New, MRI.getRegClass(Old)))
    return false;
  for (Place &P : Longer)
    P.LiveSGPRs += Dwords;
  emitRemark("quadrille-hoist-scalar-loads", "hoist-scalar-loads", Load,
             "shared a scalar load with an earlier one");
  for (const MachineOperand &Input : Load.all_uses())
    Touched.insert(Input.getReg());
  Touched.insert(New);
  LIS.RemoveMachineInstrFromMaps(Load);
  Load.eraseFromParent();
  MRI.replaceRegWith(Old, New);
  LIS.removeInterval(Old);
  return true;
}

void Hoister::move(MachineInstr &Load, unsigned From, unsigned To) {
  emitRemark("quadrille-hoist-scalar-loads", "hoist-scalar-loads", Load,
             "issued a scalar load earlier");
  book(Load, From, To);
  Place &P = Places[To];
  if (P.MBB != Load.getParent())
    Load.setDebugLoc({});
  LIS.RemoveMachineInstrFromMaps(Load);
  P.MBB->insertAfter(P.Last->getIterator(), Load.removeFromParent());
  LIS.InsertMachineInstrInMaps(Load);
  P.Last = &Load;
  PlaceOf[&Load] = To;
}

/// Whether a load may come just after \p MI. Nothing may split the writes to
/// EXEC that start a block from that start.
static bool mayPrecedeLoad(const MachineInstr &MI, const Subtarget &ST) {
  auto End = MI.getParent()->instr_end();
  auto Next = next_nodbg(MI.getIterator(), End);
  return !MI.isTerminator() && !MI.isBundled() &&
         !(Next != End && ST.TII.isBasicBlockPrologue(*Next));
}

bool Hoister::run() {
  SmallDenseSet<Register, 16> InFlight;
  unsigned LastWait = 0;
  bool HasLoaded = false;
  for (auto [From, P] : enumerate(Places)) {
    MachineInstr &MI = *P.Last;
    bool IsLoad = isScalarLoad(MI, ST);
    if (IsLoad && P.Run && isMovable(MI, ST, LIS)) {
      if (shareRepeat(MI, From))
        continue;
      std::optional<unsigned> To = findPlace(MI, From);
      if (To)
        move(MI, From, *To);
      Latest[&MI] = &MI;
      if (To) {
        HasLoaded = true;
        if (*To >= LastWait)
          InFlight.insert(MI.getOperand(0).getReg());
        continue;
      }
    }
    P.Waits = !InFlight.empty() &&
              any_of(MI.all_uses(), [&](const MachineOperand &Use) {
                return InFlight.contains(Use.getReg());
              });
    if (P.Waits) {
      InFlight.clear();
      LastWait = From;
    }
    if (IsLoad)
      InFlight.insert(MI.getOperand(0).getReg());
    // The first load has none to join. Copies of arguments cost no time.
    HasLoaded |= IsLoad;
    bool IsStart = !HasLoaded && P.MBB->isEntryBlock() && !MI.isCopy();
    P.Attracts = (IsLoad || P.Waits || IsStart) && mayPrecedeLoad(MI, ST);
  }
  for (Register Reg : Touched)
    refreshInterval(Reg, LIS, MF.getRegInfo());
  return !Touched.empty();
}

bool HoistScalarLoadsPass::run(MachineFunction &MF, const Subtarget &ST) {
  SmallSetVector<Register, 8> Addresses;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (isScalarLoad(MI, ST) && isMovable(MI, ST, liveIntervals()))
        for (const MachineOperand &Input : MI.all_uses())
          Addresses.insert(Input.getReg());
  if (Addresses.empty())
    return false;
  bool Changed =
      widenPointersOnEntry(Addresses.getArrayRef(), MF, ST, liveIntervals());
  return Hoister(MF, ST, liveIntervals(),
                 getAnalysis<MachineDominatorTreeWrapperPass>().getDomTree(),
                 getAnalysis<MachineLoopInfoWrapperPass>().getLI())
             .run() ||
         Changed;
}

Pass *quadrille::createHoistScalarLoadsPass() {
  return new HoistScalarLoadsPass();
}

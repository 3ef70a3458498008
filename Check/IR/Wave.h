//===- Wave.h - The lanes that run the IR together --------------*- C++ -*-===//
//
// Helper lanes run everything, as if the whole program were in WQM, and leave
// no trace. The machine may turn them off wherever nothing needs them, so an
// operation across lanes has to ask which lanes it can count on.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_CHECK_IR_WAVE_H
#define QUADRILLE_CHECK_IR_WAVE_H

#include "IR/Workgroup.h"
#include "llvm/ADT/Twine.h"

namespace quadrille::check::ir {

struct StackSlot {
  uint32_t Address, Size;
  /// The lanes in which its lifetime has ended, or not begun.
  LaneMask Dead;
};

/// Which lanes the machine has on at an instruction. The others are off.
struct Attendance {
  LaneMask Sure, Maybe;
};

class Wave {
public:
  Wave(Workgroup &Group, unsigned Index);
  Wave(Wave &&) = default;
  ~Wave();

  /// Runs up to a barrier, to the end, or until the run stops.
  void run();
  bool hasEnded() const { return Frames.empty(); }

  Workgroup &Group;
  const unsigned Index, Size;
  /// The lanes that are no helpers, now and at the start.
  LaneMask Live = 0, Launched = 0;
  /// The lanes that have followed a guess.
  LaneMask Undecided = 0;
  /// Lanes that we no longer run, but that the machine may have on as helpers.
  LaneMask Ghosts = 0;
  /// The lanes that a pixel shader's export has marked as valid.
  std::optional<LaneMask> Exported;
  /// In the order of addresses.
  llvm::SmallVector<StackSlot> Stack;
  /// By dword, the helpers that went past a store to it.
  llvm::DenseMap<uint64_t, LaneMask> SkippedStores;

  unsigned threadOf(unsigned Lane) const { return Index * Size + Lane; }
  Frame &frame() { return *Frames.back(); }
  bool isInEntryFunction() const { return Frames.size() == 1; }

  //===--- The instruction that is running --------------------------------===//

  const Step &step() const { return *Current; }
  /// The lanes that control flow brought here.
  LaneMask active() const { return Active; }
  /// Those, and the extra ones of a strict instruction.
  LaneMask running() const { return Running; }
  /// Those of them whose writes others see.
  LaneMask visible() const { return Active & Live; }
  /// Within compute() and forEachLane(): the lanes that this turn stands for.
  LaneMask acting() const { return Acting; }
  Attendance attendance() const;

  /// The value of an operand, in any lane.
  llvm::ArrayRef<Scalar> in(unsigned Number, unsigned Lane) const {
    return has(Active, Lane) ? (*Operands[Number])[Lane]
                             : valueIn(Current->Operands[Number], Lane);
  }
  const Scalar &scalar(unsigned Number, unsigned Lane) const {
    return in(Number, Lane).front();
  }
  const WaveValue &operand(unsigned Number) const { return *Operands[Number]; }
  /// The value in \p Lane of anything that dominates the instruction.
  llvm::ArrayRef<Scalar> valueOf(const llvm::Value &V, unsigned Lane) const;
  /// An operand that has to be the same in all lanes. If it is not, the
  /// compiler may take it from any.
  Scalar uniform(unsigned Number, unsigned Leaf = 0) const;

  llvm::MutableArrayRef<Scalar> out(unsigned Lane) {
    return Result->write(Lane, Size);
  }
  /// Gives all lanes one result.
  void fill(llvm::ArrayRef<Scalar> Value) {
    Result->fill(Running, Value, Size);
  }
  void copyOperand(unsigned Number);

  using LaneResult =
      llvm::function_ref<void(unsigned Lane, llvm::MutableArrayRef<Scalar>)>;
  /// Has \p Find fill in the result of each lane.
  void computeEach(LaneResult Find);
  /// The same, but only once if the operands are the same in all lanes.
  void compute(LaneResult Find);
  /// Has \p Change go over the result that is there.
  void amend(LaneResult Change);
  void forEachLane(LaneMask Lanes, llvm::function_ref<void(unsigned)> Visit);

  //===--- What is not known ----------------------------------------------===//

  /// What becomes of a result that depends on \p Value in a way that we do not
  /// follow.
  Doubt doubtOf(const Scalar &Value) const {
    if (Value.isExact())
      return Doubt::None;
    return Value.IsUnsure || (Value.Range && Group.keepsAll()) ? unsure()
                                                               : Doubt::Undef;
  }
  /// The same for float arithmetic, to which all NaNs are alike.
  Doubt doubtOfReal(const Scalar &Value) const {
    bool IsNaN = Value.Range && !Value.IsUnsure && !Value.IsPoison &&
                 Float{Value.Range->Kind, Value.Range->Least}.isNaN();
    return IsNaN ? Doubt::None : doubtOf(Value);
  }
  /// Under PickOne a guess is taken for the truth.
  Doubt unsure() const {
    return Group.keepsAll() ? Doubt::Unsure : Doubt::None;
  }
  /// The same of what other lanes see of \p Lanes.
  Doubt doubtOfLanes(LaneMask Lanes) const;

  /// The acting lanes have undefined behaviour. That ends the run, unless they
  /// are helpers or extra lanes.
  void undefined(const char *Why);
  /// From here on, \p Lanes may do something else than we find.
  void guess(LaneMask Lanes);
  void loseTrackOf(Spaces Written, const char *Why);
  void stop(Ending How, const llvm::Twine &Why);

  //===--- Control --------------------------------------------------------===//

  void branch(unsigned Successor, LaneMask Lanes);
  /// The frame's arguments have to be filled in next.
  Frame &enter(const llvm::Function &Callee, LaneMask Lanes);
  /// The active lanes return the first operand, if there is one.
  void leave();
  void waitAtBarrier() { IsWaiting = true; }
  void kill(LaneMask Lanes);
  void demote(LaneMask Lanes);
  /// \p Lanes have come to their end, with no result.
  void end(LaneMask Lanes);
  /// Null if the stack is full, which stops the run.
  const StackSlot *allocate(uint64_t Bytes, llvm::Align Alignment,
                            LaneMask Lanes);

private:
  void launch();
  void readKernelArguments(Frame &First);
  void takeArguments(Frame &First, LaneMask Lanes);
  void finish();

  bool findNextBlock(Frame &Top);
  void execute(Frame &Top, const Step &S);
  void popFrame();
  void turnOff(LaneMask Lanes);
  llvm::ArrayRef<Scalar> valueIn(const Operand &Source, unsigned Lane) const;

  std::vector<std::unique_ptr<Frame>> Frames;
  bool HasStarted = false, IsWaiting = false;
  /// The lanes that we no longer run.
  LaneMask Off = 0;
  /// The lanes that have come to the end of the entry function.
  LaneMask Returned = 0;

  const Step *Current = nullptr;
  const Frame *CurrentFrame = nullptr;
  LaneMask Active = 0, Running = 0, Acting = 0;
  llvm::SmallVector<const WaveValue *, 16> Operands;
  WaveValue *Result = nullptr;
  Leaves Scratch;
};

} // namespace quadrille::check::ir

#endif // QUADRILLE_CHECK_IR_WAVE_H

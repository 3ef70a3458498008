//===- Program.h - What is worked out once for all runs ---------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_IR_PROGRAM_H
#define QUADRILLE_CHECK_IR_PROGRAM_H

#include "IR/Addresses.h"
#include "IR/Constants.h"
#include "IR/Routine.h"
#include "llvm/IR/DataLayout.h"
#include <memory>

namespace quadrille::check::ir {

/// A kernel or a shader, which the hardware starts and nothing calls.
bool isEntryPoint(const llvm::Function &F);

/// One call of a routine, by some lanes of a wave.
struct Frame {
  explicit Frame(const Routine &Code);

  const Routine &Code;
  std::vector<WaveValue> Registers;
  /// By block.
  std::vector<LaneMask> Waiting;
  /// The block that is running, its next step, and its lanes.
  unsigned Position = 0, NextStep = 0;
  LaneMask Active = 0;
  /// While a call has several callees: the lanes whose turn is yet to come.
  LaneMask Uncalled = 0;
  /// The call that made the frame, and the lanes that made the call.
  const Step *Call = nullptr;
  LaneMask Callers = 0;
  /// How many stack slots are the callers'.
  unsigned SlotsBelow = 0;
  /// The live lanes of the caller of a whole-wave function.
  std::optional<LaneMask> LiveOutside;

  const WaveValue &operator[](const Operand &Source) const {
    return Source.Own == NoSlot ? *Source.Fallback : Registers[Source.Own];
  }
};

class Program {
public:
  Program(const llvm::Function &Entry, const Processor &Chip);

  const Routine &routineOf(const llvm::Function &F);
  /// An instruction with no model, in a function that has been entered.
  const llvm::Instruction *findUnmodelled() const;
  /// Frames are used again, since their registers are costly to set up.
  std::unique_ptr<Frame> takeFrame(const llvm::Function &F);
  void giveBack(std::unique_ptr<Frame> Done);

  const llvm::Function &Entry;
  const Processor &Chip;
  const llvm::DataLayout &Layout;
  Addresses Objects;
  Constants Values;
  /// Implicit derivatives ask for helper lanes.
  bool HasDerivatives;
  /// Something in the entry function or its callees asks for them.
  bool UsesHelpers;

private:
  struct Prepared {
    std::unique_ptr<Routine> Code;
    std::vector<std::unique_ptr<Frame>> SpareFrames;
  };
  llvm::DenseMap<const llvm::Function *, Prepared> Functions;
};

} // namespace quadrille::check::ir

#endif // QUADRILLE_CHECK_IR_PROGRAM_H

//===- Routine.h - A function, made ready to run ----------------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_IR_ROUTINE_H
#define QUADRILLE_CHECK_IR_ROUTINE_H

#include "IR/Arithmetic.h"
#include "IR/Modes.h"
#include "IR/Promise.h"
#include "IR/WaveValue.h"
#include <functional>

namespace llvm {
class Argument;
class BasicBlock;
} // namespace llvm

namespace quadrille::check::ir {

class Program;
class Wave;

/// Carries out one instruction, in all the lanes that run it.
using Action = std::function<void(Wave &)>;

/// A set of memory spaces.
using Spaces = unsigned;
constexpr Spaces spaceBit(Space In) { return 1 << unsigned(In); }

/// The index of a register in a frame.
using Slot = unsigned;
constexpr Slot NoSlot = ~0u;

struct Operand {
  Slot Own = NoSlot;
  /// Where a strict instruction finds the lanes that are off.
  Slot Wide = NoSlot;
  /// The value of a constant. Otherwise undef, for lanes that have no value.
  const WaveValue *Fallback = nullptr;
};

/// What an instruction says of the memory that it touches.
struct Claims {
  Spaces Writes = 0;
  /// Nothing writes what it reads.
  bool IsInvariant = false;
  /// Atomic or volatile.
  bool IsOrdered = false;
  /// Reads and writes, one lane after the other.
  bool IsUpdate = false;
  /// The argument of the entry function that its address is based on.
  const llvm::Argument *Base = nullptr;
};

struct Step {
  const llvm::Instruction *Source = nullptr;
  /// For a call, its arguments and then the callee.
  llvm::SmallVector<Operand, 3> Operands;
  Operand Result;
  Action Run;
  Mode Lanes;
  Claims Memory;
};

struct Edge {
  unsigned To;
  /// The phis of the block that it leads to.
  llvm::SmallVector<std::pair<Slot, Operand>, 0> Copies;
  /// One of the copies reads what another writes.
  bool IsTangled = false;
};

struct Block {
  /// Empty where the lanes that go round a loop wait for each other.
  std::vector<Step> Steps;
  /// By successor.
  llvm::SmallVector<Edge, 2> Edges;
  /// What it, or any block after it, may write.
  Spaces LaterWrites = 0;
};

struct Routine {
  Routine(const llvm::Function &F, Program &Whole);

  const llvm::Function &Source;
  /// Of the blocks that have lanes waiting, the first runs next.
  std::vector<Block> Blocks;
  llvm::DenseMap<const llvm::Value *, Operand> Values;
  /// The number of leaves, by slot. The arguments come first.
  std::vector<unsigned> LeafCounts;
  /// Then nothing says which lanes run a block together.
  bool IsIrreducible = false;
  /// The first instruction that has no model, if any.
  const llvm::Instruction *Unmodelled = nullptr;
};

} // namespace quadrille::check::ir

#endif // QUADRILLE_CHECK_IR_ROUTINE_H

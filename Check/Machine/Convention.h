//===- Convention.h - Where arguments and results travel --------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_MACHINE_CONVENTION_H
#define QUADRILLE_CHECK_MACHINE_CONVENTION_H

#include "Machine/Instruction.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"
#include <bitset>
#include <vector>

namespace llvm {
class Function;
} // namespace llvm

namespace quadrille::check {
class Processor;
} // namespace quadrille::check

namespace quadrille::check::machine {

struct Entry;

struct Slot {
  enum File : uint8_t { SGPR, VGPR, Memory } In;
  /// A register, or an offset in bytes.
  unsigned Index;
};

/// What the bits of a dword above a narrower value hold.
enum class Extension : uint8_t { Junk, Zero, Sign };

/// Up to 32 bits of one leaf of a value.
struct Piece {
  unsigned Leaf, FirstBit, Width;
  Slot At;
  /// Where in the slot it starts.
  unsigned Shift = 0;
  Extension Rest = Extension::Junk;
};

struct Passing {
  llvm::SmallVector<Piece, 2> Pieces;
  /// Of a byval argument: the bytes that are copied, and where on the stack to.
  unsigned CopiedBytes = 0, CopyOffset = 0;
};

/// The registers that a callable function finds its surroundings in.
namespace abi {
enum : uint16_t {
  ScratchDescriptor = 0,
  DispatchPacket = 4,
  Queue = 6,
  HiddenArguments = 8,
  DispatchId = 10,
  GroupId = 12,
  LDSKernelId = 15,
  ReturnAddress = 30,
  StackPointer = 32,
  FramePointer = 33,
  /// A VGPR.
  WorkitemIds = 31
};
} // namespace abi

struct Convention {
  /// An offset is from the stack pointer.
  std::vector<Passing> Arguments;
  /// An offset is from the hidden pointer, which comes in v0.
  Passing Result;
  llvm::SmallVector<unsigned, 4> ResultWidths;
  /// Zero unless the result goes through the hidden pointer.
  unsigned ResultBytes = 0;
  unsigned FirstFreeSGPR = 0;
  /// Those that a callee gives back as it found them.
  std::bitset<sreg::VCC> SavedSGPRs;
  std::bitset<2 * FirstAGPR> SavedVGPRs;
};

/// A kernel has nothing to pass: its arguments are in memory already.
llvm::Expected<Convention> conventionOf(const llvm::Function &F,
                                        const Entry &Start,
                                        const Processor &Chip);

} // namespace quadrille::check::machine

#endif // QUADRILLE_CHECK_MACHINE_CONVENTION_H

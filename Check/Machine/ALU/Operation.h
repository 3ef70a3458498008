//===- Operation.h - The tables of what instructions compute ----*- C++ -*-===//
//
// A row gives the function of one lane. Where the operands come from, their
// modifiers, and the denormal mode are the same for all rows: see Step.h.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_CHECK_MACHINE_ALU_OPERATION_H
#define QUADRILLE_CHECK_MACHINE_ALU_OPERATION_H

#include "World/Primitives.h"
#include "World/Witnesses.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace quadrille::check::alu {

/// What a row sees of one lane. The scalar unit has a single lane.
struct Lane {
  /// The sources. An integer is extended as its type says, so that arithmetic
  /// on narrower ones is exact.
  uint64_t A, B, C;
  /// SCC or this lane's bit of a mask, both coming in and going out.
  bool Flag;
  unsigned Index;

  /// Of the first source.
  unsigned Width;
  Format Kind;
  Format ResultKind;
  Rounding Round;
  isa::NaNRule NaNs;
  bool Clamp, IsFNUZ;
  /// A truth table: of bitop3, of a comparison, or of which sources are signed.
  uint8_t Table;

  Witnesses *Computed;
  unsigned Thread;

  Float a() const { return {Kind, A}; }
  Float b() const { return {Kind, B}; }
  Float c() const { return {Kind, C}; }
  Float witness(Float Value) const {
    if (Computed)
      Computed->record(Thread, Value);
    return Value;
  }
};

inline uint64_t bitsOf(Float Value) { return Value.Bits; }
inline uint64_t bitsOf(uint64_t Value) { return Value; }

using LaneFunction = uint64_t (*)(Lane &);
/// The function whose value is the given expression of the lane L.
#define LANE(...) [](Lane &L) { return bitsOf(__VA_ARGS__); }

enum Trait : uint16_t {
  /// Has an integer result that clamp saturates.
  Saturates = 1 << 0,
  /// Looks at Lane::Clamp by itself.
  ReadsClamp = 1 << 1,
  /// Whatever the mode says about denormals.
  KeepsDenormalInputs = 1 << 2,
  /// Takes neg and abs, though it only moves bits.
  MovesFloats = 1 << 3,
  /// A 16-bit result leaves the other half alone even on GFX9.
  KeepsOtherHalf = 1 << 4,
  /// Runs once for each half of its registers.
  Packed = 1 << 5,
  /// Each source is a float or a half, as op_sel_hi says.
  Mixed = 1 << 6,
  WritesHighHalf = 1 << 7,
  /// It is not documented which of the two rounding modes applies.
  RoundsEitherWay = 1 << 8,
  /// M0 is added to the number of the register.
  IndexesSource = 1 << 9,
  IndexesResult = 1 << 10,
  /// The mask goes to EXEC. On GFX9 it goes to an operand as well.
  WritesExec = 1 << 11,
  /// Lane::Table comes from this modifier.
  TableInBitop3 = 1 << 12,
  TableInNegLo = 1 << 13
};

struct Row {
  /// Every spelling. Here and in the signature, '#' is each of Types in turn.
  const char *Names;
  const char *Types;
  /// "results = sources", in the order of the operands. Beside types there are:
  ///   mask      an operand with Lane::Flag of each lane
  ///   scc, vcc  the same, but implicit
  ///   nonzero   SCC, which tells whether the result has a bit set
  ///   old       a source that is the destination's value
  /// If a flag is the only result, it is the function's value.
  const char *Signature;
  LaneFunction Compute;
  unsigned Traits = 0;
};

llvm::ArrayRef<Row> scalarRows();
llvm::ArrayRef<Row> integerRows();
llvm::ArrayRef<Row> floatRows();

struct ValueType {
  enum Class : uint8_t { Unsigned, Signed, Real };

  Class Is = Unsigned;
  /// Zero if there is no value. A pair has 32 bits, and two 16-bit elements.
  uint8_t Width = 0;
  bool IsPair = false;
  Format Kind = Format::Single;
};

enum class FlagPlace : uint8_t { None, Operand, SCC, VCC, NonZero };

/// A row, for one of its types.
struct Operation {
  ValueType Result;
  llvm::SmallVector<ValueType, 3> Sources;
  /// The last source is the destination.
  bool Accumulates = false;
  FlagPlace FlagIn = FlagPlace::None, FlagOut = FlagPlace::None;
  LaneFunction Compute = nullptr;
  unsigned Traits = 0;
  uint8_t Table = 0;

  bool is(Trait Wanted) const { return Traits & Wanted; }
};

/// Null if no row has this name.
const Operation *findOperation(llvm::StringRef Name);

} // namespace quadrille::check::alu

#endif // QUADRILLE_CHECK_MACHINE_ALU_OPERATION_H

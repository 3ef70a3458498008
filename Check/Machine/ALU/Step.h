//===- Step.h - An operation, bound to its operands -------------*- C++ -*-===//
//
// Most instructions are one step. A packed one, a dual issue and a swap are
// two, which both read their sources before either writes.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_CHECK_MACHINE_ALU_STEP_H
#define QUADRILLE_CHECK_MACHINE_ALU_STEP_H

#include "Machine/ALU/Operation.h"
#include "Machine/Wave.h"
#include <array>
#include <optional>

namespace quadrille::check::alu {

/// Some bits of a register.
struct Field {
  uint8_t Shift = 0, Width = 64;
  /// Whether the bits above it are copies of its sign, rather than zeros.
  bool IsSigned = false;
};

struct Source {
  /// If it has no registers, the source is Constant.
  Registers Reg;
  uint64_t Constant = 0;
  Field Part;
  /// Of a pair, where its second element is. The first is Part.
  uint8_t SecondShift = 16;
  ValueType Type;
  /// The sign bits that abs clears, and that neg then flips.
  uint64_t Cleared = 0, Flipped = 0;
};

struct Destination {
  Registers Reg;
  Field Part;
  /// Otherwise the bits below Part become zero, and those above extend it.
  bool KeepsRest = false;
};

/// DPP: which lane each lane takes its first source from.
struct Shuffle {
  static constexpr uint8_t NoLane = 0xff;

  std::array<uint8_t, 64> From;
  uint64_t Written = ~uint64_t(0);
  bool ReadsInactive = false;
  /// A lane with no source reads zero, rather than being left alone.
  bool FillsWithZero = false;
};

struct Step {
  const Operation *Op = nullptr;
  llvm::SmallVector<Source, 3> Sources;
  Destination Result;
  /// The first registers of the masks.
  uint16_t FlagIn = sreg::VCC, FlagOut = sreg::Null;
  std::optional<Shuffle> DPP;

  bool IsScalar = false;
  bool Clamp = false;
  /// omod, as a power of two.
  int8_t OutputScale = 0;
  uint8_t Table = 0;
  /// Whether MODE has the IEEE and DX10_CLAMP bits.
  bool HasLegacyModes = false;
  bool IsFNUZ = false;
};

/// Returns what there is no model of, or null. There are at most two \p Steps.
const char *run(llvm::ArrayRef<Step> Steps, Wave &W);

} // namespace quadrille::check::alu

#endif // QUADRILLE_CHECK_MACHINE_ALU_STEP_H

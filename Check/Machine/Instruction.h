//===- Instruction.h - A decoded instruction --------------------*- C++ -*-===//
//
// An instruction has the shape of its disassembly, since that is the only form
// in which LLVM names its fields in public. Looking a modifier up compares
// strings, so do it once, when binding the instruction to its meaning.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_CHECK_MACHINE_INSTRUCTION_H
#define QUADRILLE_CHECK_MACHINE_INSTRUCTION_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <array>
#include <memory>
#include <string>

namespace quadrille::check {

/// Scalar registers are numbered in one file, with the SGPRs first.
namespace sreg {
enum : uint16_t {
  VCC = 106,
  TTMP0 = 108,
  M0 = 124,
  /// Two dwords that read as zero, and drop what is written.
  Null = 132,
  Exec = 126,
  FlatScratch = 128,
  XnackMask = 130,
  /// The apertures, of two dwords each.
  SharedBase = 134,
  SharedLimit = 136,
  PrivateBase = 138,
  PrivateLimit = 140,
  Count = 142,
  /// These are worked out when they are read.
  SCC = 142,
  VCCZ = 144,
  ExecZ = 146
};
} // namespace sreg

/// Vector registers are numbered in one file, with the VGPRs first.
constexpr unsigned FirstAGPR = 256;

/// A run of registers, or half of one.
struct Registers {
  enum Part : uint8_t { Whole, Low, High };

  bool IsVector = false;
  Part Half = Whole;
  uint16_t First = 0, Count = 0;
};

struct Operand {
  enum Form : uint8_t {
    Register,
    /// "[v4, v1, v[2:3]]", the address of an image instruction.
    List,
    /// Printed in decimal. As a source, an inline constant.
    Integer,
    /// Printed in hexadecimal. As a source, a literal.
    Literal,
    /// An inline constant such as 0.5.
    Real,
    /// "off".
    Off
  };

  Form Kind = Off;
  bool Neg = false, Abs = false, Sext = false;
  Registers Reg;
  /// Of an Integer or Literal, with its sign. Of a Real, the bits of a double.
  int64_t Value = 0;
  /// Of a List, or of a Register: the number of each of its dwords.
  llvm::SmallVector<uint16_t, 4> Dwords;

  bool isVector() const { return Kind == Register && Reg.IsVector; }
  bool isScalar() const { return Kind == Register && !Reg.IsVector; }
  bool isNull() const { return isScalar() && Reg.First == sreg::Null; }
};

/// Whatever is no register, number or "off": "glc", "mrt0", "attr0.x" and "p10"
/// have only a name. "offset:16", "dim:SQ_RSRC_IMG_2D", "op_sel:[0,1]" and
/// "vmcnt(0)" have a text as well, without its brackets.
struct Modifier {
  std::string Name, Text;
};

struct Instruction {
  /// The mnemonic without _e32, _e64, _dpp or _sdwa, as this generation spells
  /// it: "ds_read_b32" on GFX10, "ds_load_b32" on GFX11. The halves of a dual
  /// issue lose their "dual_".
  std::string Name;
  /// As printed, destinations first.
  llvm::SmallVector<Operand, 4> Operands;
  llvm::SmallVector<Modifier, 2> Modifiers;
  /// The other half of a dual issue, with only the three fields above.
  std::unique_ptr<Instruction> Second;

  uint64_t Address = 0;
  unsigned Size = 0;
  /// The encoding, for what is easier to take from there.
  std::array<uint32_t, 5> Words = {};
  /// Implicit ones too, but for SCC, MODE and null. A load does not count as
  /// reading the part of its destination that it keeps.
  llvm::SmallVector<Registers, 4> Reads, Writes;
  bool MayLoad = false, MayStore = false;
  /// The disassembly, for messages.
  std::string Text;

  /// The immediate of a branch, a wait, a message and the like.
  int16_t simm16() const { return int16_t(Words[0]); }

  const Modifier *find(llvm::StringRef Modifier) const;
  bool has(llvm::StringRef Modifier) const { return find(Modifier); }
  /// Empty if it is absent.
  llvm::StringRef text(llvm::StringRef Modifier) const;
  /// The value of a modifier that is one number. The offset of ds_swizzle is.
  int64_t number(llvm::StringRef Modifier, int64_t IfAbsent = 0) const;
  /// A list of numbers, as fields of \p Width bits with the first lowest.
  uint32_t fields(llvm::StringRef Modifier, unsigned Width = 1,
                  uint32_t IfAbsent = 0) const;
};

} // namespace quadrille::check

#endif // QUADRILLE_CHECK_MACHINE_INSTRUCTION_H

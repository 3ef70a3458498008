//===- Wave.h - The registers of one wave -----------------------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_MACHINE_WAVE_H
#define QUADRILLE_CHECK_MACHINE_WAVE_H

#include "Machine/Instruction.h"
#include "World/Float.h"
#include <array>
#include <vector>

namespace quadrille::check {

class Processor;
class Witnesses;

/// The MODE register. Bits 0 to 7 are FLOAT_MODE of a program's resources.
struct ModeRegister {
  /// Neither is there from GFX12 on, where they are ignored.
  static constexpr uint32_t DX10Clamp = 1 << 8, IEEE = 1 << 9;
  static constexpr uint32_t HalfOverflow = 1 << 23;
  /// Of GFX9.
  static constexpr uint32_t GPRIndexing = 1 << 27;

  uint32_t Bits = 0xf0 | DX10Clamp;

  Rounding rounding(Format Kind) const { return Rounding(fieldsOf(Kind) & 3); }
  bool keepsDenormalInputs(Format Kind) const { return fieldsOf(Kind) & 0x10; }
  bool keepsDenormalResults(Format Kind) const { return fieldsOf(Kind) & 0x20; }

private:
  uint32_t fieldsOf(Format Kind) const {
    return Kind == Format::Single ? Bits : Bits >> 2;
  }
};

struct Wave {
  using Lanes = std::array<uint32_t, 64>;

  /// The apertures are set, and all other registers are zero.
  explicit Wave(const Processor &Chip);

  /// 32 or 64.
  unsigned Size;
  /// The thread of lane 0.
  unsigned FirstThread = 0;
  /// Where float results are recorded. May be null.
  Witnesses *Computed = nullptr;

  uint64_t PC = 0;
  /// By the numbers in sreg.
  std::array<uint32_t, sreg::Count> S = {};
  /// The VGPRs, and then the AGPRs if the chip has them.
  std::vector<Lanes> V;
  bool SCC = false;
  ModeRegister Mode;

  uint64_t pair(unsigned First) const {
    return S[First] | uint64_t(S[First + 1]) << 32;
  }
  void setPair(unsigned First, uint64_t Value) {
    S[First] = uint32_t(Value);
    S[First + 1] = uint32_t(Value >> 32);
  }
  /// A lane mask is one register or two, by the size of the wave.
  uint64_t mask(unsigned First) const {
    return Size == 64 ? pair(First) : S[First];
  }
  void setMask(unsigned First, uint64_t Value) {
    write({false, Registers::Whole, uint16_t(First), uint16_t(Size / 32)},
          Value);
  }
  uint64_t exec() const { return mask(sreg::Exec); }
  void setExec(uint64_t Value) { setMask(sreg::Exec, Value); }
  uint64_t vcc() const { return mask(sreg::VCC); }
  uint32_t m0() const { return S[sreg::M0]; }

  /// The first one or two dwords of a scalar register.
  uint64_t read(Registers From) const;
  /// The same, or an integer constant.
  uint64_t read(const Operand &Source) const;
  /// The same of any register or integer constant, in one lane. A 16-bit half
  /// comes back in the low bits.
  uint64_t read(const Operand &Source, unsigned Lane) const;
  /// To one or two scalar registers, or to null.
  void write(Registers To, uint64_t Value) {
    if (To.First == sreg::Null)
      return;
    S[To.First] = uint32_t(Value);
    if (To.Count > 1)
      S[To.First + 1] = uint32_t(Value >> 32);
  }
};

} // namespace quadrille::check

#endif // QUADRILLE_CHECK_MACHINE_WAVE_H

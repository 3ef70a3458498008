//===- Primitives.h - Functions that only the ISA defines -------*- C++ -*-===//
//
// An llvm.amdgcn intrinsic and its instruction both mean one of these. None of
// them flushes a denormal unless it says so: that is up to the caller's mode.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_CHECK_WORLD_PRIMITIVES_H
#define QUADRILLE_CHECK_WORLD_PRIMITIVES_H

#include "World/Float.h"
#include <optional>

namespace quadrille::check::isa {

//===--- Floats -----------------------------------------------------------===//

/// The face of a cube that a direction points at, as a float from 0 to 5, the
/// two coordinates on that face, and twice the major axis.
struct CubeFace {
  Float Id, S, T, MajorAxis;
};
CubeFace cubeFace(Float X, Float Y, Float Z);

struct ScaledOperand {
  Float Value;
  /// The quotient has to be scaled back.
  bool Flag;
};
/// \p Chosen is one of the other two.
ScaledOperand divScale(Float Chosen, Float Denominator, Float Numerator);
Float divFmas(Float A, Float B, Float C, bool Flag,
              Rounding Mode = Rounding::Nearest);
Float divFixup(Float Quotient, Float Denominator, Float Numerator);
Float trigPreop(Float A, uint32_t Segment);

Float fract(Float A);
Float frexpMantissa(Float A);
int frexpExponent(Float A);

/// Zero times anything is +0.
Float legacyMultiply(Float A, Float B, Rounding Mode = Rounding::Nearest);
Float legacyMultiplyAdd(Float A, Float B, Float C,
                        Rounding Mode = Rounding::Nearest);

/// What min, max and med3 do about a NaN. For min and max, -0 is below +0.
enum class NaNRule {
  /// The other operand wins. Outside IEEE mode, and from GFX12 on.
  Ignore,
  /// The same, but a signaling NaN wins and is quieted. In IEEE mode.
  KeepSignaling,
  /// The NaN wins, as in v_minimum.
  Keep
};
Float minimum(Float A, Float B, NaNRule Rule);
Float maximum(Float A, Float B, NaNRule Rule);
Float median(Float A, Float B, Float C, NaNRule Rule);

/// \p Mask is as for llvm.is.fpclass.
bool isInClass(Float A, uint32_t Mask);

//===--- Conversions ------------------------------------------------------===//

/// Round toward zero and saturate. A NaN gives 0. \p Width is at most 32.
int32_t toSigned(Float A, unsigned Width);
uint32_t toUnsigned(Float A, unsigned Width);
/// One half of cvt_pknorm.
uint16_t toSignedNorm16(Float A);
uint16_t toUnsignedNorm16(Float A);
/// cvt_pkrtz, cvt_pk_i16, cvt_pk_u16 and cvt_pk_u8_f32.
uint32_t packTowardZero(Float Low, Float High);
uint32_t packSigned16(int32_t Low, int32_t High);
uint32_t packUnsigned16(uint32_t Low, uint32_t High);
uint32_t packByte(Float A, uint32_t Byte, uint32_t Into);
/// cvt_off_f32_i4.
Float fromOffset4(uint32_t A);

struct Float8Format {
  /// bf8, with five bits of exponent, rather than fp8 with four.
  bool IsBF8;
  /// Without infinities or -0, as on gfx942, rather than as OCP defines it.
  bool IsFNUZ;
};
/// To single precision.
Float fromFloat8(uint8_t A, Float8Format Kind);
/// To nearest. What is too large becomes an infinity, or failing that a NaN.
uint8_t toFloat8(Float A, Float8Format Kind);

//===--- Bytes and dot products -------------------------------------------===//

uint32_t permuteBytes(uint32_t High, uint32_t Low, uint32_t Selectors);
uint32_t alignByte(uint32_t High, uint32_t Low, uint32_t Bytes);
uint32_t lerpBytes(uint32_t A, uint32_t B, uint32_t RoundUp);
/// Bit 4a + 2b + c of \p Table is the result for the bits a, b and c.
uint32_t bitOp3(uint32_t A, uint32_t B, uint32_t C, uint8_t Table);

/// The sum of the absolute differences of the unsigned fields of \p Width bits.
/// sad adds it to its third operand, and sad_hi shifts it left by 16 first.
uint32_t sumOfDifferences(uint32_t A, uint32_t B, unsigned Width);
/// For msad: of bytes, without those that are zero in \p Reference.
uint32_t maskedSumOfDifferences(uint32_t A, uint32_t Reference);
/// qsad_pk_u16_u8, or mqsad_pk_u16_u8 if \p IsMasked.
uint64_t quadSumOfDifferences(uint64_t A, uint32_t Reference, uint64_t Sums,
                              bool IsMasked);

/// Over fields of \p Width bits. \p C is signed if either of the others is.
uint32_t integerDot(uint32_t A, bool IsASigned, uint32_t B, bool IsBSigned,
                    uint32_t C, unsigned Width, bool Clamp);
/// Of two pairs of \p Element, plus \p C, in the format of \p C. The hardware's
/// rounding is not documented. This rounds the sum, as a double, to nearest.
Float floatDot(uint32_t A, uint32_t B, Format Element, Float C);

//===--- Which lane a lane reads ------------------------------------------===//

/// Whether \p Control is one that dppSource() knows. 0x150 to 0x15f are
/// row_share, which gfx90a calls row_newbcast.
bool isDPPControl(unsigned Control);
/// None if the source is out of range.
std::optional<unsigned> dppSource(unsigned Control, unsigned Lane);
/// Whether the masks let \p Lane be written.
constexpr bool dppWrites(unsigned RowMask, unsigned BankMask, unsigned Lane) {
  return (RowMask >> (Lane / 16) & 1) && (BankMask >> (Lane / 4 % 4) & 1);
}
constexpr unsigned dpp8Source(uint32_t Selectors, unsigned Lane) {
  return (Lane & ~7u) | (Selectors >> (Lane % 8 * 3) & 7);
}
/// For ds_swizzle, in all of its modes.
unsigned swizzleSource(uint16_t Pattern, unsigned Lane);
/// For permlane16, or permlanex16 if \p Crosses. The second operand is the low
/// half of \p Selectors.
constexpr unsigned permlaneSource(uint64_t Selectors, bool Crosses,
                                  unsigned Lane) {
  return ((Lane & ~15u) ^ (Crosses ? 16 : 0)) |
         unsigned(Selectors >> (Lane % 16 * 4) & 15);
}

} // namespace quadrille::check::isa

#endif // QUADRILLE_CHECK_WORLD_PRIMITIVES_H

//===- FloatRows.cpp - Floats in both ALUs --------------------------------===//

#include "Machine/ALU/Operation.h"
#include <cmath>

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::alu;
using namespace quadrille::check::isa;

static Float sum(const Lane &L) { return add(L.a(), L.b(), L.Round); }
static Float product(const Lane &L) { return multiply(L.a(), L.b(), L.Round); }
static Float fused(const Lane &L) {
  return fusedMultiplyAdd(L.a(), L.b(), L.c(), L.Round);
}

/// A mad rounds its product, and has no denormals.
static Float addTo(const Lane &L, Float Product) {
  return add(L.witness(Product.flushed()), L.c().flushed(), L.Round).flushed();
}
static Float unfused(const Lane &L) {
  return addTo(L, multiply(L.a().flushed(), L.b().flushed(), L.Round));
}
static Float legacyUnfused(const Lane &L) {
  return addTo(L, legacyMultiply(L.a().flushed(), L.b().flushed(), L.Round));
}
static Float narrow(const Lane &L, Float Wide) {
  return L.witness(Wide).to(Format::Half, L.Round);
}

static Float least(const Lane &L, Float A, Float B) {
  return minimum(A, B, L.NaNs);
}
static Float most(const Lane &L, Float A, Float B) {
  return maximum(A, B, L.NaNs);
}
static Float leastOrNaN(Float A, Float B) {
  return minimum(A, B, NaNRule::Keep);
}
static Float mostOrNaN(Float A, Float B) {
  return maximum(A, B, NaNRule::Keep);
}

static Float exactly(const Lane &L, double Value) {
  return Float::from(L.Kind, Value);
}
static int32_t floorToSigned(double Value) {
  return toSigned(Float::from(Format::Double, std::floor(Value)), 32);
}
static Float byte(const Lane &L, unsigned N) {
  return Float::fromUnsigned(Format::Single, L.A >> N * 8 & 0xff);
}
static uint64_t pair(uint64_t Low, uint64_t High, unsigned Width = 16) {
  return Low | High << Width;
}

/// Of these, only sine and cosine have denormals in single precision.
static Float estimate(const Lane &L, Approximation Function) {
  return L.Kind == Format::Single
             ? approximate(Function, L.a().flushed()).flushed()
             : approximate(Function, L.a());
}

static Float scaleForDivision(Lane &L) {
  ScaledOperand Scaled = divScale(L.a(), L.b(), L.c());
  L.Flag = Scaled.Flag;
  return Scaled.Value;
}

static CubeFace face(const Lane &L) { return cubeFace(L.a(), L.b(), L.c()); }

static Float dot(const Lane &L) {
  return floatDot(L.A, L.B, L.Kind, {L.ResultKind, L.C});
}

static uint64_t widen8(const Lane &L, unsigned Byte, bool IsBF8) {
  return fromFloat8(uint8_t(L.A >> Byte * 8), {IsBF8, L.IsFNUZ}).Bits;
}
static uint64_t narrow8(const Lane &L, bool IsBF8) {
  return pair(toFloat8(L.a(), {IsBF8, L.IsFNUZ}),
              toFloat8(L.b(), {IsBF8, L.IsFNUZ}), 8);
}

static constexpr char Floats[] = "f16 f32 f64";

// clang-format off
static constexpr Row Rows[] = {
  // Arithmetic.
  {"v_add_# s_add_#", Floats, "# = # #", LANE(sum(L))},
  {"v_sub_# s_sub_#", Floats, "# = # #",
   LANE(add(L.a(), L.b().negated(), L.Round))},
  {"v_subrev_#", Floats, "# = # #", LANE(add(L.b(), L.a().negated(), L.Round))},
  {"v_mul_# s_mul_#", Floats, "# = # #", LANE(product(L))},
  {"v_fma_# v_fmaak_# v_fmamk_# s_fmaak_# s_fmamk_#", Floats, "# = # # #",
   LANE(fused(L)), KeepsOtherHalf},
  {"v_fma_legacy_#", "f16", "# = # # #", LANE(fused(L))},
  {"v_fmac_# s_fmac_#", Floats, "# = # # old", LANE(fused(L))},
  {"v_mad_# v_madak_# v_madmk_#", "f16 f32", "# = # # #", LANE(unfused(L)),
   KeepsOtherHalf},
  {"v_mad_legacy_#", "f16", "# = # # #", LANE(unfused(L))},
  {"v_mac_#", "f16 f32", "# = # # old", LANE(unfused(L)), KeepsOtherHalf},
  {"v_ldexp_#", "f16", "# = # i16", LANE(scale(L.a(), int(L.B), L.Round))},
  {"v_ldexp_#", "f32 f64", "# = # i32", LANE(scale(L.a(), int(L.B), L.Round))},

  // Where zero times anything is zero.
  {"v_mul_legacy_# v_mul_dx9_zero_#", "f32", "# = # #",
   LANE(legacyMultiply(L.a(), L.b(), L.Round))},
  {"v_fma_legacy_# v_fma_dx9_zero_#", "f32", "# = # # #",
   LANE(legacyMultiplyAdd(L.a(), L.b(), L.c(), L.Round))},
  {"v_fmac_legacy_# v_fmac_dx9_zero_#", "f32", "# = # # old",
   LANE(legacyMultiplyAdd(L.a(), L.b(), L.c(), L.Round))},
  {"v_mad_legacy_#", "f32", "# = # # #", LANE(legacyUnfused(L))},
  {"v_mac_legacy_#", "f32", "# = # # old", LANE(legacyUnfused(L))},

  // Mixed precision.
  {"v_fma_mix_f32", "", "f32 = f32 f32 f32", LANE(fused(L)), Mixed},
  {"v_mad_mix_f32", "", "f32 = f32 f32 f32", LANE(unfused(L)), Mixed},
  {"v_fma_mixlo_f16", "", "f16 = f32 f32 f32", LANE(narrow(L, fused(L))),
   Mixed | RoundsEitherWay | KeepsOtherHalf},
  {"v_mad_mixlo_f16", "", "f16 = f32 f32 f32", LANE(narrow(L, unfused(L))),
   Mixed | RoundsEitherWay | KeepsOtherHalf},
  {"v_fma_mixhi_f16", "", "f16 = f32 f32 f32", LANE(narrow(L, fused(L))),
   Mixed | RoundsEitherWay | WritesHighHalf},
  {"v_mad_mixhi_f16", "", "f16 = f32 f32 f32", LANE(narrow(L, unfused(L))),
   Mixed | RoundsEitherWay | WritesHighHalf},
  // Whether these flush differs between chips, and is not modelled.
  {"v_dot2_f32_#", "f16 bf16", "f32 = 2# 2# f32", LANE(dot(L)),
   KeepsDenormalInputs},
  {"v_dot2c_f32_# v_dot2acc_f32_#", "f16 bf16", "f32 = 2# 2# old", LANE(dot(L)),
   KeepsDenormalInputs},
  {"v_dot2_#_#", "f16 bf16", "# = 2# 2# #", LANE(dot(L)), KeepsDenormalInputs},

  // Choices.
  {"v_min_# v_min_num_# s_min_# s_min_num_#", Floats, "# = # #",
   LANE(least(L, L.a(), L.b()))},
  {"v_max_# v_max_num_# s_max_# s_max_num_#", Floats, "# = # #",
   LANE(most(L, L.a(), L.b()))},
  {"v_min3_# v_min3_num_#", Floats, "# = # # #",
   LANE(least(L, least(L, L.a(), L.b()), L.c())), KeepsOtherHalf},
  {"v_max3_# v_max3_num_#", Floats, "# = # # #",
   LANE(most(L, most(L, L.a(), L.b()), L.c())), KeepsOtherHalf},
  {"v_med3_# v_med3_num_#", Floats, "# = # # #",
   LANE(median(L.a(), L.b(), L.c(), L.NaNs)), KeepsOtherHalf},
  {"v_minmax_# v_minmax_num_#", Floats, "# = # # #",
   LANE(most(L, least(L, L.a(), L.b()), L.c()))},
  {"v_maxmin_# v_maxmin_num_#", Floats, "# = # # #",
   LANE(least(L, most(L, L.a(), L.b()), L.c()))},
  {"v_minimum_# s_minimum_#", Floats, "# = # #",
   LANE(leastOrNaN(L.a(), L.b()))},
  {"v_maximum_# s_maximum_#", Floats, "# = # #", LANE(mostOrNaN(L.a(), L.b()))},
  {"v_minimum3_#", Floats, "# = # # #",
   LANE(leastOrNaN(leastOrNaN(L.a(), L.b()), L.c()))},
  {"v_maximum3_#", Floats, "# = # # #",
   LANE(mostOrNaN(mostOrNaN(L.a(), L.b()), L.c()))},
  {"v_minimummaximum_#", Floats, "# = # # #",
   LANE(mostOrNaN(leastOrNaN(L.a(), L.b()), L.c()))},
  {"v_maximumminimum_#", Floats, "# = # # #",
   LANE(leastOrNaN(mostOrNaN(L.a(), L.b()), L.c()))},

  // Parts of a float.
  {"v_floor_# s_floor_#", Floats, "# = #",
   LANE(exactly(L, std::floor(L.a().value())))},
  {"v_ceil_# s_ceil_#", Floats, "# = #",
   LANE(exactly(L, std::ceil(L.a().value())))},
  {"v_trunc_# s_trunc_#", Floats, "# = #",
   LANE(exactly(L, std::trunc(L.a().value())))},
  {"v_rndne_# s_rndne_#", Floats, "# = #",
   LANE(exactly(L, std::rint(L.a().value())))},
  {"v_fract_#", Floats, "# = #", LANE(fract(L.a()))},
  {"v_frexp_mant_#", Floats, "# = #", LANE(frexpMantissa(L.a()))},
  {"v_frexp_exp_i16_#", "f16", "i16 = #", LANE(frexpExponent(L.a()))},
  {"v_frexp_exp_i32_#", "f32 f64", "i32 = #", LANE(frexpExponent(L.a()))},
  {"v_cmp_class_#", Floats, "mask = # u16", LANE(isInClass(L.a(), L.B)),
   KeepsDenormalInputs},
  {"v_cmpx_class_#", Floats, "mask = # u16", LANE(isInClass(L.a(), L.B)),
   KeepsDenormalInputs | WritesExec},

  // Approximations.
  {"v_rcp_# v_rcp_iflag_# v_s_rcp_#", Floats, "# = #",
   LANE(estimate(L, Approximation::Reciprocal))},
  {"v_sqrt_# v_s_sqrt_#", Floats, "# = #",
   LANE(estimate(L, Approximation::Root))},
  {"v_rsq_# v_s_rsq_#", Floats, "# = #",
   LANE(estimate(L, Approximation::ReciprocalRoot))},
  {"v_exp_# v_s_exp_#", Floats, "# = #",
   LANE(estimate(L, Approximation::Exp2))},
  {"v_log_# v_s_log_#", Floats, "# = #",
   LANE(estimate(L, Approximation::Log2))},
  {"v_sin_#", Floats, "# = #",
   LANE(approximate(Approximation::SineOfTurns, L.a()))},
  {"v_cos_#", Floats, "# = #",
   LANE(approximate(Approximation::CosineOfTurns, L.a()))},

  // Steps of longer sequences.
  {"v_div_scale_#", "f32 f64", "# mask = # # #", LANE(scaleForDivision(L))},
  {"v_div_fmas_#", "f32 f64", "# = # # # vcc",
   LANE(divFmas(L.a(), L.b(), L.c(), L.Flag, L.Round)), KeepsDenormalInputs},
  {"v_div_fixup_#", Floats, "# = # # #", LANE(divFixup(L.a(), L.b(), L.c())),
   KeepsOtherHalf},
  {"v_div_fixup_legacy_#", "f16", "# = # # #",
   LANE(divFixup(L.a(), L.b(), L.c()))},
  {"v_trig_preop_#", "f64", "# = # u32", LANE(trigPreop(L.a(), L.B))},
  {"v_cubeid_#", "f32", "# = # # #", LANE(face(L).Id)},
  {"v_cubesc_#", "f32", "# = # # #", LANE(face(L).S)},
  {"v_cubetc_#", "f32", "# = # # #", LANE(face(L).T)},
  {"v_cubema_#", "f32", "# = # # #", LANE(face(L).MajorAxis)},

  // From one float to another.
  {"v_cvt_f32_# s_cvt_f32_#", "f16 bf16", "f32 = #",
   LANE(L.a().to(Format::Single))},
  {"s_cvt_hi_f32_f16", "", "f32 = 2f16",
   LANE(Float{Format::Half, L.A >> 16}.to(Format::Single))},
  {"v_cvt_f64_#", "f32", "f64 = #", LANE(L.a().to(Format::Double))},
  {"v_cvt_f16_# s_cvt_f16_#", "f32", "f16 = #",
   LANE(L.a().to(Format::Half, L.Round))},
  {"v_cvt_f32_#", "f64", "f32 = #", LANE(L.a().to(Format::Single, L.Round)),
   RoundsEitherWay},
  {"v_cvt_pkrtz_f16_# v_cvt_pk_rtz_f16_# s_cvt_pk_rtz_f16_#", "f32",
   "2f16 = # #", LANE(packTowardZero(L.a(), L.b()))},
  {"v_cvt_pk_#_f32", "f16 bf16", "2# = f32 f32",
   LANE(pair(L.a().to(L.ResultKind, L.Round).Bits,
             L.b().to(L.ResultKind, L.Round).Bits))},
  {"v_pack_b32_#", "f16", "2# = # #", LANE(pair(L.A, L.B))},
  {"v_cvt_f32_fp8", "", "f32 = b32", LANE(widen8(L, 0, false))},
  {"v_cvt_f32_bf8", "", "f32 = b32", LANE(widen8(L, 0, true))},
  {"v_cvt_pk_f32_fp8", "", "b64 = b16",
   LANE(pair(widen8(L, 0, false), widen8(L, 1, false), 32))},
  {"v_cvt_pk_f32_bf8", "", "b64 = b16",
   LANE(pair(widen8(L, 0, true), widen8(L, 1, true), 32))},
  {"v_cvt_pk_fp8_#", "f32", "b16 = # #",
   LANE(narrow8(L, false)), KeepsOtherHalf},
  {"v_cvt_pk_bf8_#", "f32", "b16 = # #",
   LANE(narrow8(L, true)), KeepsOtherHalf},

  // From integers.
  {"v_cvt_f16_#", "i16 u16", "f16 = #",
   LANE(Float::fromSigned(Format::Half, L.A, L.Round))},
  {"v_cvt_f32_# s_cvt_f32_#", "i32 u32", "f32 = #",
   LANE(Float::fromSigned(Format::Single, L.A, L.Round))},
  {"v_cvt_f64_#", "i32 u32", "f64 = #",
   LANE(Float::fromSigned(Format::Double, L.A))},
  {"v_cvt_f32_ubyte0", "", "f32 = u32", LANE(byte(L, 0))},
  {"v_cvt_f32_ubyte1", "", "f32 = u32", LANE(byte(L, 1))},
  {"v_cvt_f32_ubyte2", "", "f32 = u32", LANE(byte(L, 2))},
  {"v_cvt_f32_ubyte3", "", "f32 = u32", LANE(byte(L, 3))},
  {"v_cvt_off_f32_i4", "", "f32 = u32", LANE(fromOffset4(L.A))},

  // To integers.
  {"v_cvt_i16_#", "f16", "i16 = #", LANE(toSigned(L.a(), 16))},
  {"v_cvt_u16_#", "f16", "u16 = #", LANE(toUnsigned(L.a(), 16))},
  {"v_cvt_i32_# s_cvt_i32_#", "f32 f64", "i32 = #", LANE(toSigned(L.a(), 32))},
  {"v_cvt_u32_# s_cvt_u32_#", "f32 f64", "u32 = #",
   LANE(toUnsigned(L.a(), 32))},
  {"v_cvt_flr_i32_# v_cvt_floor_i32_#", "f32", "i32 = #",
   LANE(floorToSigned(L.a().value()))},
  {"v_cvt_rpi_i32_# v_cvt_nearest_i32_#", "f32", "i32 = #",
   LANE(floorToSigned(add(L.a(), exactly(L, 0.5)).value()))},
  {"v_cvt_norm_i16_#", "f16", "i16 = #", LANE(toSignedNorm16(L.a()))},
  {"v_cvt_norm_u16_#", "f16", "u16 = #", LANE(toUnsignedNorm16(L.a()))},
  {"v_cvt_pknorm_i16_# v_cvt_pk_norm_i16_#", "f16 f32", "b32 = # #",
   LANE(pair(toSignedNorm16(L.a()), toSignedNorm16(L.b())))},
  {"v_cvt_pknorm_u16_# v_cvt_pk_norm_u16_#", "f16 f32", "b32 = # #",
   LANE(pair(toUnsignedNorm16(L.a()), toUnsignedNorm16(L.b())))},
  {"v_cvt_pk_i16_#", "f32", "b32 = # #",
   LANE(packSigned16(toSigned(L.a(), 16), toSigned(L.b(), 16)))},
  {"v_cvt_pk_u16_#", "f32", "b32 = # #",
   LANE(pair(toUnsigned(L.a(), 16), toUnsigned(L.b(), 16)))},
  {"v_cvt_pk_u8_#", "f32", "b32 = # u32 b32", LANE(packByte(L.a(), L.B, L.C))},

  // Two at once.
  {"v_pk_add_#", "f16 f32", "# = # #", LANE(sum(L)), Packed},
  {"v_pk_mul_#", "f16 f32", "# = # #", LANE(product(L)), Packed},
  {"v_pk_fma_#", "f16 f32", "# = # # #", LANE(fused(L)), Packed},
  {"v_pk_fmac_#", "f16", "# = # # old", LANE(fused(L)), Packed},
  {"v_pk_min_# v_pk_min_num_#", "f16", "# = # #",
   LANE(least(L, L.a(), L.b())), Packed},
  {"v_pk_max_# v_pk_max_num_#", "f16", "# = # #",
   LANE(most(L, L.a(), L.b())), Packed},
  {"v_pk_minimum_#", "f16", "# = # #", LANE(leastOrNaN(L.a(), L.b())), Packed},
  {"v_pk_maximum_#", "f16", "# = # #", LANE(mostOrNaN(L.a(), L.b())), Packed},
  {"v_pk_minimum3_#", "f16", "# = # # #",
   LANE(leastOrNaN(leastOrNaN(L.a(), L.b()), L.c())), Packed},
  {"v_pk_maximum3_#", "f16", "# = # # #",
   LANE(mostOrNaN(mostOrNaN(L.a(), L.b()), L.c())), Packed},
};
// clang-format on

ArrayRef<Row> alu::floatRows() { return Rows; }

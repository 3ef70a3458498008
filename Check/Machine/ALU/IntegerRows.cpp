//===- IntegerRows.cpp - Integers in the vector ALU -----------------------===//

#include "Machine/ALU/Bits.h"
#include "Machine/ALU/Operation.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::alu;
using namespace quadrille::check::isa;

/// The flag is bit 64 of the sum.
static uint64_t wideMultiplyAdd(Lane &L, bool IsSigned) {
  uint64_t Product = L.A * L.B, Sum = Product + L.C;
  L.Flag = (Sum < Product) != (IsSigned && int64_t(Product ^ L.C) < 0);
  return Sum;
}

static uint64_t middle(uint64_t A, uint64_t B, uint64_t C) {
  return most(least(A, B), least(most(A, B), C));
}

static uint64_t dot(const Lane &L, unsigned Width, bool IsSigned) {
  return integerDot(L.A, IsSigned, L.B, IsSigned, L.C, Width, L.Clamp);
}

/// The sum is signed even if neither source is.
static uint64_t mixedDot(const Lane &L, unsigned Width) {
  return L.C + SignExtend64<32>(integerDot(L.A, L.Table & 1, L.B, L.Table & 2,
                                           0, Width, false));
}

static uint64_t saturatedByte(uint64_t A, int Least) {
  return middle(A, Least, Least + 255) & 0xff;
}

static uint64_t shiftedBytes(const Lane &L, int Least) {
  return saturatedByte(shiftSigned(L.A, L.C % 32), Least) |
         saturatedByte(shiftSigned(L.B, L.C % 32), Least) << 8;
}

// clang-format off
static constexpr Row Rows[] = {
  // Moves.
  {"v_mov_#", "b16 b32 b64", "# = #", LANE(L.A)},
  {"v_accvgpr_read_# v_accvgpr_write_# v_accvgpr_mov_#", "b32", "# = #",
   LANE(L.A)},
  {"v_movrels_#", "b32", "# = #", LANE(L.A), IndexesSource},
  {"v_movreld_#", "b32", "# = #", LANE(L.A), IndexesResult},
  {"v_movrelsd_#", "b32", "# = #", LANE(L.A), IndexesSource | IndexesResult},
  {"v_cndmask_#", "b16 b32", "# = # # mask", LANE(L.Flag ? L.B : L.A),
   MovesFloats},
  {"v_cvt_i32_i16", "", "i32 = i16", LANE(L.A)},
  {"v_cvt_u32_u16", "", "u32 = u16", LANE(L.A)},

  // Sums.
  {"v_add_# v_add_nc_#", "u16 u32 i32", "# = # #", LANE(L.A + L.B), Saturates},
  {"v_sub_# v_sub_nc_#", "u16 u32 i32", "# = # #", LANE(L.A - L.B), Saturates},
  {"v_add_# v_add_nc_#", "i16", "# = # #", LANE(L.A + L.B),
   Saturates | KeepsOtherHalf},
  {"v_sub_# v_sub_nc_#", "i16", "# = # #", LANE(L.A - L.B),
   Saturates | KeepsOtherHalf},
  {"v_subrev_# v_subrev_nc_#", "u16 u32", "# = # #",
   LANE(L.B - L.A), Saturates},
  {"v_add_co_#", "u32", "# mask = # #",
   LANE(carrying(L, L.A + L.B)), Saturates},
  {"v_sub_co_#", "u32", "# mask = # #",
   LANE(carrying(L, L.A - L.B)), Saturates},
  {"v_subrev_co_#", "u32", "# mask = # #", LANE(carrying(L, L.B - L.A)),
   Saturates},
  {"v_addc_co_# v_add_co_ci_#", "u32", "# mask = # # mask",
   LANE(carrying(L, L.A + L.B + L.Flag)), Saturates},
  {"v_subb_co_# v_sub_co_ci_#", "u32", "# mask = # # mask",
   LANE(carrying(L, L.A - L.B - L.Flag)), Saturates},
  {"v_subbrev_co_# v_subrev_co_ci_#", "u32", "# mask = # # mask",
   LANE(carrying(L, L.B - L.A - L.Flag)), Saturates},
  {"v_add3_#", "u32", "# = # # #", LANE(L.A + L.B + L.C)},
  {"v_xad_#", "u32", "# = # # #", LANE((L.A ^ L.B) + L.C)},
  {"v_add_lshl_#", "u32", "# = # # #", LANE((L.A + L.B) << L.C % 32)},
  {"v_lshl_add_#", "u32", "# = # # #", LANE((L.A << L.B % 32) + L.C)},
  {"v_lshl_add_#", "u64", "# = # u32 #",
   LANE((L.A << (L.B % 8 > 4 ? 0 : L.B % 8)) + L.C)},

  // Products.
  {"v_mul_lo_#", "u16", "# = # #", LANE(L.A * L.B), Saturates},
  {"v_mul_lo_#", "u32", "# = # #", LANE(L.A * L.B)},
  {"v_mul_hi_#", "u32 i32", "# = # #", LANE(L.A * L.B >> 32)},
  {"v_mul_#32_#24", "u i", "#32 = #24 #24", LANE(L.A * L.B), Saturates},
  {"v_mul_hi_#32_#24", "u i", "#32 = #24 #24", LANE(L.A * L.B >> 32)},
  {"v_mad_#32_#24", "u i", "#32 = #24 #24 #32",
   LANE(L.A * L.B + L.C), Saturates},
  {"v_mad_#32_#16", "u i", "#32 = #16 #16 #32",
   LANE(L.A * L.B + L.C), Saturates},
  {"v_mad_legacy_#", "u16 i16", "# = # # #", LANE(L.A * L.B + L.C), Saturates},
  {"v_mad_#", "u16 i16", "# = # # #", LANE(L.A * L.B + L.C),
   Saturates | KeepsOtherHalf},
  {"v_mad_u64_u32 v_mad_co_u64_u32", "", "u64 mask = u32 u32 u64",
   LANE(wideMultiplyAdd(L, false))},
  {"v_mad_i64_i32 v_mad_co_i64_i32", "", "i64 mask = i32 i32 i64",
   LANE(wideMultiplyAdd(L, true))},

  // Choices.
  {"v_min_#", "u16 i16 u32 i32", "# = # #", LANE(least(L.A, L.B))},
  {"v_max_#", "u16 i16 u32 i32", "# = # #", LANE(most(L.A, L.B))},
  {"v_min3_#", "u16 i16 u32 i32", "# = # # #",
   LANE(least(least(L.A, L.B), L.C)), KeepsOtherHalf},
  {"v_max3_#", "u16 i16 u32 i32", "# = # # #",
   LANE(most(most(L.A, L.B), L.C)), KeepsOtherHalf},
  {"v_med3_#", "u16 i16 u32 i32", "# = # # #",
   LANE(middle(L.A, L.B, L.C)), KeepsOtherHalf},
  {"v_minmax_#", "u32 i32", "# = # # #", LANE(most(least(L.A, L.B), L.C))},
  {"v_maxmin_#", "u32 i32", "# = # # #", LANE(least(most(L.A, L.B), L.C))},

  // Logic.
  {"v_not_#", "b16 b32", "# = #", LANE(~L.A)},
  {"v_and_#", "b16 b32", "# = # #", LANE(L.A & L.B)},
  {"v_or_#", "b16 b32", "# = # #", LANE(L.A | L.B)},
  {"v_xor_#", "b16 b32", "# = # #", LANE(L.A ^ L.B)},
  {"v_xnor_#", "b32", "# = # #", LANE(~(L.A ^ L.B))},
  {"v_or3_#", "b32", "# = # # #", LANE(L.A | L.B | L.C)},
  {"v_xor3_#", "b32", "# = # # #", LANE(L.A ^ L.B ^ L.C)},
  {"v_and_or_#", "b32", "# = # # #", LANE((L.A & L.B) | L.C)},
  {"v_bfi_#", "b32", "# = # # #", LANE((L.A & L.B) | (~L.A & L.C))},
  {"v_bitop3_#", "b16 b32", "# = # # #", LANE(bitOp3(L.A, L.B, L.C, L.Table)),
   TableInBitop3 | KeepsOtherHalf},

  // Shifts and fields.
  {"v_lshlrev_#", "b16 b32", "# = # #", LANE(L.B << L.A % L.Width)},
  {"v_lshrrev_#", "b16 b32", "# = # #", LANE(L.B >> L.A % L.Width)},
  {"v_ashrrev_#", "i16 i32", "# = # #", LANE(shiftSigned(L.B, L.A % L.Width))},
  {"v_lshlrev_#", "b64", "# = u32 #", LANE(L.B << L.A % 64)},
  {"v_lshrrev_#", "b64", "# = u32 #", LANE(L.B >> L.A % 64)},
  {"v_ashrrev_#", "i64", "# = u32 #", LANE(shiftSigned(L.B, L.A % 64))},
  {"v_lshl_or_#", "b32", "# = # # #", LANE(L.A << L.B % 32 | L.C)},
  {"v_bfe_#", "u32", "# = # # #", LANE(L.A >> L.B % 32 & ones(L.C % 32))},
  {"v_bfe_#", "i32", "# = # # #", LANE(signedField(L.A, L.B % 32, L.C % 32))},
  {"v_bfm_#", "b32", "# = # #", LANE(ones(L.A % 32) << L.B % 32)},
  {"v_alignbit_#", "b32", "# = # # u16", LANE((L.A << 32 | L.B) >> L.C % 32)},
  {"v_alignbyte_#", "b32", "# = # # u16", LANE(alignByte(L.A, L.B, L.C))},
  {"v_perm_#", "b32", "# = # # #", LANE(permuteBytes(L.A, L.B, L.C))},

  // Single bits.
  {"v_bfrev_#", "b32", "# = #", LANE(reverse(L.A, 32))},
  {"v_ffbl_# v_ctz_i32_#", "b32", "i32 = #", LANE(firstOne(L.A))},
  {"v_ffbh_# v_clz_i32_#", "u32", "i32 = #", LANE(zerosAboveOne(L.A, 32))},
  {"v_ffbh_# v_cls_#", "i32", "i32 = #", LANE(copiesOfSign(L.A, 32))},
  {"v_bcnt_u32_#", "b32", "# = # #", LANE(popcount(L.A) + L.B)},
  {"v_mbcnt_lo_u32_#", "b32", "# = # #",
   LANE(popcount(L.A & ones(L.Index)) + L.B)},
  {"v_mbcnt_hi_u32_#", "b32", "# = # #",
   LANE(popcount(L.A & ones(L.Index) >> 32) + L.B)},

  // Narrowing.
  {"v_cvt_pk_i16_#", "i32", "b32 = # #", LANE(packSigned16(L.A, L.B))},
  {"v_cvt_pk_u16_#", "u32", "b32 = # #", LANE(packUnsigned16(L.A, L.B))},
  {"v_sat_pk_u8_i16", "", "b16 = i32",
   LANE(saturatedByte(SignExtend64<16>(L.A), 0) |
        saturatedByte(shiftSigned(L.A, 16), 0) << 8)},
  {"v_ashr_pk_i8_#", "i32", "b16 = # # #", LANE(shiftedBytes(L, -128)),
   KeepsOtherHalf},
  {"v_ashr_pk_u8_#", "i32", "b16 = # # #", LANE(shiftedBytes(L, 0)),
   KeepsOtherHalf},

  // Differences.
  {"v_lerp_u8", "", "u32 = u32 u32 u32", LANE(lerpBytes(L.A, L.B, L.C))},
  {"v_sad_u8", "", "u32 = u32 u32 u32",
   LANE(sumOfDifferences(L.A, L.B, 8) + L.C), Saturates},
  {"v_sad_hi_u8", "", "u32 = u32 u32 u32",
   LANE((sumOfDifferences(L.A, L.B, 8) << 16) + L.C), Saturates},
  {"v_sad_u16", "", "u32 = u32 u32 u32",
   LANE(sumOfDifferences(L.A, L.B, 16) + L.C), Saturates},
  {"v_sad_u32", "", "u32 = u32 u32 u32",
   LANE(sumOfDifferences(L.A, L.B, 32) + L.C), Saturates},
  {"v_msad_u8", "", "u32 = u32 u32 u32",
   LANE(maskedSumOfDifferences(L.A, L.B) + L.C), Saturates},
  {"v_qsad_pk_u16_u8", "", "u64 = u64 u32 u64",
   LANE(quadSumOfDifferences(L.A, L.B, L.C, false))},
  {"v_mqsad_pk_u16_u8", "", "u64 = u64 u32 u64",
   LANE(quadSumOfDifferences(L.A, L.B, L.C, true))},

  // Dot products.
  {"v_dot2_u32_u16", "", "u32 = 2u16 2u16 u32",
   LANE(dot(L, 16, false)), ReadsClamp},
  {"v_dot2_i32_i16", "", "i32 = 2u16 2u16 i32",
   LANE(dot(L, 16, true)), ReadsClamp},
  {"v_dot4_u32_u8", "", "u32 = b32 b32 u32",
   LANE(dot(L, 8, false)), ReadsClamp},
  {"v_dot4_i32_i8", "", "i32 = b32 b32 i32", LANE(dot(L, 8, true)), ReadsClamp},
  {"v_dot8_u32_u4", "", "u32 = b32 b32 u32",
   LANE(dot(L, 4, false)), ReadsClamp},
  {"v_dot8_i32_i4", "", "i32 = b32 b32 i32", LANE(dot(L, 4, true)), ReadsClamp},
  {"v_dot2c_i32_i16", "", "i32 = b32 b32 old", LANE(dot(L, 16, true))},
  {"v_dot4c_i32_i8", "", "i32 = b32 b32 old", LANE(dot(L, 8, true))},
  {"v_dot8c_i32_i4", "", "i32 = b32 b32 old", LANE(dot(L, 4, true))},
  {"v_dot4_i32_iu8", "", "i32 = b32 b32 i32", LANE(mixedDot(L, 8)),
   Saturates | TableInNegLo},
  {"v_dot8_i32_iu4", "", "i32 = b32 b32 i32", LANE(mixedDot(L, 4)),
   Saturates | TableInNegLo},

  // Two halves at once.
  {"v_pk_add_#", "u16 i16", "# = # #", LANE(L.A + L.B), Packed | Saturates},
  {"v_pk_sub_#", "u16 i16", "# = # #", LANE(L.A - L.B), Packed | Saturates},
  {"v_pk_mul_lo_#", "u16", "# = # #", LANE(L.A * L.B), Packed},
  {"v_pk_mad_#", "u16 i16", "# = # # #", LANE(L.A * L.B + L.C),
   Packed | Saturates},
  {"v_pk_min_#", "u16 i16", "# = # #", LANE(least(L.A, L.B)), Packed},
  {"v_pk_max_#", "u16 i16", "# = # #", LANE(most(L.A, L.B)), Packed},
  {"v_pk_lshlrev_#", "b16", "# = # #", LANE(L.B << L.A % 16), Packed},
  {"v_pk_lshrrev_#", "b16", "# = # #", LANE(L.B >> L.A % 16), Packed},
  {"v_pk_ashrrev_#", "i16", "# = # #",
   LANE(shiftSigned(L.B, L.A % 16)), Packed},
  // Both halves are picked by op_sel.
  {"v_pk_mov_#", "b32", "# = # #", LANE(L.A), Packed},
};
// clang-format on

ArrayRef<Row> alu::integerRows() { return Rows; }

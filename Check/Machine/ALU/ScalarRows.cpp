//===- ScalarRows.cpp - Integers in the scalar ALU ------------------------===//

#include "Machine/ALU/Bits.h"
#include "Machine/ALU/Operation.h"
#include <cstdlib>

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::alu;

static uint64_t overflowing(Lane &L, uint64_t Exact) {
  L.Flag = !isInt<32>(int64_t(Exact));
  return Exact;
}

static uint64_t select(Lane &L, bool TakesFirst) {
  L.Flag = TakesFirst;
  return TakesFirst ? L.A : L.B;
}

/// A bit for each group of four that has one.
static uint64_t quadMask(uint64_t A) {
  uint64_t Result = 0;
  for (unsigned Quad = 0; Quad != 16; ++Quad)
    Result |= uint64_t((A >> Quad * 4 & 15) != 0) << Quad;
  return Result;
}

static uint64_t wholeQuads(uint64_t A) {
  return ((A | A >> 1 | A >> 2 | A >> 3) & 0x1111'1111'1111'1111) * 15;
}

static uint64_t doubleEachBit(uint64_t A) {
  uint64_t Result = 0;
  for (unsigned Bit = 0; Bit != 32; ++Bit)
    Result |= (A >> Bit & 1) * 3 << Bit * 2;
  return Result;
}

static uint64_t withBit(uint64_t A, unsigned Bit, bool Value) {
  return (A & ~(uint64_t(1) << Bit)) | uint64_t(Value) << Bit;
}

// clang-format off
static constexpr Row Rows[] = {
  // Moves.
  {"s_mov_#", "b32 b64", "# = #", LANE(L.A)},
  {"s_movk_i32 s_sext_i32_i16", "", "i32 = i16", LANE(L.A)},
  {"s_sext_i32_i8", "", "i32 = i8", LANE(L.A)},
  {"s_movrels_#", "b32 b64", "# = #", LANE(L.A), IndexesSource},
  {"s_movreld_#", "b32 b64", "# = #", LANE(L.A), IndexesResult},
  {"s_cselect_#", "b32 b64", "# = # # scc", LANE(L.Flag ? L.A : L.B)},
  {"s_cmov_#", "b32 b64", "# = # old scc", LANE(L.Flag ? L.A : L.B)},
  {"s_cmovk_i32", "", "i32 = i16 old scc", LANE(L.Flag ? L.A : L.B)},
  {"s_pack_ll_b32_b16", "", "b32 = b32 b32", LANE((L.A & 0xffff) | L.B << 16)},
  {"s_pack_hl_b32_b16", "", "b32 = b32 b32", LANE(L.A >> 16 | L.B << 16)},
  {"s_pack_lh_b32_b16", "", "b32 = b32 b32",
   LANE((L.A & 0xffff) | (L.B & 0xffff0000))},
  {"s_pack_hh_b32_b16", "", "b32 = b32 b32",
   LANE(L.A >> 16 | (L.B & 0xffff0000))},

  // Arithmetic.
  {"s_add_# s_add_co_#", "u32", "# scc = # #", LANE(carrying(L, L.A + L.B))},
  {"s_sub_# s_sub_co_#", "u32", "# scc = # #", LANE(carrying(L, L.A - L.B))},
  {"s_add_# s_add_co_#", "i32", "# scc = # #", LANE(overflowing(L, L.A + L.B))},
  {"s_sub_# s_sub_co_#", "i32", "# scc = # #", LANE(overflowing(L, L.A - L.B))},
  {"s_addc_# s_add_co_ci_#", "u32", "# scc = # # scc",
   LANE(carrying(L, L.A + L.B + L.Flag))},
  {"s_subb_# s_sub_co_ci_#", "u32", "# scc = # # scc",
   LANE(carrying(L, L.A - L.B - L.Flag))},
  {"s_addk_# s_addk_co_#", "i32", "# scc = i16 old",
   LANE(overflowing(L, L.A + L.B))},
  {"s_add_nc_#", "u64", "# = # #", LANE(L.A + L.B)},
  {"s_sub_nc_#", "u64", "# = # #", LANE(L.A - L.B)},
  {"s_lshl1_add_#", "u32", "# scc = # #", LANE(carrying(L, L.A * 2 + L.B))},
  {"s_lshl2_add_#", "u32", "# scc = # #", LANE(carrying(L, L.A * 4 + L.B))},
  {"s_lshl3_add_#", "u32", "# scc = # #", LANE(carrying(L, L.A * 8 + L.B))},
  {"s_lshl4_add_#", "u32", "# scc = # #", LANE(carrying(L, L.A * 16 + L.B))},
  {"s_mul_#", "i32 u64", "# = # #", LANE(L.A * L.B)},
  {"s_mulk_#", "i32", "# = i16 old", LANE(L.A * L.B)},
  {"s_mul_hi_#", "i32 u32", "# = # #", LANE(L.A * L.B >> 32)},
  {"s_abs_#", "i32", "# nonzero = #", LANE(std::abs(int64_t(L.A)))},
  {"s_absdiff_#", "i32", "# nonzero = # #",
   LANE(std::abs(SignExtend64<32>(L.A - L.B)))},
  {"s_min_#", "i32 u32", "# scc = # #",
   LANE(select(L, int64_t(L.A) < int64_t(L.B)))},
  {"s_max_#", "i32 u32", "# scc = # #",
   LANE(select(L, int64_t(L.A) >= int64_t(L.B)))},

  // Logic.
  {"s_not_#", "b32 b64", "# nonzero = #", LANE(~L.A)},
  {"s_and_#", "b32 b64", "# nonzero = # #", LANE(L.A & L.B)},
  {"s_or_#", "b32 b64", "# nonzero = # #", LANE(L.A | L.B)},
  {"s_xor_#", "b32 b64", "# nonzero = # #", LANE(L.A ^ L.B)},
  {"s_nand_#", "b32 b64", "# nonzero = # #", LANE(~(L.A & L.B))},
  {"s_nor_#", "b32 b64", "# nonzero = # #", LANE(~(L.A | L.B))},
  {"s_xnor_#", "b32 b64", "# nonzero = # #", LANE(~(L.A ^ L.B))},
  {"s_andn2_# s_and_not1_#", "b32 b64", "# nonzero = # #", LANE(L.A & ~L.B)},
  {"s_orn2_# s_or_not1_#", "b32 b64", "# nonzero = # #", LANE(L.A | ~L.B)},
  // These two are only there with _saveexec or _wrexec.
  {"s_andn1_# s_and_not0_#", "b32 b64", "# nonzero = # #", LANE(~L.A & L.B)},
  {"s_orn1_# s_or_not0_#", "b32 b64", "# nonzero = # #", LANE(~L.A | L.B)},

  // Shifts and fields.
  {"s_lshl_#", "b32 b64", "# nonzero = # u32", LANE(L.A << L.B % L.Width)},
  {"s_lshr_#", "b32 b64", "# nonzero = # u32", LANE(L.A >> L.B % L.Width)},
  {"s_ashr_#", "i32 i64", "# nonzero = # u32",
   LANE(shiftSigned(L.A, L.B % L.Width))},
  {"s_bfe_#", "u32 u64", "# nonzero = # u32",
   LANE(L.A >> L.B % L.Width & ones(L.B >> 16 & 127))},
  {"s_bfe_#", "i32 i64", "# nonzero = # u32",
   LANE(signedField(L.A, L.B % L.Width, L.B >> 16 & 127))},
  {"s_bfm_b32", "", "b32 = u32 u32", LANE(ones(L.A % 32) << L.B % 32)},
  {"s_bfm_b64", "", "b64 = u32 u32", LANE(ones(L.A % 64) << L.B % 64)},

  // Single bits.
  {"s_bitcmp0_#", "b32 b64", "scc = # u32", LANE(~L.A >> L.B % L.Width & 1)},
  {"s_bitcmp1_#", "b32 b64", "scc = # u32", LANE(L.A >> L.B % L.Width & 1)},
  {"s_bitset0_b32", "", "b32 = u32 old", LANE(withBit(L.B, L.A % 32, false))},
  {"s_bitset0_b64", "", "b64 = u32 old", LANE(withBit(L.B, L.A % 64, false))},
  {"s_bitset1_b32", "", "b32 = u32 old", LANE(withBit(L.B, L.A % 32, true))},
  {"s_bitset1_b64", "", "b64 = u32 old", LANE(withBit(L.B, L.A % 64, true))},
  {"s_brev_#", "b32 b64", "# = #", LANE(reverse(L.A, L.Width))},
  {"s_bcnt0_i32_#", "b32 b64", "i32 nonzero = #",
   LANE(L.Width - popcount(L.A))},
  {"s_bcnt1_i32_#", "b32 b64", "i32 nonzero = #", LANE(popcount(L.A))},
  {"s_ff0_i32_#", "b32 b64", "i32 = #", LANE(firstOne(~L.A & ones(L.Width)))},
  {"s_ff1_i32_# s_ctz_i32_#", "b32 b64", "i32 = #", LANE(firstOne(L.A))},
  {"s_flbit_i32_b# s_clz_i32_u#", "32 64", "i32 = b#",
   LANE(zerosAboveOne(L.A, L.Width))},
  {"s_flbit_i32 s_cls_i32", "", "i32 = i32", LANE(copiesOfSign(L.A, 32))},
  {"s_flbit_i32_# s_cls_i32_#", "i64", "i32 = #", LANE(copiesOfSign(L.A, 64))},
  {"s_wqm_#", "b32 b64", "# nonzero = #", LANE(wholeQuads(L.A))},
  {"s_quadmask_#", "b32 b64", "# nonzero = #", LANE(quadMask(L.A))},
  {"s_bitreplicate_b64_b32", "", "b64 = b32", LANE(doubleEachBit(L.A))},
};
// clang-format on

ArrayRef<Row> alu::scalarRows() { return Rows; }

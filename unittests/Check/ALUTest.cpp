// Values worked out by hand from AMD's descriptions of the instructions.

#include "Snippet.h"
#include "World/Primitives.h"
#include "World/Witnesses.h"
#include "llvm/ADT/bit.h"
#include "gtest/gtest.h"
#include <algorithm>
#include <cmath>
#include <random>

using namespace quadrille::check;

namespace {

/// The inputs go to registers 1 to 3 of both files. Register 0 of each starts
/// as 0xaaaabbbb.
struct Case {
  const char *Code;
  std::array<uint32_t, 3> In;
  uint32_t Out;
  /// The lane of v0 to look at, or for scalar code the value of SCC.
  unsigned Extra = 0;
};

constexpr uint32_t One = 0x3f800000, Two = 0x40000000, Minus = 0x80000000,
                   Quiet = 0x7fc00000, Signaling = 0x7f800001;
constexpr uint32_t KeepsDenormals = 0xf0, Flushes = 0;

void expect(const char *Target, std::initializer_list<Case> Cases,
            uint32_t Mode = KeepsDenormals | ModeRegister::DX10Clamp,
            bool IsScalar = false) {
  Snippet S(Target);
  const Wave Fresh = S.W;
  for (const Case &C : Cases) {
    SCOPED_TRACE(testing::Message() << Target << ": " << C.Code);
    S.W = Fresh;
    S.W.Mode.Bits = Mode;
    for (unsigned N = 0; N != 4; ++N)
      S.W.V[N].fill(S.W.S[N] = N ? C.In[N - 1] : 0xaaaabbbb);
    S.run(C.Code);
    uint32_t Got = IsScalar ? S.W.S[0] : S.W.V[0][C.Extra];
    EXPECT_EQ(Got, C.Out) << std::hex << Got;
    EXPECT_EQ(S.W.SCC, IsScalar && C.Extra);
  }
}

void expectScalar(const char *Target, std::initializer_list<Case> Cases) {
  expect(Target, Cases, KeepsDenormals, true);
}

} // namespace

// clang-format off
TEST(ALU, ScalarIntegers) {
  expectScalar("gfx900", {
    {"s_add_u32 s0, s1, s2", {~0u, 2}, 1, true},
    {"s_add_i32 s0, s1, s2", {~0u, 2}, 1},
    {"s_sub_i32 s0, s1, 1", {Minus}, 0x7fffffff, true},
    {"s_sub_u32 s0, 0, 1 & s_subb_u32 s0, s1, s1", {5}, ~0u, true},
    {"s_addk_i32 s0, 0xffff", {}, 0xaaaabbba},
    {"s_lshl2_add_u32 s0, s1, 1", {0x40000001}, 5, true},
    {"s_mul_hi_i32 s0, s1, 2", {Minus}, ~0u},
    {"s_min_u32 s0, s1, -1", {3}, 3, true},
    {"s_absdiff_i32 s0, s1, 1", {Minus}, 0x7fffffff, true},
    {"s_bfe_i32 s0, s1, 0x40004", {0x90}, 0xfffffff9, true},
    {"s_bfe_u32 s0, s1, 0x200000", {Minus}, Minus, true},
    {"s_ashr_i64 s[0:1], s[2:3], 48", {0, 0, Minus}, 0xffff8000, true},
    {"s_andn2_b32 s0, s1, s2", {6, 7}, 0},
    {"s_not_b32 s0, -1", {}, 0},
    {"s_flbit_i32 s0, s1", {0xfff00000}, 12},
    {"s_ff1_i32_b64 s0, s[2:3]", {0, 0, 4}, 34},
    {"s_wqm_b32 s0, s1", {0x80201}, 0xf0f0f, true},
    {"s_bitset0_b32 s0, 33", {}, 0xaaaabbb9},
    {"s_cmpk_lt_i32 s1, 0xffff & s_cselect_b32 s0, 1, 2", {0}, 2},
    {"s_cmpk_lt_u32 s1, 0xffff & s_cselect_b32 s0, 1, 2", {0}, 1, true},
    {"s_mov_b32 m0, 2 & s_movrels_b32 s0, s1", {1, 2, 3}, 3},
    {"s_mov_b32 s5, 0 & s_getpc_b64 s[0:1]", {}, 8}});
}

TEST(ALU, ExecAndMode) {
  expectScalar("gfx1030", {
    {"s_and_saveexec_b32 s0, 6", {}, ~0u, true},
    {"s_mov_b32 exec_lo, 3 & s_andn2_saveexec_b32 s0, 6 & s_mov_b32 s0, exec_lo", {}, 4, true},
    {"s_mov_b32 exec_lo, 3 & s_andn1_wrexec_b32 s0, 6", {}, 1, true},
    {"v_cmpx_gt_u32 3, v9 & s_mov_b32 s0, exec_lo", {}, 7},
    {"s_mov_b32 exec_lo, 6 & v_cmp_eq_u32 s0, v1, v1", {}, 6},
    {"s_denorm_mode 9 & s_round_mode 3 & s_getreg_b32 s0, hwreg(HW_REG_MODE, 1, 7)", {}, 0x49},
    {"s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 6 & s_getreg_b32 s0, hwreg(HW_REG_MODE)", {}, 0xe0}});
}

TEST(ALU, Constants) {
  expect("gfx1030", {
    {"v_mov_b32 v0, 0.15915494", {}, 0x3e22f983},
    {"v_add_f16 v0, 2.0, v1", {}, 0xaaaa4000},
    {"v_add_f64 v[4:5], 0x40200000, 0 & v_mov_b32 v0, v5", {}, 0x40200000},
    {"v_lshrrev_b64 v[0:1], 32, -2", {}, ~0u},
    {"v_lshrrev_b64 v[0:1], 32, 0x80000000", {}, 0},
    {"v_pk_add_f16 v0, v1, 1.0", {}, 0x3c00},
    {"v_pk_add_f16 v0, v1, 1.0 op_sel_hi:[1,0]", {}, 0x3c003c00},
    {"v_pk_add_u16 v0, v1, -2", {}, 0xfffffffe},
    {"v_fmamk_f32 v0, v1, 0x40400000, v2", {Two, One}, 0x40e00000}});
}

TEST(ALU, VectorIntegers) {
  expect("gfx900", {
    {"v_sub_u32 v0, v1, v2 clamp", {1, 2}, 0},
    {"v_add_i32 v0, v1, v1 clamp", {Minus}, Minus},
    {"v_add_co_u32 v0, vcc, v1, v1 & v_addc_co_u32 v0, vcc, 4, v2, vcc", {Minus}, 5},
    {"v_mul_i32_i24 v0, v1, v2", {0x12ffffff, 3}, 0xfffffffd},
    {"v_mad_i64_i32 v[0:1], vcc, v1, v2, 0 & v_mov_b32 v0, v1", {~0u, 3}, ~0u},
    {"v_bfe_u32 v0, v1, 0, 32", {5}, 0},
    {"v_med3_i32 v0, v1, v2, v3", {~0u, 9, 4}, 4},
    {"v_med3_u32 v0, v1, v2, v3", {~0u, 9, 4}, 9},
    {"v_perm_b32 v0, v1, v2, v3", {0x11223344, 0x8000, 0x0c080d05}, 0x00ffff33},
    {"v_alignbit_b32 v0, v1, v2, 36", {0x1, 0x20}, 0x10000002},
    {"v_msad_u8 v0, v1, v2, 1", {0x0905, 0x0008}, 4},
    {"v_mbcnt_lo_u32_b32 v0, -1, 0 & v_mbcnt_hi_u32_b32 v0, -1, v0", {}, 40, 40}});
  expect("gfx950", {
    {"v_bitop3_b32 v0, v1, v2, v3 bitop3:0xca", {0xf0, 0xcc, 0xaa}, 0xca},
    {"v_dot4_i32_i8 v0, v1, v2, 1", {0x02ff, 0x0304}, 3},
    {"v_accvgpr_write_b32 a3, v1 & v_accvgpr_read_b32 v0, a3", {7}, 7}});
}

TEST(ALU, TheOtherHalf) {
  expect("gfx900", {
    {"v_add_u16 v0, v1, v2", {0x10001, 2}, 3},
    {"v_mad_legacy_u16 v0, v1, v2, 0", {2, 3}, 6},
    {"v_mad_u16 v0, v1, v2, 0", {2, 3}, 0xaaaa0006},
    {"v_mad_u16 v0, v1, v2, 0 op_sel:[1,0,0,1]", {0x20000, 3}, 0x0006bbbb}});
  expect("gfx1030", {{"v_add_nc_u16 v0, v1, v2", {0x10001, 2}, 0xaaaa0003}});
  expect("gfx1100,+real-true16", {
    {"v_add_f16 v0.h, v1.l, v1.h", {0x3c004000}, 0x4200bbbb},
    {"v_fmac_f16_e64 v0.h, v1.l, v1.h", {0}, 0xaaaabbbb},
    {"v_cndmask_b16 v0.l, -v1.h, v2.l, s3", {0x12340000}, 0xaaaa9234},
    {"v_swap_b16 v0.l, v0.h", {}, 0xbbbbaaaa}});
}

TEST(ALU, SDWA) {
  expect("gfx900", {
    {"v_mov_b32_sdwa v0, sext(v1) src0_sel:BYTE_1", {0x8000}, 0xffffff80},
    {"v_mov_b32_sdwa v0, v1 dst_sel:BYTE_1 dst_unused:UNUSED_PAD", {0x181}, 0x8100},
    {"v_mov_b32_sdwa v0, v1 dst_sel:BYTE_1 dst_unused:UNUSED_SEXT", {0x181}, 0xffff8100},
    {"v_mov_b32_sdwa v0, v1 dst_sel:BYTE_1 dst_unused:UNUSED_PRESERVE", {0x181}, 0xaaaa81bb},
    {"v_cvt_f32_f16_sdwa v0, -v1 src0_sel:WORD_1", {0x3c000000}, Minus | One}});
}

TEST(ALU, PackedAndMixed) {
  expect("gfx1030", {
    {"v_pk_sub_i16 v0, v1, v1 op_sel:[0,1] op_sel_hi:[1,0] clamp", {0x80000001}, 0x80007fff},
    {"v_pk_mul_f16 v0, v1, v1 neg_hi:[1,0]", {0x40003c00}, 0xc4003c00},
    {"v_fma_mix_f32 v0, v1, v2, 1.0 op_sel:[1,0,0] op_sel_hi:[1,0,0]", {0x40000000, Two}, 0x40a00000},
    {"v_fma_mixhi_f16 v0, v1, v2, 0", {One, Minus | Two}, 0xc000bbbb},
    {"v_dot2_f32_f16 v0, v1, v1, 1.0 neg_lo:[1,0,0]", {0x40003c00}, 0x40800000},
    {"v_cvt_pkrtz_f16_f32 v0, v1, v2", {0x3f803fff, 0x7f000000}, 0x7bff3c01}});
  expect("gfx942", {
    {"v_pk_add_f32 v[0:1], v[2:3], 1.0 op_sel:[1,0]", {0, 0, One}, Two},
    {"v_pk_mov_b32 v[0:1], v[2:3], v[2:3] op_sel:[1,0] & v_mov_b32 v0, v1", {1, 2, 3}, 2},
    {"v_cvt_f32_fp8 v0, v1", {0x40}, One}});
  expect("gfx1200", {{"v_cvt_f32_fp8_e64 v0, v1 byte_sel:1", {0x4000}, Two}});
}

TEST(ALU, Denormals) {
  const Case Sum = {"v_add_f32 v0, v1, v1", {1}, 2};
  expect("gfx900", {
    Sum,
    {"v_mad_f32 v0, v1, 1.0, v1", {1}, 0},
    {"v_sqrt_f32 v0, v1", {1}, 0},
    {"v_mul_f32_e64 v0, v1, v1 mul:2", {One}, One}});
  expect("gfx900", {
    {Sum.Code, {1}, 0},
    {"v_mul_f32 v0, -0.5, v1", {0x800000}, Minus},
    {"v_cmp_class_f32 vcc, v1, v2 & v_cndmask_b32 v0, 0, v2, vcc", {1, 0x80}, 0x80},
    {"v_mul_f32_e64 v0, v1, v1 mul:4", {One}, 0x40800000},
    {"v_mul_f32_e64 v0, v1, v2 div:2", {One, Minus}, 0}}, Flushes);
}

TEST(ALU, NaNsAndZeros) {
  const Case Least = {"v_min_f32 v0, v1, v2", {Signaling, One}, One};
  expect("gfx1030", {
    Least,
    {"v_max_f32 v0, v1, v2", {0, Minus}, 0},
    {"v_med3_f32 v0, v1, 4.0, 2.0", {Quiet}, Two},
    {"v_add_f32_e64 v0, v1, v1 clamp", {Quiet}, 0},
    {"v_add_f32_e64 v0, v1, v1 clamp", {Two}, One},
    {"v_mul_legacy_f32 v0, v1, v2", {Quiet, Minus}, 0},
    {"v_cvt_i32_f32 v0, v1", {Quiet}, 0},
    {"v_fract_f32 v0, v1", {0x80800000}, One - 1},
    {"v_cmp_nge_f32 vcc_lo, v1, v1 & v_cndmask_b32_e64 v0, 0, 1, vcc_lo", {Quiet}, 1}});
  expect("gfx1030", {
    {Least.Code, Least.In, Quiet | Signaling},
    {"v_max_f32_e64 v0, v1, v1 clamp", {Quiet}, Quiet}}, ModeRegister::IEEE);
  expect("gfx1200", {
    Least,
    {"v_minimum_f32 v0, v1, v2", {One, Quiet}, Quiet},
    {"v_max_f32_e64 v0, v1, v1 clamp", {Quiet}, 0}}, ModeRegister::IEEE);
}

TEST(ALU, Rounding) {
  expect("gfx1030", {
    {"v_add_f32 v0, v1, v2", {One, 1}, One},
    {"s_round_mode 1 & v_add_f32 v0, v1, v2", {One, 1}, One + 1},
    {"s_round_mode 4 & v_cvt_f16_f32 v0, v1", {One + 1}, 0xaaaa3c01}});
  expectScalar("gfx1200", {
    {"s_fmac_f32 s1, s2, s2 & s_cvt_f16_f32 s0, s1", {One, Two}, 0x4500},
    {"v_s_rcp_f32 s0, s1", {Two}, 0x3f000000}});
}

TEST(ALU, OtherLanes) {
  expect("gfx900", {
    {"v_mov_b32_dpp v0, v9 quad_perm:[3,2,1,0]", {}, 6, 5},
    {"v_mov_b32_dpp v0, v9 row_shr:2", {}, 17, 19},
    {"v_mov_b32_dpp v0, v9 row_shr:2", {}, 0xaaaabbbb, 17},
    {"v_mov_b32_dpp v0, v9 row_shr:2 bound_ctrl:1", {}, 0, 17},
    {"v_mov_b32_dpp v0, v9 row_ror:2", {}, 31, 17},
    {"v_mov_b32_dpp v0, v9 row_bcast:15 row_mask:0xa", {}, 47, 50},
    {"v_mov_b32_dpp v0, v9 row_bcast:15 row_mask:0xa", {}, 0xaaaabbbb, 40},
    {"v_mov_b32_dpp v0, v9 wave_shr:1", {}, 31, 32},
    {"s_set_gpr_idx_on 2, gpr_idx(SRC0) & v_mov_b32 v0, v1 & s_set_gpr_idx_off", {1, 2, 3}, 3}});
  expect("gfx1100", {
    {"s_mov_b32 exec_lo, 1 & v_mov_b32_dpp v0, v9 row_xmask:3", {}, 0xaaaabbbb},
    {"s_mov_b32 exec_lo, 1 & v_mov_b32_dpp v0, v9 row_xmask:3 fi:1", {}, 3},
    {"v_mov_b32_dpp v0, v9 dpp8:[7,6,5,4,3,2,1,0]", {}, 14, 9},
    {"v_permlanex16_b32 v0, v9, s1, s2", {0, 0x50}, 21, 9},
    {"v_readlane_b32 s0, v9, 37 & v_writelane_b32 v0, s0, 2", {}, 5, 2},
    {"s_mov_b32 m0, 1 & v_movrels_b32 v0, v1", {1, 2}, 2},
    {"v_dual_mov_b32 v1, v2 :: v_dual_mov_b32 v0, v1", {1, 2}, 1},
    {"v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v1, v2", {1, 2}, 1}});
  expect("gfx1100,+wavefrontsize64", {{"v_permlane64_b32 v0, v9", {}, 35, 3}});
}
// clang-format on

TEST(ALU, DivisionRoundsCorrectly) {
  Snippet S("gfx1030");
  auto Divide = S.bind(R"(
    v_div_scale_f32 v3, s0, v2, v2, v1
    v_div_scale_f32 v4, vcc_lo, v1, v2, v1
    v_rcp_f32 v5, v3
    v_fma_f32 v6, -v3, v5, 1.0
    v_fmac_f32 v5, v6, v5
    v_mul_f32 v6, v4, v5
    v_fma_f32 v7, -v3, v6, v4
    v_fmac_f32 v6, v7, v5
    v_fma_f32 v3, -v3, v6, v4
    v_div_fmas_f32 v3, v3, v5, v6
    v_div_fixup_f32 v0, v3, v2, v1)");
  std::mt19937 Random(1);
  auto Draw = [&]() -> uint32_t {
    constexpr uint32_t Masks[] = {~0u, 0x80ffffff, 0xff800001, 0x8000000f};
    uint32_t Bits = Random();
    Bits &= Masks[Random() % 4];
    return Random() % 8 ? Bits : Bits | 0x7e000000;
  };
  for (unsigned Round = 0; Round != 4000; ++Round) {
    for (unsigned N : {1, 2})
      std::generate(S.W.V[N].begin(), S.W.V[N].end(), Draw);
    S.run(Divide);
    for (unsigned Lane = 0; Lane != 32; ++Lane) {
      auto At = [&](unsigned N) {
        return llvm::bit_cast<float>(S.W.V[N][Lane]);
      };
      float Right = At(1) / At(2);
      ASSERT_TRUE(std::isnan(Right)
                      ? std::isnan(At(0))
                      : S.W.V[0][Lane] == llvm::bit_cast<uint32_t>(Right))
          << std::hexfloat << At(1) << " / " << At(2) << " gave " << At(0);
    }
  }
}

TEST(ALU, MatrixProductsFindTheirLanes) {
  // Only row 6 of A and column 3 of B are not zero.
  auto Expect = [](const char *Target, const char *Code, unsigned Side,
                   unsigned Dword, unsigned Lane, float Sum) {
    Snippet S(Target);
    for (unsigned First = 0; First != 64; First += Side) {
      S.W.V[16][First + 6] = 0x40003c00;
      S.W.V[24][First + 3] = 0x40004000;
    }
    S.run(Code);
    EXPECT_EQ(llvm::bit_cast<float>(S.W.V[Dword][Lane]), Sum) << Code;
    EXPECT_EQ(S.W.V[Dword][Lane + 1], One) << Code;
  };
  Expect("gfx1100", "v_wmma_f32_16x16x16_f16 v[0:7], v[16:23], v[24:31], 1.0",
         16, 3, 3, 7);
  Expect("gfx1200", "v_wmma_f32_16x16x16_f16 v[0:7], v[16:19], v[24:27], 1.0",
         16, 6, 3, 13);
  Expect("gfx942", "v_mfma_f32_16x16x16_f16 v[0:3], v[16:17], v[24:25], 1.0",
         16, 2, 19, 25);
  Expect("gfx90a", "v_mfma_f32_32x32x8f16 v[0:15], v[16:17], v[24:25], 1.0", 32,
         2, 35, 13);
}

TEST(ALU, SegmentsOfTwoOverPiAddUp) {
  Float Small = Float::from(Format::Double, 1);
  EXPECT_EQ(isa::trigPreop(Small, 0).Bits, 0x3fe45f306dc9c882u);
  EXPECT_EQ(isa::trigPreop(Small, 1).Bits, 0x3c94a7f09d5f47d4u);
}

TEST(ALU, RecordsWhatAModifierHides) {
  Snippet S("gfx900");
  Witnesses Seen;
  S.W.Computed = &Seen;
  S.W.FirstThread = 64;
  S.run("v_mad_f32 v0, 4.0, 4.0, 1.0 clamp");
  Seen.seal();
  for (double Value : {16, 17, 1})
    EXPECT_TRUE(Seen.contains(70, Float::from(Format::Single, Value)));
  EXPECT_FALSE(Seen.contains(6, Float::from(Format::Single, 17)));
}

TEST(ALU, DoesNotGuess) {
  Snippet S("gfx1030");
  for (const char *Code :
       {"v_mullit_f32 v0, v1, v2, v3", "v_cvt_i32_f32_e64 v0, v1 mul:2",
        "s_getreg_b32 s0, hwreg(HW_REG_STATUS)"})
    EXPECT_FALSE(S.bind(Code).at(0)) << Code;
  S.run("s_round_mode 1");
  EXPECT_STRNE(S.bind("v_cvt_f32_f64 v0, v[0:1]").at(0)(S.W), nullptr);
}

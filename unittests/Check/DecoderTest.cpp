// What the decoder makes of encodings.

#include "Snippet.h"
#include "llvm/ADT/STLExtras.h"
#include "gtest/gtest.h"

using namespace quadrille::check;

static bool lists(llvm::ArrayRef<Registers> All, bool IsVector, unsigned First,
                  unsigned Count) {
  return llvm::any_of(All, [&](Registers R) {
    return R.IsVector == IsVector && R.First == First && R.Count == Count;
  });
}

TEST(Decoder, GivesOperandsAndModifiers) {
  Snippet S("gfx1030");
  auto Code = S.assemble("v_fma_f32 v1, -|v2|, neg(0.5), 0x1234 clamp mul:2 &"
                         "global_load_dwordx2 v[2:3], v[4:5], off offset:-8 &"
                         "ds_swizzle_b32 v0, v1 offset:swizzle(SWAP,2)");
  ASSERT_EQ(Code.size(), 3u);
  EXPECT_EQ(Code[0].Name, "v_fma_f32");
  EXPECT_EQ(Code[0].Size, 12u);
  EXPECT_TRUE(Code[0].Operands[1].Neg && Code[0].Operands[1].Abs);
  EXPECT_TRUE(Code[0].Operands[2].Neg);
  EXPECT_EQ(Code[0].Operands[2].Kind, Operand::Real);
  EXPECT_EQ(Code[0].Operands[3].Kind, Operand::Literal);
  EXPECT_EQ(Code[0].number("mul"), 2);
  EXPECT_EQ(Code[1].Operands[2].Kind, Operand::Off);
  EXPECT_EQ(Code[1].number("offset"), -8);
  EXPECT_TRUE(lists(Code[1].Writes, true, 2, 2));
  EXPECT_TRUE(lists(Code[1].Reads, true, 4, 2));
  EXPECT_EQ(Code[2].number("offset"), 0x81f);
}

TEST(Decoder, TellsTheModifierA16FromTheRegister) {
  auto Code = Snippet("gfx90a").assemble(
      "image_load a16, v0, s[0:7] dmask:0x1 unorm a16");
  ASSERT_EQ(Code[0].Operands.size(), 3u);
  EXPECT_EQ(Code[0].Operands[0].Reg.First, FirstAGPR + 16);
  EXPECT_TRUE(Code[0].has("a16"));
}

TEST(Decoder, ListsScatteredAddresses) {
  auto Code = Snippet("gfx1100").assemble(
      "image_sample v0, [v7, v3], s[0:7], s[8:11] dmask:0x1 dim:2D");
  EXPECT_EQ(Code[0].Operands[1].Dwords, (llvm::SmallVector<uint16_t, 4>{7, 3}));
  EXPECT_EQ(Code[0].text("dim"), "SQ_RSRC_IMG_2D");
}

TEST(Decoder, SizesAnImplicitMaskByTheWave) {
  const char *Code = "v_div_fmas_f32 v0, v1, v2, v3";
  EXPECT_TRUE(
      lists(Snippet("gfx1030").assemble(Code)[0].Reads, false, sreg::VCC, 1));
  EXPECT_TRUE(
      lists(Snippet("gfx900").assemble(Code)[0].Reads, false, sreg::VCC, 2));
}

TEST(Decoder, RefusesWhatIsNoInstruction) {
  auto Decodes = [](const char *Target, std::array<uint32_t, 3> Words) {
    return Snippet(Target)
        .Reader.decode({reinterpret_cast<uint8_t *>(Words.data()), 12}, 0)
        .has_value();
  };
  EXPECT_FALSE(Decodes("gfx900", {0xffffffff, 0xffffffff}));
  // LLVM crashes on each of these.
  EXPECT_FALSE(Decodes("gfx900", {0x437a8cf9, 0x000700be}));
  EXPECT_FALSE(Decodes("gfx900", {0xd0c80061, 0x000000ff}));
  EXPECT_FALSE(Decodes("gfx900", {0xd0c600ff, 0x0000013f}));
  EXPECT_FALSE(Decodes("gfx1200", {0xbeca52ff, 0x8cb041d9}));
}

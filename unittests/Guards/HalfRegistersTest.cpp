#include "quadrille/Guards/Guards.h"
#include "quadrille/Testing/MIRTest.h"

using namespace llvm;
using namespace quadrille;

namespace {
class HalfRegisters : public MIRTest {
protected:
  void split(StringRef Body, StringRef Processor = "gfx1100") {
    SnippetStage = Stage::Banked;
    load(Processor, Body);
    run(createHalfRegistersPass());
  }
};
} // namespace

static constexpr StringLiteral ScalarPair = R"(
  %pair:sgpr(<2 x s16>) = COPY $sgpr0
  %low:sgpr(s16), %high:sgpr(s16) = G_UNMERGE_VALUES %pair)";

TEST_F(HalfRegisters, AScalarHighHalfIsAShift) {
  split(ScalarPair);
  check(R"(CHECK: G_CONSTANT i32 16
           CHECK: [[SHIFTED:%[0-9]+]]:sgpr(s32) = G_LSHR
           CHECK: %high:sgpr(s16) = G_TRUNC [[SHIFTED]])");
}

TEST_F(HalfRegisters, OtherProcessorsNeedNothing) {
  split(ScalarPair, "gfx1030");
  checkUnchanged();
}

TEST_F(HalfRegisters, AVectorHalfKeepsItsNarrowClass) {
  split(R"(%four:vgpr(<4 x s16>) = COPY $vgpr0_vgpr1
           %a:vgpr(s16), %b:vgpr(s16), %c:vgpr(s16), %d:vgpr(s16) = G_UNMERGE_VALUES %four)");
  check(R"(CHECK: %a:vgpr_16(s16), %b:vgpr_16(s16) = G_UNMERGE_VALUES
           CHECK: %c:vgpr_16(s16), %d:vgpr_16(s16) = G_UNMERGE_VALUES)");
}

TEST_F(HalfRegisters, AMixInstructionIsShownWhichHalfItReads) {
  split(R"(%pair:vgpr(<2 x s16>) = COPY $vgpr0
           %low:vgpr(s16), %high:vgpr(s16) = G_UNMERGE_VALUES %pair
           %wide:vgpr(s32) = G_FPEXT %high
           %sum:vgpr(s32) = G_FMA %wide, %wide, %wide)");
  check(R"(CHECK: [[SHIFTED:%[0-9]+]]:vgpr(s32) = G_LSHR
           CHECK: [[HALF:%[0-9]+]]:vgpr_16(s16) = G_TRUNC [[SHIFTED]]
           CHECK: G_FPEXT [[HALF]])");
}

TEST_F(HalfRegisters, ABooleanInAVGPRTakesAWholeOne) {
  split(R"(%bits:vgpr(s32) = COPY $vgpr0
           %odd:vgpr(s1) = G_TRUNC %bits)");
  check("CHECK: %odd:vgpr_32(s1) = V_MOV_B32_e32");
}

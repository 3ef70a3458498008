#include "CombinerTest.h"

using namespace quadrille;
using FloatRules = CombinerTest;

namespace {
class MinMaxRules : public CombinerTest {
protected:
  /// %p is a result that can take the clamp modifier.
  void fold(const std::string &Body, llvm::StringRef Processor = "gfx1030") {
    combine("%p:vgpr(s32) = G_FMUL %a, %b\n" + Body, Processor);
  }
};
} // namespace

TEST_F(MinMaxRules, AMedianWithZeroAndOneIsAClamp) {
  fold("%r:vgpr(s32) = G_AMDGPU_FMED3 %one, %p, %zero");
  check("CHECK: %r:vgpr(s32) = G_AMDGPU_CLAMP %p");
  fold("%r:vgpr(s32) = G_AMDGPU_FMED3 %p, %zero, %two");
  checkNoRuleFired();
}

TEST_F(MinMaxRules, AClampNeedsAProducerThatCanTakeIt) {
  auto Saturate = [&](const std::string &Producer) {
    fold(R"(%minus:vgpr(s32) = G_FNEG %p
               %size:vgpr(s32) = G_FABS %p
               %less:vgpr(s32) = G_FSUB %zero, %p
               %x:vgpr(s32) = )" +
         Producer + "\n%r:vgpr(s32) = G_AMDGPU_FMED3 %x, %zero, %one");
  };
  for (const char *Producer :
       {"G_FMAXNUM %p, %a", "G_FMAXNUM %minus, %three", "G_FMINNUM %p, %minus",
        "G_FCANONICALIZE %p", "G_INTRINSIC intrinsic(@llvm.amdgcn.rcp), %a"}) {
    Saturate(Producer);
    check("CHECK: G_AMDGPU_CLAMP %x");
  }
  for (const char *Producer :
       {"G_FMAXNUM %p, %minus", "G_FMAXNUM %size, %a", "G_FMAXNUM %p, %less",
        "G_FCANONICALIZE %a", "G_AND %a, %b", "COPY %a"}) {
    Saturate(Producer);
    checkNoRuleFired();
  }
}

TEST_F(MinMaxRules, AClampMustTreatNaNsAlike) {
  for (const char *Mode :
       {R"("amdgpu-dx10-clamp"="false")", R"("amdgpu-ieee"="true")"}) {
    Attributes = Mode;
    fold(R"(%x:vgpr(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.rcp), %a
               %r:vgpr(s32) = G_AMDGPU_FMED3 %x, %zero, %one)");
    checkNoRuleFired();
    fold("%r:vgpr(s32) = nnan G_AMDGPU_FMED3 %p, %zero, %one");
    check("CHECK: G_AMDGPU_CLAMP %p");
  }
}

TEST_F(MinMaxRules, AFlagOfTheOuterInstructionSaysNothingOfTheInput) {
  Attributes = R"("amdgpu-dx10-clamp"="false")";
  fold(R"(%low:vgpr(s32) = G_FMAXNUM %p, %zero
             %r:vgpr(s32) = nnan G_FMINNUM %low, %one)");
  check("CHECK: %r:vgpr(s32) = G_AMDGPU_FMED3 %p");
  Attributes = "";
  fold(R"(%low:vgpr(s32) = G_FMAXNUM %p, %zero
             %r:vgpr(s32) = nnan G_AMDGPU_CLAMP %low)");
  check("CHECK: %r:vgpr(s32) = G_AMDGPU_CLAMP %p");
}

TEST_F(MinMaxRules, AMaxAndAMinOfConstantsAreOneInstruction) {
  fold(R"(%low:vgpr(s32) = G_FMAXNUM %p, %zero
             %r:vgpr(s32) = G_FMINNUM %low, %one)");
  check("CHECK: G_AMDGPU_CLAMP %p");
  fold(R"(%low:vgpr(s32) = G_FMAXNUM %a, %zero
             %r:vgpr(s32) = G_FMINNUM %low, %one)");
  check("CHECK: G_AMDGPU_FMED3 %a");
  fold(R"(%low:vgpr(s32) = G_FMAXNUM %a, %one
             %r:vgpr(s32) = G_FMINNUM %low, %three)");
  check("CHECK: G_AMDGPU_FMED3 %a");
}

TEST_F(MinMaxRules, AMedianWouldLoseMinusZeroBelowPlusZero) {
  auto Bound = [&](const std::string &Flag) {
    fold(R"(%floor:vgpr(s32) = G_FCONSTANT float -4.0
            %low:vgpr(s32) = G_FMAXNUM %a, %floor
            %r:vgpr(s32) = )" +
         Flag + " G_FMINNUM %low, %zero");
  };
  Bound("");
  checkNoRuleFired();
  Bound("nsz");
  check("CHECK: G_AMDGPU_FMED3 %a");
}

TEST_F(MinMaxRules, AMedianOfHalvesNeedsGFX9) {
  const std::string Body = R"(%x:vgpr(s16) = G_TRUNC %a
                              %bottom:vgpr(s16) = G_FCONSTANT half 0.0
                              %top:vgpr(s16) = G_FCONSTANT half 1.0
                              %low:vgpr(s16) = G_FMAXNUM %x, %bottom
                              %r:vgpr(s16) = G_FMINNUM %low, %top)";
  fold(Body, "gfx900");
  check("CHECK: G_AMDGPU_FMED3 %x");
  fold(Body, "gfx803");
  checkNoRuleFired();
}

TEST_F(MinMaxRules, AMedianGivesTheLowerBoundForANaN) {
  fold(R"(%high:vgpr(s32) = G_FMINNUM %p, %one
             %r:vgpr(s32) = G_FMAXNUM %high, %zero)");
  checkNoRuleFired();
  fold(R"(%low:vgpr(s32) = G_FMAXNUM %p, %two
             %r:vgpr(s32) = G_FMINNUM %low, %one)");
  checkNoRuleFired();
}

TEST_F(MinMaxRules, AClampNeedsNoMaxWithZero) {
  fold(R"(%low:vgpr(s32) = G_FMAXNUM %p, %zero
             %r:vgpr(s32) = G_AMDGPU_CLAMP %low)");
  check("CHECK: G_AMDGPU_CLAMP %p");
  fold(R"(%clamped:vgpr(s32) = G_AMDGPU_CLAMP %a
             %r:vgpr(s32) = G_FMAXNUM %clamped, %zero)");
  check("CHECK-NOT: G_FMAXNUM");
  for (const std::string Inputs : {"%p, %one", "%a, %zero"}) {
    fold("%low:vgpr(s32) = G_FMAXNUM " + Inputs +
         "\n%r:vgpr(s32) = G_AMDGPU_CLAMP %low");
    checkNoRuleFired();
  }
}

TEST_F(MinMaxRules, OneInstructionTakesThreeInputsAndTheirModifiers) {
  combine(R"(%size:vgpr(s32) = G_FABS %b
             %minus:vgpr(s32) = G_FNEG %size
             %pair:vgpr(s32) = G_FMAXNUM %a, %minus
             %r:vgpr(s32) = G_FMAXNUM %c, %pair)");
  check(R"(CHECK: [[B:%[0-9]+]]:vgpr_32(s32) = COPY %b
           CHECK: V_MAX3_F32_e64 0, %{{[0-9]+}}(s32), 3, [[B]](s32), 0,)");
  combine(R"(%pair:vgpr(s32) = G_UMIN %a, %b
             %r:vgpr(s32) = G_UMIN %pair, %c)");
  check("CHECK: V_MIN3_U32_e64");
}

TEST_F(MinMaxRules, ThreeInputsNeedOneOperationAndNoOtherReader) {
  combine(R"(%pair:vgpr(s32) = G_SMIN %a, %b
             %r:vgpr(s32) = G_UMIN %pair, %c)");
  checkNoRuleFired();
  combine(R"(%pair:vgpr(s32) = G_SMIN %a, %b
             $vgpr0 = COPY %pair
             %r:vgpr(s32) = G_SMIN %pair, %c)");
  checkNoRuleFired();
}

TEST_F(FloatRules, AMultiplyAddHoldsALiteral) {
  combine("%r:vgpr(s32) = G_FMA %a, %b, %three");
  check("CHECK: V_FMAAK_F32 {{.*}}, 1077936128");
  combine("%r:vgpr(s32) = G_FMAD %a, %b, %three", "gfx900");
  check("CHECK: V_MADAK_F32");
  combine("%r:vgpr(s32) = G_FMA %a, %b, %three", "gfx900");
  checkNoRuleFired();
  combine("%r:vgpr(s32) = G_FMA %a, %b, %two");
  checkNoRuleFired();
}

TEST_F(MIRTest, AMultiplyAddThatOverwritesItsAddendAccumulates) {
  auto Shorten = [&](const char *Processor, const std::string &Instruction) {
    SnippetStage = Stage::Selected;
    load(Processor,
         "$vgpr0 = " + Instruction + ", implicit $mode, implicit $exec");
    run(createAccumulateInPlacePass());
  };
  const std::string InPlace = "_F32_e64 0, $sgpr0, 0, $vgpr1, 0, $vgpr0, 0, 0";
  Shorten("gfx1030", "V_FMA" + InPlace);
  check("CHECK: V_FMAC" + InPlace);
  Shorten("gfx900", "V_MAD" + InPlace);
  check("CHECK: V_MAC" + InPlace);
  Shorten("gfx900", "V_FMA" + InPlace);
  checkUnchanged();
  for (const char *Operands : {"0, $vgpr0, 0, $vgpr1, 0, $vgpr2, 0, 0",
                               "0, $vgpr2, 0, $vgpr1, 1, $vgpr0, 0, 0",
                               "0, $vgpr2, 0, $vgpr1, 0, $vgpr0, 1, 0",
                               "0, $sgpr0, 0, $sgpr1, 0, $vgpr0, 0, 0"}) {
    Shorten("gfx1030", std::string("V_FMA_F32_e64 ") + Operands);
    checkUnchanged();
  }
}

TEST_F(MIRTest, AMultiplyThatStaysAliveIsNotFused) {
  const std::string Sum = R"(%a:_(s32) = COPY $vgpr0
                             %product:_(s32) = contract G_FMUL %a, %a
                             %sum:_(s32) = contract G_FADD %product, %a
                             )";
  load("gfx1030", Sum);
  run(createLimitContractionPass());
  checkUnchanged();
  load("gfx1030", Sum + "$vgpr0 = COPY %product");
  run(createLimitContractionPass());
  check("CHECK: %product:_(s32) = G_FMUL");
}

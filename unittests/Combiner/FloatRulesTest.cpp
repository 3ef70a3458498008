#include "CombinerTest.h"

using namespace quadrille;
using MinMaxRules = CombinerTest;
using FloatRules = CombinerTest;

TEST_F(MinMaxRules, AMedianWithZeroAndOneIsAClamp) {
  combine("%r:vgpr(s32) = G_AMDGPU_FMED3 %one, %a, %zero");
  check("CHECK: %r:vgpr(s32) = G_AMDGPU_CLAMP %a");
  combine("%r:vgpr(s32) = G_AMDGPU_FMED3 %a, %zero, %two");
  checkNoRuleFired();
}

TEST_F(MinMaxRules, AClampMustTreatNaNsAlike) {
  for (const char *Mode :
       {R"("amdgpu-dx10-clamp"="false")", R"("amdgpu-ieee"="true")"}) {
    Attributes = Mode;
    combine("%r:vgpr(s32) = G_AMDGPU_FMED3 %a, %zero, %one");
    checkNoRuleFired();
    combine("%r:vgpr(s32) = nnan G_AMDGPU_FMED3 %a, %zero, %one");
    check("CHECK: G_AMDGPU_CLAMP %a");
  }
}

TEST_F(MinMaxRules, AMaxAndAMinOfConstantsAreOneInstruction) {
  combine(R"(%low:vgpr(s32) = G_FMAXNUM %a, %zero
             %r:vgpr(s32) = G_FMINNUM %low, %one)");
  check("CHECK: G_AMDGPU_CLAMP %a");
  combine(R"(%low:vgpr(s32) = G_FMAXNUM %a, %one
             %r:vgpr(s32) = G_FMINNUM %low, %three)");
  check("CHECK: G_AMDGPU_FMED3 %a");
}

TEST_F(MinMaxRules, AMedianGivesTheLowerBoundForANaN) {
  combine(R"(%high:vgpr(s32) = G_FMINNUM %a, %one
             %r:vgpr(s32) = G_FMAXNUM %high, %zero)");
  checkNoRuleFired();
  combine(R"(%low:vgpr(s32) = G_FMAXNUM %a, %two
             %r:vgpr(s32) = G_FMINNUM %low, %one)");
  checkNoRuleFired();
}

TEST_F(MinMaxRules, AClampNeedsNoMaxWithZero) {
  combine(R"(%low:vgpr(s32) = G_FMAXNUM %a, %zero
             %r:vgpr(s32) = G_AMDGPU_CLAMP %low)");
  check("CHECK: G_AMDGPU_CLAMP %a");
  combine(R"(%clamped:vgpr(s32) = G_AMDGPU_CLAMP %a
             %r:vgpr(s32) = G_FMAXNUM %clamped, %zero)");
  check("CHECK-NOT: G_FMAXNUM");
  combine(R"(%low:vgpr(s32) = G_FMAXNUM %a, %one
             %r:vgpr(s32) = G_AMDGPU_CLAMP %low)");
  checkNoRuleFired();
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

TEST_F(FloatRules, ANegationMovesIntoAConstantThatStaysInline) {
  const std::string Negation = "%minus:vgpr(s32) = G_FNEG %a\n";
  combine(Negation + "%r:vgpr(s32) = G_FMUL %minus, %three");
  check(R"(CHECK: G_FCONSTANT float -3.0
           CHECK: G_FMUL %a,)");
  combine(Negation + "%r:vgpr(s32) = G_FMUL %minus, %zero");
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

TEST_F(FloatRules, ADoublingLosesItsSignOfZeroOnlyIfNoOneSeesIt) {
  const std::string Doubling = "%twice:vgpr(s32) = G_FMUL %a, %two\n";
  combine(Doubling + "%r:vgpr(s32) = G_FADD %twice, %one");
  check("CHECK: nsz G_FMUL");
  combine(Doubling + "%r:vgpr(s32) = G_FADD %twice, %b");
  checkNoRuleFired();
}

TEST_F(FloatRules, OrIfItsInputIsNeverMinusZero) {
  auto Double = [&](const std::string &Input) {
    combine("%tiny:vgpr(s32) = G_FCONSTANT float 0x3810000000000000\n"
            "%x:vgpr(s32) = " +
            Input + "\n%r:vgpr(s32) = G_FMUL %x, %two");
  };
  for (const char *Input :
       {"G_FSUB %a, %one", "G_FMA %a, %b, %one", "G_SITOFP %a",
        "G_INTRINSIC intrinsic(@llvm.amdgcn.fract), %a"}) {
    Double(Input);
    check("CHECK: nsz G_FMUL");
  }
  for (const char *Input :
       {"G_FADD %a, %b", "G_FADD %a, %tiny", "G_FSUB %a, %zero",
        "nsz G_FSUB %a, %one", "G_FMA %a, %one, %b",
        "G_INTRINSIC intrinsic(@llvm.amdgcn.rcp), %a"}) {
    Double(Input);
    checkNoRuleFired();
  }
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

//===- FreedomTest.cpp - What float flags allow, and what they do not -----===//

#include "OneLane.h"
#include "World/Witnesses.h"
#include "quadrille/Target/Versions.h"
#include "gtest/gtest.h"
#include <cmath>

using namespace llvm;
using namespace quadrille::check;

namespace {

const std::string Flushing = quadrille::spellDenormalModes(
    DenormalMode::getIEEE(), DenormalMode::getPreserveSign());
constexpr float Denormal = 0x1p-140F, Infinity = INFINITY;
constexpr uint32_t Signaling = 0x7f800001, Quiet = 0xffc12345;

Scalar bits(uint32_t Value) { return {32, Value}; }
Scalar real(float Value) { return bits(bit_cast<uint32_t>(Value)); }
float stepped(float Value, int Steps) {
  return bit_cast<float>(bit_cast<uint32_t>(Value) + Steps);
}

/// A function of three floats, on given values.
class Sample {
public:
  Sample(StringRef Body, Leaves Given, StringRef Attributes = "")
      : Lane("float %a, float %b, float %c", Body, Attributes),
        Given(std::move(Given)) {
    this->Given.resize(3, real(0));
  }

  Scalar all(ArrayRef<float> Seen = {}) { return run(Choices::KeepAll, Seen); }
  Scalar one(ArrayRef<float> Seen = {}) { return run(Choices::PickOne, Seen); }
  bool allows(const Scalar &Value) { return all().allows(Value.Bits); }
  bool allows(float Value) { return allows(real(Value)); }
  bool isOnly(float Value) { return all().isExact() && allows(Value); }
  float picks(ArrayRef<float> Seen) { return one(Seen).Bits.bitsToFloat(); }

private:
  Scalar run(decltype(Choices::Manner) Manner, ArrayRef<float> Seen) {
    Witnesses Evidence;
    for (float Value : Seen)
      Evidence.record(0, Float::from(Format::Single, Value));
    Evidence.seal();
    return Lane.run(Given, {Manner, Seen.empty() ? nullptr : &Evidence});
  }

  OneLane Lane;
  Leaves Given;
};

// 4097 squared needs one bit more than a float has.
constexpr float Product = 16785408, Unfused = 8, Fused = 9;
Leaves cancelling() {
  return {real(4097), real(4097), real(Unfused - Product)};
}
constexpr StringLiteral Contractible = R"(
  %p = fmul contract float %a, %b
  %s = fadd contract float %p, %c
)";

TEST(FreedomTest, ContractionNeedsTheFlagOnBoth) {
  Sample Both(Contractible, cancelling());
  EXPECT_TRUE(Both.allows(Fused) && Both.allows(Unfused));
  EXPECT_FALSE(Both.allows(stepped(Fused, 1)));
  EXPECT_FALSE(Both.allows(stepped(Unfused, -1)));
  for (const char *Body :
       {"%p = fmul float %a, %b\n fadd contract float %p, %c",
        "%p = fmul contract float %a, %b\n fadd float %p, %c"})
    EXPECT_TRUE(Sample(Body, cancelling()).isOnly(Unfused)) << Body;
}

TEST(FreedomTest, ContractionFollowsSigns) {
  Sample Negated("%p = fmul contract float %a, %b\n %n = fneg float %p\n"
                 "fsub contract float %c, %n",
                 cancelling());
  EXPECT_EQ(Negated.picks({Fused}), Fused);
  EXPECT_FALSE(Negated.allows(-Fused));
}

TEST(FreedomTest, ContractionFollowsElements) {
  Sample Moved(R"(
    %x = insertelement <2 x float> zeroinitializer, float %a, i32 1
    %p = fmul contract <2 x float> %x, %x
    %q = shufflevector <2 x float> %p, <2 x float> poison, <2 x i32> <i32 1, i32 0>
    %y = insertelement <2 x float> zeroinitializer, float %c, i32 0
    fadd contract <2 x float> %q, %y)",
               cancelling());
  EXPECT_TRUE(Moved.allows(Fused) && Moved.allows(Unfused));
}

TEST(FreedomTest, OnlyFMulAddMayBeSplit) {
  EXPECT_TRUE(Sample("call float @llvm.fmuladd(float %a, float %b, float %c)",
                     cancelling())
                  .allows(Unfused));
  EXPECT_TRUE(
      Sample("call float @llvm.fma(float %a, float %b, float %c)", cancelling())
          .isOnly(Fused));
}

TEST(FreedomTest, ALastProductOfAReductionMayBeFused) {
  auto With = [](const std::string &Flags) {
    return Sample(
        "%x = insertelement <1 x float> poison, float %b, i32 0\n"
        "%p = call " +
            Flags +
            " float @llvm.vector.reduce.fmul(float %a, <1 x float> %x)\n"
            "fadd contract float %p, %c",
        cancelling());
  };
  EXPECT_TRUE(With("contract").allows(Fused));
  EXPECT_TRUE(With("").isOnly(Unfused));
}

TEST(FreedomTest, ARootOfAReciprocalKeepsItsEdges) {
  auto Of = [](float X) {
    return Sample("%r = fdiv contract float 1.0, %a\n"
                  "call contract float @llvm.sqrt(float %r)",
                  {real(X)});
  };
  EXPECT_TRUE(Of(4).allows(stepped(0.5, 2)));
  EXPECT_FALSE(Of(4).allows(stepped(0.5, 8)));
  EXPECT_TRUE(Of(-Infinity).allows(-0.0F));
  EXPECT_FALSE(Of(-Infinity).allows(bits(Quiet)));
  EXPECT_FALSE(Of(-0.0F).allows(-Infinity));
}

TEST(FreedomTest, WitnessesChooseButDoNotAllow) {
  Sample Sum(Contractible, cancelling());
  EXPECT_EQ(Sum.picks({Product, Unfused}), Unfused);
  EXPECT_EQ(Sum.picks({Fused}), Fused);
  EXPECT_NE(Sum.picks({8.5}), 8.5);
  EXPECT_TRUE(Sum.all({Fused}).isExact());
  EXPECT_TRUE(Sum.all({Fused, Unfused}).allows(real(Unfused).Bits));
  EXPECT_TRUE(Sum.all({8.5}).allows(real(Unfused).Bits));
}

TEST(FreedomTest, EarlierWitnessesBreakATie) {
  Sample Sum(Contractible, cancelling());
  EXPECT_EQ(Sum.picks({Product, Fused, Unfused}), Fused);
  EXPECT_EQ(Sum.picks({Product, Unfused}), Unfused);
  EXPECT_EQ(Sum.picks({Product, Fused, Unfused}), Unfused);
}

TEST(FreedomTest, AZeroIsNoEvidence) {
  Sample Sum(Contractible, {real(4097), real(4097), real(-Product)});
  EXPECT_TRUE(Sum.all({0.0F}).allows(real(1).Bits));
}

TEST(FreedomTest, ARangeMakesWhatFollowsUnsure) {
  std::string Body = (Contractible + "fcmp olt float %s, ").str();
  EXPECT_TRUE(Sample(Body + "8.5", cancelling()).all().IsUnsure);
  EXPECT_TRUE(Sample(Body + "8.5", cancelling()).one().isExact());
  EXPECT_TRUE(Sample(Body + "9.5", cancelling()).all().isExact());
}

TEST(FreedomTest, AQuotientIsExactUnlessItSaysOtherwise) {
  Leaves Given = {real(5), real(3)};
  float Exact = 5.0F / 3, ByReciprocal = 5 * (1.0F / 3);
  ASSERT_NE(Exact, ByReciprocal);
  EXPECT_TRUE(Sample("fdiv float %a, %b", Given).isOnly(Exact));
  Sample Reciprocal("fdiv arcp float %a, %b", Given);
  EXPECT_TRUE(Reciprocal.allows(Exact) && Reciprocal.allows(ByReciprocal));
  EXPECT_FALSE(Reciprocal.allows(stepped(Exact, -1)));

  // The machine may hold the product with the reciprocal for another reason.
  float NearlyOne = 41 * (1.0F / 41);
  ASSERT_NE(NearlyOne, 1);
  Sample Folded("fdiv arcp float %a, %a", {real(41)});
  EXPECT_TRUE(Folded.all({NearlyOne}).allows(real(1).Bits));

  Sample Loose("fdiv float %a, %b, !fpmath !{float 2.5}", Given);
  EXPECT_EQ(Loose.picks({stepped(Exact, -2)}), stepped(Exact, -2));
  EXPECT_FALSE(Loose.allows(stepped(Exact, 4)));
  EXPECT_FALSE(Loose.all().IsUnsure);
}

TEST(FreedomTest, FunctionsHaveTheirDocumentedError) {
  EXPECT_TRUE(Sample("call float @llvm.sqrt(float %a)", {real(9)}).isOnly(3));
  Sample Root("call afn float @llvm.sqrt(float %a)", {real(9)});
  EXPECT_TRUE(Root.allows(stepped(3, 1)));
  EXPECT_FALSE(Root.allows(stepped(3, 3)));
  EXPECT_TRUE(Root.all({3.0F}).isExact());

  Sample Exponential("call float @llvm.exp(float %a)", {real(1)});
  EXPECT_TRUE(Exponential.allows(stepped(numbers::ef, 3)));
  EXPECT_FALSE(Exponential.allows(stepped(numbers::ef, 4)));
  EXPECT_TRUE(
      Sample("call float @llvm.log(float %a)", {real(0)}).isOnly(-Infinity));
}

TEST(FreedomTest, ReassociationStaysWithinRounding) {
  Leaves Given = {real(1), real(0x1p24F), real(-0x1p24F)};
  Sample Free("%s = fadd reassoc float %a, %b\n fadd reassoc float %s, %c",
              Given);
  EXPECT_TRUE(Free.allows(0.0F) && Free.allows(1.0F));
  EXPECT_FALSE(Free.allows(100.0F));
  EXPECT_EQ(Free.picks({1.0F}), 1);
  EXPECT_TRUE(
      Sample("%s = fadd float %a, %b\n fadd reassoc float %s, %c", Given)
          .isOnly(0));
}

TEST(FreedomTest, TheSignOfZeroCountsWithoutNSZ) {
  Leaves Given = {real(0), real(-1)};
  EXPECT_TRUE(Sample("fmul float %a, %b", Given).isOnly(-0.0F));
  Scalar Either = Sample("fmul nsz float %a, %b", Given).one();
  EXPECT_EQ(Either.Open, 0x80000000);
  EXPECT_FALSE(Either.IsUnsure);
  Sample Inverse("fdiv nsz float %b, %a", Given);
  EXPECT_TRUE(Inverse.allows(Infinity) && Inverse.allows(-Infinity));
  EXPECT_FALSE(Inverse.allows(1.0F));
}

TEST(FreedomTest, ANaNHasAnyPayloadButIsOnlyMovedBySigns) {
  Sample Invalid("fsub float %a, %a", {real(Infinity)});
  EXPECT_TRUE(Invalid.one().allows(bits(Quiet).Bits));
  EXPECT_FALSE(Invalid.allows(bits(Signaling)) || Invalid.allows(Infinity));
  EXPECT_TRUE(
      Sample("fadd float %a, %b", {bits(Signaling)}).allows(bits(Signaling)));
  EXPECT_FALSE(
      Sample("call float @llvm.canonicalize(float %a)", {bits(Signaling)})
          .allows(bits(Signaling)));
  EXPECT_TRUE(Sample("fneg float %a", {bits(Quiet)}).all().isExact());
}

TEST(FreedomTest, MinNumIsLooseOnlyForZerosAndSignalingNaNs) {
  constexpr StringLiteral MinNum =
      "call float @llvm.minnum(float %a, float %b)";
  EXPECT_TRUE(Sample(MinNum, {bits(Quiet), real(2)}).isOnly(2));
  Sample Signals(MinNum, {bits(Signaling), real(2)});
  EXPECT_TRUE(Signals.allows(2.0F) && Signals.allows(bits(Quiet)));
  EXPECT_FALSE(Signals.allows(3.0F));
  EXPECT_TRUE(Sample(MinNum, {real(0), real(-0.0F)}).allows(0.0F));
  EXPECT_TRUE(Sample("call float @llvm.minimumnum(float %a, float %b)",
                     {real(0), real(-0.0F)})
                  .isOnly(-0.0F));
}

TEST(FreedomTest, DenormalInputsMustBeFlushedAndOutputsMay) {
  constexpr StringLiteral Multiply = "fmul float %a, %b";
  EXPECT_TRUE(
      Sample(Multiply, {real(Denormal), real(0x1p40F)}, Flushing).isOnly(0));
  EXPECT_TRUE(Sample(Multiply, {real(Denormal), real(1)}).isOnly(Denormal));
  for (float Factor : {1.0F, 0x1p-40F}) {
    Sample Small(Multiply, {real(Denormal / Factor), real(Factor)}, Flushing);
    EXPECT_TRUE(Small.allows(0.0F) && Small.allows(Denormal));
    EXPECT_FALSE(Small.allows(-0.0F) || Small.allows(Denormal / 2));
  }
  Sample RoundTrip("%s = fpext float %a to double\n fptrunc double %s to float",
                   {real(Denormal)}, Flushing);
  EXPECT_TRUE(RoundTrip.allows(0.0F) && RoundTrip.allows(Denormal));
  EXPECT_TRUE(Sample("call float @llvm.canonicalize(float %a)",
                     {real(-Denormal)}, Flushing)
                  .isOnly(-0.0F));
  EXPECT_TRUE(
      Sample("fneg float %a", {real(Denormal)}, Flushing).isOnly(-Denormal));
  EXPECT_EQ(
      Sample("fcmp oeq float %a, 0.0", {real(Denormal)}, Flushing).all().Bits,
      1);
}

} // namespace

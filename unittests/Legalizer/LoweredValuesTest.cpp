// Evaluates what each required rule makes, and compares that with what LLVM's
// constant folder makes of the same operation in IR.

#include "Evaluator.h"
#include "Folding.h"
#include "quadrille/Legalizer/Legalizer.h"
#include "quadrille/Testing/MIRTest.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/LowLevelTypeUtils.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace quadrille;

namespace {
class LoweredValues : public MIRTest {
protected:
  /// \p IR and \p MIR compute %result from \p Arguments. The rules must remove
  /// \p Gone from the MIR.
  void compare(StringRef ResultType, StringRef Arguments, StringRef IR,
               StringRef MIR, StringRef Gone) {
    SCOPED_TRACE(IR.str());
    LLVMContext Context;
    std::unique_ptr<Module> M =
        parseFunction(ResultType, Arguments, IR, Context);
    Function &F = *M->getFunction("f");
    std::string Snippet;
    for (Argument &Arg : F.args())
      raw_string_ostream(Snippet)
          << "%" << Arg.getName() << ":_("
          << getLLTForType(*Arg.getType(), F.getDataLayout())
          << ") = G_IMPLICIT_DEF\n";
    Snippet += MIR;
    load("gfx1030", Snippet);
    ASSERT_TRUE(body().contains(Gone)) << body().str();
    run(createLegalizerPass());
    EXPECT_FALSE(body().contains(Gone)) << body().str();

    run([&](MachineFunction &MF) {
      std::mt19937_64 Random(1);
      for (unsigned Round = 0; Round != 400; ++Round) {
        Evaluator E;
        SmallVector<APInt> Values;
        for (Argument &Arg : F.args())
          Values.push_back(E.Inputs[Arg.getName()] =
                               pickValue(*Arg.getType(), Random));
        std::optional<APInt> Expected = fold(F, Values);
        ASSERT_TRUE(Expected);
        ASSERT_EQ(toString(unifyNaNs(E.run(MF), *F.getReturnType()), 16, false),
                  toString(*Expected, 16, false))
            << "of " << toString(Values.front(), 16, false);
      }
    });
  }
};
} // namespace

TEST_F(LoweredValues, SaturatingConversions) {
  for (StringRef From : {"half", "float", "double"})
    for (unsigned Bits : {1, 8, 16, 32, 64})
      for (char Sign : {'s', 'u'})
        compare(
            formatv("i{0}", Bits).str(), (From + " %a").str(),
            formatv("%result = call i{0} @llvm.fpto{1}i.sat({2} %a)", Bits,
                    Sign, From)
                .str(),
            formatv("%result:_(s{0}) = G_FPTO{1}I_SAT %a", Bits, toUpper(Sign))
                .str(),
            "_SAT");
  compare("<3 x i8>", "<3 x half> %a",
          "%result = call <3 x i8> @llvm.fptosi.sat(<3 x half> %a)",
          "%result:_(<3 x s8>) = G_FPTOSI_SAT %a", "_SAT");
}

TEST_F(LoweredValues, ThreeWayCompares) {
  compare("i8", "i32 %a, i32 %b",
          "%result = call i8 @llvm.scmp(i32 %a, i32 %b)",
          "%result:_(s8) = G_SCMP %a, %b", "G_SCMP");
  for (unsigned Bits : {2, 32, 64})
    compare(
        formatv("i{0}", Bits).str(), "i32 %a",
        formatv("%result = call i{0} @llvm.scmp(i32 %a, i32 0)", Bits).str(),
        formatv("%zero:_(s32) = G_CONSTANT i32 0\n%result:_(s{0}) = G_SCMP %a, "
                "%zero",
                Bits)
            .str(),
        "G_SCMP");
  compare("i32", "i8 %a, i8 %b", "%result = call i32 @llvm.ucmp(i8 %a, i8 %b)",
          "%result:_(s32) = G_UCMP %a, %b", "G_UCMP");
}

TEST_F(LoweredValues, Reductions) {
  for (StringRef Name : {"add", "mul", "xor", "smin", "umax"})
    for (unsigned Length : {2, 3, 8})
      compare(
          "i16", formatv("<{0} x i16> %a", Length).str(),
          formatv("%result = call i16 @llvm.vector.reduce.{0}(<{1} x i16> %a)",
                  Name, Length)
              .str(),
          "%result:_(s16) = G_VECREDUCE_" + Name.upper() + " %a",
          "G_VECREDUCE");
  compare("float", "float %a, <3 x float> %b", R"(
            %x = extractelement <3 x float> %b, i32 0
            %y = extractelement <3 x float> %b, i32 1
            %z = extractelement <3 x float> %b, i32 2
            %ax = fadd float %a, %x
            %axy = fadd float %ax, %y
            %result = fadd float %axy, %z)",
          "%result:_(s32) = G_VECREDUCE_SEQ_FADD %a, %b", "G_VECREDUCE");
}

TEST_F(LoweredValues, RoundingToNearest) {
  compare("half", "half %a", "%result = call half @llvm.nearbyint(half %a)",
          "%result:_(s16) = G_FNEARBYINT %a", "G_FNEARBYINT");
}

TEST_F(LoweredValues, BitsOfOddIntegers) {
  for (StringRef Name : {"ctlz", "cttz"})
    compare(
        "i65", "i65 %a",
        formatv("%result = call i65 @llvm.{0}(i65 %a, i1 false)", Name).str(),
        "%result:_(s65) = G_" + Name.upper() + " %a",
        "G_" + Name.upper() + " %a");
  for (StringRef Name : {"ctpop", "bitreverse", "bswap"})
    compare("i48", "i48 %a",
            formatv("%result = call i48 @llvm.{0}(i48 %a)", Name).str(),
            "%result:_(s48) = G_" + Name.upper() + " %a",
            "G_" + Name.upper() + " %a");
}

TEST_F(LoweredValues, ExtensionsToAByte) {
  compare("<2 x i8>", "<2 x i1> %a", "%result = sext <2 x i1> %a to <2 x i8>",
          "%result:_(<2 x s8>) = G_SEXT %a", "s8>) = G_SEXT");
}

TEST_F(LoweredValues, WideMultipliesThatOverflow) {
  for (unsigned Bits : {48, 64, 65})
    for (char Sign : {'s', 'u'})
      compare(
          formatv("i{0}", Bits).str(), formatv("i{0} %a, i{0} %b", Bits).str(),
          formatv(
              R"(%both = call {{ i{0}, i1 } @llvm.{1}mul.with.overflow(i{0} %a, i{0} %b)
                         %product = extractvalue {{ i{0}, i1 } %both, 0
                         %over = extractvalue {{ i{0}, i1 } %both, 1
                         %result = select i1 %over, i{0} %a, i{0} %product)",
              Bits, Sign)
              .str(),
          formatv(R"(%product:_(s{0}), %over:_(s1) = G_{1}MULO %a, %b
                         %result:_(s{0}) = G_SELECT %over, %a, %product)",
                  Bits, toUpper(Sign))
              .str(),
          "MULO");
}

TEST_F(LoweredValues, FixedPointMultiplies) {
  compare("i16", "i16 %a, i16 %b",
          "%result = call i16 @llvm.smul.fix(i16 %a, i16 %b, i32 3)",
          "%result:_(s16) = G_SMULFIX %a, %b, 3", "MULFIX");
  compare("i24", "i24 %a, i24 %b",
          "%result = call i24 @llvm.smul.fix.sat(i24 %a, i24 %b, i32 9)",
          "%result:_(s24) = G_SMULFIXSAT %a, %b, 9", "MULFIX");
  compare("i8", "i8 %a, i8 %b", R"(
            %x = zext i8 %a to i16
            %y = zext i8 %b to i16
            %product = mul i16 %x, %y
            %scaled = lshr i16 %product, 2
            %clamped = call i16 @llvm.umin(i16 %scaled, i16 255)
            %result = trunc i16 %clamped to i8)",
          "%result:_(s8) = G_UMULFIXSAT %a, %b, 2", "MULFIX");
}

TEST_F(LoweredValues, Reversal) {
  compare(
      "<3 x i8>", "<3 x i8> %a",
      "%result = shufflevector <3 x i8> %a, <3 x i8> %a, <3 x i32> <i32 2, i32 "
      "1, i32 0>",
      "%result:_(<3 x s8>) = G_INTRINSIC intrinsic(@llvm.vector.reverse), %a",
      "reverse");
}

TEST_F(LoweredValues, Subvectors) {
  compare(
      "<4 x i16>", "<4 x i16> %a, <2 x i16> %b",
      R"(%wide = shufflevector <2 x i16> %b, <2 x i16> %b, <4 x i32> <i32 0, i32 1, i32 0, i32 1>
             %result = shufflevector <4 x i16> %a, <4 x i16> %wide, <4 x i32> <i32 0, i32 1, i32 4, i32 5>)",
      "%result:_(<4 x s16>) = G_INSERT_SUBVECTOR %a, %b, 2", "SUBVECTOR");
  compare("<2 x i16>", "<5 x i16> %a",
          "%result = call <2 x i16> @llvm.vector.extract(<5 x i16> %a, i64 2)",
          "%result:_(<2 x s16>) = G_EXTRACT_SUBVECTOR %a, 2", "SUBVECTOR");
}

TEST_F(LoweredValues, OddVectorsOfHalves) {
  compare("<3 x half>", "<3 x half> %a, <3 x half> %b",
          "%result = fmul <3 x half> %a, %b",
          "%result:_(<3 x s16>) = G_FMUL %a, %b", "G_FMUL %a");
  compare("<5 x i16>", "<5 x i16> %a, <5 x i16> %b",
          "%result = sub <5 x i16> %a, %b",
          "%result:_(<5 x s16>) = G_SUB %a, %b", "G_SUB %a");
}

TEST_F(LoweredValues, VectorsWithNoRegisterClass) {
  compare("<9 x i64>", "<9 x i64> %a", "%result = freeze <9 x i64> %a",
          "%result:_(<9 x s64>) = G_FREEZE %a", "G_FREEZE %a");
}

TEST_F(LoweredValues, BufferResources) {
  compare("i128", "i128 %a, i128 %b, i48 %offset", R"(
            %address = trunc i128 %a to i48
            %sum = add i48 %address, %offset
            %low = zext i48 %sum to i128
            %high = and i128 %a, -281474976710656
            %moved = or i128 %high, %low
            %less = icmp ult i128 %a, %b
            %result = select i1 %less, i128 %moved, i128 %b)",
          R"(%p:_(p8) = G_INTTOPTR %a
             %q:_(p8) = G_INTTOPTR %b
             %moved:_(p8) = G_PTR_ADD %p, %offset
             %less:_(s1) = G_ICMP intpred(ult), %p, %q
             %chosen:_(p8) = G_SELECT %less, %moved, %q
             %result:_(s128) = G_PTRTOINT %chosen)",
          "(p8)");
}

TEST_F(LoweredValues, OddValuesGoThroughMemoryWhole) {
  struct Case {
    const char *Type, *Load, *Result;
    unsigned Bits, ResultBits;
  };
  for (Case C : {Case{"s65", "G_LOAD", "s65", 65, 65},
                 Case{"s88", "G_SEXTLOAD", "s128", 88, 128},
                 Case{"s64", "G_SEXTLOAD", "s128", 64, 128},
                 Case{"<3 x s16>", "G_LOAD", "<3 x s16>", 48, 48},
                 Case{"<7 x s16>", "G_LOAD", "<7 x s16>", 112, 112}}) {
    load("gfx1030", formatv(R"(
      %a:_({0}) = G_IMPLICIT_DEF
      %at:_(p1) = G_CONSTANT i64 0
      G_STORE %a, %at :: (store ({0}), align 4, addrspace 1)
      %result:_({2}) = {1} %at :: (load ({0}), align 4, addrspace 1))",
                            C.Type, C.Load, C.Result)
                        .str());
    run(createLegalizerPass());
    check(formatv("CHECK-NOT: load ({0})", C.Type).str());
    run([&](MachineFunction &MF) {
      Evaluator E;
      APInt Value =
          APInt(128, {0x8123456789ABCDEF, 0xFEDCBA9876D43211}).trunc(C.Bits);
      E.Inputs["a"] = Value;
      unsigned Bytes = divideCeil(C.Bits, 8);
      // A load may read the rest of its last dword, but a store must leave it.
      for (unsigned I : seq<unsigned>(Bytes, alignTo(Bytes, 4)))
        E.Memory[I] = 7;
      EXPECT_TRUE(E.run(MF) == Value.sext(C.ResultBits)) << C.Type;
      EXPECT_EQ(E.Memory.size(), alignTo(Bytes, 4));
      EXPECT_TRUE(Bytes % 4 == 0 || E.Memory[Bytes] == 7) << C.Type;
    });
  }
}

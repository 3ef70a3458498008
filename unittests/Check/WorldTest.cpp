//===- WorldTest.cpp - Inputs, memory and textures ------------------------===//

#include "Compare.h"
#include "World/Inputs.h"
#include "World/Resources.h"
#include "quadrille/Judge/Judge.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetMachine.h"
#include "gtest/gtest.h"
#include <set>

using namespace llvm;
using namespace quadrille;
using namespace quadrille::check;

namespace {

class WorldTest : public testing::Test {
protected:
  void load(StringRef IR) {
    SMDiagnostic Problem;
    M = parseAssemblyString(IR, Problem, Context);
    if (!M)
      reportFatalUsageError(Problem.getMessage());
    TM = cantFail(judge::prepare(*M, {"gfx900"}));
    F = &*M->begin();
    Chip.emplace(*TM, *F);
    Program.emplace(*F);
  }
  Inputs draw(uint64_t Seed, unsigned Edges = 50) {
    return Inputs(*Program, *Chip, {Seed, Edges, 64, false});
  }
  const Purpose &purposeOf(unsigned Argument, unsigned Leaf = 0) {
    return Program->of({F->getArg(Argument), Leaf});
  }

  /// Every value of the first argument, over some runs.
  std::set<uint64_t> valuesDrawn() {
    std::set<uint64_t> Values;
    for (unsigned Seed = 0; Seed != 200; ++Seed) {
      Inputs Given = draw(Seed);
      for (const Leaves &Value : Given.launch().Arguments[0])
        Values.insert(Value[0].Bits.getZExtValue());
    }
    return Values;
  }

  LLVMContext Context;
  std::unique_ptr<Module> M;
  TargetMachine *TM = nullptr;
  const Function *F = nullptr;
  std::optional<Processor> Chip;
  std::optional<Purposes> Program;
};

constexpr StringLiteral Identity = "define i32 @f(i32 %x) { ret i32 %x }";
constexpr uint32_t One = 0x3f800000, Two = 0x40000000;
constexpr FloatRange NearOne{Format::Single, false, One - 1, One + 1};

TEST_F(WorldTest, IntegersReachEveryPowerOfTwoAndTheProgramsConstants) {
  load("define i1 @f(i32 %x) { %r = icmp eq i32 %x, 1234567 ret i1 %r }");
  std::set<uint64_t> Values = valuesDrawn();
  EXPECT_TRUE(Values.count(1234567));
  for (unsigned Bit = 0; Bit != 32; ++Bit)
    for (uint32_t Power : {1u << Bit, -(1u << Bit)})
      for (uint32_t Value : {Power - 1, Power, Power + 1})
        EXPECT_TRUE(Values.count(Value)) << Value;
}

TEST_F(WorldTest, BitsThatBecomeAFloatReachItsEdges) {
  load("define float @f(i32 %x) { %r = bitcast i32 %x to float ret float %r }");
  std::set<uint64_t> Values = valuesDrawn();
  for (uint32_t Magnitude : {0u, 1u, 0x7fffffu, 0x800000u, One, 0x7f7fffffu,
                             0x7f800000u, 0x7f800001u, 0x7fc00000u})
    EXPECT_TRUE(Values.count(Magnitude) && Values.count(Magnitude | 1u << 31))
        << Magnitude;
}

TEST_F(WorldTest, UsesSayWhatAnArgumentIs) {
  load(R"(
    define amdgpu_cs void @f(<4 x i32> inreg %buffer, i32 %offset, i32 inreg %count, i32 %data) {
    entry:
      br label %loop
    loop:
      %i = phi i32 [ 0, %entry ], [ %next, %loop ]
      call void @llvm.amdgcn.raw.buffer.store(i32 %data, <4 x i32> %buffer, i32 %offset, i32 0, i32 0)
      %next = add i32 %i, 1
      %more = icmp ult i32 %next, %count
      br i1 %more, label %loop, label %done
    done:
      ret void
    })");
  EXPECT_EQ(purposeOf(0, 2).Kind, Purpose::BufferWord);
  EXPECT_EQ(purposeOf(0, 2).Dword, 2u);
  EXPECT_TRUE(purposeOf(1).IsByteOffset);
  EXPECT_TRUE(purposeOf(2).EndsLoop);
  EXPECT_FALSE(purposeOf(3).IsIndex || purposeOf(3).EndsLoop);

  Inputs Given = draw(1);
  const auto &Arguments = Given.launch().Arguments;
  EXPECT_EQ(Arguments[2][0][0].Bits, Arguments[2][63][0].Bits);
  EXPECT_NE(Arguments[1][0][0].Bits, Arguments[1][63][0].Bits);
}

TEST_F(WorldTest, BothSidesSeeOneMemoryAndNotEachOthersWrites) {
  load(Identity);
  Inputs Given = draw(1);
  Memory First(Given), Second(Given);
  Place At{Space::Global, PageSize - 2};
  uint64_t Initial = First.read(At, 8);
  First.write(At, 8, ~Initial);
  EXPECT_EQ(Second.read(At + 4, 4), Initial >> 32);
  EXPECT_EQ(First.load(At, 8).Bits, ~Initial);
}

TEST_F(WorldTest, ARangeLastsUntilAPartIsOverwritten) {
  load(Identity);
  Inputs Given = draw(1);
  Memory Store(Given);
  Place At{Space::Local, 16};
  Store.store(At, Scalar::within(One, NearOne));
  EXPECT_FALSE(Store.load(At, 4).allows(APInt(32, One + 2)));
  EXPECT_TRUE(Store.load(At, 4).allows(APInt(32, One - 1)));
  Store.store(At + 1, Scalar(8, 7));
  EXPECT_FALSE(Store.load(At, 4).Range);
  EXPECT_TRUE(Store.load(At + 1, 1).isExact());
}

TEST_F(WorldTest, OnlyWhatIsVisibleAndDefinedIsCompared) {
  load(Identity);
  Inputs Given = draw(1);
  auto Judge = [&](Place At, const Scalar &Wanted, uint32_t Got) {
    Outcome Expected(Given), Actual(Given);
    Expected.Final.store(At, Wanted);
    Actual.Final.write(At, 4, Got);
    Comparison Seen = compare(*F, Given.launch(), Expected, Actual);
    return Seen.Different   ? "different"
           : Seen.Undecided ? "undecided"
           : Seen.Same      ? "same"
                            : "ignored";
  };
  Place Global{Space::Global, 64};
  EXPECT_STREQ(Judge(Global, Scalar(32, One), One), "same");
  EXPECT_STREQ(Judge(Global, Scalar(32, One), One + 1), "different");
  EXPECT_STREQ(Judge(Global, Scalar::within(One, NearOne), One + 1), "same");
  EXPECT_STREQ(Judge(Global, Scalar::within(One, NearOne), One + 2),
               "different");
  EXPECT_STREQ(Judge(Global, Scalar::unsure(APInt(32, One)), Two), "undecided");
  EXPECT_STREQ(Judge(Global, Scalar::poison(32), Two), "ignored");
  EXPECT_STREQ(Judge(Place::ofPrivate(3, 64), Scalar(32, One), Two),
               "different");
  EXPECT_STREQ(
      Judge(Place::ofPrivate(3, layout::StackBase), Scalar(32, One), Two),
      "ignored");

  Outcome Expected(Given), Actual(Given);
  Actual.Final.write(Global, 1, ~Actual.Final.read(Global, 1));
  EXPECT_TRUE(compare(*F, Given.launch(), Expected, Actual).Different);
}

TEST(TextureTest, EachOperandCountsAndNoSignOfZeroDoes) {
  // A texel has 11 bits, so one channel may be the same by chance.
  auto Texel = [](function_ref<void(ImageAccess &)> Change) {
    ImageAccess Access;
    Access.Coordinates = {One, Two};
    Change(Access);
    return std::pair(sampleChannel(Access, 0), sampleChannel(Access, 1));
  };
  auto Plain = Texel([](ImageAccess &) {});
  EXPECT_NE(Plain.first, Plain.second);
  EXPECT_EQ(Plain, Texel([](ImageAccess &A) { A.Bias = 1u << 31; }));
  EXPECT_EQ(Plain, Texel([](ImageAccess &A) { A.Coordinates[2] = One; }));
  EXPECT_NE(Plain, Texel([](ImageAccess &A) { A.Bias = One; }));
  EXPECT_NE(Plain, Texel([](ImageAccess &A) { A.Level = 0; }));
  EXPECT_NE(Plain, Texel([](ImageAccess &A) { A.Clamp = 0; }));
  EXPECT_NE(Plain, Texel([](ImageAccess &A) { A.Compare = 0; }));
  EXPECT_NE(Plain, Texel([](ImageAccess &A) { A.Offset = 1; }));
  EXPECT_NE(Plain, Texel([](ImageAccess &A) { A.AlongY[1] = One; }));
  EXPECT_NE(Plain, Texel([](ImageAccess &A) { A.Sampler[3] = 1; }));
  EXPECT_NE(Plain, Texel([](ImageAccess &A) { A.Descriptor[7] = 1; }));
  EXPECT_NE(Plain, Texel([](ImageAccess &A) { A.Dim = Dimension::D1Array; }));
  // The first bit that a half would lose.
  EXPECT_NE(Plain, Texel([](ImageAccess &A) { A.Coordinates[0] += 1 << 12; }));
  EXPECT_EQ(widenChannel(narrowChannel(Plain.first)), Plain.first);
}

TEST(BufferTest, TheScalarOffsetDecidesNoBound) {
  auto Bounds = [](uint64_t Offset, uint32_t ScalarOffset) {
    return locate({{0x1000, 0, 64, 0}, {}, Offset, ScalarOffset}, 4).Bounds;
  };
  EXPECT_EQ(Bounds(56, 4), Located::Inside);
  EXPECT_EQ(Bounds(64, 0), Located::Outside);
  EXPECT_EQ(Bounds(60, 4), Located::Unclear);
  EXPECT_EQ(Bounds(62, 0), Located::Unclear);
  EXPECT_EQ(locate({{0x1000, 16 << 16, 64, 0}, 3, 4, 8}, 4).At.Address,
            0x1000u + 3 * 16 + 4 + 8);
}

} // namespace

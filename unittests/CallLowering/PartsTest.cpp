#include "Parts.h"
#include "Evaluator.h"
#include "Folding.h"
#include "quadrille/Testing/MIRTest.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/CodeGen/LowLevelTypeUtils.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace quadrille;

using Encoding = PartLayout::Encoding;

static std::optional<PartLayout>
layoutOf(StringRef Type, bool Has16BitInstructions = true,
         CallingConv::ID Convention = CallingConv::C) {
  LLVMContext Context;
  SMDiagnostic Error;
  return getPartLayout(*parseType(Type, Error, Module("", Context)), Convention,
                       Has16BitInstructions);
}

TEST(Parts, GoTwoToARegister) {
  EXPECT_EQ(layoutOf("i16"), (PartLayout{Encoding::LowHalf, 1, false}));
  EXPECT_EQ(layoutOf("<1 x half>"), (PartLayout{Encoding::LowHalf, 1, true}));
  EXPECT_EQ(layoutOf("<3 x half>"), (PartLayout{Encoding::Pairs, 2, true}));
  EXPECT_EQ(layoutOf("<5 x i16>"), (PartLayout{Encoding::Pairs, 3, false}));
}

TEST(Parts, OfABFloatVectorCountAsIntegers) {
  EXPECT_EQ(layoutOf("bfloat"), (PartLayout{Encoding::LowHalf, 1, true}));
  EXPECT_EQ(layoutOf("<4 x bfloat>"), (PartLayout{Encoding::Pairs, 2, false}));
}

TEST(Parts, AreOneToARegisterWithout16BitInstructions) {
  EXPECT_EQ(layoutOf("<3 x i16>", false),
            (PartLayout{Encoding::LowHalf, 3, false}));
  EXPECT_EQ(layoutOf("<3 x half>", false),
            (PartLayout{Encoding::Converted, 3, true}));
  EXPECT_EQ(layoutOf("bfloat", false),
            (PartLayout{Encoding::HighHalf, 1, true}));
}

TEST(Parts, AreLeftToTheTargetForOtherTypesAndForKernels) {
  EXPECT_FALSE(layoutOf("<3 x i8>"));
  EXPECT_FALSE(layoutOf("float"));
  EXPECT_FALSE(layoutOf("<3 x half>", true, CallingConv::AMDGPU_KERNEL));
}

/// Checks that \p Parts hold \p Element as element \p I.
static void checkElement(const APInt &Element, unsigned I,
                         ArrayRef<APInt> Parts, Encoding Form) {
  if (Form == Encoding::Converted) {
    APFloat Half(APFloat::IEEEhalf(), Element);
    EXPECT_TRUE(Half.isNaN() ||
                Half.convertToFloat() == Parts[I].bitsToFloat());
  } else {
    unsigned Bit = Form == Encoding::Pairs
                       ? 16 * I
                       : 32 * I + (Form == Encoding::HighHalf ? 16 : 0);
    EXPECT_TRUE(Parts[Bit / 32].extractBits(16, Bit % 32) == Element)
        << "element " << I;
  }
}

static void roundTrip(MachineFunction &MF, Type &Ty, bool Has16BitInstructions,
                      std::mt19937_64 &Random) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  MachineIRBuilder B(MF.front(), MF.front().end());
  LLT Low = getLLTForType(Ty, MF.getDataLayout());
  PartLayout Layout = *getPartLayout(Ty, CallingConv::C, Has16BitInstructions);
  std::string In = "in" + std::to_string(MRI.getNumVirtRegs()),
              Out = In + ".again";
  Register Value =
      B.buildUndef(MRI.createGenericVirtualRegister(Low, In)).getReg(0);
  SmallVector<Register, 4> Parts =
      buildSplit(Value, Layout, TargetOpcode::G_ANYEXT, B);
  buildJoin(MRI.createGenericVirtualRegister(Low, Out), Parts, Layout, B);

  Evaluator E;
  APInt Bits = E.Inputs[In] = pickValue(Ty, Random);
  EXPECT_TRUE(E.run(MF, Out) == Bits);
  EXPECT_TRUE(MF.verify(nullptr, nullptr, &errs(), /*AbortOnError=*/false));
  MF.front().clear();
  unsigned Length = Bits.getBitWidth() / 16;
  ASSERT_EQ(Parts.size(), Has16BitInstructions ? (Length + 1) / 2 : Length);
  SmallVector<APInt> Dwords(
      map_range(Parts, [&](Register Part) { return E.valueOf(Part); }));
  for (unsigned I : seq(Length))
    checkElement(Bits.extractBits(16, 16 * I), I, Dwords, Layout.Form);
}

TEST_F(MIRTest, EveryLengthSurvivesARoundTrip) {
  std::mt19937_64 Random(1);
  LLVMContext Context;
  Type *Elements[] = {Type::getHalfTy(Context), Type::getBFloatTy(Context),
                      Type::getInt16Ty(Context)};
  load("gfx900", "%unused:_(s32) = G_CONSTANT i32 0");
  run([&](MachineFunction &MF) {
    for (Type *Element : Elements)
      for (bool Has16BitInstructions : {true, false})
        for (unsigned Length = 1; Length <= 64; ++Length) {
          SCOPED_TRACE(Length);
          roundTrip(MF, *FixedVectorType::get(Element, Length),
                    Has16BitInstructions, Random);
        }
  });
}

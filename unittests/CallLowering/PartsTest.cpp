#include "Parts.h"
#include "quadrille/Check/MIR.h"
#include "quadrille/Target/Versions.h"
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

TEST(Parts, OfABFloatVectorCountAsThisLLVMSays) {
  EXPECT_EQ(layoutOf("bfloat"), (PartLayout{Encoding::LowHalf, 1, true}));
  EXPECT_EQ(layoutOf("<4 x bfloat>"),
            (PartLayout{Encoding::Pairs, 2, isLLVMBetween(23, 23)}));
}

TEST(Parts, FollowThisLLVMWithout16BitInstructions) {
  auto OnEach = [](PartLayout On22, PartLayout On23) {
    return isLLVMBetween(22, 22) ? On22 : On23;
  };
  EXPECT_EQ(layoutOf("<3 x i16>", false),
            OnEach({Encoding::LowHalf, 3, false}, {Encoding::Pairs, 2, false}));
  EXPECT_EQ(layoutOf("<3 x half>", false),
            OnEach({Encoding::Converted, 3, true}, {Encoding::Pairs, 2, true}));
  EXPECT_EQ(layoutOf("bfloat", false), OnEach({Encoding::HighHalf, 1, true},
                                              {Encoding::LowHalf, 1, false}));
}

TEST(Parts, AreLeftToTheTargetForOtherTypesAndForKernels) {
  EXPECT_FALSE(layoutOf("<3 x i8>"));
  EXPECT_FALSE(layoutOf("float"));
  EXPECT_FALSE(layoutOf("<3 x half>", true, CallingConv::AMDGPU_KERNEL));
}

/// Reads element \p I back from where \p Form puts it in \p Parts.
static Register readElement(unsigned I, ArrayRef<Register> Parts, Encoding Form,
                            MachineIRBuilder &B) {
  const LLT Half = LLT::scalar(16);
  if (Form == Encoding::Converted)
    return B.buildFPTrunc(Half, Parts[I]).getReg(0);
  unsigned Bit = Form == Encoding::Pairs
                     ? 16 * I
                     : 32 * I + (Form == Encoding::HighHalf ? 16 : 0);
  return B.buildUnmerge(Half, Parts[Bit / 32]).getReg(Bit % 32 / 16);
}

/// The results of \p MF are a value and its elements. They are then taken from
/// the value's parts.
static void roundTrip(MachineFunction &MF, FixedVectorType &Ty,
                      bool Has16BitInstructions) {
  MachineInstr &End = MF.front().back();
  Register Address = MF.front().front().getOperand(0).getReg();
  MachineIRBuilder B(End);
  unsigned Length = Ty.getNumElements();
  LLT Low = getLLTForType(Ty, MF.getDataLayout());
  PartLayout Layout = *getPartLayout(Ty, CallingConv::C, Has16BitInstructions);

  Register Value =
      B.buildLoad(Low, Address, MachinePointerInfo(1U), Align(2)).getReg(0);
  // A conversion need not keep the payload of a NaN.
  if (Layout.Form == Encoding::Converted)
    Value =
        B.buildFMinNum(Low, Value, B.buildFConstant(Low, 65504.0)).getReg(0);
  MachineInstrBuilder Results(MF, End);
  unsigned First = End.getNumOperands();
  Results.addUse(Value, RegState::Implicit);
  for (unsigned I : seq(Length))
    Results.addUse(Length == 1 ? Value
                               : B.buildExtractVectorElementConstant(
                                      Low.getScalarType(), Value, I)
                                     .getReg(0),
                   RegState::Implicit);

  EXPECT_TRUE(isRight(check::checkRewrite(
      MF,
      [&] {
        SmallVector<Register, 4> Parts =
            buildSplit(Value, Layout, TargetOpcode::G_ANYEXT, B);
        ASSERT_EQ(Parts.size(), Has16BitInstructions || AlwaysPacksHalves
                                    ? (Length + 1) / 2
                                    : Length);
        Register Joined = MF.getRegInfo().createGenericVirtualRegister(Low);
        buildJoin(Joined, Parts, Layout, B);
        End.getOperand(First).setReg(Joined);
        for (unsigned I : seq(Length))
          End.getOperand(First + 1 + I)
              .setReg(readElement(I, Parts, Layout.Form, B));
      },
      {/*Seed=*/Length, /*Runs=*/1})));
  EXPECT_TRUE(MF.verify(nullptr, nullptr, &errs(), /*AbortOnError=*/false));

  while (End.getNumOperands() != First)
    End.removeOperand(First);
  MF.front().erase(std::next(MF.front().begin()), End);
}

TEST_F(MIRTest, EveryLengthSurvivesARoundTrip) {
  LLVMContext Context;
  Type *Elements[] = {Type::getHalfTy(Context), Type::getBFloatTy(Context),
                      Type::getInt16Ty(Context)};
  load("gfx900", "%at:_(p1) = COPY $vgpr0_vgpr1\nS_ENDPGM 0");
  run([&](MachineFunction &MF) {
    for (Type *Element : Elements)
      for (bool Has16BitInstructions : {true, false})
        for (unsigned Length :
             {1, 2, 3, 4, 5, 6, 7, 8, 9, 16, 17, 32, 33, 63, 64}) {
          SCOPED_TRACE(Length);
          roundTrip(MF, *FixedVectorType::get(Element, Length),
                    Has16BitInstructions);
        }
  });
}

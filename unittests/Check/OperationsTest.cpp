//===- OperationsTest.cpp - The IR's operations within one lane -----------===//

#include "OneLane.h"
#include "quadrille/Target/Versions.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Support/FormatVariadic.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace quadrille::check;

namespace {

/// One instruction, in which # stands for each of the types in turn.
struct Case {
  std::string Arguments, Body;
};

void addCases(std::vector<Case> &Cases, StringRef Types, StringRef Arguments,
              StringRef Pattern, StringRef Names) {
  auto Replace = [](StringRef Text, StringRef Mark, StringRef With) {
    return join(split(Text, Mark), With);
  };
  for (StringRef Type : split(Types, ' '))
    for (StringRef Name : split(Names, ','))
      Cases.push_back({Replace(Arguments, "#", Type),
                       Replace(Replace(Pattern, "$", Name), "#", Type)});
}

constexpr StringLiteral One = "# %a", Two = "# %a, # %b",
                        Three = "# %a, # %b, # %c";
constexpr StringLiteral Unary = "call # @llvm.$(# %a)",
                        Binary = "call # @llvm.$(# %a, # %b)",
                        Ternary = "call # @llvm.$(# %a, # %b, # %c)";

std::vector<Case> foldableCases() {
  constexpr StringLiteral Integers = "i7 i32 i129",
                          Floats = "half float double";
  std::vector<Case> All;
  addCases(All, Integers, Two, "$ # %a, %b",
           "add,sub,mul,udiv,sdiv,urem,srem,and,or,xor,shl,lshr,ashr,icmp eq,"
           "icmp ult,icmp sge");
  addCases(All, Integers, Two, Binary,
           "smin,smax,umin,umax,sadd.sat,uadd.sat,ssub.sat,usub.sat,scmp,ucmp");
  addCases(All, Integers, Two, "call {#, i1} @llvm.$.with.overflow(# %a, # %b)",
           "sadd,uadd,ssub,usub,smul,umul");
  addCases(All, Integers, Three, Ternary, "fshl,fshr");
  addCases(All, Integers, Two, "call # @llvm.$(# %a, # %b, i32 3)",
           "smul.fix,smul.fix.sat");
  addCases(All, "i32 i128", One, Unary, "ctpop,bswap,bitreverse");
  addCases(All, Integers, One, "call # @llvm.$(# %a, i1 true)",
           "abs,ctlz,cttz");
  addCases(All, Integers, One, "$",
           "trunc # %a to i5,zext # %a to i130,sext # %a to i130,"
           "sitofp # %a to half,sitofp # %a to float,uitofp # %a to double");
  addCases(All, "i16", "<3 x #> %a", "call # @llvm.vector.reduce.$(<3 x #> %a)",
           "add,mul,and,or,xor,smin,smax,umin,umax");
  addCases(All, "i16", "<3 x #> %a", "bitcast <3 x #> %a to $", "i48,<6 x i8>");
  addCases(All, "i32", Three, "call # @llvm.amdgcn.$(# %a, # %b, # %c)",
           "perm");

  addCases(All, "half bfloat float double", Two, "$ # %a, %b",
           "fadd,fsub,fmul,fdiv,frem,fcmp oeq,fcmp ult,fcmp one,fcmp uno");
  addCases(All, Floats, Two, Binary,
           "minnum,maxnum,minimum,maximum,minimumnum,maximumnum,copysign");
  addCases(All, Floats, Three, Ternary, "fma,fmuladd");
  addCases(All, Floats, One, Unary,
           "fabs,floor,ceil,trunc,round,roundeven,rint,nearbyint");
  addCases(All, Floats, One, "$",
           "fneg # %a,fptosi # %a to i8,fptoui # %a to i100,"
           "call i13 @llvm.fptosi.sat(# %a),call i64 @llvm.fptoui.sat(# %a)");
  addCases(All, Floats, One, "call {#, i32} @llvm.$(# %a)", "frexp");
  addCases(All, Floats, One, "call i1 @llvm.is.fpclass(# %a, i32 $)",
           "1,2,408");
  addCases(All, Floats, "# %a, i32 %b", "call # @llvm.$(# %a, i32 %b)",
           "ldexp");
  addCases(All, "float", One, "$",
           "fptrunc # %a to half,fptrunc # %a to bfloat,fpext # %a to double");
  return All;
}

/// Those that LLVM does not fold, or not as LangRef says.
std::vector<Case> otherCases() {
  std::vector<Case> All;
  addCases(All, "i8", Two, "$ # %a, %b",
           "add nsw,sub nuw,mul nsw,shl nsw,shl nuw,or disjoint,lshr exact,"
           "udiv exact,icmp samesign ult");
  addCases(All, "i32", One, "call # @llvm.amdgcn.$(# %a, # 9, # 7)",
           "ubfe,sbfe,alignbyte");
  addCases(All, "half float", One, Unary,
           "sqrt,exp,exp2,log,sin,cos,canonicalize,amdgcn.rcp,amdgcn.rsq,"
           "amdgcn.fract,amdgcn.sin,amdgcn.cos,amdgcn.frexp.mant");
  addCases(All, "float", Two, Binary, "pow,amdgcn.fmul.legacy");
  addCases(All, "float", Three, Ternary,
           "amdgcn.fmed3,amdgcn.cubeid,amdgcn.cubesc,amdgcn.cubema");
  addCases(All, "float", Two, "$ # %a, %b",
           "fadd nsz,fdiv nsz,fdiv arcp,fdiv afn,fmul nnan ninf");
  addCases(All, "float", "i1 %c, # %a, # %b", "$ i1 %c, # %a, # %b",
           "select,select nsz");
  return All;
}

SmallVector<Type *> leafTypesOfArguments(Function &F) {
  SmallVector<Type *> Types;
  for (Argument &Arg : F.args())
    Types.append(leafTypes(*Arg.getType()));
  return Types;
}

Constant *constantOf(Type *Ty, ArrayRef<Scalar> &Leaves) {
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty)) {
    SmallVector<Constant *> Elements(Vector->getNumElements());
    for (Constant *&Each : Elements)
      Each = constantOf(Vector->getElementType(), Leaves);
    return ConstantVector::get(Elements);
  }
  const APInt &Bits = Leaves.consume_front().Bits;
  return Ty->isIntegerTy()
             ? ConstantInt::get(Ty, Bits)
             : ConstantFP::get(Ty, APFloat(Ty->getFltSemantics(), Bits));
}

std::string show(ArrayRef<Scalar> Values) {
  std::string Text;
  for (const Scalar &Value : Values) {
    Text += " " + toString(Value.Bits, 16, false) + "/" +
            toString(Value.Open, 16, false);
    if (Value.Range)
      Text += formatv("[{0:x},{1:x}]", Value.Range->Least, Value.Range->Most);
  }
  return Text;
}

TEST(OperationsTest, AgreeWithTheConstantFolder) {
  std::mt19937_64 Random(1);
  for (const Case &Each : foldableCases()) {
    OneLane Lane(Each.Arguments, Each.Body);
    ASSERT_TRUE(Lane.hasModel()) << Each.Body;
    Instruction &I = Lane.last();
    unsigned Compared = 0;
    for (unsigned Draw = 0; Draw != 150; ++Draw) {
      Leaves Given;
      for (Type *Ty : leafTypesOfArguments(Lane.function()))
        Given.emplace_back(drawBits(Random, *Ty));
      ArrayRef<Scalar> Rest = Given;
      SmallVector<Constant *> Operands;
      for (Value *Operand : I.operand_values())
        Operands.push_back(isa<Argument>(Operand)
                               ? constantOf(Operand->getType(), Rest)
                               : cast<Constant>(Operand));
      Constant *Folded =
          ConstantFoldInstOperands(&I, Operands, I.getDataLayout());
      Leaves Ours = Lane.runAll(Given);
      if (!Folded || Lane.Undefined)
        continue;
      for (auto [Our, Their] : zip_equal(Ours, OneLane::leavesOf(*Folded))) {
        ASSERT_EQ(Our.IsPoison, Their.IsPoison) << Each.Body << show(Given);
        ASSERT_TRUE(Our.allows(Their.Bits)) << Each.Body << show(Given);
        Compared += Our.isExact();
      }
    }
    EXPECT_GT(Compared, 10u) << Each.Body;
  }
}

/// Returns a value with other choices, among which is \p Member.
Scalar drawAround(std::mt19937_64 &Random, const APInt &Member, Type &Ty) {
  if (Random() % 3 == 0)
    return Scalar(Member);
  APInt Other = drawBits(Random, Ty);
  if (Ty.isIntegerTy() || Random() % 4 == 0) {
    Scalar Value(Member ^ (Other & drawBits(Random, Ty)));
    Value.Open = Other;
    Value.IsUnsure = !Value.isExact();
    return Value;
  }
  Format Kind = formatOf(Ty);
  SmallVector<Float> Ends;
  for (const APInt &Bits :
       {Member, Other, Random() % 2 ? Member ^ (Other.lshr(9)) : Member})
    if (Float End{Kind, Bits.getZExtValue()}; !End.isNaN())
      Ends.push_back(End);
  if (Ends.empty())
    return Scalar(Member);
  sort(Ends, [](Float A, Float B) {
    return std::pair(A.value(), !A.isNegative()) <
           std::pair(B.value(), !B.isNegative());
  });
  Scalar Value = Scalar::within(
      Ends[0].Bits, {Kind, Ends.size() != 3, Ends[0].Bits, Ends.back().Bits});
  Value.IsUnsure = !Value.isExact();
  return Value;
}

TEST(OperationsTest, OpenOperandsAllowWhatEachOfTheirValuesDoes) {
  std::mt19937_64 Random(2);
  std::vector<Case> Cases = foldableCases();
  append_range(Cases, otherCases());
  constexpr Choices All{Choices::KeepAll};
  for (auto [Index, Each] : enumerate(Cases)) {
    OneLane Lane(Each.Arguments, Each.Body,
                 Index % 2 ? quadrille::spellDenormalModes(
                                 DenormalMode::getPreserveSign(),
                                 DenormalMode::getPreserveSign())
                           : "");
    for (unsigned Draw = 0; Draw != 300; ++Draw) {
      Leaves Members, Sets;
      for (Type *Ty : leafTypesOfArguments(Lane.function())) {
        Members.emplace_back(drawBits(Random, *Ty));
        Sets.push_back(drawAround(Random, Members.back().Bits, *Ty));
      }
      Leaves Narrow = Lane.runAll(Members);
      if (Lane.Undefined)
        continue;
      Leaves Wide = Lane.runAll(Sets, All);
      for (auto [Particular, General] : zip_equal(Narrow, Wide))
        ASSERT_TRUE(Lane.Undefined ||
                    (General.allows(General.Bits) &&
                     (Particular.IsPoison ? General.Open.isAllOnes()
                                          : General.allows(Particular.Bits))))
            << Each.Body << show(Members) << " gives" << show(Narrow) << " but"
            << show(Sets) << " gives" << show(Wide);
    }
  }
}

Scalar evaluate(StringRef Body) { return OneLane("", Body).run({}); }

TEST(OperationsTest, BrokenFlagsGivePoison) {
  constexpr const char *Pairs[][2] = {
      {"add nsw i8 127, 0", "add nsw i8 127, 1"},
      {"sub nuw i8 1, 1", "sub nuw i8 1, 2"},
      {"mul nsw i8 -64, 2", "mul nsw i8 64, 2"},
      {"shl nsw i8 -1, 7", "shl nsw i8 1, 7"},
      {"shl nuw i8 1, 7", "shl nuw i8 2, 7"},
      {"lshr i8 0, 7", "lshr i8 0, 8"},
      {"ashr exact i8 4, 2", "ashr exact i8 4, 3"},
      {"sdiv exact i8 -6, 3", "sdiv exact i8 -7, 3"},
      {"or disjoint i8 1, 2", "or disjoint i8 3, 2"},
      {"zext nneg i8 1 to i9", "zext nneg i8 -1 to i9"},
      {"uitofp nneg i8 1 to half", "uitofp nneg i8 -1 to half"},
      {"trunc nsw i9 -128 to i8", "trunc nsw i9 128 to i8"},
      {"trunc nuw i9 255 to i8", "trunc nuw i9 256 to i8"},
      {"icmp samesign ult i8 -1, -2", "icmp samesign ult i8 -1, 2"},
      {"select i1 true, i8 1, i8 poison", "select i1 poison, i8 1, i8 1"},
      {"and i8 undef, 0", "and i8 poison, 0"},
      {"extractelement <2 x i8> splat (i8 1), i8 1",
       "extractelement <2 x i8> splat (i8 1), i8 2"},
      {"fdiv nnan float 1.0, 0.0", "fdiv nnan float 0.0, 0.0"},
      {"fdiv ninf float 0.0, 1.0", "fdiv ninf float 1.0, 0.0"},
      {"fcmp ninf oeq half 0xH7E00, 0.0", "fcmp ninf oeq half 0xH7C00, 0.0"}};
  for (auto [Kept, Broken] : Pairs) {
    EXPECT_TRUE(evaluate(Kept).isExact()) << Kept;
    EXPECT_TRUE(evaluate(Broken).IsPoison) << Broken;
  }
}

TEST(OperationsTest, BadDivisionsAreUndefined) {
  for (const char *Body :
       {"udiv i8 1, 0", "srem i8 -128, -1", "urem i8 1, undef",
        "%d = or i8 poison, 1\n sdiv i8 1, %d"}) {
    OneLane Lane("", Body);
    Lane.run({});
    EXPECT_TRUE(Lane.Undefined) << Body;
  }
}

TEST(OperationsTest, UndefIsTrackedByBit) {
  constexpr StringLiteral Packed = R"(
    %high = shl nuw i32 %wide, 16
    %both = or disjoint i32 %high, 4660
  )";
  std::string Start = ("%wide = zext i16 undef to i32" + Packed).str();
  EXPECT_EQ(evaluate(Start).Open, 0xffff0000);
  EXPECT_FALSE(evaluate(Start).IsUnsure);
  EXPECT_EQ(evaluate(Start + "add i32 %both, 1").Open, 0xffff0000);
  Scalar Low = evaluate(Start + "bitcast i32 %both to <2 x half>");
  EXPECT_TRUE(Low.isExact());
  EXPECT_EQ(Low.Bits, 4660u);
  EXPECT_TRUE(evaluate(Start + "icmp eq i32 %both, 0").isExact());
}

TEST(OperationsTest, AFrozenValueIsUnsure) {
  Scalar Frozen = evaluate("freeze i8 poison");
  EXPECT_TRUE(Frozen.IsUnsure && !Frozen.IsPoison);
  EXPECT_TRUE(evaluate("%f = freeze i8 poison\n and i8 %f, 0").isExact());
}

TEST(OperationsTest, AnOffsetChangesOnlyTheIndexBits) {
  APInt Fat = APInt(160, 7).shl(32) | 0xfffffff8;
  OneLane Buffer("ptr addrspace(7) %p",
                 "getelementptr {i32, [4 x i16]}, ptr addrspace(7) %p, i64 1, "
                 "i32 1, i8 -1");
  EXPECT_EQ(Buffer.run({Scalar(Fat)}).Bits, APInt(160, 7).shl(32) | 6);

  OneLane Local("ptr addrspace(3) %p", "getelementptr inbounds i32, ptr "
                                       "addrspace(3) %p, <2 x i32> <i32 -2, "
                                       "i32 -3>");
  Leaves Both = Local.runAll({Scalar(32, 8)});
  EXPECT_TRUE(Both[0].isExact() && Both[0].Bits == 0);
  EXPECT_TRUE(Both[1].IsPoison);
}

TEST(OperationsTest, KnownAnswers) {
  constexpr std::pair<const char *, uint64_t> Answers[] = {
      {"call i32 @llvm.amdgcn.ubfe(i32 -1, i32 28, i32 8)", 0xf},
      {"call i32 @llvm.amdgcn.ubfe(i32 -1, i32 0, i32 32)", 0},
      {"call i32 @llvm.amdgcn.sbfe(i32 128, i32 4, i32 4)", 0xfffffff8},
      {"call i32 @llvm.amdgcn.sffbh(i32 -2)", 31},
      {"call i32 @llvm.amdgcn.mulhi.i24(i32 8388608, i32 1)", 0xffffffff},
      {"call i8 @llvm.sdiv.fix(i8 -3, i8 8, i32 1)", 0xff},
      {"call i8 @llvm.udiv.fix.sat(i8 200, i8 1, i32 1)", 0xff},
      {"call i32 @llvm.lround(float -2.5)", 0xfffffffd},
      {"call half @llvm.fptrunc.round(float 2049.0, metadata "
       "!\"round.upward\")",
       0x6801},
      {"%p = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float 1.0, float 1.0e6)\n"
       "bitcast <2 x half> %p to i32",
       0x7bff3c00},
      {"%s = insertvalue {i8, [2 x i8]} poison, i8 5, 1, 1\n"
       "%a = extractvalue {i8, [2 x i8]} %s, 1\n extractvalue [2 x i8] %a, 1",
       5},
      {"call half @llvm.vector.reduce.fadd(half 1.0, <2 x half> splat (half "
       "2.0))",
       0x4500},
      {"call half @llvm.vector.reduce.fmax(<2 x half> <half 1.0, half 5.0>)",
       0x4500}};
  for (auto [Body, Bits] : Answers) {
    Scalar Result = evaluate(Body);
    EXPECT_TRUE(Result.isExact()) << Body;
    EXPECT_EQ(Result.Bits.getZExtValue(), Bits) << Body;
  }
}

TEST(OperationsTest, WhatHasNoModelIsRefused) {
  EXPECT_FALSE(OneLane("fp128 %a", "fadd fp128 %a, %a").hasModel());
  auto Constrained = [](StringRef Mode) {
    return OneLane("float %a",
                   formatv("call float @llvm.experimental.constrained.sqrt("
                           "float %a, metadata !\"round.{0}\", metadata "
                           "!\"fpexcept.strict\") strictfp",
                           Mode)
                       .str(),
                   "strictfp")
        .hasModel();
  };
  EXPECT_TRUE(Constrained("tonearest"));
  EXPECT_FALSE(Constrained("upward"));
}

} // namespace

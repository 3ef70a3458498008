// Folds each bfloat operation before and after its expansion.

#include "Folding.h"
#include "quadrille/Legalizer/Legalizer.h"
#include "quadrille/Testing/MIRTest.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace quadrille;

static std::string runPass(Pass *P, Module &M) {
  legacy::PassManager Passes;
  Passes.add(P);
  Passes.run(M);
  EXPECT_FALSE(verifyModule(M, &errs()));
  std::string Text;
  raw_string_ostream(Text) << *M.getFunction("f");
  return Text;
}

static void compare(StringRef ResultType, StringRef Arguments,
                    StringRef Operation) {
  SCOPED_TRACE(Operation.str());
  LLVMContext Context;
  std::string Body = "%result = " + Operation.str();
  std::unique_ptr<Module> Before = parseFunction(ResultType, Arguments, Body,
                                                 Context),
                          After = parseFunction(ResultType, Arguments, Body,
                                                Context);
  EXPECT_FALSE(StringRef(runPass(createExpandBFloatPass(), *After))
                   .contains("%result ="));

  std::mt19937_64 Random(1);
  unsigned Judged = 0;
  for (unsigned Round = 0; Round != 1500; ++Round) {
    SmallVector<APInt> Values;
    for (Argument &Arg : Before->getFunction("f")->args())
      Values.push_back(pickValue(*Arg.getType(), Random));
    if (std::optional<APInt> Expected =
            fold(*Before->getFunction("f"), Values)) {
      ASSERT_TRUE(fold(*After->getFunction("f"), Values) == Expected)
          << toString(Values.front(), 16, false);
      ++Judged;
    }
  }
  EXPECT_GT(Judged, 100U);
}

TEST(BFloat, ConversionsRoundOnce) {
  for (StringRef Wide : {"float", "double"}) {
    compare(Wide, "bfloat %a", ("fpext bfloat %a to " + Wide).str());
    compare("bfloat", (Wide + " %a").str(),
            ("fptrunc " + Wide + " %a to bfloat").str());
  }
  for (StringRef Integer : {"i8", "i24", "i32", "i64"})
    for (char Sign : {'s', 'u'}) {
      compare("bfloat", (Integer + " %a").str(),
              formatv("{0}itofp {1} %a to bfloat", Sign, Integer).str());
      compare(Integer, "bfloat %a",
              formatv("fpto{0}i bfloat %a to {1}", Sign, Integer).str());
    }
  compare("i32", "<2 x bfloat> %a", "bitcast <2 x bfloat> %a to i32");
}

TEST(BFloat, Arithmetic) {
  for (StringRef Name : {"fadd", "fsub", "fmul", "fdiv"})
    compare("<3 x bfloat>", "<3 x bfloat> %a, <3 x bfloat> %b",
            (Name + " <3 x bfloat> %a, %b").str());
  for (StringRef Name : {"minimum", "maximum", "copysign"})
    compare("bfloat", "bfloat %a, bfloat %b",
            ("call bfloat @llvm." + Name + "(bfloat %a, bfloat %b)").str());
  compare("bfloat", "bfloat %a", "fneg bfloat %a");
  compare("i1", "bfloat %a, bfloat %b", "fcmp ule bfloat %a, %b");
}

TEST(BFloat, IntrinsicsThatMoveBitsGetIntegers) {
  LLVMContext Context;
  std::unique_ptr<Module> M =
      parseFunction("bfloat", "bfloat %a, ptr addrspace(8) %d", R"(
    call void @llvm.amdgcn.raw.ptr.buffer.store(bfloat %a, ptr addrspace(8) %d, i32 0, i32 0, i32 0)
    call void @llvm.amdgcn.raw.ptr.buffer.store.format(bfloat %a, ptr addrspace(8) %d, i32 0, i32 0, i32 0)
    %result = call bfloat @llvm.amdgcn.readfirstlane(bfloat %a))",
                    Context);
  // A format converts, so its element type matters.
  EXPECT_TRUE(matchesChecks(runPass(createExpandBFloatPass(), *M), R"(
    CHECK: buffer.store.i16(i16
    CHECK: buffer.store.format.f16(half
    CHECK: readfirstlane.i16(i16)"));
}

TEST(BFloat, AnAtomicAddIsALoopAroundASwap) {
  LLVMContext Context;
  std::unique_ptr<Module> M = parseFunction(
      "<2 x bfloat>", "<2 x bfloat> %a, <2 x half> %h, ptr %p", R"(
    %kept = atomicrmw fadd ptr %p, <2 x half> %h monotonic
    %result = atomicrmw fadd ptr %p, <2 x bfloat> %a syncscope("agent") acq_rel)",
      Context);
  EXPECT_TRUE(matchesChecks(runPass(createExpandBFloatAtomicsPass(), *M), R"(
    CHECK: %kept = atomicrmw
    CHECK: [[BITS:%.*]] = phi i32 [ 0, %0 ], [ [[FOUND:%.*]], %bfloat.add ]
    CHECK: [[OLD:%.*]] = bitcast i32 [[BITS]] to <2 x bfloat>
    CHECK: fadd <2 x bfloat> [[OLD]], %a
    CHECK: cmpxchg ptr %p, i32 [[BITS]], {{.*}} syncscope("agent") acq_rel acquire
    CHECK: [[RETRY:%.*]] = icmp ne i32 [[FOUND]], [[BITS]]
    CHECK: br i1 [[RETRY]], label %bfloat.add,
    CHECK: ret <2 x bfloat> [[OLD]])"));
}

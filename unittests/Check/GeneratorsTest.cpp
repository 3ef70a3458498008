//===- GeneratorsTest.cpp - Programs, their mutants and their reduction ---===//

#include "quadrille/Generators/Generators.h"
#include "quadrille/Generators/Mutator.h"
#include "quadrille/Generators/Reducer.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/SourceMgr.h"
#include "gtest/gtest.h"
#include <set>

using namespace llvm;
using namespace quadrille::generators;

static bool isValid(const std::string &IR) {
  LLVMContext Context;
  SMDiagnostic Error;
  std::unique_ptr<Module> M = parseAssemblyString(IR, Error, Context);
  return M && !verifyModule(*M, &errs());
}

TEST(Generators, ProgramsAreValidAndDiffer) {
  for (const Family &Kind : families()) {
    std::set<std::string> Programs;
    unsigned Count = 10 * Kind.Weight;
    for (unsigned Seed = 0; Seed != Count; ++Seed) {
      std::string IR = generate(Kind, Chip("gfx1030", 32 << Seed % 2), Seed);
      ASSERT_TRUE(isValid(IR)) << IR;
      Programs.insert(IR);
    }
    EXPECT_EQ(Programs.size(), Count) << Kind.Name.str();
  }
}

TEST(Generators, ASeedRepeatsItsProgram) {
  Chip For("gfx1100", 64);
  for (const Family &Kind : families())
    for (unsigned Seed = 0; Seed != 5; ++Seed)
      EXPECT_EQ(generate(Kind, For, Seed), generate(Kind, For, Seed));
}

TEST(Generators, UseOnlyWhatTheChipHas) {
  auto UsesPermlane = [](StringRef Processor) {
    const Family &Lanes = *find_if(
        families(), [](const Family &Kind) { return Kind.Name == "lanes"; });
    for (unsigned Seed = 0; Seed != 100; ++Seed)
      if (StringRef(generate(Lanes, Chip(Processor, 64), Seed))
              .contains("permlane"))
        return true;
    return false;
  };
  EXPECT_TRUE(UsesPermlane("gfx1030"));
  EXPECT_FALSE(UsesPermlane("gfx900"));
  EXPECT_TRUE(Chip("gfx900", 64).has("image-insts"));
  EXPECT_FALSE(Chip("gfx942", 64).has("image-insts"));
}

TEST(Mutator, ChangesProgramsAndKeepsThemValid) {
  unsigned Programs = 0, Mutants = 0;
  for (const Family &Kind : families()) {
    for (unsigned Seed = 0; Seed != 3 * Kind.Weight; ++Seed, ++Programs) {
      std::string IR = generate(Kind, Chip("gfx1200", 32), Seed);
      std::optional<std::string> Mutant = expectedToOptional(mutate(IR, Seed));
      if (!Mutant)
        continue;
      ++Mutants;
      EXPECT_NE(*Mutant, IR);
      ASSERT_TRUE(isValid(*Mutant)) << *Mutant;
      EXPECT_EQ(*Mutant, cantFail(mutate(IR, Seed)));
    }
  }
  EXPECT_GT(Mutants, Programs * 2 / 3);
}

static constexpr StringLiteral WithLoop = R"(
define void @sum(ptr addrspace(1) %out, i32 %count, float %x, float %y) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %index = shl i32 %i, 1
  %place = getelementptr float, ptr addrspace(1) %out, i32 %index
  %square = fmul nnan float %x, %x
  %sum = fadd float %square, %y
  %root = call float @llvm.sqrt(float %sum)
  store float %root, ptr addrspace(1) %place
  %more = icmp ult i32 %next, %count
  br i1 %more, label %loop, label %done
done:
  store i32 %next, ptr addrspace(1) %out
  ret void
})";

TEST(Mutator, LeavesAddressesAndLoopsAlone) {
  for (unsigned Seed = 0; Seed != 100; ++Seed) {
    std::string Mutant = cantFail(mutate(WithLoop, Seed));
    for (StringRef Line :
         {"%next = add i32 %i, 1\n", "%index = shl i32 %i, 1\n",
          "%more = icmp ult i32 %next, %count\n", "br i1 %more,"})
      ASSERT_TRUE(StringRef(Mutant).contains(Line)) << Mutant;
  }
}

TEST(Mutator, ChangesWhatIsExportedAsIntegers) {
  EXPECT_TRUE(expectedToOptional(mutate(R"(
define amdgpu_ps void @main(i32 %x) {
  call void @llvm.amdgcn.exp(i32 0, i32 1, i32 %x, i32 0, i32 0, i32 0, i1 1, i1 1)
  ret void
})",
                                        1)));
}

TEST(Mutator, SaysWhyItCannot) {
  EXPECT_EQ(toString(mutate("define void @f() { ret void }", 1).takeError()),
            "it has nothing that is safe to change");
  EXPECT_NE(toString(mutate("define", 1).takeError()).find("expected type"),
            std::string::npos);
}

TEST(Reducer, KeepsOnlyWhatFails) {
  std::string Small = reduce(
      WithLoop,
      [](StringRef IR) {
        EXPECT_TRUE(isValid(IR.str()));
        return IR.contains("fmul");
      },
      200);
  EXPECT_EQ(fingerprint(WithLoop),
            "add.i32 fadd.float fmul.float icmp.i1 phi.i32 "
            "sqrt.f32");
  EXPECT_EQ(fingerprint(Small), "fmul.float") << Small;
  for (StringRef Gone : {"nnan", "br ", "%count", "declare"})
    EXPECT_FALSE(StringRef(Small).contains(Gone)) << Small;
}

TEST(Reducer, ShrinksProgramsOfEachFamily) {
  for (const Family &Kind : families()) {
    std::string IR = generate(Kind, Chip("gfx1030", 64), 7);
    std::string Small = reduce(IR, [](StringRef) { return true; }, 50);
    EXPECT_TRUE(isValid(Small));
    EXPECT_LT(Small.size(), IR.size()) << Small;
  }
}

TEST(Reducer, StopsAtItsBound) {
  unsigned Asked = 0;
  EXPECT_EQ(reduce(WithLoop, [&](StringRef) { return !++Asked; }, 3), WithLoop);
  EXPECT_EQ(Asked, 3u);
}

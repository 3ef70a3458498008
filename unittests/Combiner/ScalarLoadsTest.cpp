#include "CombinerTest.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace quadrille;

using ScalarLoads = CombinerTest;

static std::string twoLoads(int First, int Second, int SecondPolicy = 0) {
  return formatv(R"(%buffer:sgpr(<4 x s32>) = COPY $sgpr4_sgpr5_sgpr6_sgpr7
    %first:sgpr(s32) = G_CONSTANT i32 {0}
    %second:sgpr(s32) = G_CONSTANT i32 {1}
    %x:sgpr(s32) = G_AMDGPU_S_BUFFER_LOAD %buffer, %first, 0 :: (invariant load (s32))
    %y:sgpr(s32) = G_AMDGPU_S_BUFFER_LOAD %buffer, %second, {2} :: (invariant load (s32))
    %r:sgpr(s32) = G_SUB %x, %y)",
                 First, Second, SecondPolicy);
}

TEST_F(ScalarLoads, MergeAcrossAGap) {
  combine(twoLoads(28, 16));
  check(R"(CHECK: [[AT:%[0-9]+]]:sgpr(s32) = G_CONSTANT i32 16
           CHECK: (<4 x s32>) = G_AMDGPU_S_BUFFER_LOAD %buffer(<4 x s32>), [[AT]]
           CHECK: [[Y:%[0-9]+]]:sgpr(s32), {{.*}}, [[X:%[0-9]+]]:sgpr(s32) = G_UNMERGE_VALUES
           CHECK: %x:sgpr(s32) = COPY [[X]]
           CHECK: %y:sgpr(s32) = COPY [[Y]])");
}

TEST_F(ScalarLoads, ThatRepeatAreShared) {
  combine(twoLoads(8, 8));
  check("CHECK: %y:sgpr(s32) = COPY %x");
}

TEST_F(ScalarLoads, StayApartIfFarUnalignedOrCachedDifferently) {
  for (const std::string &Loads :
       {twoLoads(0, 60), twoLoads(0, 6), twoLoads(0, 4, 1)}) {
    combine(Loads);
    checkNoRuleFired();
  }
}

/// A load ahead of a branch, if \p Ahead is not negative, and one on each side.
static std::string branchingLoads(int Ahead, int Left, int Right) {
  auto Load = [](StringRef Name, int Offset) {
    return formatv(R"(%{0}_at:sgpr(s32) = G_CONSTANT i32 {1}
      %{0}:sgpr(s32) = G_AMDGPU_S_BUFFER_LOAD %buffer, %{0}_at, 0 :: (invariant load (s32))
      S_NOP 0, implicit %{0}
      )",
                   Name, Offset)
        .str();
  };
  return "%buffer:sgpr(<4 x s32>) = COPY $sgpr4_sgpr5_sgpr6_sgpr7\n"
         "%r:sgpr(s32) = COPY %s\n" +
         (Ahead < 0 ? "" : Load("ahead", Ahead)) +
         "G_BRCOND %s, %bb.2\nbb.1:\n" + Load("left", Left) +
         "S_ENDPGM 0\nbb.2:\n" + Load("right", Right);
}

TEST_F(ScalarLoads, JoinOneThatDominatesThem) {
  combine(branchingLoads(0, 4, 12));
  check(R"(CHECK: (<4 x s32>) = G_AMDGPU_S_BUFFER_LOAD
           CHECK: G_BRCOND
           CHECK-NOT: LOAD)");
}

TEST_F(ScalarLoads, OnTwoSidesMergeAtAnEarlierLoad) {
  combine(branchingLoads(400, 0, 4));
  check(R"(CHECK: (<2 x s32>) = G_AMDGPU_S_BUFFER_LOAD
           CHECK: %ahead:sgpr(s32) = G_AMDGPU_S_BUFFER_LOAD
           CHECK-NOT: LOAD)");
}

TEST_F(ScalarLoads, OnTwoSidesStayApartWithoutOne) {
  for (int Right : {0, 4}) {
    combine(branchingLoads(-1, 0, Right));
    check(R"(CHECK: %left:sgpr(s32) = G_AMDGPU_S_BUFFER_LOAD
             CHECK: %right:sgpr(s32) = G_AMDGPU_S_BUFFER_LOAD)");
  }
}

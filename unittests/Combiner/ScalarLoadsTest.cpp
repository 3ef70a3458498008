#include "CombinerTest.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/Support/FormatVariadic.h"
#include <random>
#include <set>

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

/// At \p First and \p Second bytes from a multiple of \p Stride.
static std::string twoIndexedLoads(int Stride, int First, int Second) {
  return formatv(R"(%buffer:sgpr(<4 x s32>) = COPY $sgpr4_sgpr5_sgpr6_sgpr7
    %stride:sgpr(s32) = G_CONSTANT i32 {0}
    %index:sgpr(s32) = G_MUL %s, %stride
    %k1:sgpr(s32) = G_CONSTANT i32 {1}
    %k2:sgpr(s32) = G_CONSTANT i32 {2}
    %first:sgpr(s32) = G_ADD %index, %k1
    %second:sgpr(s32) = G_ADD %first, %k2
    %x:sgpr(s32) = G_AMDGPU_S_BUFFER_LOAD %buffer, %first, 0 :: (invariant load (s32))
    %y:sgpr(s32) = G_AMDGPU_S_BUFFER_LOAD %buffer, %second, 0 :: (invariant load (s32))
    %r:sgpr(s32) = G_SUB %x, %y)",
                 Stride, First, Second - First);
}

TEST_F(ScalarLoads, MergeAtAnAlignedIndex) {
  combine(twoIndexedLoads(48, 32, 44));
  check(R"(CHECK: [[K:%[0-9]+]]:sgpr(s32) = G_CONSTANT i32 32
           CHECK: [[AT:%[0-9]+]]:sgpr(s32) = G_ADD %index, [[K]]
           CHECK: (<4 x s32>) = G_AMDGPU_S_BUFFER_LOAD %buffer(<4 x s32>), [[AT]]
           CHECK-NOT: G_AMDGPU_S_BUFFER_LOAD)");
}

TEST_F(ScalarLoads, StayApartIfTheOffsetMayWrapInBetween) {
  for (const std::string &Loads :
       {twoIndexedLoads(48, 12, 16), twoIndexedLoads(12, 0, 4),
        twoIndexedLoads(8, 0, 12), twoIndexedLoads(16, 2, 6)}) {
    combine(Loads);
    checkNoRuleFired();
  }
}

/// A load from %buffer at \p Offset bytes.
static std::string at(int Offset) {
  static unsigned Loads;
  return formatv(R"(%at{0}:sgpr(s32) = G_CONSTANT i32 {1}
    %x{0}:sgpr(s32) = G_AMDGPU_S_BUFFER_LOAD %buffer, %at{0}, 0 :: (invariant load (s32))
    %v{0}:vgpr(s32) = COPY %x{0}
    $vgpr0 = COPY %v{0}
    )",
                 ++Loads, Offset);
}

namespace {
class BufferLoads : public CombinerTest {
protected:
  void merge(const std::string &Loads) {
    combine("%buffer:sgpr(<4 x s32>) = COPY $sgpr4_sgpr5_sgpr6_sgpr7\n"
            "%r:sgpr(s32) = COPY %s\n" +
            Loads);
  }
  void mergeAroundIf(const std::string &Ahead, const std::string &Inside,
                     const std::string &After) {
    merge(Ahead + "G_BRCOND %s, %bb.2\nbb.1:\n" + Inside + "bb.2:\n" + After);
  }
};
} // namespace

static const std::string Kill =
    "G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.kill), %true\n";

TEST_F(BufferLoads, ReadNothingPastTheEnds) {
  merge(at(4) + at(12));
  checkNoRuleFired();
  merge(at(4) + at(12) + at(400));
  check(R"(CHECK: G_CONSTANT i32 4
           CHECK: (<4 x s32>) = G_AMDGPU_S_BUFFER_LOAD)");
  merge(at(0) + at(400) + at(408));
  check(R"(CHECK: G_CONSTANT i32 396
           CHECK: (<4 x s32>) = G_AMDGPU_S_BUFFER_LOAD)");
}

TEST_F(BufferLoads, LearnNothingAcrossAPage) {
  merge(at(4) + at(12) + at(4200));
  checkNoRuleFired();
}

TEST_F(BufferLoads, LeaveABranchOnlyForMemoryThatIsReadAnyway) {
  mergeAroundIf(at(0), at(4), "");
  checkNoRuleFired();
  mergeAroundIf(at(0), at(4) + at(12), "");
  check("CHECK-NOT: (<4 x s32>) = G_AMDGPU\nCHECK: G_BRCOND");
  mergeAroundIf(at(0), at(4), at(12));
  check(R"(CHECK: (<4 x s32>) = G_AMDGPU_S_BUFFER_LOAD
           CHECK: G_BRCOND
           CHECK-NOT: LOAD)");
}

TEST_F(BufferLoads, LearnFromADominatorButNotFromABranch) {
  mergeAroundIf(at(0), at(400) + at(408), "");
  check("CHECK: G_BRCOND\nCHECK: (<4 x s32>) = G_AMDGPU_S_BUFFER_LOAD");
  mergeAroundIf("", at(0), at(400) + at(408));
  checkNoRuleFired();
}

TEST_F(BufferLoads, StayBehindWhatMayNotReturn) {
  for (const std::string &Stop :
       std::vector<std::string>{Kill,
                                "G_INTRINSIC_W_SIDE_EFFECTS "
                                "intrinsic(@llvm.amdgcn.wqm.demote), %true\n",
                                "S_TRAP 2\n", "INLINEASM &\"\", 1\n"}) {
    merge(at(0) + Stop + at(4));
    checkNoRuleFired();
    mergeAroundIf(at(0), Stop, at(4));
    checkNoRuleFired();
  }
  for (const char *Inside : {"S_ENDPGM 0\n", "G_BRCOND %t, %bb.1\n"}) {
    mergeAroundIf(at(0), Inside, at(4));
    checkNoRuleFired();
  }
}

TEST_F(BufferLoads, OnTwoSidesMergeAtAnEarlierLoad) {
  merge(at(0) + at(400) + "G_BRCOND %s, %bb.2\nbb.1:\n" + at(200) +
        "S_ENDPGM 0\nbb.2:\n" + at(204));
  check(R"(CHECK: (<2 x s32>) = G_AMDGPU_S_BUFFER_LOAD
           CHECK: G_BRCOND
           CHECK-NOT: LOAD)");
}

TEST_F(BufferLoads, OnTwoSidesStayApartWithoutOne) {
  for (int Right : {0, 4}) {
    merge("G_BRCOND %s, %bb.2\nbb.1:\n" + at(0) + "S_ENDPGM 0\nbb.2:\n" +
          at(Right));
    check("CHECK-COUNT-2: :sgpr(s32) = G_AMDGPU_S_BUFFER_LOAD");
  }
}

TEST_F(BufferLoads, MergeOnlyAsFarAsRegistersLast) {
  auto Interleave = [&] {
    std::string Loads;
    for (int Offset : {0, 16, 32, 60})
      for (int Group : seq(7))
        Loads += at(Group * 256 + Offset);
    merge(Loads);
    return body().count("(<16 x s32>) = ");
  };
  EXPECT_EQ(Interleave(), 5U);
  Attributes = R"("amdgpu-num-sgpr"="48")";
  EXPECT_EQ(Interleave(), 1U);
}

/// Loads %Name through a pointer, at \p Offset bytes.
static std::string loadAt(StringRef Name, int Offset, int Dwords, int Alignment,
                          StringRef Kind = "invariant", int AddressSpace = 4) {
  std::string Type = Dwords == 1 ? "s32" : formatv("<{0} x s32>", Dwords).str();
  return formatv(R"(%{0}_offset:sgpr(s64) = G_CONSTANT i64 {1}
    %{0}_at:sgpr(p4) = G_PTR_ADD %set, %{0}_offset
    %{0}:sgpr({2}) = G_LOAD %{0}_at :: ({4} load ({2}), align {3}, addrspace {5})
    $vgpr0 = IMPLICIT_DEF implicit %{0}
    )",
                 Name, Offset, Type, Alignment, Kind, AddressSpace);
}

namespace {
class PointerLoads : public CombinerTest {
protected:
  void merge(const std::string &Loads) {
    combine("%set:sgpr(p4) = COPY $sgpr4_sgpr5\n%r:sgpr(s32) = COPY %s\n" +
            Loads);
  }
  void checkOneLoad(int Offset, int Dwords) {
    check(formatv(R"(CHECK: G_CONSTANT i64 {0}
                     CHECK: (<{1} x s32>) = G_LOAD
                     CHECK-NOT: G_LOAD)",
                  Offset, Dwords)
              .str());
  }
};
} // namespace

TEST_F(PointerLoads, MergeAcrossAGap) {
  merge(loadAt("image", 96, 8, 4) + loadAt("buffer", 64, 4, 4));
  checkOneLoad(64, 16);
  check(
      R"(CHECK: [[A:%[0-9]+]]:sgpr(<4 x s32>), {{.*}}, [[C:%[0-9]+]]:sgpr(<4 x s32>), [[D:%[0-9]+]]:sgpr(<4 x s32>) = G_UNMERGE
           CHECK: %image:sgpr(<8 x s32>) = G_CONCAT_VECTORS [[C]](<4 x s32>), [[D]]
           CHECK: %buffer:sgpr(<4 x s32>) = COPY [[A]])");
}

TEST_F(PointerLoads, ReadOnToAnAlignedAddress) {
  merge(loadAt("image", 32, 8, 32) + loadAt("sampler", 64, 4, 16));
  checkOneLoad(32, 16);
  merge(loadAt("image", 96, 8, 32) + loadAt("sampler", 80, 4, 16));
  checkOneLoad(64, 16);
}

TEST_F(PointerLoads, LearnTheAlignmentFromAThird) {
  merge(loadAt("far", 1040, 8, 32) + loadAt("image", 80, 8, 16) +
        loadAt("sampler", 112, 4, 16));
  checkOneLoad(80, 16);
}

TEST_F(PointerLoads, NeverReachAnotherPage) {
  for (const std::string &Loads :
       {loadAt("image", 32, 8, 16) + loadAt("sampler", 64, 4, 16),
        loadAt("image", 16, 8, 32) + loadAt("sampler", 0, 4, 16),
        loadAt("x", 0, 1, 4) + loadAt("y", 8, 1, 4),
        loadAt("x", 0, 1, 4) + "G_BRCOND %s, %bb.2\nbb.1:\n" +
            loadAt("y", 4, 1, 4) + "bb.2:\n",
        loadAt("x", 0, 1, 4) + Kill + loadAt("y", 4, 1, 4),
        loadAt("x", 0, 1, 4) + "$sgpr30_sgpr31 = G_SI_CALL %set, 0\n" +
            loadAt("y", 4, 1, 4)}) {
    merge(Loads);
    checkNoRuleFired();
  }
}

TEST_F(PointerLoads, StayApartUnlessPlainAndConstant) {
  for (const std::string &Second :
       {loadAt("y", 4, 1, 4, ""), loadAt("y", 4, 1, 4, "volatile invariant"),
        loadAt("y", 4, 1, 4, "non-temporal invariant"), loadAt("y", 4, 1, 2),
        loadAt("y", 4, 1, 4, "invariant", 1), loadAt("y", -4, 1, 4)}) {
    merge(loadAt("x", 0, 1, 4) + Second);
    checkNoRuleFired();
  }
}

TEST_F(PointerLoads, StayApartIfADescriptorWouldNeedCopies) {
  merge(loadAt("x", 0, 1, 32) + loadAt("sampler", 4, 4, 4));
  checkNoRuleFired();
}

TEST_F(PointerLoads, StayApartWhereRegistersAreScarce) {
  std::string Loads, Readers;
  for (int I : seq(1, 7)) {
    Loads += loadAt("wide" + std::to_string(I), I * 256, 16, 4);
    Readers += formatv("S_NOP 0, implicit %wide{0}\n", I);
  }
  merge(Loads + loadAt("x", 0, 1, 4) + loadAt("y", 4, 1, 4) + Readers);
  checkNoRuleFired();
}

TEST_F(PointerLoads, AtRandomReadOnlyBlocksThatWereReadBefore) {
  std::mt19937 Random(1);
  unsigned Widened = 0;
  for (unsigned Round = 0; Round != 60; ++Round) {
    // The base is Skew bytes into a page, which may be as small as the best
    // alignment that a load states.
    int Page = 4 << Random() % 5, Skew = Random() % 16 * 4;
    std::set<int> Ends;
    std::string Loads;
    for (int I : seq(3)) {
      int Dwords = 1 << Random() % 3, Offset = Random() % 8 * 4 * Dwords;
      int Alignment = MinAlign(Page, Skew + Offset);
      Loads += loadAt("x" + std::to_string(I), Offset, Dwords, Alignment);
      Ends.insert({Skew + Offset, Skew + Offset + 4 * Dwords - 1});
    }
    merge(Loads);
    run([&](MachineFunction &MF) {
      const MachineRegisterInfo &MRI = MF.getRegInfo();
      for (const MachineInstr &MI : MF.front()) {
        if (MI.getOpcode() != TargetOpcode::G_LOAD)
          continue;
        const MachineInstr &Address =
            *MRI.getVRegDef(MI.getOperand(1).getReg());
        int First =
            Skew + getIConstantVRegSExtVal(Address.getOperand(2).getReg(), MRI)
                       .value_or(-1024);
        int Last =
            First + MRI.getType(MI.getOperand(0).getReg()).getSizeInBytes() - 1;
        EXPECT_GE(First / Page, *Ends.begin() / Page) << Loads;
        EXPECT_LE(Last / Page, *Ends.rbegin() / Page) << Loads;
        Widened += First < *Ends.begin() || Last > *Ends.rbegin();
      }
    });
  }
  EXPECT_GT(Widened, 0U);
}

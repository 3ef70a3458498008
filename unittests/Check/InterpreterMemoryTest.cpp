//===- InterpreterMemoryTest.cpp - Objects, buffers, atomics and races ----===//

#include "InterpreterRun.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace quadrille::check;

static std::string compute(const Twine &Body, StringRef Others = "") {
  return InterpreterRun(shader("cs", 15, Body, Others)).results(4);
}

static constexpr StringLiteral Slot = R"(
    %slot = alloca [3 x i32], align 16, addrspace(5)
    %item = getelementptr i32, ptr addrspace(5) %slot, i32 %id
)";

TEST(Stack, AFreshSlotIsUndefAndHasBounds) {
  StringRef Load = "%r = load i32, ptr addrspace(5) %item";
  EXPECT_EQ(InterpreterRun(shader("cs", 7, Slot + Load)).results(3), "u u u");
  EXPECT_EQ(compute(Slot + Load), "an access outside its stack slot");
}

TEST(Stack, AnAddressShowsOnlyItsAlignmentAndItsDistances) {
  StringRef Bits = R"(
    %bits = ptrtoint ptr addrspace(5) %slot to i32
    %other = ptrtoint ptr addrspace(5) %item to i32
  )";
  EXPECT_EQ(compute(Slot + Bits + "%r = and i32 %bits, 15"), "0 0 0 0");
  EXPECT_EQ(compute(Slot + Bits + "%r = and i32 %bits, 16"), "u u u u");
  EXPECT_EQ(compute(Slot + Bits + "%r = sub i32 %other, %bits"), "0 4 8 12");
}

TEST(Stack, AnAddressWorksAfterATripThroughMemory) {
  EXPECT_EQ(compute(Slot + R"(
    %cell = alloca ptr, addrspace(5)
    %flat = addrspacecast ptr addrspace(5) %slot to ptr
    store ptr %flat, ptr addrspace(5) %cell
    %back = load ptr, ptr addrspace(5) %cell
    store i32 %id, ptr %back
    %r = load i32, ptr addrspace(5) %slot)"),
            "0 1 2 3");
}

TEST(Stack, AByvalArgumentIsACopy) {
  EXPECT_EQ(compute(Slot + R"(
    store i32 %id, ptr addrspace(5) %slot
    %seen = call i32 @spoil(ptr addrspace(5) byval(i32) %slot)
    %kept = load i32, ptr addrspace(5) %slot
    %r = add i32 %seen, %kept)",
                    R"(
    define i32 @spoil(ptr addrspace(5) byval(i32) %p) {
      %old = load i32, ptr addrspace(5) %p
      store i32 100, ptr addrspace(5) %p
      ret i32 %old
    })"),
            "0 2 4 6");
}

TEST(Variables, StartWithTheirInitializers) {
  StringRef Tables = R"(
    @table = addrspace(4) constant { i8, [2 x i32] } { i8 1, [2 x i32] [i32 7, i32 8] }
    @pointer = addrspace(4) constant ptr addrspace(4)
        getelementptr (i8, ptr addrspace(4) @table, i32 4))";
  StringRef Find = R"(
    %base = load ptr addrspace(4), ptr addrspace(4) @pointer
    %item = getelementptr i32, ptr addrspace(4) %base, i32 %id
    %r = load i32, ptr addrspace(4) %item
  )";
  EXPECT_EQ(compute(Find, Tables), "7 8 u u");
  EXPECT_EQ(compute(Find + "store i8 0, ptr addrspace(4) @table", Tables),
            "a store to constant memory");
}

TEST(Layout, AnArrayHasPaddingAndAVectorOfBitsHasNone) {
  EXPECT_EQ(InterpreterRun(shader("cs", 1, R"(
    store [2 x <3 x i32>] [<3 x i32> splat (i32 1), <3 x i32> splat (i32 2)],
        ptr addrspace(1) @out
    store <8 x i1> <i1 1, i1 0, i1 1, i1 0, i1 0, i1 0, i1 0, i1 0>,
        ptr addrspace(1) @out
    %r = add i32 0, 0)"))
                .stored(7),
            "5 1 1 u 2 2 2");
}

TEST(Promises, ABrokenOneGivesPoisonOrUndefinedBehaviour) {
  StringRef Load = R"(
    store i32 %id, ptr addrspace(1) %mine
    %r = load i32, ptr addrspace(1) %mine, )";
  EXPECT_EQ(compute(Load + "!range !{i32 1, i32 3}"), "u 1 2 u");
  EXPECT_EQ(compute(Load + "!range !{i32 1, i32 3}, !noundef !{}"),
            "poison in a noundef value");
  EXPECT_EQ(compute(Load + "!invariant.load !{}"),
            "a store to memory that is read as constant");
  EXPECT_EQ(compute(Load +
                        "!noalias !2\n"
                        "store i32 0, ptr addrspace(1) %mine, !alias.scope !2",
                    "!0 = distinct !{!0}\n!1 = distinct !{!1, !0}\n!2 = !{!1}"),
            "an overlap of accesses that promise not to alias");
  EXPECT_EQ(compute(R"(
    %odd = getelementptr i8, ptr addrspace(1) @out, i32 %id
    %r = load i32, ptr addrspace(1) %odd, align 4)"),
            "an access that is less aligned than it says");
}

TEST(Pointers, AShortOneCannotPointOutsideItsWindow) {
  auto Shorten = [](uint64_t Address) {
    return compute("%wide = inttoptr i64 " + Twine(Address) +
                   R"( to ptr addrspace(4)
      %short = addrspacecast ptr addrspace(4) %wide to ptr addrspace(6)
      %r = ptrtoint ptr addrspace(6) %short to i32)");
  };
  EXPECT_EQ(Shorten(8), "8 8 8 8");
  EXPECT_EQ(Shorten(0x100000008), "u u u u");
}

TEST(Buffers, EachDwordIsHeldAgainstTheBound) {
  EXPECT_EQ(compute(R"(
    %buffer = call ptr addrspace(8) $make.buffer.rsrc(
        ptr addrspace(1) inttoptr (i64 4096 to ptr addrspace(1)), i16 0, i64 12, i32 0)
    call void $raw.ptr.buffer.store(<4 x i32> <i32 5, i32 6, i32 7, i32 8>,
        ptr addrspace(8) %buffer, i32 0, i32 0, i32 0)
    %fat = addrspacecast ptr addrspace(8) %buffer to ptr addrspace(7)
    %item = getelementptr i32, ptr addrspace(7) %fat, i32 %id
    %r = load i32, ptr addrspace(7) %item)"),
            "5 6 7 0");
}

TEST(Images, TheMaskPacksChannels) {
  EXPECT_EQ(compute(R"(
    call void $image.store.1d(<2 x float> bitcast (<2 x i32> <i32 5, i32 6> to <2 x float>),
        i32 10, i32 %id, <8 x i32> zeroinitializer, i32 0, i32 0)
    %texel = call <4 x i32> $image.load.1d(i32 14, i32 %id,
        <8 x i32> zeroinitializer, i32 0, i32 0)
    %r = extractelement <4 x i32> %texel, i32 %id)"),
            "5 0 6 u");
}

TEST(Atomics, GoInLaneOrder) {
  const std::tuple<StringRef, StringRef, StringRef> Cases[] = {
      {"add", "0 0 1 3", "6"},
      {"xchg", "0 0 1 2", "3"},
      {"nand", "0 -1 -2 -3", "-2"},
      {"uinc_wrap", "0 0 1 2", "3"},
      {"udec_wrap", "0 0 1 0", "3"}};
  for (auto [Operation, Results, Left] : Cases) {
    InterpreterRun Run(shader("cs", 15,
                              "%r = atomicrmw " + Operation +
                                  " ptr addrspace(1) @out, i32 %id monotonic"));
    EXPECT_EQ(Run.results(4), Results) << Operation.str();
    EXPECT_EQ(Run.stored(1), Left) << Operation.str();
  }
  EXPECT_EQ(compute(R"(
    %pair = cmpxchg ptr addrspace(1) @out, i32 0, i32 %id monotonic monotonic
    %won = extractvalue { i32, i1 } %pair, 1
    %r = zext i1 %won to i32)"),
            "1 1 0 0");
}

TEST(Atomics, FloatsAreSummedInAnyOrder) {
  EXPECT_EQ(InterpreterRun(shader("cs", 15, R"(
    %old = atomicrmw fadd ptr addrspace(1) @out, float 1.0 monotonic
    %r = add i32 0, 0)"))
                .stored(1),
            "?");
}

TEST(Races, ALoadOfWhatANeighbourStoresNeedsAFence) {
  std::string Load = R"(
    %next = getelementptr i32, ptr addrspace(1) %mine, i32 1
    %r = load i32, ptr addrspace(1) %next
  )",
              Store = "store i32 7, ptr addrspace(1) %mine\n",
              Fence = "fence acq_rel\n";
  EXPECT_EQ(compute(Store + Load), "u u u 0");
  EXPECT_EQ(compute(Load + Store), "u u u 0");
  EXPECT_EQ(compute(Store + Fence + Load), "7 7 7 0");
  EXPECT_EQ(compute(Load + Fence + Store), "0 0 0 0");
}

TEST(Races, AnyLaneWinsAStore) {
  auto Store = [](StringRef Value) {
    return InterpreterRun(shader("cs", 15,
                                 "%r = load i32, ptr addrspace(1) @out\n"
                                 "%sum = add i32 %r, " +
                                     Value +
                                     "\nstore i32 %sum, ptr addrspace(1) @out"))
        .stored(1);
  };
  EXPECT_EQ(Store("%id"), "u");
  EXPECT_EQ(Store("5"), "5");
}

TEST(Races, ALaneThatHasLeftALoopMayStillWinItsStore) {
  auto Rounds = [](StringRef Last) {
    return InterpreterRun(shader("cs", 3, R"(
    br label %loop
  loop:
    %round = phi i32 [ 0, %entry ], [ %r, %loop ]
    store i32 %round, ptr addrspace(1) @out
    %r = add i32 %round, 1
    %leave = icmp uge i32 %round, )" + Last + R"(
    br i1 %leave, label %exit, label %loop
  exit:)"))
        .stored(1);
  };
  EXPECT_EQ(Rounds("%id"), "u");
  EXPECT_EQ(Rounds("1"), "1");
}

TEST(Barriers, WavesSeeEachOthersLDS) {
  auto Exchange = [](StringRef Between) {
    return InterpreterRun(R"(
    @out = addrspace(1) global [64 x i32] zeroinitializer
    @shared = addrspace(3) global [64 x i32] poison
    define amdgpu_kernel void @main() "amdgpu-flat-work-group-size"="64,64"
        !reqd_work_group_size !{i32 64, i32 1, i32 1} {
      %id = call i32 @llvm.amdgcn.workitem.id.x()
      %mine = getelementptr i32, ptr addrspace(3) @shared, i32 %id
      store i32 %id, ptr addrspace(3) %mine
      )" + Between + R"(
      %mirror = sub i32 63, %id
      %theirs = getelementptr i32, ptr addrspace(3) @shared, i32 %mirror
      %seen = load i32, ptr addrspace(3) %theirs
      %to = getelementptr i32, ptr addrspace(1) @out, i32 %id
      store i32 %seen, ptr addrspace(1) %to
      ret void
    })")
        .stored(2);
  };
  EXPECT_EQ(Exchange("call void @llvm.amdgcn.s.barrier()"), "63 62");
  EXPECT_EQ(Exchange(""), "u u");
}

//===- InterpreterLanesTest.cpp - Control flow, helpers and strict modes --===//

#include "InterpreterRun.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace quadrille::check;

static std::string compute(uint32_t Lanes, const Twine &Body,
                           StringRef Others = "") {
  return InterpreterRun(shader("cs", Lanes, Body, Others)).results(4);
}

static std::string pixels(uint32_t Lanes, const Twine &Body) {
  return InterpreterRun(shader("ps", Lanes, Body)).results(4);
}

TEST(Reconvergence, LanesRejoinAfterASwitch) {
  EXPECT_EQ(compute(15, R"(
    switch i32 %id, label %join [ i32 0, label %a  i32 3, label %a
                                  i32 1, label %b ]
  a:
    %in.a = call i32 $ballot(i1 true)
    br label %join
  b:
    %in.b = call i32 $ballot(i1 true)
    br label %join
  join:
    %inside = phi i32 [ 0, %entry ], [ %in.a, %a ], [ %in.b, %b ]
    %after = call i32 $ballot(i1 true)
    %r = sub i32 %after, %inside)"),
            "6 13 15 6");
}

TEST(Reconvergence, ALoopEndsBeforeItsExitRuns) {
  // Each lane keeps the uniform counter of the round in which it left.
  EXPECT_EQ(compute(15, R"(
    br label %loop
  loop:
    %step = phi i32 [ 0, %entry ], [ %next, %loop ]
    %next = add i32 %step, 1
    %leave = icmp eq i32 %step, %id
    br i1 %leave, label %exit, label %loop
  exit:
    %all = call i32 $ballot(i1 true)
    %r = mul i32 %all, %next)"),
            "15 30 45 60");
}

TEST(Reconvergence, BackEdgesMeet) {
  EXPECT_EQ(compute(15, R"(
    %odd = trunc i32 %id to i1
    br label %loop
  loop:
    %again = phi i1 [ true, %entry ], [ false, %short ], [ false, %long ]
    %r = call i32 $ballot(i1 true)
    br i1 %again, label %short, label %exit
  short:
    br i1 %odd, label %loop, label %long
  long:
    br label %loop
  exit:)"),
            "15 15 15 15");
}

TEST(Reconvergence, PhisCopyAtOnce) {
  EXPECT_EQ(compute(15, R"(
    br label %loop
  loop:
    %a = phi i32 [ 7, %entry ], [ %r, %loop ]
    %r = phi i32 [ 9, %entry ], [ %a, %loop ]
    %step = phi i32 [ 0, %entry ], [ %next, %loop ]
    %next = add i32 %step, 1
    %leave = icmp eq i32 %step, %id
    br i1 %leave, label %exit, label %loop
  exit:)"),
            "9 7 9 7");
}

TEST(Reconvergence, AnIrreducibleCycleGivesEachLaneItsValue) {
  EXPECT_EQ(compute(15, R"(
    %odd = trunc i32 %id to i1
    br i1 %odd, label %triple, label %raise
  triple:
    %x = phi i32 [ %id, %entry ], [ %r, %raise ]
    %tripled = mul i32 %x, 3
    br label %raise
  raise:
    %y = phi i32 [ %id, %entry ], [ %tripled, %triple ]
    %r = add i32 %y, 1
    %more = icmp ult i32 %r, 12
    br i1 %more, label %triple, label %exit
  exit:)"),
            "13 13 31 31");
}

TEST(Reconvergence, ABranchOnUndefCostsOnlyItsLanes) {
  InterpreterRun Run(shader("cs", 15, R"(
    %last = icmp eq i32 %id, 3
    %which = select i1 %last, i1 undef, i1 false
    br i1 %which, label %write, label %join
  write:
    store i32 1, ptr addrspace(1) %mine
    br label %join
  join:
    %r = add i32 %id, 0)"));
  EXPECT_EQ(Run.results(4), "0 1 2 ?");
  EXPECT_NE(Run.outcome().MemoryDoubt, "");
}

TEST(Reconvergence, RunsStop) {
  EXPECT_EQ(compute(1, "br label %l\nl: br label %l\ne: %r = add i32 0, 0"),
            "more than 10000 instructions ran");
  EXPECT_EQ(compute(1, "unreachable\ne: %r = add i32 0, 0"),
            "unreachable code is reached");
  EXPECT_EQ(compute(1, "%r = call i32 @f()", "declare i32 @f()"),
            "@f has no body");
  EXPECT_EQ(compute(1, "%r = call i32 @f()",
                    "define i32 @f() { %r = call i32 @f()  ret i32 %r }"),
            "calls nest more than 1024 deep");
  EXPECT_EQ(compute(1, R"(%r = call i32 asm "s_mov_b32 s0, 1", "={s0}"())"),
            "no model of the IR");
}

TEST(Calls, EachLaneCallsItsOwnFunction) {
  EXPECT_EQ(compute(15, R"(
    %first = icmp eq i32 %id, 0
    %callee = select i1 %first, ptr @lanes, ptr @sum
    %r = call i32 %callee(i32 %id))",
                    R"(
    define i32 @lanes(i32 %n) {
      %r = call i32 $ballot(i1 true)
      ret i32 %r
    }
    define i32 @sum(i32 %n) {
      %done = icmp eq i32 %n, 0
      br i1 %done, label %zero, label %more
    zero:
      ret i32 10
    more:
      %less = sub i32 %n, 1
      %rest = call i32 @sum(i32 %less)
      %r = add i32 %rest, %n
      ret i32 %r
    })"),
            "1 11 13 16");
}

TEST(LaneOperations, MoveValues) {
  const std::tuple<uint32_t, StringRef, StringRef> Cases[] = {
      {14, "$readfirstlane(i32 %x)", "- 11 11 11"},
      {15, "$readlane(i32 %x, i32 2)", "12 12 12 12"},
      {11, "$readlane(i32 %x, i32 2)", "u u - u"},
      {15, "$readlane(i32 %x, i32 %id)", "u u u u"},
      {15, "$writelane(i32 5, i32 1, i32 %x)", "10 5 12 13"},
      {13, "$writelane(i32 5, i32 1, i32 %x)", "10 - 12 13"},
      // row_shr:1, with and without bound_ctrl.
      {13, "$update.dpp(i32 5, i32 %x, i32 273, i32 15, i32 15, i1 0)",
       "5 - 5 12"},
      {13, "$update.dpp(i32 5, i32 %x, i32 273, i32 15, i32 15, i1 1)",
       "0 - 0 12"},
      {15, "$update.dpp(i32 5, i32 %x, i32 273, i32 15, i32 14, i1 1)",
       "5 5 5 5"},
      {0x3000f, "$permlanex16(i32 5, i32 %x, i32 u0x0201, i32 0, i1 0, i1 0)",
       "27 26 5 26"},
      {7, "$ds.swizzle(i32 %x, i32 u0x041f)", "11 10 0 -"},
      {15, "$ds.bpermute(i32 136, i32 %x)", "12 12 12 12"},
      {15, "$ds.permute(i32 4, i32 %x)", "0 13 0 0"},
      {13, "$wave.reduce.add(i32 %x, i32 0)", "35 - 35 35"},
      {15, "$icmp(i32 %x, i32 11, i32 34)", "12 12 12 12"},
      {15, "$mbcnt.lo(i32 5, i32 100)", "100 101 101 102"},
      {15, R"(asm "; nothing", "=v,0"(i32 %x))", "10 11 12 13"}};
  for (auto [Lanes, Call, Expected] : Cases)
    EXPECT_EQ(compute(Lanes, "%x = add i32 %id, 10\n%r = call i32 " + Call),
              Expected)
        << Call.str();
}

TEST(StrictModes, TheWholeWaveRunsTheChain) {
  EXPECT_EQ(compute(10, R"(
    %all = call i32 $set.inactive(i32 %id, i32 50)
    %more = add i32 %all, %id
    %left = call i32 $update.dpp(i32 0, i32 %more, i32 273, i32 15, i32 15, i1 0)
    %r = call i32 $strict.wwm(i32 %left))"),
            "- 50 - 52");
}

TEST(StrictModes, LanesThatHaveLeftALoopKeepTheirValues) {
  EXPECT_EQ(compute(15, R"(
    br label %loop
  loop:
    %step = phi i32 [ 0, %entry ], [ %r, %loop ]
    %r = add i32 %step, 1
    %wide = call i32 $strict.wwm(i32 %r)
    %leave = icmp ugt i32 %wide, %id
    br i1 %leave, label %exit, label %loop
  exit:)"),
            "1 2 3 4");
}

TEST(StrictModes, ExtraLanesMayGoBackThroughAPhi) {
  auto Ending = [](StringRef Last) {
    return compute(10, R"(
    %left = call i32 $update.dpp(i32 77, i32 %id, i32 273, i32 15, i32 15, i1 0)
    br label %next
  next:
    %joined = phi i32 [ %left, %entry ]
    )" + Last);
  };
  EXPECT_EQ(Ending("%r = add i32 %joined, 0"), "- 77 - 77");
  EXPECT_EQ(Ending("%r = call i32 $strict.wwm(i32 %joined)"), "- u - u");
}

static constexpr StringLiteral ReadLastOfQuad = R"(
    %last = call i32 $update.dpp(i32 77, i32 %id, i32 255, i32 15, i32 15, i1 0)
)";

TEST(Helpers, TakePartOnlyWhereTheyAreAskedFor) {
  EXPECT_EQ(pixels(1, ReadLastOfQuad + "%r = add i32 %last, 0"), "77 - - -");
  EXPECT_EQ(pixels(1, ReadLastOfQuad + "%r = call i32 $wqm(i32 %last)"),
            "3 - - -");
  EXPECT_EQ(pixels(1, ReadLastOfQuad + R"(
    %other = call i32 $wqm(i32 %id)
    %r = add i32 %last, %other)"),
            "u - - -");
}

TEST(Helpers, ADemotedLaneHelpsAndAKilledOneDoesNot) {
  auto After = [](StringRef Intrinsic) {
    return pixels(15, "%keep = icmp ne i32 %id, 3\ncall void " + Intrinsic +
                          "(i1 %keep)" + ReadLastOfQuad +
                          "%r = call i32 $wqm(i32 %last)");
  };
  EXPECT_EQ(After("$wqm.demote"), "3 3 3 -");
  EXPECT_EQ(After("$kill"), "u u u -");
}

TEST(Helpers, LeaveNoTrace) {
  InterpreterRun Run(shader("ps", 6, R"(
    %r = call i32 $wqm(i32 %id)
    store i32 9, ptr addrspace(1) %mine
    call void $exp(i32 0, i32 2, i32 0, i32 %r, i32 0, i32 0, i1 1, i1 1))"));
  EXPECT_EQ(Run.stored(4), "0 9 9 0");
  EXPECT_TRUE(Run.outcome().Threads[0].Exports.empty());
  const Export &Sent = Run.outcome().Threads[2].Exports.at(0);
  EXPECT_FALSE(Sent.Channels[0]);
  EXPECT_EQ(Sent.Channels[1]->Bits, 2);
}

TEST(Helpers, ADerivativeNeedsItsNeighbours) {
  auto SampleBelow = [](StringRef Limit) {
    return pixels(1, "%takes = icmp ult i32 %id, " + Limit + R"(
    br i1 %takes, label %sample, label %join
  sample:
    %u = uitofp i32 %id to float
    %texel = call float $image.sample.1d(i32 1, float %u,
        <8 x i32> zeroinitializer, <4 x i32> zeroinitializer, i1 0, i32 0, i32 0)
    %known = fcmp ogt float %texel, 0.0
    br label %join
  join:
    %found = phi i1 [ %known, %sample ], [ false, %entry ]
    %r = zext i1 %found to i32)");
  };
  EXPECT_EQ(SampleBelow("4"), "1 - - -");
  EXPECT_EQ(SampleBelow("2"), "u - - -");
}

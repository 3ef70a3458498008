#include "quadrille/Guards/Guards.h"
#include "quadrille/Testing/MIRTest.h"

using namespace llvm;
using namespace quadrille;

namespace {
class SpillGuard : public MIRTest {
protected:
  void guard(const std::string &Body) {
    SnippetStage = Stage::Selected;
    load("gfx1030", Body + "\nS_ENDPGM 0");
    run(createSpillGuardPass());
  }
};
} // namespace

static const std::string Start = "%lanes:vgpr_32 = IMPLICIT_DEF\n";
static const std::string RestoreAndSpill = R"(
    $sgpr0 = SI_RESTORE_S32_FROM_VGPR %lanes, 0
    %lanes:vgpr_32 = SI_SPILL_S32_TO_VGPR $sgpr0, 0, %lanes
)";

static std::string mayBranchTo(const std::string &Block) {
  return "S_CBRANCH_SCC1 %" + Block + ", implicit undef $scc\n";
}

static const char *const StartsInEntry = R"(
    CHECK: %lanes:vgpr_32 = IMPLICIT_DEF
    CHECK: bb.1:
    CHECK-NOT: IMPLICIT_DEF)";

TEST_F(SpillGuard, StartsTheLanesBeforeNestedLoops) {
  guard("S_NOP 0\nbb.1:\nS_NOP 1\nbb.2:\n" + Start + RestoreAndSpill +
        mayBranchTo("bb.2") + "bb.3:\n" + mayBranchTo("bb.1") + "bb.4:");
  check(StartsInEntry);
}

TEST_F(SpillGuard, FindsALoopWithTwoEntries) {
  guard(mayBranchTo("bb.2") + "bb.1:\n" + Start + RestoreAndSpill + "bb.2:\n" +
        mayBranchTo("bb.1") + "bb.3:");
  check(StartsInEntry);
}

TEST_F(SpillGuard, LeavesLanesThatStartOutsideLoops) {
  guard("S_NOP 0\nbb.1:\n" + Start + RestoreAndSpill + "bb.2:\n" +
        RestoreAndSpill + mayBranchTo("bb.2") + "bb.3:");
  checkUnchanged();
}

TEST_F(SpillGuard, LeavesOtherUndefinedValues) {
  guard("S_NOP 0\nbb.1:\n" + Start + "S_NOP 1, implicit %lanes\n" +
        mayBranchTo("bb.1") + "bb.2:");
  checkUnchanged();
}

TEST_F(SpillGuard, ReadsWhatTheNextRoundOfAWaterfallNeeds) {
  auto Fixup = [&](const std::string &Pick) {
    SnippetStage = Stage::Selected;
    load("gfx1030",
         R"(
        $vgpr4 = IMPLICIT_DEF
        $sgpr4 = IMPLICIT_DEF
      bb.1:
        successors: %bb.1, %bb.2
        S_NOP 0, implicit $vgpr4
        $sgpr5 = )" +
             Pick +
             R"( $sgpr4, implicit-def $exec, implicit-def $scc, implicit $exec
        S_CBRANCH_EXECZ %bb.1, implicit $exec
      bb.2:
        S_NOP 0)");
    run(createWaterfallFixupPass());
  };
  Fixup("S_AND_SAVEEXEC_B32_term");
  check(R"(CHECK: KILL {{.*}}implicit $vgpr4
           CHECK-NEXT: S_AND_SAVEEXEC_B32 $sgpr4
           CHECK-NOT: S_CBRANCH_EXECZ)");
  Fixup("S_AND_SAVEEXEC_B32");
  checkUnchanged();
}

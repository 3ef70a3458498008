#include "CombinerTest.h"

using namespace quadrille;

/// Defines %\p Name from the pointer \p Base.
static std::string loadOf(const std::string &Name, int Offset,
                          const std::string &Base = "%base",
                          const std::string &Flags = "invariant") {
  return "\n%" + Name + ":sreg_32_xm0_xexec = S_LOAD_DWORD_IMM " + Base + ", " +
         std::to_string(Offset) + ", 0 :: (" + Flags +
         " load (s32), addrspace 4)\n";
}

static const std::string If = R"(
      S_CBRANCH_SCC1 %bb.2, implicit $scc
    bb.1:
    )",
                         Join = "\nbb.2:\n";

namespace {
class HoistScalarLoads : public MIRTest {
protected:
  /// \p Rest follows the wait for %first.
  void hoist(const std::string &Rest) {
    SnippetStage = Stage::Selected;
    load("gfx1030", R"(
      %base:sgpr_64 = COPY $sgpr0_sgpr1
      %s:sreg_32_xm0_xexec = COPY $sgpr2)" +
                        loadOf("first", 0) +
                        "S_CMP_EQ_U32 %first, 0, implicit-def $scc\n" + Rest +
                        "\nS_ENDPGM 0");
    run(createHoistScalarLoadsPass());
  }
  void checkStays() { EXPECT_EQ(remarks(), "") << body().str(); }
  const std::string Second = loadOf("second", 64) + "$sgpr3 = COPY %second\n";
};
} // namespace

TEST_F(HoistScalarLoads, JoinsAnEarlierLoad) {
  for (const std::string &Between : {std::string(), If + Join}) {
    hoist(Between + Second);
    check("CHECK: %first:\nCHECK-NEXT: %second:");
  }
}

TEST_F(HoistScalarLoads, FollowsTheWaitForItsAddress) {
  hoist("%at:sgpr_64 = S_LOAD_DWORDX2_IMM %base, 8, 0 :: (invariant load "
        "(s64), addrspace 4)\n%x:sreg_32 = S_MOV_B32 0" +
        loadOf("second", 0, "%at") + "$sgpr3 = COPY %second");
  check(R"(CHECK: %at:
           CHECK-NEXT: S_CMP_EQ_U32
           CHECK-NEXT: %second:)");
}

TEST_F(HoistScalarLoads, StaysIfItMayNotRun) {
  for (const std::string &Rest :
       {If + Second + Join,
        "SI_KILL_I1_TERMINATOR %s, 0, implicit-def $exec, implicit-def $vcc, "
        "implicit-def $scc, implicit $exec\nbb.1:" +
            Second,
        "SI_DEMOTE_I1 %s, 0, implicit-def $exec, implicit-def $scc, implicit "
        "$exec\nbb.1:" +
            Second,
        "S_TRAP 2" + Second,
        "bb.1:\nS_CBRANCH_EXECNZ %bb.1, implicit $exec" + Join + Second}) {
    hoist(Rest);
    checkStays();
  }
}

TEST_F(HoistScalarLoads, StaysIfItsValueMayDiffer) {
  for (const std::string &Rest :
       {loadOf("second", 64, "%base", ""),
        loadOf("second", 0, "%base", "volatile invariant"),
        "%base.sub0:sgpr_64 = COPY %s" + Second,
        "%base.sub0:sgpr_64 = COPY %s" + loadOf("second", 0),
        If + "%base.sub0:sgpr_64 = COPY %s" + Join + loadOf("second", 0),
        "%second:sreg_32_xm0_xexec = COPY %s\n$sgpr4 = COPY %second" +
            Second}) {
    hoist(Rest);
    checkStays();
  }
}

TEST_F(HoistScalarLoads, SharesARepeatThatIsDominated) {
  hoist(If + loadOf("second", 0) + "$sgpr3 = COPY %second" + Join);
  check("CHECK: bb.1:\nCHECK-NOT: S_LOAD\nCHECK: COPY %first");
  hoist(If + Second + "S_TRAP 2" + Join + loadOf("third", 64));
  checkStays();
}

TEST_F(HoistScalarLoads, LeavesSGPRsToSpare) {
  std::string Tuples, Reads = "S_NOP 0";
  for (std::string Name : {"%a", "%b", "%c", "%d", "%e"}) {
    Tuples += Name + ":sgpr_512 = IMPLICIT_DEF\n";
    Reads += ", implicit " + Name;
  }
  hoist(Tuples + Second + Reads);
  checkStays();
}

TEST_F(HoistScalarLoads, WidensAPointerOnce) {
  auto Widen = [](const std::string &Name, const std::string &High) {
    return "undef %" + Name + ".sub0:sgpr_64 = COPY %s\n%" + Name +
           ".sub1:sgpr_64 = S_MOV_B32 " + High +
           loadOf(Name + "_value", 0, "%" + Name);
  };
  hoist(If + Widen("p", "1") + Join + Widen("q", "1") + Widen("other", "2"));
  check(R"(CHECK-DAG: %p.sub1:sgpr_64 = S_MOV_B32 1
           CHECK-DAG: %other.sub1:sgpr_64 = S_MOV_B32 2
           CHECK-DAG: %q_value:{{.*}} = S_LOAD_DWORD_IMM %p,
           CHECK-DAG: %other_value:{{.*}} = S_LOAD_DWORD_IMM %other,
           CHECK: bb.1:
           CHECK-NOT: S_MOV_B32)");
}

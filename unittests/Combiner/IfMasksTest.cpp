#include "quadrille/Combiner/Combiner.h"
#include "quadrille/Testing/MIRTest.h"

using namespace llvm;
using namespace quadrille;

namespace {

class IfMasks : public MIRTest {
protected:
  /// Runs the pass on an if with the two sides \p Then and \p Else.
  void reuse(const std::string &Then, const std::string &Else = "") {
    SnippetStage = Stage::Selected;
    load("gfx1030", R"(
        %condition:sreg_32 = COPY $sgpr0
        %live:sreg_32 = COPY $sgpr1
        )" + Before + R"(
        %whole:sreg_32 = COPY $exec_lo, implicit-def $exec_lo
        %taken:sreg_32 = S_AND_B32 %whole, %condition, implicit-def dead $scc
        %skipped:sreg_32 = S_XOR_B32 %taken, %whole, implicit-def dead $scc
        $exec_lo = S_MOV_B32_term %taken
        S_CBRANCH_EXECZ %bb.2, implicit $exec
      bb.1:
        )" + Then + "\nbb.2:\n" +
                        Join + "\nbb.3:\n" + Else + "\nbb.4:\n" + End + "\n" +
                        After + "\nS_ENDPGM 0, implicit %live");
    run(createReuseIfMasksPass());
  }

  void checkReusedByBoth() {
    check(R"(CHECK-NOT: %skipped
             CHECK: S_OR_SAVEEXEC_B32 %whole
             CHECK: S_XOR_B32_term $exec_lo, %done
             CHECK: S_OR_B32 $exec_lo, %whole)");
  }

  std::string Before, After;
  std::string Join = R"(
    %done:sreg_32 = S_OR_SAVEEXEC_B32 %skipped, implicit-def $exec, implicit-def $scc, implicit $exec
    $exec_lo = S_XOR_B32_term $exec_lo, %done, implicit-def $scc
    S_CBRANCH_EXECZ %bb.4, implicit $exec)";
  std::string End = "$exec_lo = S_OR_B32 $exec_lo, %done, implicit-def $scc";
};

} // namespace

static const std::string Narrow =
    "$exec_lo = S_AND_B32 $exec_lo, %live, implicit-def $scc\n";
static const std::string OpenWindow =
    "%saved:sreg_32 = S_AND_SAVEEXEC_B32 %live, implicit-def $exec, "
    "implicit-def $scc, implicit $exec\nS_NOP 0, implicit %saved\n";
static const std::string CloseWindow = "$exec_lo = COPY %saved\n";

TEST_F(IfMasks, ServeTheElseAndTheEnd) {
  reuse("S_NOP 0");
  checkReusedByBoth();
}

TEST_F(IfMasks, ServeAnEndWithoutElse) {
  Join = "$exec_lo = S_OR_B32 $exec_lo, %skipped, implicit-def $scc";
  End = "";
  reuse("S_NOP 0");
  check("CHECK-NOT: %skipped\nCHECK: S_OR_B32 $exec_lo, %whole");
}

TEST_F(IfMasks, IgnoreSwitchesOutsideTheIf) {
  Before = After = Narrow;
  reuse("");
  checkReusedByBoth();
}

TEST_F(IfMasks, IgnoreWindowsThatClose) {
  reuse(
      OpenWindow +
      R"(%all:sreg_32 = ENTER_STRICT_WWM -1, implicit-def $exec, implicit-def $scc, implicit $exec
                        $exec_lo = EXIT_STRICT_WWM %all
                        )" +
      CloseWindow);
  checkReusedByBoth();
}

TEST_F(IfMasks, IgnoreLoops) {
  reuse(R"(bb.5:
             $exec_lo = S_ANDN2_B32_term $exec_lo, %live, implicit-def $scc
             S_CBRANCH_EXECNZ %bb.5, implicit $exec
           bb.6:
             $exec_lo = S_OR_B32 $exec_lo, %live, implicit-def $scc)");
  checkReusedByBoth();
}

TEST_F(IfMasks, StayApartIfTheFirstSideChangesLanes) {
  for (const std::string &Change : std::vector<std::string>{
           Narrow, OpenWindow, OpenWindow + "$exec_lo = COPY %live",
           "bb.5:\n" + Narrow + "bb.6:",
           "$exec_lo = S_WQM_B32 $exec_lo, implicit-def $scc",
           "$exec_lo = S_ANDN2_B32_term $exec_lo, %live, implicit-def $scc",
           R"(S_CMP_EQ_U32 %live, 0, implicit-def $scc
              SI_EARLY_TERMINATE_SCC0 implicit $exec, implicit $scc
              $exec_lo = S_ANDN2_B32_term $exec_lo, %live, implicit-def $scc
              S_CBRANCH_EXECNZ %bb.2, implicit $exec)"}) {
    SCOPED_TRACE(Change);
    reuse(Change);
    checkUnchanged();
  }
}

TEST_F(IfMasks, StayApartIfLanesChangeJustBeforeTheElse) {
  Join = Narrow + Join;
  reuse("");
  checkUnchanged();
}

TEST_F(IfMasks, ServeOnlyTheElseIfItsSideChangesLanes) {
  reuse("", Narrow);
  check(R"(CHECK: S_OR_SAVEEXEC_B32 %whole
           CHECK: S_OR_B32 $exec_lo, %done)");
}

TEST_F(IfMasks, StayApartIfAMaskHasAnotherJob) {
  After = "S_NOP 0, implicit %whole";
  for (const char *Job :
       {"S_NOP 0, implicit %skipped", "%skipped:sreg_32 = S_MOV_B32 0",
        "%whole:sreg_32 = S_MOV_B32 0"}) {
    reuse(Job);
    checkUnchanged();
  }
}

#include "quadrille/Guards/Guards.h"
#include "quadrille/Target/Versions.h"
#include "quadrille/Testing/MIRTest.h"

using namespace llvm;
using namespace quadrille;

namespace {
class OrGuard : public MIRTest {
protected:
  void guard(const std::string &Body) {
    SnippetStage = Stage::Selected;
    load("gfx1030", R"(
      %s:sreg_32 = COPY $sgpr0
      %v:vgpr_32 = COPY $vgpr0
      %ones:sreg_32 = S_MOV_B32 -1
      %low:sreg_64 = S_MOV_B64_IMM_PSEUDO 4294967295
    )" + Body);
    run(createFoldGuardPass());
  }
  /// LLVM 23 has not the fault, and there the guard must be off.
  void checkOn22(StringRef Checks) {
    if (isLLVMBetween(22, 22))
      check(Checks);
    else
      checkUnchanged();
  }
};
} // namespace

TEST_F(OrGuard, AnOrWithAllOnesIsAMove) {
  guard(R"(%a:sreg_32 = S_OR_B32 %s, %ones, implicit-def dead $scc
           %b:vgpr_32 = V_OR_B32_e64 %a, %v, implicit $exec)");
  checkOn22(R"(CHECK: %a:sreg_32 = S_MOV_B32 -1
           CHECK: %b:vgpr_32 = V_MOV_B32_e32 -1)");
}

TEST_F(OrGuard, FollowsConstantsThroughTuplesAndArithmetic) {
  guard(
      R"(%swapped:sreg_64 = REG_SEQUENCE %low.sub1, %subreg.sub0, %low.sub0, %subreg.sub1
           %none:sreg_32 = S_AND_B32 %s, %swapped.sub0, implicit-def dead $scc
           %all:sreg_32 = S_NOT_B32 %none, implicit-def dead $scc
           %a:sreg_32 = S_OR_B32 %s, %all, implicit-def dead $scc
           %b:sreg_32 = S_OR_B32 %s, %swapped.sub1, implicit-def dead $scc)");
  checkOn22(R"(CHECK: %a:sreg_32 = S_MOV_B32 -1
           CHECK: %b:sreg_32 = S_MOV_B32 -1)");
}

TEST_F(OrGuard, LeavesOtherConstantsAndALiveSCC) {
  guard(R"(%a:sreg_32 = S_OR_B32 %s, %low.sub1, implicit-def dead $scc
           %b:sreg_32 = S_OR_B32 %s, 65535, implicit-def dead $scc
           %c:sreg_32 = S_OR_B32 %s, %ones, implicit-def $scc)");
  checkUnchanged();
}

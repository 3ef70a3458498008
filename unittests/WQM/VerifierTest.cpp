#include "WQMTest.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;
using namespace quadrille;

namespace {
class Verifier : public WQMTest {
protected:
  /// Verifies \p Body, which starts in WQM with the live mask in %live.
  void verify(StringRef Body) {
    loadShader("%live:sreg_32 = COPY $exec_lo\nWIDEN\n%u <- COPY $vgpr0\n" +
               Body.str());
    run(createWQMVerifierPass());
  }

  /// Spills the operand of the first S_NOP, and reloads it at the second.
  void spillAndVerify(StringRef Body) {
    loadShader(Body);
    run([&](MachineFunction &MF) {
      const TargetSubtargetInfo &STI = MF.getSubtarget();
      int Slot = MF.getFrameInfo().CreateSpillStackObject(4, Align(4));
      bool IsSpilled = false;
      for (MachineInstr &MI : MF.front()) {
        if (STI.getInstrInfo()->getName(MI.getOpcode()) != "S_NOP")
          continue;
        Register Reg = MI.getOperand(1).getReg();
        const TargetRegisterClass *RC =
            STI.getRegisterInfo()->getMinimalPhysRegClass(Reg);
        if (std::exchange(IsSpilled, true))
          STI.getInstrInfo()->loadRegFromStackSlot(MF.front(), MI, Reg, Slot,
                                                   RC, {});
        else
          STI.getInstrInfo()->storeRegToStackSlot(MF.front(), MI, Reg, false,
                                                  Slot, RC, {});
        // Selection would have chosen the stack pointer.
        MI.getPrevNode()->getOperand(2).setReg(MI.getOperand(2).getReg());
      }
    });
    run(createWQMVerifierPass());
  }
};
} // namespace

TEST_F(Verifier, FindsAWriteByHelpers) {
  verify("STORE(%u)");
  checkError(
      "[helper-write] helper lanes can run a visible write: 'BUFFER_STORE");
  verify("%copy:sreg_32 = COPY %live\nNARROW(%copy)\nSTORE(%u)");
}

TEST_F(Verifier, AllowsPrivateLDSAndStrictWrites) {
  verify(R"(STORE(%u) :: (store (s32), addrspace 5)
            DS_WRITE_B32_gfx9 %u, %u, 0, 0, implicit $exec
            %saved:sreg_32 = ENTER_STRICT_WWM -1, implicit-def $exec, implicit-def $scc, implicit $exec
            STORE(%u))");
}

TEST_F(Verifier, KnowsThatALateCopyIsNoLiveMask) {
  verify("%late:sreg_32 = COPY $exec_lo\nNARROW(%late)\nSTORE(%u)");
  checkError("[helper-write]");
}

TEST_F(Verifier, KnowsThatARestoreBringsHelpersBack) {
  verify(R"(  %c:sreg_32 = TEST(%u)
              IF(%c, %bb.2)
            bb.1:
            bb.2:
              NARROW(%live)
              ENDIF
              STORE(%u))");
  checkError("[helper-write]");
}

TEST_F(Verifier, FindsAnInputThatHelpersSkipped) {
  verify(
      "NARROW(%live)\n%x <- NOT(%u)\nWIDEN\n%y <- NOT(%x)\n%a <- SAMPLE(%y)");
  checkError("[derivative-input] helper lanes skip '%x:vgpr_32 = V_NOT");
  verify("NARROW(%live)\n%x <- NOT(%u)\n%a <- SAMPLE(%u)\n%b <- SAMPLE_LZ(%x)");
}

TEST_F(Verifier, ExcusesTheResultOfAnAtomic) {
  verify("NARROW(%live)\n%old <- ATOMIC(%u)\n%copy <- COPY %old\n%a <- "
         "SAMPLE(%copy)");
}

TEST_F(Verifier, AllowsABranchOnTheLiveMask) {
  verify("IF(%live, %bb.2)\nbb.1:\n%x <- NOT(%u)\n%a <- "
         "SAMPLE(%x)\nSTORE(%a)\nbb.2:\nENDIF");
}

TEST_F(Verifier, FindsAReturnInTheWrongMode) {
  verify("SI_RETURN_TO_EPILOG");
  checkError("[epilog-mode]");
  verify("S_ENDPGM 0");

  CallingConvention = "amdgpu_gfx";
  verify("SI_RETURN");
  checkError("[callee-exec]");
  verify("NARROW(%live)\nNARROW($sgpr4)\nSI_RETURN");
  checkError("[callee-exec]");
  verify("NARROW(%live)\nSI_RETURN");
}

TEST_F(Verifier, FindsAPseudo) {
  verify("%x <- SOFT_WQM %u, implicit $exec");
  checkError("[unlowered-pseudo]");
}

TEST_F(Verifier, CountsWhatItCannotTell) {
  verify("$exec_lo = COPY $sgpr4\nSTORE(%u)");
  EXPECT_EQ(remarks(), "f: helper lanes run 0 of 1 memory accesses; "
                       "instructions in an unknown mode: 1\n");
}

TEST_F(Verifier, FollowsAMaskThroughALaneOfAVGPR) {
  const char *Spill = R"($sgpr0 = COPY $exec_lo
    WIDEN
    $sgpr1 = COPY $exec_lo
    $vgpr1 = SI_SPILL_S32_TO_VGPR $sgpr0, 0, undef $vgpr1
    $vgpr1 = SI_SPILL_S32_TO_VGPR $sgpr1, 1, $vgpr1
    $sgpr2 = SI_RESTORE_S32_FROM_VGPR $vgpr1, )";
  for (StringRef Lane : {"0", "1"}) {
    loadShader(Spill + Lane.str() + "\nNARROW($sgpr2)\nSTORE($vgpr0)");
    run(createWQMVerifierPass());
  }
  checkError("[helper-write]");
}

TEST_F(Verifier, FindsAReloadInExactMode) {
  spillAndVerify(R"($sgpr0 = COPY $exec_lo
                    WIDEN
                    S_NOP 0, implicit $vgpr0, implicit $sgpr32
                    NARROW($sgpr0)
                    S_NOP 0, implicit $vgpr0, implicit $sgpr32
                    $vgpr1 = SAMPLE($vgpr0))");
  checkError("helper lanes skip '$vgpr0 = SI_SPILL_V32_RESTORE");
}

TEST_F(Verifier, FindsAWindowThatEndsWithAnotherMask) {
  auto WindowWith = [&](const std::string &Inside) {
    loadShader(R"($sgpr0 = COPY $exec_lo
                  WIDEN
                  $sgpr2 = S_MOV_B32 $exec_lo
                  $exec_lo = S_AND_B32 $exec_lo, $sgpr5, implicit-def $scc
                  $sgpr1 = S_AND_SAVEEXEC_B32 $sgpr0, implicit-def $exec, implicit-def $scc, implicit $exec
               )" +
               Inside + "\n$exec_lo = S_MOV_B32 $sgpr1");
    run(createWQMVerifierPass());
  };
  WindowWith("$sgpr3 = V_READFIRSTLANE_B32 $vgpr0, implicit $exec");
  WindowWith(
      "$sgpr3 = COPY $sgpr1\n$sgpr1 = S_MOV_B32 5\n$sgpr1 = COPY $sgpr3");
  WindowWith("$sgpr1 = V_READFIRSTLANE_B32 $vgpr0, implicit $exec");
  checkError("[window-exec]");
  WindowWith("$sgpr1 = COPY $sgpr2");
  checkError("[window-exec]");
}

TEST_F(Verifier, FindsACallThatMayWrite) {
  const char *Call =
      "$sgpr30_sgpr31 = SI_CALL undef $sgpr0_sgpr1, 0, csr_amdgpu";
  verify(Call);
  checkError("[helper-call]");
  verify(std::string("NARROW(%live)\n") + Call);
}

TEST_F(Verifier, FindsALaneReadOfWhatHelpersLost) {
  std::string Read = "%s:sreg_32_xm0 = V_READFIRSTLANE_B32 %x, implicit $exec";
  verify("%x <- NOT(%u)\n" + Read);
  verify("NARROW(%live)\n%x <- NOT(%u)\n" + Read);
  verify("NARROW(%live)\n%x <- NOT(%u)\nWIDEN\n" + Read);
  checkError("[lane-read] helper lanes skip '%x:vgpr_32 = V_NOT");
  verify("NARROW(%live)\n%x <- ATOMIC(%u)\nWIDEN\n" + Read);
  checkError("[lane-read] helper lanes skip '%x:vgpr_32 = GLOBAL_ATOMIC");
}

TEST_F(Verifier, TrustsAMarkOnlyBeforeAllocation) {
  verify("%s:sreg_32 = IMPLICIT_DEF\nSTORE(%u), implicit-def dead "
         "early-clobber %s, implicit %live");
  loadShader("$sgpr4 = COPY $exec_lo\nWIDEN\nSTORE($vgpr0), implicit-def dead "
             "early-clobber $sgpr5, implicit $sgpr4");
  run(createWQMVerifierPass());
  checkError("[helper-write]");
}

#include "quadrille/RegBankSelect/RegBankSelect.h"
#include "quadrille/Target/Versions.h"
#include "quadrille/Testing/MIRTest.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/MachineUniformityAnalysis.h"

using namespace llvm;
using namespace quadrille;

static MachineUniformityInfo analyze(MachineFunction &MF,
                                     const MachineDominatorTree &Dominators,
                                     MachineCycleInfo &Cycles) {
  Cycles.compute(MF);
  return computeMachineUniformityInfo(MF, Cycles, Dominators, true);
}

namespace {
class Banks : public MIRTest {
protected:
  /// Selects banks for \p Body, and checks that no value that was divergent
  /// ended up scalar.
  void select(StringRef Body, StringRef Processor = "gfx1030") {
    SnippetStage = Stage::Legalized;
    load(Processor, R"(
      %s:_(s32) = COPY $sgpr0
      %t:_(s32) = COPY $sgpr1
      %v:_(s32) = COPY $vgpr0
      %undef:_(s32) = G_IMPLICIT_DEF
      %zero:_(s32) = G_CONSTANT i32 0
      %one:_(s32) = G_CONSTANT i32 1
      %uniform:_(s1) = G_ICMP intpred(eq), %s(s32), %t
      %divergent:_(s1) = G_ICMP intpred(eq), %v(s32), %t
    )" + Body.str());
    std::vector<std::string> Divergent;
    run([&](MachineFunction &MF) {
      MachineDominatorTree Dominators(MF);
      MachineCycleInfo Cycles;
      MachineUniformityInfo UI = analyze(MF, Dominators, Cycles);
      for (unsigned I : seq(MF.getRegInfo().getNumVirtRegs()))
        if (Register Reg = Register::index2VirtReg(I); isDivergent(Reg, UI))
          Divergent.push_back(MF.getRegInfo().getVRegName(Reg).str());
    });
    run(createRegBankSelectPass());
    for (const std::string &Name : Divergent)
      EXPECT_FALSE(body().contains("%" + Name + ":sgpr")) << body().str();
  }

  /// Runs \p Then if \p Condition holds, and goes on to \p Join.
  void selectIf(StringRef Condition, StringRef Then, StringRef Join) {
    select(("G_BRCOND " + Condition + ", %bb.1\nG_BR %bb.2\nbb.1:\n" + Then +
            "\nG_BR %bb.2\nbb.2:\n" + Join)
               .str());
  }

  /// Counts %i up to \p Limit, then runs \p After.
  void selectLoop(StringRef Limit, StringRef After) {
    select((R"(
        G_BR %bb.1
      bb.1:
        %i:_(s32) = G_PHI %zero, %bb.0, %next, %bb.1
        %sum:_(s32) = G_PHI %zero, %bb.0, %more, %bb.1
        %more:_(s32) = G_FADD %sum, %s
        %next:_(s32) = G_ADD %i, %one
        %third:_(s1) = G_ICMP intpred(eq), %next(s32), %s
        %again:_(s1) = G_ICMP intpred(ult), %next(s32), )" +
            Limit + "\nG_BRCOND %again, %bb.1\nG_BR %bb.2\nbb.2:\n" + After)
               .str());
  }

  /// A buffer load whose descriptor has \p Dword in it.
  static std::string loadThrough(StringRef Dword) {
    return ("\n%rsrc:_(<4 x s32>) = G_BUILD_VECTOR %s, %t, %s, " + Dword +
            "\n%x:_(s32) = G_AMDGPU_BUFFER_LOAD %rsrc, %zero, %v, %zero, 0, 0, "
            "0 :: (load (s32), addrspace 8)")
        .str();
  }
};
} // namespace

TEST_F(Banks, APhiAtADivergentJoinIsDivergent) {
  selectIf("%divergent", "%m:_(s32) = G_MUL %s, %t",
           "%p:_(s32) = G_PHI %s, %bb.0, %m, %bb.1\n%r:_(s32) = G_ADD %p, %t");
  check(R"(CHECK: %m:sgpr(s32) = G_MUL
           CHECK-NEXT: [[M:%[0-9]+]]:vgpr(s32) = COPY %m
           CHECK: %p:vgpr(s32) = G_PHI {{.*}}, [[M]](s32), %bb.1
           CHECK: %r:vgpr(s32) = G_ADD)");
}

TEST_F(Banks, APhiAtAUniformJoinIsScalar) {
  selectIf("%uniform", "%m:_(s32) = G_MUL %s, %t",
           "%p:_(s32) = G_PHI %s, %bb.0, %m, %bb.1");
  check("CHECK: %p:sgpr(s32) = G_PHI %s(s32), %bb.0, %m(s32), %bb.1");
}

TEST_F(Banks, ALoopCounterIsScalarAndAFloatSumIsNot) {
  selectLoop("%t", "%r:_(s32) = G_ADD %next, %s");
  check(R"(CHECK: %i:sgpr(s32) = G_PHI
           CHECK: %sum:vgpr(s32) = G_PHI
           CHECK-NOT: readfirstlane
           CHECK: %r:sgpr(s32) = G_ADD)");
}

TEST_F(Banks, EachLaneSavesWhatLeavesADivergentLoop) {
  selectLoop("%v", "%r:_(s32) = G_ADD %next, %s\n"
                   "%q:_(s32) = G_SELECT %third, %s, %t");
  check(R"(CHECK: %next:sgpr(s32) = G_ADD
           CHECK-NEXT: [[SAVED:%[0-9]+]]:vgpr(s32) = COPY %next(s32), implicit $exec_lo
           CHECK: [[FLAG:%[0-9]+]]:vgpr(s32) = COPY {{.*}}, implicit $exec_lo
           CHECK: bb.2:
           CHECK: %r:vgpr(s32) = G_ADD [[SAVED]],
           CHECK: :vcc(s1) = G_ICMP intpred(ne), [[FLAG]])");
}

TEST_F(Banks, AUniformBooleanStaysScalar) {
  selectIf("%uniform", "%less:_(s1) = G_ICMP intpred(ult), %s(s32), %one", R"(
    %p:_(s1) = G_PHI %uniform, %bb.0, %less, %bb.1
    %true:_(s1) = G_CONSTANT i1 true
    %not:_(s1) = G_XOR %p, %true
    %r:_(s32) = G_SELECT %not, %s, %t)");
  check(R"(CHECK: bb.1:
           CHECK-NOT: {{vcc|vgpr|G_ZEXT}}
           CHECK: [[P:%[0-9]+]]:sgpr(s32) = G_PHI
           CHECK: [[NOT:%[0-9]+]]:sgpr(s32) = G_XOR [[P]]
           CHECK: %r:sgpr(s32) = G_SELECT [[NOT]](s32))");
}

TEST_F(Banks, AScalarBooleanBecomesAMaskWithoutTheVectorUnit) {
  select("%both:_(s1) = G_AND %uniform, %divergent");
  check(R"(CHECK: [[LANES:%[0-9]+]]:sgpr(s32) = G_SELECT
           CHECK: [[MASK:%[0-9]+]]:vcc(s1) = {{.*}}inverse.ballot), [[LANES]]
           CHECK: %both:vcc(s1) = G_AND [[MASK]], %divergent)");
}

TEST_F(Banks, AUniformPhiOfVectorComparesNeedsNoMerging) {
  selectIf("%uniform", "%less:_(s1) = G_FCMP floatpred(olt), %s(s32), %t",
           "%p:_(s1) = G_PHI %uniform, %bb.0, %less, %bb.1");
  check("CHECK-NOT: exec\nCHECK: %p:sreg_32(s1) = PHI");
}

TEST_F(Banks, ADivergentBooleanPhiKeepsEachLanesValue) {
  selectIf("%divergent", "%less:_(s1) = G_ICMP intpred(ult), %s(s32), %one",
           "%p:_(s1) = G_PHI %uniform, %bb.0, %less, %bb.1");
  check(R"(CHECK: [[P:%[0-9]+]]:vgpr(s32) = G_PHI
           CHECK: %p:vcc(s1) = G_ICMP intpred(ne), [[P]])");
}

TEST_F(Banks, AUniformDescriptorGetsOneReadPerVectorDword) {
  select("%f:_(s32) = G_FADD %s, %t" + loadThrough("%f"));
  check(R"(CHECK: readfirstlane), %f
           CHECK-NOT: {{readfirstlane|SI_WATERFALL_LOOP}})");
}

TEST_F(Banks, ADivergentDescriptorKeepsItsLoop) {
  select(loadThrough("%v"));
  check("CHECK: SI_WATERFALL_LOOP");
  selectLoop("%v", loadThrough("%next"));
  check("CHECK: SI_WATERFALL_LOOP");
}

TEST_F(Banks, ADescriptorThatSomeLanesLackKeepsItsLoop) {
  selectIf("%divergent", "%f:_(s32) = G_FADD %s, %t",
           "%p:_(s32) = G_PHI %undef, %bb.0, %f, %bb.1" + loadThrough("%p"));
  check("CHECK: SI_WATERFALL_LOOP");
}

TEST_F(Banks, TheResultOfAnAtomicIsNotUniform) {
  select(R"(
    %image:_(<8 x s32>) = G_IMPLICIT_DEF
    %old:_(s32) = G_AMDGPU_INTRIN_IMAGE_LOAD intrinsic(@llvm.amdgcn.image.atomic.add.1d), %one, %s, %image, 0, 0, 0 :: (load store (s32), addrspace 8))" +
         loadThrough("%old"));
  check("CHECK: SI_WATERFALL_LOOP");
}

TEST_F(Banks, OnlyWhatIsKnownKeepsAValueUniform) {
  for (const char *Unknown :
       {"G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.ds.permute), %s, %t",
        "G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.ds.bpermute), %s, %t",
        "G_AMDGPU_BUFFER_LOAD %d, %zero, %s, %zero, 0, 0, 0 :: (load (s32), "
        "addrspace 8)"}) {
    select("%d:_(<4 x s32>) = G_BUILD_VECTOR %s, %t, %s, %t\n%u:_(s32) = " +
           (Unknown + loadThrough("%u")));
    check("CHECK: SI_WATERFALL_LOOP");
  }
  select("%u:_(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.fract), %s" +
         loadThrough("%u"));
  check("CHECK-NOT: SI_WATERFALL_LOOP");
}

TEST_F(Banks, OnlyActiveLanesVote) {
  select(R"(%mine:_(s1) = G_XOR %uniform, %divergent
    %any:_(s1) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.wqm.vote), %mine)");
  check(R"(CHECK: [[LANES:%[0-9]+]]:sgpr(s32) = {{.*}}amdgcn.ballot), %mine
           CHECK: [[MASK:%[0-9]+]]:vcc(s1) = {{.*}}inverse.ballot), [[LANES]]
           CHECK: wqm.vote), [[MASK]])");
}

TEST_F(Banks, ACopyToAnSGPRReadsALane) {
  select("%f:_(s32) = G_FADD %s, %t\n$sgpr4 = COPY %f\n$vgpr4 = COPY %f");
  check(R"(CHECK: [[LANE:%[0-9]+]]:sgpr(s32) = {{.*}}readfirstlane), %f
           CHECK-NEXT: $sgpr4 = COPY [[LANE]]
           CHECK-NEXT: $vgpr4 = COPY %f)");
}

TEST_F(Banks, AScalarNeedsNoLaneRead) {
  select(R"(
    %a:_(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.readfirstlane), %undef
    %b:_(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.readfirstlane), %v)");
  check(R"(CHECK: %a:sgpr(s32) = COPY %undef
           CHECK: %b:sgpr(s32) = {{.*}}readfirstlane), %v)");
}

TEST_F(Banks, OnlyAClampLeavesTheScalarFloatUnit) {
  select(R"(
    %two:_(s32) = G_FCONSTANT float 2.0
    %low:_(s32) = G_FMAXNUM %s, %two
    %clamped:_(s32) = G_FMINNUM %low, %two
    %alone:_(s32) = G_FMAXNUM %t, %two)",
         "gfx1200");
  check(R"(CHECK: %low:vgpr
           CHECK: %clamped:vgpr
           CHECK: %alone:sgpr)");
}

TEST_F(Banks, RefusesMIRThatIsNotLegalized) {
  load("gfx1030", "S_ENDPGM 0");
  run(createRegBankSelectPass());
  checkError("Quadrille RegBankSelect needs legalized MIR");
}

TEST_F(Banks, AUniformReciprocalIsScalarOnGFX12) {
  select("%inverse:_(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.rcp), %s",
         "gfx1200");
  check("CHECK: %inverse:sgpr(s32)");
}

TEST_F(Banks, AnUndefinedValueIsNotCopied) {
  select("%sum:_(s32) = G_FADD %undef, %v");
  check(R"(CHECK: [[NOTHING:%[0-9]+]]:vgpr(s32) = G_IMPLICIT_DEF
           CHECK: G_FADD [[NOTHING]], %v)");
}

TEST_F(Banks, AUniformPhiThatIsAlreadyAMaskCanBeSelected) {
  selectIf("%uniform", "",
           "%mask:sreg_32_xm0_xexec(s1) = G_PHI %uniform(s1), %bb.0, "
           "%uniform(s1), %bb.1");
  check("CHECK: %mask:sreg_32_xm0_xexec(s1) = PHI");
}

TEST_F(Banks, AnUndefinedBooleanIsFalseInEveryLane) {
  select(R"(%any:_(s1) = G_TRUNC %undef
            %pick:_(s32) = G_SELECT %any, %v, %s)");
  check(R"(CHECK: [[NONE:%[0-9]+]]:vcc(s1) = G_CONSTANT i1 false
           CHECK: G_SELECT [[NONE]])");
}

TEST_F(Banks, FreezeAUniformBooleanAsItsFlag) {
  select(R"(%frozen:_(s1) = G_FREEZE %uniform
            %r:_(s32) = G_SELECT %frozen, %s, %t)");
  check(R"(CHECK-NOT: G_FREEZE
           CHECK: %frozen:sgpr(s1) = G_TRUNC
           CHECK: %r:sgpr(s32) = G_SELECT)");
}

TEST_F(Banks, FreezeADivergentBooleanAsAMask) {
  select("%frozen:_(s1) = G_FREEZE %divergent");
  check("CHECK: %frozen:vcc(s1) = G_FREEZE");
}

TEST_F(Banks, IntegerWorkAfterAConversionReturnsToTheScalarUnit) {
  auto Convert = [&](const char *Convention, const std::string &Input) {
    CallingConvention = Convention;
    select("%whole:_(s32) = G_FPTOUI " + Input + R"(
      %product:_(s32) = G_MUL %whole, %t
      %r:_(s32) = G_UMULH %product, %whole
      S_ENDPGM 0, implicit %r)");
  };
  Convert("amdgpu_cs", "%s");
  check("CHECK: readfirstlane\nCHECK: %r:sgpr");
  Convert("amdgpu_cs", "%v");
  check("CHECK: %r:vgpr");
  Convert("amdgpu_ps", "%s");
  check("CHECK: %r:vgpr");
}

// Runs hand-written code, right and wrong, against the IR that it stands for.

#include "quadrille/Check/Check.h"
#include "quadrille/Judge/Judge.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetMachine.h"
#include "gtest/gtest.h"
#include <algorithm>

using namespace llvm;
using namespace quadrille;
using namespace quadrille::check;

namespace {

class MachineTest : public testing::Test {
protected:
  /// \p Source defines @f.
  void given(StringRef Processor, StringRef Source,
             StringRef System = "amdpal") {
    SMDiagnostic Problem;
    M = parseAssemblyString(Source, Problem, Context);
    ASSERT_TRUE(M) << Problem.getMessage().str();
    M->setTargetTriple(Triple("amdgcn", "amd", System));
    TM = cantFail(judge::prepare(*M, {Processor.str()}));
  }

  /// Defines \p Name. "&" separates the lines of \p Code.
  std::string assemble(StringRef Code, const std::string &Name = "f") {
    std::string Text = ".text & .globl " + Name + " & " + Name + ": & " +
                       Code.str() + " & .size " + Name + ", . - " + Name;
    std::replace(Text.begin(), Text.end(), '&', '\n');
    // LLVM crashes on a module that gives PAL no metadata, and HSA takes no
    // amdgpu_gfx function.
    bool IsPAL = M->getTargetTriple().getOS() == Triple::AMDPAL;
    SMDiagnostic Problem;
    std::unique_ptr<Module> Holder = parseAssemblyString(
        IsPAL ? "define amdgpu_gfx void @holder() { ret void }" : "", Problem,
        Context);
    Holder->setTargetTriple(M->getTargetTriple());
    Holder->setDataLayout(M->getDataLayout());
    Holder->setModuleInlineAsm(Text);
    return cantFail(judge::compile(*Holder, *TM, judge::Selector::DAG));
  }

  Report judgeObjects(ArrayRef<StringRef> Objects) {
    CheckOptions Options;
    Options.Runs = 2;
    return checkFunction(*M->getFunction("f"), Objects, *TM, Options);
  }

  testing::AssertionResult is(Verdict Wanted, const std::string &Code,
                              StringRef Because = "") {
    Report Found = judgeObjects({assemble(Code)});
    if (Found.Result == Wanted && StringRef(Found.Reason).contains(Because))
      return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << "verdict " << int(Found.Result) << ": " << Found.Reason;
  }
  testing::AssertionResult isRight(const std::string &Code) {
    return is(Verdict::Right, Code);
  }
  testing::AssertionResult isWrong(const std::string &Code, StringRef Because) {
    return is(Verdict::Wrong, Code, Because);
  }

  const std::string Return = " & s_setpc_b64 s[30:31]";
  LLVMContext Context;
  std::unique_ptr<Module> M;
  TargetMachine *TM = nullptr;
};

constexpr StringLiteral Identity = "define i32 @f(i32 %a) { ret i32 %a }";
constexpr StringLiteral Load = R"(
  define i32 @f(ptr addrspace(1) %p) {
    %v = load i32, ptr addrspace(1) %p
    ret i32 %v
  })";

TEST_F(MachineTest, LoadsReturnInOrder) {
  given("gfx900", Load);
  auto Code = [&](const std::string &Between) {
    return "global_load_dword v2, v[0:1], off & " + Between +
           " & v_mov_b32 v0, v2 & s_waitcnt vmcnt(0)" + Return;
  };
  const std::string Later = "global_load_dword v3, v[0:1], off & ";
  EXPECT_TRUE(isRight(Code("s_waitcnt vmcnt(0)")));
  EXPECT_TRUE(isRight(Code(Later + "s_waitcnt vmcnt(1)")));
  EXPECT_TRUE(isWrong(Code(Later + "s_waitcnt vmcnt(2)"),
                      "'v_mov_b32_e32 v0, v2' reads the result of "
                      "'global_load_dword v2, v[0:1], off'"));
  EXPECT_TRUE(isWrong(Code("s_waitcnt lgkmcnt(0)"), "reads the result"));
  EXPECT_TRUE(isWrong(Code("v_mov_b32 v2, 0"), "overwrites the result"));
  EXPECT_TRUE(isRight(Code("global_load_dword v2, v[0:1], off & s_waitcnt 0")));
  EXPECT_TRUE(isWrong("global_load_dword v0, v[0:1], off" + Return,
                      "returns without waiting"));
}

TEST_F(MachineTest, StoresCountWithLoadsOnlyOnGFX9) {
  const std::string Code = "global_load_dword v0, v[0:1], off & "
                           "buffer_store_dword v1, off, s[0:3], s32 & "
                           "s_waitcnt vmcnt(1)" +
                           Return;
  given("gfx900", Load);
  EXPECT_TRUE(isRight(Code));
  given("gfx1030", Load);
  EXPECT_TRUE(isWrong(Code, "without waiting"));
}

TEST_F(MachineTest, ScalarLoadsReturnInAnyOrder) {
  given("gfx1100", Identity);
  const std::string Loads =
      "s_load_b32 s0, s[4:5] & s_load_b32 s1, s[4:5] & s_waitcnt ";
  const std::string Use = " & s_mov_b32 s2, s0 & s_waitcnt 0" + Return;
  EXPECT_TRUE(isRight(Loads + "lgkmcnt(0)" + Use));
  EXPECT_TRUE(isWrong(Loads + "lgkmcnt(1)" + Use, "reads the result"));
}

TEST_F(MachineTest, AFlatLoadFromLDSCountsTwice) {
  given("gfx1100", Identity);
  const std::string Code = "s_mov_b64 s[0:1], src_shared_base & "
                           "v_mov_b32 v2, 0 & v_mov_b32 v3, s1 & "
                           "flat_load_b32 v1, v[2:3] & s_waitcnt vmcnt(0)";
  EXPECT_TRUE(isRight(Code + " lgkmcnt(0)" + Return));
  EXPECT_TRUE(isWrong(Code + Return, "without waiting"));
}

TEST_F(MachineTest, ADualIssueReadsOnlyItsOwnAccumulator) {
  given("gfx1100", Identity);
  const std::string Code = ", off, s32 & v_dual_mov_b32 v4, v0 :: "
                           "v_dual_fmac_f32 v3, v1, v1 & s_waitcnt 0" +
                           Return;
  EXPECT_TRUE(isRight("scratch_load_b32 v2" + Code));
  EXPECT_TRUE(isWrong("scratch_load_b32 v3" + Code, "reads the result"));
}

TEST_F(MachineTest, GFX12CountsSamplesApart) {
  given("gfx1200", Identity);
  const std::string Sample =
      "image_sample v1, v0, s[0:7], s[8:11] dmask:1 dim:1D & ";
  EXPECT_TRUE(isRight(Sample + "s_wait_samplecnt 0" + Return));
  EXPECT_TRUE(isWrong(Sample + "s_wait_loadcnt 0" + Return, "without waiting"));
}

TEST_F(MachineTest, InterpolationWaitsByItself) {
  given("gfx1100", "define amdgpu_ps void @f() { ret void }");
  const std::string Code =
      "lds_param_load v1, attr0.x & lds_param_load v2, attr0.y & "
      "v_interp_p10_f32 v3, v1, v0, v1 wait_exp:";
  EXPECT_TRUE(isRight(Code + "1 & s_endpgm"));
  EXPECT_TRUE(isWrong(Code + "2 & s_endpgm", "reads the result"));
}

TEST_F(MachineTest, ACalleeGivesRegistersBack) {
  given("gfx1030", Identity);
  EXPECT_TRUE(isRight("s_mov_b32 s40, 0 & v_mov_b32 v48, 0" + Return));
  EXPECT_TRUE(isWrong("s_mov_b32 s48, 0" + Return, "giving back s48"));
  EXPECT_TRUE(isWrong("v_mov_b32 v40, 0" + Return, "of v40"));
  EXPECT_TRUE(isWrong("s_add_i32 s32, s32, 512" + Return, "giving back s32"));
  EXPECT_TRUE(isWrong("s_mov_b32 exec_lo, 0" + Return, "giving back EXEC"));
  EXPECT_TRUE(isWrong("s_or_saveexec_b32 s4, -1 & v_mov_b32 v1, 0 & "
                      "s_mov_b32 exec_lo, s4" +
                          Return,
                      "of v1"));
}

TEST_F(MachineTest, HighBitsAreJunkUnlessPromised) {
  given("gfx900", "define i32 @f(i8 zeroext %a) {"
                  "  %w = zext i8 %a to i32  ret i32 %w }");
  EXPECT_TRUE(isRight(Return));
  given("gfx900", "define i32 @f(i8 %a) {"
                  "  %w = zext i8 %a to i32  ret i32 %w }");
  EXPECT_TRUE(isWrong(Return, "the result is"));
  given("gfx900", "define signext i8 @f(i8 %a) { ret i8 %a }");
  EXPECT_TRUE(isRight("v_bfe_i32 v0, v0, 0, 8" + Return));
  EXPECT_TRUE(isWrong("v_bfe_u32 v0, v0, 0, 8" + Return, "not extended"));
}

TEST_F(MachineTest, BufferAndFlatScratchAreOneMemory) {
  given("gfx900", Identity);
  EXPECT_TRUE(isRight("buffer_store_dword v0, off, s[0:3], s32 offset:8 & "
                      "s_mov_b64 s[4:5], src_private_base & "
                      "v_lshrrev_b32 v0, 6, s32 & v_mov_b32 v1, s5 & "
                      "flat_load_dword v0, v[0:1] offset:8 & s_waitcnt 0" +
                      Return));
  EXPECT_TRUE(isWrong("s_add_u32 s4, s32, 4 & "
                      "buffer_store_dword v0, off, s[0:3], s4" +
                          Return,
                      "not its lane's"));
}

TEST_F(MachineTest, DerivativesNeedHelperLanes) {
  given("gfx1030", R"(
    define amdgpu_ps float @f(<8 x i32> inreg %r, <4 x i32> inreg %s, float %x) {
      %n = fneg float %x
      %t = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %n,
          <8 x i32> %r, <4 x i32> %s, i1 false, i32 0, i32 0)
      ret float %t
    })");
  const std::string Code =
      "v_xor_b32 v1, 0x80000000, v0 & s_mov_b32 exec_lo, s12 & "
      "image_sample v0, v1, s[0:7], s[8:11] dmask:1 dim:1D & s_waitcnt 0";
  const std::string Save = "s_mov_b32 s12, exec_lo & ";
  EXPECT_TRUE(isRight(Save + "s_wqm_b32 exec_lo, exec_lo & " + Code));
  EXPECT_TRUE(isWrong(Save + Code, "the result is"));
}

TEST_F(MachineTest, TheValidMaskSaysWhoSurvives) {
  given("gfx1030", R"(
    define amdgpu_ps void @f(float %x) {
      call void @llvm.amdgcn.exp.f32(i32 0, i32 1, float %x, float poison,
          float poison, float poison, i1 true, i1 true)
      ret void
    })");
  const std::string Send = "exp mrt0 v0, off, off, off done vm & ",
                    Kill = "s_mov_b32 exec_lo, 0 & ";
  EXPECT_TRUE(isRight(Send + Kill + "s_endpgm"));
  EXPECT_TRUE(isWrong(Kill + Send + "s_endpgm", "does not survive"));
}

TEST_F(MachineTest, LinksObjects) {
  given("gfx900", Identity);
  const std::string TailCall =
      "v_not_b32 v0, v0 & s_getpc_b64 s[4:5] & "
      "s_add_u32 s4, s4, g@gotpcrel32@lo+4 & "
      "s_addc_u32 s5, s5, g@gotpcrel32@hi+12 & "
      "s_load_dwordx2 s[4:5], s[4:5], 0 & s_waitcnt 0 & s_setpc_b64 s[4:5]";
  Report Linked = judgeObjects(
      {assemble("v_not_b32 v0, v0" + Return, "g"), assemble(TailCall)});
  EXPECT_EQ(Linked.Result, Verdict::Right) << Linked.Reason;
  EXPECT_TRUE(is(Verdict::NotJudged, TailCall, "g, which is not defined"));
}

TEST_F(MachineTest, StopsWhereItCannotGoOn) {
  given("gfx900", Identity);
  EXPECT_TRUE(isWrong("s_branch -1", "does not end"));
  EXPECT_TRUE(is(Verdict::NotJudged, "s_memtime s[4:5]" + Return,
                 "'s_memtime s[4:5]' has no model"));
  EXPECT_TRUE(isWrong("s_trap 2" + Return, "traps"));
  EXPECT_TRUE(isWrong("s_branch 100", "no instruction"));
  given("gfx803", Identity);
  EXPECT_TRUE(is(Verdict::NotJudged, Return, "no model of the processor"));
}

TEST_F(MachineTest, WhatIsNotReachedNeedsAModelToo) {
  given("gfx900", Identity);
  auto Around = [&](const std::string &Code) {
    return "s_cbranch_execz rare" + Return + " & rare: s_nop 0 & " + Code +
           Return;
  };
  EXPECT_TRUE(is(Verdict::NotJudged, Around("s_memtime s[4:5]"),
                 "'s_memtime s[4:5]', which no input reached"));
  EXPECT_TRUE(isRight(Around("s_trap 2 & s_memtime s[4:5]")));
}

TEST_F(MachineTest, AKernelKeepsToItsDescriptor) {
  given("gfx900", "define amdgpu_kernel void @f() { ret void }", "amdhsa");
  auto Kernel = [](const std::string &Code) {
    return Code + " & s_endpgm & .rodata & .amdhsa_kernel f & "
                  ".amdhsa_next_free_vgpr 4 & .amdhsa_next_free_sgpr 16 & "
                  ".amdhsa_private_segment_fixed_size 8 & "
                  ".amdhsa_user_sgpr_private_segment_buffer 1 & "
                  ".amdhsa_user_sgpr_flat_scratch_init 1 & "
                  ".amdhsa_system_sgpr_private_segment_wavefront_offset 1 & "
                  ".end_amdhsa_kernel & .text";
  };
  EXPECT_TRUE(isRight(Kernel("v_mov_b32 v3, 0")));
  EXPECT_TRUE(isWrong(Kernel("v_mov_b32 v4, 0"), "the kernel's 4 VGPRs"));

  const std::string SetUp = "s_add_u32 flat_scratch_lo, s4, s7 & "
                            "s_addc_u32 flat_scratch_hi, s5, 0 & ",
                    Store = "v_mov_b32 v1, 0 & scratch_store_dword v1, v0, off";
  EXPECT_TRUE(isRight(Kernel(SetUp + Store + " offset:4")));
  EXPECT_TRUE(
      isWrong(Kernel(SetUp + Store + " offset:8"), "8 bytes of scratch"));
  EXPECT_TRUE(isWrong(Kernel(Store), "FLAT_SCRATCH is not set"));
}

TEST_F(MachineTest, ABarrierNeedsItsSignal) {
  given("gfx1200", "define amdgpu_kernel void @f() { ret void }");
  const std::string Wait = "s_barrier_wait -1 & s_endpgm";
  EXPECT_TRUE(isRight("s_barrier_signal -1 & " + Wait));
  EXPECT_TRUE(isWrong(Wait, "a signal that never comes"));
}

TEST_F(MachineTest, AWholeWaveFunctionTurnsAllLanesOn) {
  given("gfx1200", R"(
    define amdgpu_gfx_whole_wave void @f(i1 %active, ptr addrspace(1) %p) {
      store ptr addrspace(1) %p, ptr addrspace(1) %p
      ret void
    })");
  const std::string Store = " s0, -1 & global_store_b64 v[0:1], v[0:1], off & "
                            "s_mov_b32 exec_lo, s0" +
                            Return;
  EXPECT_TRUE(isRight("s_or_saveexec_b32" + Store));
  EXPECT_TRUE(isWrong("s_xor_saveexec_b32" + Store, "memory at"));
}

TEST_F(MachineTest, RefusesWhatIsNoObject) {
  given("gfx900", Identity);
  std::string Whole = assemble(Return);
  for (const std::string &Object :
       {std::string(), std::string(200, 'x'), Whole.substr(0, 100),
        assemble(Return, "g")})
    EXPECT_EQ(judgeObjects({Object}).Result, Verdict::NotJudged);
}

TEST_F(MachineTest, ReportsCoverage) {
  given("gfx900", Identity);
  EXPECT_EQ(judgeObjects({assemble("s_branch 3 & s_mov_b32 s4, 1000 & s_nop 0" +
                                   Return)})
                .Coverage,
            0.5);
}

} // namespace

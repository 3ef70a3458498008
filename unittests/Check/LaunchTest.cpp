// SelectionDAG defines the ABI, so the machine has to find its code right: for
// each way to start a function, and each family of memory instructions.

#include "quadrille/Judge/Judge.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace quadrille;

namespace {

class LaunchTest : public testing::TestWithParam<const char *> {
protected:
  void expectRight(const std::string &Source, StringRef System = "mesa3d") {
    LLVMContext Context;
    SMDiagnostic Problem;
    std::unique_ptr<Module> M = parseAssemblyString(Source, Problem, Context);
    ASSERT_TRUE(M) << Problem.getMessage().str();
    M->setTargetTriple(Triple("amdgcn", "amd", System));
    judge::Job Task{GetParam()};
    Task.Select = judge::Selector::DAG;
    Task.Check.Runs = 1;
    judge::Judgement Found = judge::judge(*M, Task);
    EXPECT_EQ(Found.Failure, "");
    for (const check::Report &Each : Found.Functions)
      EXPECT_EQ(Each.Result, check::Verdict::Right)
          << System.str() << ", @" << Each.Function << ": " << Each.Reason;
  }
};

/// A copy of \p Function for each of \p Choices, which takes the place of "$".
/// A "?" becomes the number of the copy.
std::string forEach(std::initializer_list<StringRef> Choices,
                    StringRef Function) {
  std::string Source;
  unsigned Copy = 0;
  for (StringRef Choice : Choices) {
    std::string Text = join(to_vector(split(Function, '$')), Choice);
    Source += join(to_vector(split(Text, '?')), std::to_string(Copy++));
  }
  return Source;
}

TEST_P(LaunchTest, ArgumentsAndResults) {
  expectRight(forEach({"i1", "i48", "<3 x half>", "{i8, <2 x i8>, i65}"}, R"(
    define $ @stack?(<29 x i32> %skip, $ %a, $ %b) { ret $ %b }
    define $ @scalar?(<3 x i32> inreg %skip, $ inreg %a) { ret $ %a }
    define amdgpu_gfx $ @gfx?($ inreg %skip, $ %a) { ret $ %a })") +
              R"(
    define {i8, [33 x i16]} @large({i8, [33 x i16]} %a) {
      ret {i8, [33 x i16]} %a
    }
    define i64 @copied(ptr addrspace(5) byval(i8) %skip,
                       ptr addrspace(5) byval(i64) align 8 %p) {
      %v = load i64, ptr addrspace(5) %p
      ret i64 %v
    })");
}

TEST_P(LaunchTest, Shaders) {
  std::string Source = forEach({"ps", "vs", "gs"}, R"(
    define amdgpu_$ {i32, float} @$(i32 inreg %s, <2 x float> %unused, i32 %i,
                                    float %x) {
      %slots = alloca [8 x float], addrspace(5)
      %k = and i32 %i, 7
      %p = getelementptr float, ptr addrspace(5) %slots, i32 %k
      store volatile float %x, ptr addrspace(5) %p
      %y = load volatile float, ptr addrspace(5) %p
      %half = insertvalue {i32, float} poison, i32 %s, 0
      %both = insertvalue {i32, float} %half, float %y, 1
      ret {i32, float} %both
    })");
  for (StringRef System : {"amdpal", "mesa3d", "unknown"})
    expectRight(Source, System);
}

TEST_P(LaunchTest, Kernels) {
  std::string Source = R"(
    @shared = internal addrspace(3) global [128 x i32] poison
    @table = addrspace(4) constant [4 x i32] [i32 5, i32 6, i32 7, i32 8]
    define i32 @lookUp(ptr %p) noinline {
      %i = load i32, ptr %p
      %k = and i32 %i, 3
      %entry = getelementptr i32, ptr addrspace(4) @table, i32 %k
      %v = load i32, ptr addrspace(4) %entry
      %group = call i32 @llvm.amdgcn.workgroup.id.z()
      %sum = add i32 %v, %group
      ret i32 %sum
    }
    define amdgpu_kernel void @swap(i8 %skip, ptr addrspace(1) %out)
        "amdgpu-flat-work-group-size"="128,128"
        !reqd_work_group_size !{i32 16, i32 8, i32 1} {
      %slot = alloca i32, addrspace(5)
      %x = call i32 @llvm.amdgcn.workitem.id.x()
      %y = call i32 @llvm.amdgcn.workitem.id.y()
      %row = shl i32 %y, 4
      %i = add i32 %row, %x
      store i32 %i, ptr addrspace(5) %slot
      %flat = addrspacecast ptr addrspace(5) %slot to ptr
      %v = call i32 @lookUp(ptr %flat)
      %mine = getelementptr i32, ptr addrspace(3) @shared, i32 %i
      store i32 %v, ptr addrspace(3) %mine
      fence syncscope("workgroup") release
      call void @llvm.amdgcn.s.barrier()
      fence syncscope("workgroup") acquire
      %j = xor i32 %i, 65
      %other = getelementptr i32, ptr addrspace(3) @shared, i32 %j
      %w = load i32, ptr addrspace(3) %other
      %to = getelementptr i32, ptr addrspace(1) %out, i32 %i
      store i32 %w, ptr addrspace(1) %to
      ret void
    })";
  for (StringRef System : {"amdhsa", "amdpal", "mesa3d"})
    expectRight(Source, System);
}

TEST_P(LaunchTest, LoadsAndStores) {
  expectRight(forEach({"0", "1", "3", "5"}, R"(
    define <2 x i16> @f$(ptr addrspace($) %p, <2 x i16> %v, <3 x i32> %wide) {
      %byte = load i8, ptr addrspace($) %p
      %half = sext i8 %byte to i16
      %r = insertelement <2 x i16> %v, i16 %half, i32 1
      %q = getelementptr inbounds i8, ptr addrspace($) %p, i32 64
      store <3 x i32> %wide, ptr addrspace($) %q, align 4
      ret <2 x i16> %r
    })"));
}

TEST_P(LaunchTest, Atomics) {
  expectRight(forEach({"xchg", "sub", "min", "umax", "udec_wrap", "nand"}, R"(
    define i64 @$(ptr addrspace(1) %p, ptr addrspace(3) %q, i64 %v, i32 %w) {
      %old = atomicrmw $ ptr addrspace(1) %p, i64 %v syncscope("agent") monotonic
      %unused = atomicrmw $ ptr addrspace(3) %q, i32 %w monotonic
      ret i64 %old
    })"));
}

TEST_P(LaunchTest, Buffers) {
  expectRight(forEach({"half", "<3 x half>", "<2 x float>"}, R"(
    define amdgpu_gfx $ @f?(<4 x i32> inreg %r, i32 %i, i32 inreg %s, $ %v) {
      %old = call $ @llvm.amdgcn.struct.buffer.load.format(<4 x i32> %r,
          i32 %i, i32 0, i32 %s, i32 0)
      call void @llvm.amdgcn.struct.tbuffer.store($ %v, <4 x i32> %r, i32 %i,
          i32 0, i32 0, i32 77, i32 0)
      ret $ %old
    })"));
}

using ImageLaunchTest = LaunchTest;

TEST_P(ImageLaunchTest, AddressesArePacked) {
  expectRight(forEach({"half", "float"}, R"(
    define amdgpu_ps <2 x $> @f?(<8 x i32> inreg %r, <4 x i32> inreg %s,
        i32 %offset, float %z, $ %a, $ %b, $ %c, $ %d) {
      %t = call <2 x $> @llvm.amdgcn.image.sample.c.d.cl.o.1darray(i32 10,
          i32 %offset, float %z, $ %d, $ %c, $ %b, $ %a, $ %c, <8 x i32> %r,
          <4 x i32> %s, i1 false, i32 0, i32 0)
      ret <2 x $> %t
    })"));
}

INSTANTIATE_TEST_SUITE_P(, LaunchTest,
                         testing::Values("gfx900", "gfx942", "gfx1030",
                                         "gfx1100", "gfx1200"),
                         [](const auto &Info) { return Info.param; });
INSTANTIATE_TEST_SUITE_P(, ImageLaunchTest,
                         testing::Values("gfx900", "gfx1030", "gfx1100",
                                         "gfx1200"),
                         [](const auto &Info) { return Info.param; });

} // namespace

#include "quadrille/Guards/Guards.h"
#include "quadrille/Testing/MIRTest.h"

using namespace llvm;
using namespace quadrille;

namespace {
class ClampGuard : public MIRTest {
protected:
  void guard(const std::string &Intrinsic, const std::string &Inputs) {
    load("gfx1030", R"(
      %x:_(s32) = COPY $vgpr0
      %zero:_(s32) = G_FCONSTANT float 0.0
      %one:_(s32) = G_FCONSTANT float 1.0
      %r:_(s32) = nsz G_INTRINSIC intrinsic(@llvm.amdgcn.)" +
                        Intrinsic + "), " + Inputs);
    run(createClampGuardPass());
  }
};

class MedianGuard : public MIRTest {
protected:
  void guard(const std::string &Convention, const std::string &Median) {
    SnippetStage = Stage::Legalized;
    CallingConvention = Convention;
    load("gfx1030", R"(
      %both:_(s64) = COPY $vgpr0_vgpr1
      %x:_(s32), %y:_(s32) = G_UNMERGE_VALUES %both
      %zero:_(s32) = G_FCONSTANT float 0.0
      %one:_(s32) = G_FCONSTANT float 1.0
      %quiet:_(s32) = G_FADD %x, %y
      %r:_(s32) = )" + Median +
                        ", %zero, %one");
    run(createMedianGuardPass());
  }
  void checkHidden() {
    check(R"(CHECK: [[ONE:%[0-9]+]]:_(s32) = G_CONSTANT i32 1065353216
             CHECK-NEXT: G_AMDGPU_FMED3 %{{.}}, %zero, [[ONE]])");
  }
};
} // namespace

TEST_F(ClampGuard, HidesAMedianWithZeroAndOne) {
  guard("fmed3", "%one, %x, %zero");
  check(R"(CHECK: [[HIDDEN:%[0-9]+]]:_(s32) = nsz G_INTRINSIC
           CHECK-NEXT: %r:_(s32) = G_CONSTANT_FOLD_BARRIER [[HIDDEN]])");
}

TEST_F(ClampGuard, HidesAMedianThatMayMeetANaN) {
  guard("fmed3", "%x, %x, %one");
  check("CHECK: G_CONSTANT_FOLD_BARRIER");
}

TEST_F(ClampGuard, LeavesEverythingElse) {
  guard("fmul.legacy", "%x, %x");
  checkUnchanged();
  guard("cubeid", "%x, %zero, %one");
  checkUnchanged();
}

TEST_F(MedianGuard, HidesWhatMayBeASignallingNaNInIEEEMode) {
  guard("ccc", "G_AMDGPU_FMED3 %x");
  checkHidden();
  guard("ccc", "G_AMDGPU_FMED3 %quiet");
  checkUnchanged();
  guard("amdgpu_ps", "G_AMDGPU_FMED3 %x");
  checkUnchanged();
}

TEST_F(MedianGuard, HidesASecondResult) {
  guard("amdgpu_ps", "nnan G_AMDGPU_FMED3 %y");
  checkHidden();
  guard("amdgpu_ps", "nnan G_AMDGPU_FMED3 %x");
  checkUnchanged();
}

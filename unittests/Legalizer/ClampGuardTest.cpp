#include "quadrille/Legalizer/Legalizer.h"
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
} // namespace

TEST_F(ClampGuard, HidesAMedianWithZeroAndOne) {
  guard("fmed3", "%one, %x, %zero");
  check("CHECK: %r:_(s32) = nsz G_AMDGPU_FMED3 %one, %x, %zero");
}

TEST_F(ClampGuard, LeavesEverythingElse) {
  guard("fmed3", "%x, %x, %one");
  checkUnchanged();
  guard("cubeid", "%x, %zero, %one");
  checkUnchanged();
}

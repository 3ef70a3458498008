#include "quadrille/Guards/Guards.h"
#include "quadrille/Testing/MIRTest.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;
using namespace quadrille;

namespace {
class MergeGuard : public MIRTest {
protected:
  /// A load whose immediates are: dmask, dim, unorm, cpol, r128, a16, tfe, lwe
  /// and d16.
  static std::string read(StringRef Name, StringRef Immediates,
                          unsigned Dwords = 1) {
    return ("\n%" + Name + (Dwords == 1 ? ":vgpr_32" : ":vreg_64") +
            " = IMAGE_LOAD_V" + Twine(Dwords) + "_V2_gfx10 %xy, %rsrc, " +
            Immediates + ", implicit $exec :: (load (s32))")
        .str();
  }
  void guard(const std::string &Reads) {
    SnippetStage = Stage::Selected;
    load("gfx1030",
         "%rsrc:sgpr_256 = IMPLICIT_DEF\n%xy:vreg_64 = IMPLICIT_DEF" + Reads);
    run(createMergeGuardPass());
  }
  void checkSeparate() {
    check(R"(CHECK: %a:{{.*}} %xy, %rsrc,
             CHECK-NEXT: [[OWN:%[0-9]+]]:sgpr_256 = COPY %rsrc
             CHECK-NEXT: %b:{{.*}} %xy, [[OWN]],)");
  }
};
} // namespace

TEST_F(MergeGuard, LeavesReadsThatDifferOnlyInTheirChannels) {
  guard(read("a", "1, 1, 1, 0, 0, 0, 0, 0, 0") +
        read("b", "6, 1, 1, 0, 0, 0, 0, 0, 0", 2));
  checkUnchanged();
}

TEST_F(MergeGuard, SeparatesPackedHalves) {
  guard(read("a", "1, 1, 1, 0, 0, 0, 0, 0, 1") +
        read("b", "2, 1, 1, 0, 0, 0, 0, 0, 1"));
  checkSeparate();
}

TEST_F(MergeGuard, SeparatesAReadWithAStatus) {
  for (StringRef Immediates :
       {"2, 1, 1, 0, 0, 0, 1, 0, 0", "2, 1, 1, 0, 0, 0, 0, 1, 0"}) {
    guard(read("a", "1, 1, 1, 0, 0, 0, 0, 0, 0") + read("b", Immediates, 2));
    checkSeparate();
  }
}

TEST_F(MergeGuard, EachDimensionSharesOneCopy) {
  guard(read("a", "1, 1, 1, 0, 0, 0, 0, 0, 0") +
        read("b", "2, 4, 1, 0, 0, 0, 0, 0, 0") +
        read("c", "4, 1, 1, 0, 0, 0, 0, 0, 0") +
        read("d", "8, 4, 1, 0, 0, 0, 0, 0, 0"));
  check(R"(CHECK: %b:{{.*}} %xy, [[OWN:%[0-9]+]],
           CHECK-NEXT: %c:{{.*}} %xy, %rsrc,
           CHECK-NEXT: %d:{{.*}} %xy, [[OWN]],)");
}

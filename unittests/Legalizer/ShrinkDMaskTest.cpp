#include "ImageTest.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace quadrille;

namespace {
class ShrinkDMask : public ImageTest {
protected:
  /// Expects \p DMask on a load of all of %t, when \p Uses define the result
  /// %r.
  void expectDMask(unsigned DMask, StringRef Uses) {
    fold("gfx1030", "%t:_(<4 x s32>) = IMAGE(load.1d), 15, %u, RESOURCE\n" +
                        Uses.str() + "\nS_ENDPGM 0, implicit %r");
    check(formatv("CHECK: image.load.1d), {0},", DMask).str());
  }
};
} // namespace

TEST_F(ShrinkDMask, MapsEveryElementToItsChannel) {
  for (unsigned DMask : seq(1U, 16U)) {
    SmallVector<unsigned> Channels;
    for (unsigned Bit : {1, 2, 4, 8})
      if (DMask & Bit)
        Channels.push_back(Bit);
    for (unsigned Read : seq(1U, (1U << Channels.size()) - 1)) {
      std::string Uses, Elements;
      unsigned Expected = 0, Fetched = 0;
      for (unsigned I : seq(4U)) {
        bool IsRead = Read >> I & 1;
        Uses += IsRead ? formatv(", implicit %e{0}", I).str() : "";
        Expected |= IsRead ? Channels[I] : 0;
        Elements += IsRead ? formatv("[[F{0}]](s32)", Fetched++).str()
                           : "[[UNDEF]](s32)";
        Elements += I != 3 ? ", " : "";
      }
      fold("gfx1030", formatv(R"(
        %t:_(<4 x s32>) = IMAGE(load.1d), {0}, %u, RESOURCE
        %e0:_(s32), %e1:_(s32), %e2:_(s32), %e3:_(s32) = G_UNMERGE_VALUES %t
        S_ENDPGM 0{1})",
                              DMask, Uses)
                          .str());
      std::string Load = formatv("{{{{.*}}load.1d), {0},", Expected);
      std::string Parts = "[[F0:%[0-9]+]]:_(s32)";
      for (unsigned I : seq(1U, Fetched))
        Parts += formatv(", [[F{0}:%[0-9]+]]:_(s32)", I);
      check((Fetched == 1 ? "CHECK: " + Parts + " = " + Load
                          : "CHECK: " + Load + "\nCHECK: " + Parts + " =") +
            "\nCHECK: [[UNDEF:%[0-9]+]]:_(s32) = G_IMPLICIT_DEF"
            "\nCHECK: %t:_(<4 x s32>) = G_BUILD_VECTOR " +
            Elements);
    }
  }
}

TEST_F(ShrinkDMask, FollowsShuffles) {
  expectDMask(10, "%r:_(<3 x s32>) = G_SHUFFLE_VECTOR %samp(<4 x s32>), %t, "
                  "shufflemask(7, undef, 5)");
}

TEST_F(ShrinkDMask, FollowsBitcasts) {
  expectDMask(12, R"(%w:_(<2 x s64>) = G_BITCAST %t
                     %r:_(s64) = G_EXTRACT_VECTOR_ELT %w, %one(s32))");
  expectDMask(2, R"(%w:_(s128) = G_BITCAST %t
                    %n:_(s128) = G_CONSTANT i128 40
                    %s:_(s128) = G_LSHR %w, %n(s128)
                    %r:_(s16) = G_TRUNC %s)");
}

TEST_F(ShrinkDMask, FollowsSelectsInsertsAndArithmetic) {
  expectDMask(2, R"(%s:_(<4 x s32>) = G_SELECT %cond(s1), %samp, %t
                    %m:_(<4 x s32>) = G_FMUL %s, %s
                    %r:_(s32) = G_EXTRACT_VECTOR_ELT %m, %one(s32))");
  expectDMask(13,
              "%r:_(<4 x s32>) = G_INSERT_VECTOR_ELT %t, %u(s32), %one(s32)");
}

TEST_F(ShrinkDMask, FollowsPhisAndIgnoresADeadCycle) {
  expectDMask(2, R"(
      G_BR %bb.1
    bb.1:
      %p:_(<4 x s32>) = G_PHI %t, %bb.0, %p, %bb.1
      %dead:_(s32) = G_PHI %u, %bb.0, %sum, %bb.1
      %x:_(s32) = G_EXTRACT_VECTOR_ELT %p, %zero(s32)
      %sum:_(s32) = G_FADD %dead, %x
      G_BRCOND %cond, %bb.1
      G_BR %bb.2
    bb.2:
      %r:_(s32) = G_EXTRACT_VECTOR_ELT %p, %one(s32))");
}

TEST_F(ShrinkDMask, KeepsWhatAnyLaneMayRead) {
  expectDMask(15, "%r:_(<4 x s32>) = COPY %t");
  expectDMask(15, "%r:_(s32) = G_EXTRACT_VECTOR_ELT %t, %v(s32)");
  // An undefined divisor would be undefined behaviour.
  expectDMask(15, R"(%q:_(<4 x s32>) = G_UDIV %samp, %t
                     %r:_(s32) = G_EXTRACT_VECTOR_ELT %q, %one(s32))");
}

TEST_F(ShrinkDMask, ShrinksD16) {
  fold("gfx1030", R"(
    %t:_(<4 x s16>) = IMAGE(sample.1d), 15, %u, SAMPLER
    %lo:_(<2 x s16>), %hi:_(<2 x s16>) = G_UNMERGE_VALUES %t
    S_ENDPGM 0, implicit %hi)");
  check("CHECK: :_(<2 x s16>) = {{.*}}sample.1d), 12,");
}

TEST_F(ShrinkDMask, KeepsOneChannelForTheStatus) {
  fold("gfx1030", R"(
    %t:_(<3 x s32>), %status:_(s32) = IMAGE(load.1d), 14, %u, %rsrc, 1, 0
    S_ENDPGM 0, implicit %status)");
  check("CHECK: :_(s32), %status:_(s32) = {{.*}}load.1d), 2, {{.*}}, 1, 0");
}

TEST_F(ShrinkDMask, RemovesAReadThatOnlyFeedsAnUnreadOne) {
  fold("gfx1030", R"(
    %a:_(s32) = IMAGE(load.1d), 1, %u, RESOURCE
    %b:_(s32) = IMAGE(sample.1d), 1, %a, SAMPLER)");
  check("CHECK-NOT: intrinsic");
}

TEST_F(ShrinkDMask, LeavesOtherMeaningsOfTheDMask) {
  for (StringRef Read :
       {"IMAGE(gather4.lz.2d), 2, %u, %v, SAMPLER",
        "IMAGE(msaa.load.2dmsaa), 2, %u, %v, %one, RESOURCE",
        "IMAGE(load.1d), 15, %u, RESOURCE :: (volatile load (<4 x s32>))",
        "IMAGE(load.1d), 15, %u, %rsrc, 0, -2147483648"}) {
    fold("gfx1100", "%t:_(<4 x s32>) = " + Read.str() + R"(
      %r:_(s32) = G_EXTRACT_VECTOR_ELT %t, %one(s32)
      S_ENDPGM 0, implicit %r)");
    checkUnchanged();
  }
  fold("gfx1100", R"(
    %old:_(s64) = IMAGE(atomic.add.1d), %v, %u, RESOURCE
    IMAGE(sample.lz.1d.nortn), 15, %u, SAMPLER)");
  checkUnchanged();
}

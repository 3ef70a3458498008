// Runs a snippet before and after each fold, and compares the values.

#include "ImageTest.h"
#include "quadrille/Pipeline/Tables.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;
using namespace quadrille;

using FoldValues = ImageTest;

namespace {
struct Case {
  StringRef Fold;
  /// Its %r is read afterwards.
  StringRef Body;
  StringRef Processor = "gfx1030";
};
} // namespace

static constexpr const char *Operands = R"(
  %minuszero:_(s32) = G_FCONSTANT float -0.0
  %half:_(s32) = G_FCONSTANT float 0.5
  %fu:_(s32) = G_FPEXT %hu
  %fv:_(s32) = G_FPEXT %hv
  %zu:_(s32) = G_ZEXT %hu
  %pair:_(<2 x s16>) = COPY $vgpr2
  %other:_(<2 x s16>) = COPY $vgpr3
  %x:_(s16), %y:_(s16) = G_UNMERGE_VALUES %pair
  %undef:_(s16) = G_IMPLICIT_DEF
)";

// clang-format off
static constexpr Case Cases[] = {
  {"zero-offset", "%r:_(s32) = IMAGE(sample.c.o.1d), 1, %zero, %v, %u, SAMPLER"},
  {"zero-offset", "%r:_(<4 x s32>) = IMAGE(gather4.lz.o.2d), 2, %zero, %u, %v, SAMPLER"},
  {"zero-bias", "%r:_(s32) = IMAGE(sample.b.2d), 4, %zero, %u, %v, SAMPLER"},
  {"zero-bias", "%r:_(s32) = IMAGE(sample.b.cl.1d), 1, %minuszero, %u, %v, SAMPLER"},
  {"zero-lod", "%r:_(s32) = IMAGE(sample.l.2d), 1, %u, %v, %zero, SAMPLER"},
  {"zero-lod", "%r:_(s32) = IMAGE(sample.c.l.1d), 1, %v, %u, %minuszero, SAMPLER"},
  {"zero-mip", "%r:_(<2 x s32>) = IMAGE(load.mip.2d), 5, %u, %v, %zero, RESOURCE"},
  {"zero-mip", R"(IMAGE(store.mip.1d), %v, 1, %u, %zero, RESOURCE
                  %r:_(s32) = COPY %u)"},
  {"unread-image", R"(%t:_(<4 x s32>) = IMAGE(load.1d), 15, %u, RESOURCE
                      %r:_(<2 x s32>) = G_SHUFFLE_VECTOR %samp(<4 x s32>), %t, shufflemask(2, 0))"},
  {"shrink-dmask", R"(%t:_(<4 x s32>) = IMAGE(load.1d), 15, %u, RESOURCE
                      %r:_(<3 x s32>) = G_SHUFFLE_VECTOR %samp(<4 x s32>), %t, shufflemask(7, 0, 5))"},
  {"shrink-dmask", R"(%t:_(<3 x s32>) = IMAGE(sample.2d), 13, %u, %v, SAMPLER
                      %r:_(s32) = G_EXTRACT_VECTOR_ELT %t, %one(s32))"},
  {"shrink-dmask", R"(%t:_(<4 x s16>) = IMAGE(sample.1d), 15, %u, SAMPLER
                      %low:_(<2 x s16>), %r:_(<2 x s16>) = G_UNMERGE_VALUES %t)"},
  {"shrink-dmask", "%t:_(<3 x s32>), %r:_(s32) = IMAGE(load.1d), 14, %u, %rsrc, 1, 0"},
  {"a16", "%r:_(s32) = IMAGE(load.mip.1d), 1, %zu, %one, RESOURCE"},
  {"a16", "%r:_(s32) = IMAGE(sample.c.b.o.2d), 1, %zu, %half, %fu, %fu, %fv, SAMPLER", "gfx900"},
  {"a16", "%r:_(s32) = IMAGE(sample.d.1d), 1, %fu, %fv, %fu, SAMPLER", "gfx900"},
  {"g16", "%r:_(s32) = IMAGE(sample.d.1d), 1, %fu, %fv, %u, SAMPLER"},

  {"select-to-min-max", R"(%less:_(<2 x s1>) = nnan G_FCMP floatpred(olt), %pair, %other
                           %r:_(<2 x s16>) = nsz G_SELECT %less, %pair, %other)"},
  {"select-to-min-max", R"(%less:_(<2 x s1>) = nnan G_FCMP floatpred(ule), %pair, %other
                           %r:_(<2 x s16>) = nsz G_SELECT %less, %other, %pair)"},
  {"select-to-min-max", R"(%more:_(<2 x s1>) = nnan G_FCMP floatpred(ogt), %pair, %other
                           %r:_(<2 x s16>) = nsz G_SELECT %more, %pair, %other)"},
  {"simplify-pair", "%r:_(<2 x s16>) = G_BUILD_VECTOR %x, %y"},
  {"simplify-pair", "%r:_(<2 x s16>) = G_BUILD_VECTOR %x, %undef"},
  {"simplify-pair", "%r:_(<2 x s16>) = G_BUILD_VECTOR %y, %undef"},
};
// clang-format on

TEST_F(FoldValues, StayTheSame) {
  for (const Case &C : Cases) {
    fold(C.Processor, (Operands + C.Body + "\nS_ENDPGM 0, implicit %r").str());
    run(createLegalizerPass());
    EXPECT_TRUE(keepsValues(C.Fold)) << C.Fold.str();
  }
}

TEST_F(FoldValues, CoverEveryFold) {
  for (const RuleEntry &Rule : listRules())
    EXPECT_TRUE(
        Rule.Kind != "fold" ||
        any_of(Cases, [&](const Case &C) { return C.Fold == Rule.Name; }))
        << Rule.Name.str() << " has no case";
}

TEST_F(FoldValues, ChangeWithTheInexactFoldOfANegativeLevel) {
  ImageOptions Inexact;
  Inexact.FoldNegativeLod = true;
  fold("gfx1030", R"(%level:_(s32) = G_FCONSTANT float -1.0
                     %r:_(s32) = IMAGE(sample.l.1d), 1, %u, %level, SAMPLER
                     $vgpr0 = COPY %r)",
       Inexact);
  EXPECT_TRUE(matchesChecks(keepsValues("zero-lod").message(), "CHECK: wrong"));
}

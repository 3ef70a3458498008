#ifndef QUADRILLE_UNITTESTS_LEGALIZER_IMAGETEST_H
#define QUADRILLE_UNITTESTS_LEGALIZER_IMAGETEST_H

#include "quadrille/Legalizer/Legalizer.h"
#include "quadrille/Testing/MIRTest.h"
#include "llvm/Support/Regex.h"

namespace quadrille {

class ImageTest : public MIRTest {
protected:
  /// Loads \p Body after some inputs. In it, "IMAGE(sample.2d)" stands for the
  /// opcode and the intrinsic, and "SAMPLER" and "RESOURCE" for the operands
  /// from the resource on.
  void loadImage(llvm::StringRef Processor, llvm::StringRef Body) {
    static constexpr std::pair<const char *, const char *> Shorthands[] = {
        {R"(IMAGE\((sample(\.(c|b|cl|o))*\.[123]d)\))",
         R"(G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.image.\1))"},
        {R"(IMAGE\((getresinfo[^)]*)\))",
         R"(G_INTRINSIC intrinsic(@llvm.amdgcn.image.\1))"},
        {R"(IMAGE\(([^)]*)\))",
         R"(G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.image.\1))"},
        {"SAMPLER", "%rsrc, %samp, 0, 0, 0"},
        {"RESOURCE", "%rsrc, 0, 0"}};
    std::string Text = R"(
      %rsrc:_(<8 x s32>) = COPY $sgpr0_sgpr1_sgpr2_sgpr3_sgpr4_sgpr5_sgpr6_sgpr7
      %samp:_(<4 x s32>) = COPY $sgpr8_sgpr9_sgpr10_sgpr11
      %u:_(s32) = COPY $vgpr0
      %v:_(s32) = COPY $vgpr1
      %cond:_(s1) = G_TRUNC %u
      %hu:_(s16) = G_TRUNC %u
      %hv:_(s16) = G_TRUNC %v
      %zero:_(s32) = G_CONSTANT i32 0
      %one:_(s32) = G_CONSTANT i32 1
    )" + Body.str();
    for (auto [Pattern, Replacement] : Shorthands)
      for (llvm::Regex Shorthand(Pattern); Shorthand.match(Text);)
        Text = Shorthand.sub(Replacement, Text);
    load(Processor, Text);
  }

  void fold(llvm::StringRef Processor, llvm::StringRef Body,
            const ImageOptions &Options = {}) {
    loadImage(Processor, Body);
    run(createImageLegalizerPass(Options));
  }
};

} // namespace quadrille

#endif // QUADRILLE_UNITTESTS_LEGALIZER_IMAGETEST_H

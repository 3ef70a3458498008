#include "quadrille/Legalizer/Legalizer.h"
#include "quadrille/Testing/MIRTest.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;
using namespace quadrille;

namespace {
class HalfVectors : public MIRTest {
protected:
  void legalize(StringRef Body, StringRef Processor = "gfx900") {
    load(Processor, R"(
      %at:_(p1) = COPY $vgpr0_vgpr1
      %pair:_(<2 x s16>) = COPY $vgpr2
      %other:_(<2 x s16>) = COPY $vgpr3
      %x:_(s16), %y:_(s16) = G_UNMERGE_VALUES %pair
      %three:_(<3 x s16>) = G_BUILD_VECTOR %x, %y, %x
      %rsrc:_(<4 x s32>) = COPY $sgpr0_sgpr1_sgpr2_sgpr3
      %zero:_(s32) = G_CONSTANT i32 0
    )" + Body.str());
    run(createLegalizerPass());
  }
};
} // namespace

TEST_F(HalfVectors, APairThatIsTakenApartAndRebuiltIsACopy) {
  legalize("%again:_(<2 x s16>) = G_BUILD_VECTOR %x, %y");
  check("CHECK: %again:_(<2 x s16>) = COPY %pair");
  legalize("%swapped:_(<2 x s16>) = G_BUILD_VECTOR %y, %x");
  checkUnchanged();
}

TEST_F(HalfVectors, ArithmeticWorksOnPairsWhereTheProcessorCan) {
  legalize("%sum:_(<3 x s16>) = nnan G_FADD %three, %three");
  check("CHECK-COUNT-2: (<2 x s16>) = nnan G_FADD");
  legalize("%sum:_(<3 x s16>) = G_FADD %three, %three", "gfx803");
  checkUnchanged();
}

TEST_F(HalfVectors, OnlyAPlainAlignedLoadReadsThePadding) {
  legalize("%v:_(<3 x s16>) = G_LOAD %at :: (load (<3 x s16>), align 4, "
           "addrspace 1)");
  check("CHECK: (<2 x s32>) = G_LOAD %at");
  legalize("%v:_(<3 x s16>) = G_LOAD %at :: (load (<3 x s16>), align 2, "
           "addrspace 1)");
  checkUnchanged();
  legalize("%v:_(<3 x s16>) = G_LOAD %at :: (volatile load (<3 x s16>), align "
           "8, addrspace 1)");
  checkUnchanged();
}

TEST_F(HalfVectors, ALoadThatIsCheckedToTheByteKeepsItsSize) {
  legalize(R"(%gds:_(p2) = G_INTTOPTR %zero
    %v:_(<3 x s16>) = G_LOAD %gds :: (load (<3 x s16>), align 4, addrspace 2))");
  checkUnchanged();
}

TEST_F(HalfVectors, APlainBufferAccessOfThreeHalvesTouchesSixBytes) {
  legalize("G_INTRINSIC_W_SIDE_EFFECTS "
           "intrinsic(@llvm.amdgcn.raw.buffer.store), %three, %rsrc, %zero, "
           "%zero, 0 :: (store (<3 x s16>))");
  check(R"(CHECK: buffer.store), %{{[0-9]+}}(s32), {{.*}} (store (s32)
           CHECK: [[AT:%[0-9]+]]:_(s32) = G_CONSTANT i32 4
           CHECK: buffer.store), %{{[0-9]+}}(s16), %rsrc(<4 x s32>), [[AT]](s32), {{.*}} (store (s16))");
}

TEST_F(HalfVectors, OptnoneGetsNoFolds) {
  Attributes = "optnone noinline";
  legalize(R"(%again:_(<2 x s16>) = G_BUILD_VECTOR %x, %y
              %less:_(<2 x s1>) = nnan G_FCMP floatpred(olt), %pair, %other
              %r:_(<2 x s16>) = nsz G_SELECT %less, %pair, %other)");
  checkUnchanged();
}

TEST_F(HalfVectors, ASelectIsAMinOnlyWithoutNaNsAndSignedZeros) {
  auto Select = [&](StringRef CompareFlags, StringRef SelectFlags,
                    StringRef Inputs) {
    legalize(("%less:_(<2 x s1>) = " + CompareFlags +
              " G_FCMP floatpred(olt), %pair, %other\n" +
              "%r:_(<2 x s16>) = " + SelectFlags + " G_SELECT %less, " + Inputs)
                 .str());
  };
  Select("nnan", "nsz", "%pair, %other");
  check("CHECK: G_FMINNUM %pair, %other");
  Select("nnan", "nsz", "%other, %pair");
  check("CHECK: G_FMAXNUM %pair, %other");
  Select("", "nsz", "%pair, %other");
  checkUnchanged();
  Select("nnan", "", "%pair, %other");
  checkUnchanged();
}

TEST_F(HalfVectors, AFormatLoadOfThreeHalvesFillsTwoRegisters) {
  const char *Load = "%v:_(<3 x s16>) = G_INTRINSIC_W_SIDE_EFFECTS "
                     "intrinsic(@llvm.amdgcn.raw.buffer.load.format), "
                     "%rsrc, %zero, %zero, 0 :: (load (<3 x s16>))";
  legalize(Load);
  check("CHECK: (<4 x s16>) = G_INTRINSIC{{.*}} :: (load (<3 x s16>)");
  legalize(Load, "gfx803");
  checkUnchanged();
}

TEST_F(HalfVectors, MergesBecomeVectorsOnlyWithRealHalfRegisters) {
  SnippetStage = Stage::Legalized;
  for (StringRef Processor : {"gfx1100", "gfx1030"}) {
    load(Processor, R"(
      %x:_(s16) = G_CONSTANT i16 1
      %y:_(s16) = G_CONSTANT i16 2
      %bits:_(s64) = G_MERGE_VALUES %x, %y, %y, %y)");
    run(createMergeFixupPass());
    if (Processor == "gfx1030")
      checkUnchanged();
    else
      check(R"(CHECK: G_BUILD_VECTOR %x(s16), %y(s16)
               CHECK: G_BUILD_VECTOR %y(s16), %y(s16)
               CHECK: %bits:_(s64) = G_MERGE_VALUES %{{[0-9]+}}(s32))");
  }
}

// The MIR for each position, with the passes that a stock LLVM needs.

#include "Translate.h"
#include "quadrille/CallLowering/PackedCallLowering.h"
#include "quadrille/Target/Versions.h"
#include "quadrille/Testing/MIRTest.h"

using namespace llvm;
using namespace quadrille;

static std::string print(const Module &M) {
  std::string Text;
  raw_string_ostream(Text) << M;
  return Text;
}

static void lower(StringRef Processor, StringRef IR, StringRef Checks) {
  Translation T(Processor, IR);
  std::string Before = print(*T.function().getParent());
  std::string MIR = T.run({createHideBoundariesPass(), new IRTranslator(),
                           createCallLoweringPass()});
  EXPECT_TRUE(
      T.result().verify(nullptr, nullptr, &errs(), /*AbortOnError=*/false));
  EXPECT_TRUE(matchesChecks(MIR, Checks));
  EXPECT_FALSE(StringRef(MIR).contains("FAKE_USE") && !IR.contains("fake.use"));
  EXPECT_EQ(print(*T.function().getParent()), Before);
}

TEST(Markers, IncomingArguments) {
  lower("gfx700", R"(define void @f(bfloat %a, ptr %p) {
                       store bfloat %a, ptr %p
                       ret void
                     })",
        AlwaysPacksHalves ? R"(CHECK: [[PART:%[0-9]+]]:_(s32) = COPY $vgpr0
                               CHECK-NOT: G_LSHR
                               CHECK: G_TRUNC [[PART]]
                               CHECK: G_STORE)"
                          :
                          R"(CHECK: G_CONSTANT i32 16
           CHECK: [[HIGH:%[0-9]+]]:_(s32) = G_LSHR
           CHECK: [[BITS:%[0-9]+]]:_(s16) = G_TRUNC [[HIGH]]
           CHECK: [[VALUE:%[0-9]+]]:_(s16) = COPY [[BITS]]
           CHECK: G_STORE [[VALUE]])");
}

TEST(Markers, ReturnValues) {
  lower(
      "gfx900",
      "define <3 x bfloat> @f() { ret <3 x bfloat> splat (bfloat 1.0) }",
      R"(CHECK: [[A:%[0-9]+]]:_(s16), [[B:%[0-9]+]]:_(s16), [[C:%[0-9]+]]:_(s16) = G_UNMERGE
           CHECK: [[PAD:%[0-9]+]]:_(s16) = G_IMPLICIT_DEF
           CHECK: G_BUILD_VECTOR [[A]]{{.*}}, [[B]]
           CHECK: G_BUILD_VECTOR [[C]]{{.*}}, [[PAD]]
           CHECK: SI_RETURN implicit $vgpr0, implicit $vgpr1{{$}})");
}

TEST(Markers, AShaderReturnsHalvesInVGPRsAndIntegersInSGPRs) {
  lower("gfx900", R"(define amdgpu_ps { <3 x half>, <3 x i16> } @f() {
                       ret { <3 x half>, <3 x i16> } zeroinitializer
                     })",
        "CHECK: SI_RETURN_TO_EPILOG implicit $vgpr0, implicit $vgpr1, implicit "
        "$sgpr0, implicit $sgpr1{{$}}");
}

TEST(Markers, OutgoingArgumentsAndResults) {
  lower(
      "gfx900", R"(define void @f(ptr %callee, ptr %p) {
                       %r = call amdgpu_gfx <5 x bfloat> %callee([2 x <3 x bfloat>] zeroinitializer)
                       store <5 x bfloat> %r, ptr %p
                       ret void
                     })",
      R"(CHECK: G_SI_CALL {{.*}}implicit $vgpr0, implicit $vgpr1, implicit $vgpr2, implicit $vgpr3, implicit $sgpr
           CHECK-SAME: implicit-def $vgpr0, implicit-def $vgpr1, implicit-def $vgpr2{{$}}
           CHECK: [[RESULT:%[0-9]+]]:_(<5 x s16>) = G_BUILD_VECTOR
           CHECK: G_STORE [[RESULT]])");
}

TEST(Markers, AVectorStraddlesRegistersAndTheStack) {
  lower("gfx900", R"(declare amdgpu_gfx void @g([31 x i32], <3 x half>)
                     define void @f() {
                       call amdgpu_gfx void @g([31 x i32] poison, <3 x half> zeroinitializer)
                       ret void
                     })",
        R"(CHECK: G_STORE {{.*}} (store (s32) into stack
           CHECK: $vgpr31 = COPY)");
}

TEST(Markers, ATailCallStaysOne) {
  lower("gfx900", R"(declare hidden <3 x bfloat> @g(<3 x bfloat>)
                     define <3 x bfloat> @f(<3 x bfloat> %a) {
                       %r = tail call <3 x bfloat> @g(<3 x bfloat> %a)
                       ret <3 x bfloat> %r
                     })",
        R"(CHECK: SI_TCRETURN
           CHECK-NOT: SI_RETURN)");
}

TEST(Markers, ALargeResultGoesThroughMemory) {
  lower("gfx900", R"(define void @f(ptr %callee, ptr %p) {
                       %r = call <65 x bfloat> %callee()
                       store <65 x bfloat> %r, ptr %p
                       ret void
                     })",
        R"(CHECK: G_SI_CALL
           CHECK: [[RESULT:%[0-9]+]]:_(<65 x s16>) = G_LOAD
           CHECK: G_STORE [[RESULT]])");
}

TEST(Markers, TheInputsOwnFakeUsesStay) {
  lower("gfx900", R"(define i16 @f(i16 %a) {
                       call void (...) @llvm.fake.use(i16 %a)
                       ret i16 %a
                     })",
        R"(CHECK: FAKE_USE
           CHECK-NOT: FAKE_USE)");
}

TEST(Markers, OtherFunctionsAreTranslatedAsEver) {
  const char *IR = R"(define <3 x i8> @f(ptr %callee, float %a) {
                        %r = call <3 x i8> %callee(float %a)
                        ret <3 x i8> %r
                      })";
  EXPECT_EQ(Translation("gfx900", IR)
                .run({createHideBoundariesPass(), new IRTranslator(),
                      createCallLoweringPass()}),
            Translation("gfx900", IR).run({new IRTranslator()}));
}

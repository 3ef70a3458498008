// Walks every image intrinsic that LLVM knows, from IR to machine code.

#include "quadrille/Harness/Compiler.h"
#include "quadrille/Target/ImageIntrinsic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace quadrille;

namespace {

struct Variant {
  const char *Processor;
  bool A16 = false;
  unsigned TexFailControl = 0;
  /// Empty for all of them. The machine verifier makes that slow.
  const char *Dimension = "";
};

std::ostream &operator<<(std::ostream &OS, const Variant &V) {
  return OS << V.Processor << (V.A16 ? "_a16" : "") << "_fail"
            << V.TexFailControl << "_" << V.Dimension;
}

class EveryImage : public testing::TestWithParam<Variant> {};

} // namespace

static bool isDroppable(ImageArg Arg) {
  return is_contained(
      {ImageArg::Offset, ImageArg::Bias, ImageArg::Lod, ImageArg::Mip}, Arg);
}

/// Works on the name, so as not to share any logic with the rules.
static const ImageIntrinsic &findShortForm(const ImageIntrinsic &Form) {
  SmallVector<StringRef> Words;
  for (StringRef Word : split(Intrinsic::getBaseName(Form.ID), '.'))
    if (Word != "b" && Word != "o" && Word != "mip")
      Words.push_back(Word == "l" ? "lz" : Word);
  return *ImageIntrinsic::get(Intrinsic::lookupIntrinsicID(join(Words, ".")));
}

/// A shader that calls \p Form with zero for whatever can be dropped.
static std::string writeShader(const ImageIntrinsic &Form, unsigned Number,
                               const Variant &V) {
  bool IsAtomic = Form.Kind == ImageIntrinsic::Operation::Atomic;
  bool IsFloat = Form.has(ImageArg::Sampler);
  StringRef Address =
      IsFloat ? (V.A16 ? "half" : "float") : (V.A16 ? "i16" : "i32");
  StringRef Data = !IsAtomic                        ? "<4 x float>"
                   : Form.Mnemonic.ends_with("f16") ? "<2 x half>"
                   : Form.Mnemonic.contains('f')    ? "float"
                                                    : "i32";
  bool HasResult = IsAtomic || (!Form.IsPrefetch && !Form.has(ImageArg::Data));
  unsigned TexFailControl =
      HasResult && !IsAtomic && Form.has(ImageArg::Coordinates)
          ? V.TexFailControl
          : 0;
  std::string Result = TexFailControl ? "{<4 x float>, i32}"
                       : HasResult    ? Data.str()
                                      : "void";

  SmallVector<std::string> Parameters, Arguments;
  for (unsigned Role = 0; Role != unsigned(ImageArg::Resource); ++Role)
    for (unsigned I = 0; I != Form.count(ImageArg(Role)); ++I) {
      auto Arg = ImageArg(Role);
      std::string Type = (Arg == ImageArg::Data      ? Data
                          : Arg == ImageArg::Offset  ? "i32"
                          : Arg == ImageArg::Compare ? "float"
                                                     : Address)
                             .str();
      if (Arg == ImageArg::DMask)
        Arguments.push_back(
            Form.returnsMaskedChannels() || !HasResult ? "i32 15" : "i32 2");
      else if (isDroppable(Arg))
        Arguments.push_back(Type + " zeroinitializer");
      else
        Arguments.push_back(
            Parameters.emplace_back(formatv(", {0} %a{1}.{2}", Type, Role, I))
                .substr(2));
    }
  return formatv(R"(
    define amdgpu_cs void @f{0}(<8 x i32> inreg %image, <4 x i32> inreg %sampler{1}) {{
      {2} call {3} @{4}({5}, <8 x i32> %image, {6} i32 {7}, i32 0)
      {8}
      ret void
    })",
                 Number, join(Parameters, ""), HasResult ? "%r =" : "", Result,
                 Intrinsic::getBaseName(Form.ID), join(Arguments, ", "),
                 IsFloat ? "<4 x i32> %sampler, i1 false," : "", TexFailControl,
                 HasResult ? "store " + Result + " %r, ptr addrspace(3) null"
                           : "");
}

TEST_P(EveryImage, CompilesLikeItsShortFormOrGetsADiagnostic) {
  const Variant &V = GetParam();
  CompilerConfig Config{V.Processor};
  Compiler Folding(Config);
  Config.Quadrille.EnableImages = false;
  Compiler Literal(Config);

  std::string LongIR, ShortIR;
  auto Forms = to_vector(
      make_filter_range(ImageIntrinsic::all(), [&](const ImageIntrinsic &Form) {
        return !*V.Dimension || Form.Dimension == V.Dimension ||
               Form.Kind == ImageIntrinsic::Operation::MSAALoad;
      }));
  for (auto [Number, Form] : enumerate(Forms)) {
    LongIR += writeShader(Form, Number, V);
    ShortIR += writeShader(findShortForm(Form), Number, V);
  }
  CompileResult Long = Folding.compile(LongIR),
                Short = Literal.compile(ShortIR);
  for (StringRef Error : split(Long.Errors, '\n'))
    EXPECT_TRUE(Error.empty() || Error.contains("has no instruction for"))
        << Error.str();
  EXPECT_EQ(Folding.compile(LongIR, CodeGenFileType::ObjectFile).Errors,
            Long.Errors);

  unsigned Compiled = 0;
  for (auto [Number, Form] : enumerate(Forms)) {
    std::string Name = "f" + std::to_string(Number);
    std::vector<std::string> Code = findInstructions(Long.Output, Name);
    bool HasImage =
        any_of(Code, [](StringRef Line) { return Line.starts_with("image_"); });
    SCOPED_TRACE(Intrinsic::getBaseName(Form.ID).str());
    EXPECT_NE(HasImage,
              StringRef(Long.Errors).contains("function " + Name + " "));
    EXPECT_EQ(Code, findInstructions(Short.Output, Name));
    Compiled += HasImage;
  }
  EXPECT_EQ(Compiled == 0, StringRef(V.Processor) == "gfx942");
}

INSTANTIATE_TEST_SUITE_P(
    Processors, EveryImage,
    testing::Values(Variant{"gfx1030"}, Variant{"gfx600", false, 0, "2d"},
                    Variant{"gfx803", false, 1, "cube"},
                    Variant{"gfx900", true, 1, "2darray"},
                    Variant{"gfx90a", false, 0, "2d"},
                    Variant{"gfx942", false, 0, "2dmsaa"},
                    Variant{"gfx1010", true, 0, "3d"},
                    Variant{"gfx1030", true, 2, "2d"},
                    Variant{"gfx1100", true, 1, "cube"},
                    Variant{"gfx1200", false, 0, "1darray"},
                    Variant{"gfx1200", true, 3, "2darray"}),
    testing::PrintToStringParamName());

//===- ShaderGenerator.cpp - Random shaders from a seed -------------------===//
//
// The shader works on a few variables of each type. A statement gives one of
// them a new value, and every join has a phi for those that differ.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Harness/ShaderGenerator.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <random>

using namespace llvm;
using namespace quadrille;

// A statement is lines of IR. $f, $i and $b read a random float, integer or
// boolean variable, and $F, $I and $B give one a new value. $u is a uniform
// integer, $k a float constant, and $1 to $9 are temporaries.
static constexpr StringLiteral Plain[] = {
    "$F = fadd float $f, $f",
    "$F = fmul float $f, $k",
    "$F = fsub float $k, $f",
    "$1 = fneg float $f\n$F = fmul float $1, $f",
    "$F = call float @llvm.fma(float $f, float $f, float $k)",
    "$1 = call float @llvm.fabs(float $f)\n"
    "$F = call float @llvm.minnum(float $1, float $f)",
    "$1 = call float @llvm.maxnum(float $f, float $k)\n"
    "$F = call float @llvm.minnum(float $1, float $k)",
    "$1 = call float @llvm.maxnum(float $f, float $f)\n"
    "$F = call float @llvm.maxnum(float $1, float $f)",
    "$F = call float @llvm.amdgcn.fmed3(float $f, float 0.0, float 1.0)",
    "$F = call float @llvm.amdgcn.fract(float $f)",
    "$F = select i1 $b, float $f, float $f",
    "$F = select i1 $b, float $k, float $k",
    "$F = uitofp i1 $b to float",
    "$F = sitofp i32 $i to float",
    "$1 = and i32 $i, 60\n$F = call float @llvm.amdgcn.s.buffer.load("
    "<4 x i32> %buffer, i32 $1, i32 0)",
    "$I = add i32 $i, $u",
    "$I = xor i32 $u, $i",
    "$I = select i1 $b, i32 $u, i32 $i",
    "$I = zext i1 $b to i32",
    "$1 = call i32 @llvm.smax(i32 $i, i32 -3)\n"
    "$I = call i32 @llvm.smin(i32 $1, i32 $i)",
    "$1 = call float @llvm.amdgcn.fmed3(float $f, float -9.0, float 9.0)\n"
    "$I = fptosi float $1 to i32",
    "$B = fcmp olt float $f, $f",
    "$B = fcmp uge float $f, $k",
    "$B = icmp slt i32 $i, $u",
    "$B = icmp ne i32 $i, 0",
    "$B = and i1 $b, $b",
    "$B = or i1 $b, $b",
    "$B = xor i1 $b, true",
    "$B = xor i1 $b, $b",
    "$B = select i1 $b, i1 $b, i1 false",
};

static constexpr StringLiteral Textures[] = {
    "$F = call float @llvm.amdgcn.image.sample.2d(i32 1, float $f, float $f, "
    "<8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)",
    "$1 = call <4 x float> @llvm.amdgcn.image.sample.b.1d(i32 15, float $k, "
    "float $f, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)\n"
    "$F = extractelement <4 x float> $1, i32 1\n"
    "$F = extractelement <4 x float> $1, i32 3",
    "$F = call float @llvm.amdgcn.image.sample.l.1d(i32 2, float $f, float $k, "
    "<8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)",
    "$F = call float @llvm.amdgcn.image.load.1d(i32 4, i32 $i, "
    "<8 x i32> %image, i32 0, i32 0)",
    "$1 = bitcast float $f to i32\n"
    "$2 = call i32 @llvm.amdgcn.update.dpp(i32 poison, i32 $1, i32 245, i32 "
    "15, "
    "i32 15, i1 true)\n$3 = bitcast i32 $2 to float\n$4 = fsub float $3, $f\n"
    "$F = call float @llvm.amdgcn.wqm(float $4)",
    "$1 = insertelement <8 x i32> %image, i32 $u, i32 2\n"
    "$F = call float @llvm.amdgcn.image.sample.1d(i32 1, float $f, "
    "<8 x i32> $1, <4 x i32> %sampler, i1 false, i32 0, i32 0)",
};

static constexpr StringLiteral Effects[] = {
    "call void @llvm.amdgcn.raw.buffer.store(float $f, <4 x i32> %output, "
    "i32 %pixel, i32 0, i32 0)",
    "$1 = fcmp ult float $f, 2.5\ncall void @llvm.amdgcn.kill(i1 $1)",
};

static constexpr StringLiteral HelperSensitive[] = {
    "call void @llvm.amdgcn.wqm.demote(i1 $b)",
    "$F = call float @llvm.amdgcn.softwqm(float $f)",
    "$1 = getelementptr i8, ptr addrspace(1) %global, i32 %pixel\n"
    "store float $f, ptr addrspace(1) $1",
    "$1 = getelementptr i8, ptr addrspace(1) %global, i32 $i\n"
    "$F = load float, ptr addrspace(1) $1",
    "$1 = call i32 @llvm.amdgcn.raw.buffer.atomic.add(i32 $i, "
    "<4 x i32> %output, i32 %pixel, i32 0, i32 0)",
    "store volatile float $f, ptr addrspace(5) %private",
    "$F = load volatile float, ptr addrspace(5) %private",
    "$1 = insertelement <8 x i32> %image, i32 $i, i32 2\n"
    "$F = call float @llvm.amdgcn.image.load.1d(i32 1, i32 $i, <8 x i32> $1, "
    "i32 0, i32 0)",
};

static constexpr StringLiteral WaveOperations[] = {
    "$1 = call i32 @llvm.amdgcn.set.inactive(i32 $i, i32 0)\n"
    "$2 = add i32 $1, $u\n$I = call i32 @llvm.amdgcn.strict.wwm(i32 $2)",
    "$1 = fmul float $f, $f\n$F = call float @llvm.amdgcn.strict.wqm(float $1)",
    "$1 = zext i32 $i to i64\n$2 = call i64 @llvm.amdgcn.strict.wwm(i64 $1)\n"
    "$I = trunc i64 $2 to i32",
    "$I = call i32 @llvm.amdgcn.set.inactive(i32 $i, i32 $u)",
    "$I = call i32 @llvm.amdgcn.readfirstlane(i32 $i)",
    "$B = call i1 @llvm.amdgcn.live.mask()",
    "$B = call i1 @llvm.amdgcn.ps.live()",
    "$I = call i32 @llvm.amdgcn.raw.buffer.atomic.add(i32 $i, "
    "<4 x i32> %output, i32 %pixel, i32 0, i32 0)",
    "call void @llvm.amdgcn.kill(i1 $b)",
};

static constexpr StringLiteral FloatConstants[] = {"0.0",  "1.0", "0.5", "2.0",
                                                   "-1.0", "4.0", "0.75"};
static constexpr unsigned MaxDepth = 3;

namespace {

class Generator {
public:
  Generator(unsigned Seed, const ShaderFeatures &Features)
      : Seed(Seed), Random(Seed), Features(Features) {}

  std::string run();

private:
  struct Variable {
    char Kind;
    std::string Value;
    StringRef type() const {
      return Kind == 'f' ? "float" : Kind == 'i' ? "i32" : "i1";
    }
  };
  struct Point {
    std::string Block;
    std::vector<Variable> Variables;
  };

  // The distributions of <random> differ between libraries.
  unsigned below(unsigned Limit) { return Random() % Limit; }
  StringRef pick(ArrayRef<StringLiteral> From) {
    return From[below(From.size())];
  }
  Variable &pickVariable(char Kind);
  std::string fresh() { return "v" + std::to_string(Names++); }
  void startBlock(const std::string &Name);

  std::string expand(StringRef Lines);
  void statement(unsigned Depth);
  void statements(unsigned Depth);
  void join(const Point &Other, const std::string &Name);
  void branch(unsigned Depth);
  void loop(unsigned Depth);

  unsigned Seed;
  std::mt19937 Random;
  const ShaderFeatures &Features;
  std::string Text;
  unsigned Names = 0;
  Point Here;
};

} // namespace

Generator::Variable &Generator::pickVariable(char Kind) {
  while (true)
    if (Variable &V = Here.Variables[below(Here.Variables.size())];
        V.Kind == Kind)
      return V;
}

void Generator::startBlock(const std::string &Name) {
  Text += Name + ":\n";
  Here.Block = Name;
}

std::string Generator::expand(StringRef Lines) {
  std::string Result, Prefix = "%" + fresh() + ".";
  for (StringRef Line : split(Lines, '\n')) {
    std::optional<Variable> Defined;
    Result += "  ";
    for (size_t I = 0; I != Line.size(); ++I) {
      if (Line[I] != '$')
        Result += Line[I];
      else if (char Code = Line[++I]; isDigit(Code))
        Result += Prefix + Code;
      else if (Code == 'k')
        Result += pick(FloatConstants);
      else if (Code == 'u')
        Result += below(2) ? "%mode" : std::to_string(below(4));
      else if (isUpper(Code))
        Result += Defined.emplace(Variable{toLower(Code), "%" + fresh()}).Value;
      else
        Result += pickVariable(Code).Value;
    }
    Result += "\n";
    if (Defined)
      pickVariable(Defined->Kind) = *Defined;
  }
  return Result;
}

void Generator::join(const Point &Other, const std::string &Name) {
  std::string From = Here.Block;
  startBlock(Name);
  for (auto [Mine, Theirs] : zip(Here.Variables, Other.Variables))
    if (Mine.Value != Theirs.Value) {
      std::string Phi = "%" + fresh();
      Text += formatv("  {0} = phi {1} [ {2}, %{3} ], [ {4}, %{5} ]\n", Phi,
                      Mine.type(), Mine.Value, From, Theirs.Value, Other.Block);
      Mine.Value = Phi;
    }
}

void Generator::branch(unsigned Depth) {
  std::string Then = fresh(), Else = fresh(), Join = fresh();
  Text += expand("br i1 $b, label %" + Then + ", label %" + Else);
  Point Start = Here;
  auto Side = [&](const std::string &Name, bool IsEmpty) {
    Here = Start;
    startBlock(Name);
    if (!IsEmpty)
      statements(Depth + 1);
    Text += "  br label %" + Join + "\n";
    return Here;
  };
  Point AfterThen = Side(Then, false);
  Side(Else, below(2));
  join(AfterThen, Join);
}

void Generator::loop(unsigned Depth) {
  std::string Header = fresh(), Exit = fresh();
  Text += "  br label %" + Header + "\n";
  Point Before = Here;
  startBlock(Header);
  size_t PhiPosition = Text.size();
  for (Variable &V : Here.Variables)
    V.Value = "%" + fresh();
  Point Top = Here;

  // The count bounds the loop, and a condition may end it sooner.
  auto TestExit = [&](StringRef Condition, const std::string &Next) {
    Text += expand(
        formatv("$1 = icmp ult i32 %{0}.count, {1}\n$2 = and i1 $1, {2}\n"
                "br i1 $2, label %{3}, label %{4}",
                Header, 1 + below(3), Condition, Next, Exit)
            .str());
  };
  statements(Depth + 1);
  std::optional<Point> Break;
  if (below(3) == 0) {
    std::string Rest = fresh();
    TestExit("$b", Rest);
    Break = Here;
    startBlock(Rest);
    statements(Depth + 1);
  }
  Text += formatv("  %{0}.next = add i32 %{0}.count, 1\n", Header);
  TestExit(below(2) ? "$b" : "true", Header);

  std::string Phis =
      formatv("  %{0}.count = phi i32 [ 0, %{1} ], [ %{0}.next, %{2} ]\n",
              Header, Before.Block, Here.Block);
  for (auto [Phi, First, Later] :
       zip(Top.Variables, Before.Variables, Here.Variables))
    Phis +=
        formatv("  {0} = phi {1} [ {2}, %{3} ], [ {4}, %{5} ]\n", Phi.Value,
                Phi.type(), First.Value, Before.Block, Later.Value, Here.Block);
  Text.insert(PhiPosition, Phis);
  join(Break.value_or(Here), Exit);
}

void Generator::statement(unsigned Depth) {
  unsigned Choice = below(20);
  if (Choice < 3 && Depth < MaxDepth)
    return Choice ? branch(Depth) : loop(Depth);
  Text += expand(
      pick(Choice < 12                               ? ArrayRef(Plain)
           : Choice < 16                             ? ArrayRef(Textures)
           : Choice < 17                             ? ArrayRef(Effects)
           : Choice < 19 && Features.HelperSensitive ? ArrayRef(HelperSensitive)
           : Choice == 19 && Features.WaveOperations ? ArrayRef(WaveOperations)
                                                     : ArrayRef(Plain)));
}

void Generator::statements(unsigned Depth) {
  for (unsigned Left = Depth ? 1 + below(6) : 8 + below(16); Left; --Left)
    statement(Depth);
}

std::string Generator::run() {
  Text = formatv(R"(
define amdgpu_ps void @shader{0}(ptr addrspace(4) inreg %set, <2 x float> %at) {1} {{
entry:
  %private = alloca float, addrspace(5)
  %sampler.at = getelementptr i8, ptr addrspace(4) %set, i32 32
  %buffer.at = getelementptr i8, ptr addrspace(4) %set, i32 48
  %output.at = getelementptr i8, ptr addrspace(4) %set, i32 64
  %global.at = getelementptr i8, ptr addrspace(4) %set, i32 80
  %image = load <8 x i32>, ptr addrspace(4) %set
  %sampler = load <4 x i32>, ptr addrspace(4) %sampler.at
  %buffer = load <4 x i32>, ptr addrspace(4) %buffer.at
  %output = load <4 x i32>, ptr addrspace(4) %output.at
  %global = load ptr addrspace(1), ptr addrspace(4) %global.at
  %mode = call i32 @llvm.amdgcn.s.buffer.load(<4 x i32> %buffer, i32 64, i32 0)
  %scale = call float @llvm.amdgcn.s.buffer.load(<4 x i32> %buffer, i32 68, i32 0)
  %x = extractelement <2 x float> %at, i32 0
  %y = extractelement <2 x float> %at, i32 1
  %bits = bitcast float %x to i32
  %pixel = shl i32 %bits, 2
  %small = and i32 %bits, 7
  %left = fcmp olt float %x, %y
  %odd = trunc i32 %mode to i1
  %large = fcmp ogt float %scale, 0.5
)",
                 Seed, Features.Attributes);
  Here = {"entry",
          {{'f', "%x"},
           {'f', "%y"},
           {'f', "%scale"},
           {'f', "%scale"},
           {'i', "%mode"},
           {'i', "%mode"},
           {'i', "%small"},
           {'b', "%left"},
           {'b', "%odd"},
           {'b', "%large"}}};
  if (Features.HelperSensitive)
    Text += expand("store volatile float $f, ptr addrspace(5) %private");
  statements(0);
  Text += expand(
      "$1 = sitofp i32 $i to float\n$2 = select i1 $b, float $1, float $f\n"
      "call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float $f, "
      "float $f, float $f, float $2, i1 true, i1 true)\nret void");
  return Text + "}\n";
}

std::string quadrille::generateShader(unsigned Seed,
                                      const ShaderFeatures &Features) {
  return Generator(Seed, Features).run();
}

//===- ShaderGenerator.cpp - Random shaders from a seed -------------------===//
//
// The shader works on a few variables of each type. A statement gives one of
// them a new value, and every join has a phi for those that differ.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Harness/ShaderGenerator.h"
#include "Statements.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <random>

using namespace llvm;
using namespace quadrille;
using namespace quadrille::statements;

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
      static constexpr StringLiteral Kinds = "fibhvsld";
      static constexpr StringLiteral Types[] = {
          "float",      "i32",       "i1",  "half",
          "<3 x half>", "<2 x i16>", "i64", "ptr addrspace(8)"};
      return Types[Kinds.find(Kind)];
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
  void addModernVariables();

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
      else if (Code == 'n')
        Result += std::to_string(Seed);
      else if (Code == 'm')
        Result += std::to_string(1U << below(8));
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
  struct Extra {
    bool IsOn;
    unsigned OneIn;
    ArrayRef<StringLiteral> Statements;
  };
  for (Extra E : {Extra{Features.Modern, 2, Modern},
                  Extra{Features.Neighbours, 8, Neighbours},
                  Extra{Features.AtomicResults, 12, AtomicResults},
                  Extra{Features.Calls, 10, Calls}})
    if (E.IsOn && below(E.OneIn) == E.OneIn - 1) {
      Text += expand(pick(E.Statements));
      return;
    }
  Text += expand(pick(
      Choice < 12 || Features.Convention != "amdgpu_ps" ? ArrayRef(Plain)
      : Choice < 16                                     ? ArrayRef(Textures)
      : Choice < 17                                     ? ArrayRef(Effects)
      : Choice == 17 && Features.LargeWaterfalls ? ArrayRef(LargeWaterfalls)
      : Choice < 19 && Features.HelperSensitive  ? ArrayRef(HelperSensitive)
      : Choice == 19 && Features.WaveOperations  ? ArrayRef(WaveOperations)
                                                 : ArrayRef(Plain)));
}

void Generator::statements(unsigned Depth) {
  for (unsigned Left = Depth ? 1 + below(6) : 8 + below(16); Left; --Left)
    statement(Depth);
}

void Generator::addModernVariables() {
  Text += R"(  %callee = load i64, ptr addrspace(4) %set
  %resource = load ptr addrspace(8), ptr addrspace(4) %buffer.at
  %other = load ptr addrspace(8), ptr addrspace(4) %output.at
  %tint = load <3 x half>, ptr addrspace(4) %sampler.at
  %alpha = extractelement <3 x half> %tint, i32 1
  %pair = bitcast i32 %mode to <2 x i16>
  %near = fptrunc float %x to half
  %shade = insertelement <3 x half> %tint, half %near, i32 0
)";
  append_values(Here.Variables, Variable{'h', "%alpha"}, Variable{'h', "%near"},
                Variable{'v', "%tint"}, Variable{'v', "%shade"},
                Variable{'s', "%pair"}, Variable{'l', "%callee"},
                Variable{'d', "%resource"}, Variable{'d', "%other"});
}

std::string Generator::run() {
  Text = formatv(R"(
define {2} {3} @shader{0}(ptr addrspace(4) inreg %set, <2 x float> %at) {1} {{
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
                 Seed, Features.Attributes, Features.Convention,
                 Features.Epilog ? "{ i32, float, float }" : "void");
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
  if (Features.Modern)
    addModernVariables();
  if (Features.HelperSensitive)
    Text += expand("store volatile float $f, ptr addrspace(5) %private");
  statements(0);
  if (Features.Modern)
    Text += expand("store volatile <3 x half> $v, ptr addrspace(1) %global\n"
                   "store volatile half $h, ptr addrspace(1) %global\n"
                   "store volatile <2 x i16> $s, ptr addrspace(1) %global\n"
                   "store volatile i64 $l, ptr addrspace(1) %global");
  Text += expand(Features.Epilog ? Return : Export) + "}\n";
  return Features.Calls ? Text + expand(Callees) : Text;
}

std::string quadrille::generateShader(unsigned Seed,
                                      const ShaderFeatures &Features) {
  return Generator(Seed, Features).run();
}

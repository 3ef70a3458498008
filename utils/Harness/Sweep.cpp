//===- Sweep.cpp - Every operation on every type --------------------------===//

#include "quadrille/Harness/Sweep.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace quadrille;

namespace {

enum TypeSet : unsigned {
  Integers = 1,
  Floats = 2,
  Pointers = 4,
  Any = Integers | Floats | Pointers,
  OnlyScalars = 8,
  OnlyVectors = 16,
  OnlyTexels = 32,
  /// For code that has no use for a type.
  Once = 64,
};

struct ElementType {
  StringLiteral Name;
  TypeSet Kind;
  unsigned Bits;
  /// The vector lengths to try. Zero is the scalar.
  std::vector<unsigned> Lengths;
};

struct Row {
  StringLiteral Names;
  unsigned Types;
  StringLiteral Code;
};

struct Combination {
  StringRef Label, Operation, Code, Element;
  unsigned ElementBits;
  /// Zero for a scalar.
  unsigned Length;
  /// Which of the operands differ between lanes.
  enum class Lanes { Uniform, Divergent, First, Rest } Operands;

  bool isModule() const { return Code.starts_with("define "); }
  std::string name() const;
  std::string expand(StringRef Text) const;
  std::string buildIR() const;
};

} // namespace

static constexpr Row Rows[] = {
#define SWEEP(Names, Types, Code) {Names, Types, Code},
#include "Sweep.def"
};

static ArrayRef<ElementType> elementTypes() {
  static const ElementType Types[] = {
      {"i1", Integers, 1, {0, 2, 3, 8}},
      {"i8", Integers, 8, {0, 2, 3, 4, 16}},
      {"i12", Integers, 12, {3}},
      {"i16", Integers, 16, {0, 2, 3, 4, 5}},
      {"i24", Integers, 24, {0, 2}},
      {"i32", Integers, 32, {0, 2, 3, 4, 7, 16}},
      {"i48", Integers, 48, {0, 2}},
      {"i64", Integers, 64, {0, 2, 3, 9}},
      {"i65", Integers, 65, {0}},
      {"i128", Integers, 128, {0}},
      {"half", Floats, 16, {0, 2, 3, 4, 5, 8}},
      {"bfloat", Floats, 16, {0, 2, 3, 4}},
      {"float", Floats, 32, {0, 2, 3, 4, 13}},
      {"double", Floats, 64, {0, 2, 3, 7, 9}},
      {"ptr", Pointers, 64, {0}},
      {"ptr addrspace(1)", Pointers, 64, {0, 2}},
      {"ptr addrspace(3)", Pointers, 32, {0, 3}},
      {"ptr addrspace(7)", Pointers, 160, {0}},
      {"ptr addrspace(8)", Pointers, 128, {0, 2}}};
  return Types;
}

static bool belongs(const ElementType &Element, unsigned Length, unsigned Set) {
  if (Set == Once)
    return Element.Name == "i32" && !Length;
  bool IsTexel = Length <= 4 && (Element.Bits == 16 || Element.Bits == 32);
  return (Set & Element.Kind) &&
         !(Set & (Length ? OnlyScalars : OnlyVectors)) &&
         (IsTexel || !(Set & OnlyTexels));
}

std::vector<SweepCase> quadrille::listOperationSweep() {
  using Lanes = Combination::Lanes;
  std::vector<SweepCase> Cases;
  for (const Row &R : Rows) {
    size_t Colon = R.Names.find(": ");
    StringRef Label =
        Colon == StringRef::npos ? "" : R.Names.take_front(Colon + 1);
    for (StringRef Operation :
         split(R.Names.drop_front(Label.size()).ltrim(), ' '))
      for (const ElementType &Element : elementTypes())
        for (unsigned Length : Element.Lengths)
          if (belongs(Element, Length, R.Types))
            for (Lanes Operands : {Lanes::Uniform, Lanes::Divergent,
                                   Lanes::First, Lanes::Rest}) {
              Combination C{Label,        Operation, R.Code,  Element.Name,
                            Element.Bits, Length,    Operands};
              if (!C.isModule() || Operands == Lanes::Uniform)
                Cases.push_back({C.name(), [C] { return C.buildIR(); },
                                 /*IsCompute=*/C.isModule()});
            }
  }
  return Cases;
}

std::string Combination::name() const {
  static constexpr StringLiteral LaneNames[] = {"uniform", "divergent", "first",
                                                "rest"};
  StringRef Short = Element;
  bool HasSpace = Short.consume_front("ptr addrspace(");
  return formatv("{0}{1}/{2}{3}{4}/{5}", Label, Operation,
                 Length ? "v" + utostr(Length) : "", HasSpace ? "p" : "",
                 Short.rtrim(')'), LaneNames[to_underlying(Operands)]);
}

std::string Combination::expand(StringRef Text) const {
  auto Shaped = [&](StringRef Of) {
    return Length ? formatv("<{0} x {1}>", Length, Of).str() : Of.str();
  };
  unsigned Count = std::max(Length, 1U);
  std::string Result;
  while (!Text.empty()) {
    if (Text.consume_front("$[")) {
      auto [Inner, Rest] = Text.split(']');
      Result += Shaped(Inner == "$N" ? Operation : Inner);
      Text = Rest;
    } else if (Text.consume_front("$")) {
      char Letter = Text.front();
      Result += Letter == '$'   ? "$"
                : Letter == 'R' ? R"(metadata !"round.dynamic")"
                : Letter == 'X' ? R"(metadata !"fpexcept.strict")"
                : Letter == 'T' ? Shaped(Element)
                : Letter == 'E' ? Element.str()
                : Letter == 'N' ? Operation.str()
                : Letter == 'W' ? utostr(Count * ElementBits)
                                : utostr(maskTrailingOnes<unsigned>(Count));
      Text = Text.drop_front();
    } else {
      Result += Text.front();
      Text = Text.drop_front();
    }
  }
  return Result;
}

static std::string buildLines(StringRef Code) {
  std::string IR;
  for (StringRef Line : split(Code, ';'))
    if (Line = Line.trim(); Line.consume_front("keep"))
      IR += ("  store volatile" + Line + ", ptr addrspace(1) %out\n").str();
    else
      IR += ("  " + Line + "\n").str();
  return IR;
}

std::string Combination::buildIR() const {
  if (isModule())
    return expand(buildLines(Code));
  static constexpr std::pair<StringLiteral, StringLiteral> Inputs[] = {
      {"a", "$T"},  {"b", "$T"}, {"c", "$T"},
      {"n", "i32"}, {"p", "i1"}, {"d", "ptr addrspace(8)"}};
  // A callable function runs in IEEE mode, and a shader does not.
  std::string IR =
      formatv("define {0} void @f(ptr addrspace(4) inreg %scalars, <8 x i32> "
              "inreg %image, ptr addrspace(1) %out) {1} {{\nentry:\n",
              Operands == Lanes::Rest ? "amdgpu_gfx" : "amdgpu_cs",
              Code.contains(".constrained.") ? "strictfp" : "");
  for (auto [I, Input] : enumerate(Inputs)) {
    bool Diverges = Operands == Lanes::Divergent ||
                    Operands == (I ? Lanes::Rest : Lanes::First);
    IR += formatv(
        "  %{0}.at = getelementptr i8, ptr addrspace({1}) {2}, i32 {3}\n"
        "  %{0} = load {4}, ptr addrspace({1}) %{0}.at\n",
        Input.first, Diverges ? 1 : 4, Diverges ? "%out" : "%scalars", 256 * I,
        Input.second);
  }
  IR += buildLines(Code) + "  ret void\n}\n";
  if (Code.contains("@callee"))
    IR += "declare hidden amdgpu_gfx $T @callee($T, $T)\n";
  return expand(IR);
}

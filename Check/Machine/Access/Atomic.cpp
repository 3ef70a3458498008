//===- Atomic.cpp - Atomic operations -------------------------------------===//

#include "Machine/Access/Access.h"
#include "World/Primitives.h"
#include "World/Witnesses.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace quadrille::check::machine {

namespace {

using In = const Atomic::Operands &;

enum class Number : uint8_t { Unsigned, Signed, Real };

struct Kind {
  StringLiteral Word;
  Number Is;
  unsigned Bytes;
  Format Element = Format::Single;
};

constexpr Kind Kinds[] = {{"b32", Number::Unsigned, 4},
                          {"u32", Number::Unsigned, 4},
                          {"uint", Number::Unsigned, 4},
                          {"b64", Number::Unsigned, 8},
                          {"u64", Number::Unsigned, 8},
                          {"x2", Number::Unsigned, 8, Format::Double},
                          {"i32", Number::Signed, 4},
                          {"int", Number::Signed, 4},
                          {"i64", Number::Signed, 8},
                          {"f32", Number::Real, 4},
                          {"flt", Number::Real, 4},
                          {"f64", Number::Real, 8, Format::Double},
                          {"f16", Number::Real, 4, Format::Half},
                          {"bf16", Number::Real, 4, Format::BFloat}};

/// Spellings that name the type in the operation, or not at all.
struct Alias {
  StringLiteral Name, Operation;
  std::optional<Number> Is = {};
};

constexpr Alias Aliases[] = {{"smin", "min", Number::Signed},
                             {"smax", "max", Number::Signed},
                             {"umin", "min"},
                             {"umax", "max"},
                             {"fmin", "min", Number::Real},
                             {"fmax", "max", Number::Real},
                             {"min_num", "min"},
                             {"max_num", "max"},
                             {"pk_add", "add"},
                             {"csub", "sub_clamp"},
                             {"wrxchg", "swap"},
                             {"storexchg", "swap"},
                             {"cmpst", "cmpswap"},
                             {"cmpstore", "cmpswap"}};

bool isLess(In X) {
  return SignExtend64(X.Old, X.Width) < SignExtend64(X.Data, X.Width);
}

struct IntegerRow {
  StringLiteral Name;
  Number Is;
  uint64_t (*Update)(In);
  bool HasSecond = false;
};

constexpr IntegerRow IntegerRows[] = {
    {"swap", Number::Unsigned, [](In X) { return X.Data; }},
    {"add", Number::Unsigned, [](In X) { return X.Old + X.Data; }},
    {"sub", Number::Unsigned, [](In X) { return X.Old - X.Data; }},
    {"rsub", Number::Unsigned, [](In X) { return X.Data - X.Old; }},
    {"and", Number::Unsigned, [](In X) { return X.Old & X.Data; }},
    {"or", Number::Unsigned, [](In X) { return X.Old | X.Data; }},
    {"xor", Number::Unsigned, [](In X) { return X.Old ^ X.Data; }},
    {"min", Number::Unsigned, [](In X) { return std::min(X.Old, X.Data); }},
    {"max", Number::Unsigned, [](In X) { return std::max(X.Old, X.Data); }},
    {"min", Number::Signed, [](In X) { return isLess(X) ? X.Old : X.Data; }},
    {"max", Number::Signed, [](In X) { return isLess(X) ? X.Data : X.Old; }},
    {"inc", Number::Unsigned,
     [](In X) { return X.Old >= X.Data ? 0 : X.Old + 1; }},
    {"dec", Number::Unsigned,
     [](In X) { return !X.Old || X.Old > X.Data ? X.Data : X.Old - 1; }},
    {"sub_clamp", Number::Unsigned,
     [](In X) { return X.Old >= X.Data ? X.Old - X.Data : 0; }},
    {"cond_sub", Number::Unsigned,
     [](In X) { return X.Old >= X.Data ? X.Old - X.Data : X.Old; }},
    {"cmpswap", Number::Unsigned,
     [](In X) { return X.Old == X.Second ? X.Data : X.Old; }, true},
    {"mskor", Number::Unsigned,
     [](In X) { return (X.Old & ~X.Data) | X.Second; }, true}};

struct RealRow {
  StringLiteral Name;
  Float (*Combine)(Float, Float);
};

constexpr RealRow RealRows[] = {
    {"add", [](Float A, Float B) { return add(A, B); }},
    {"min",
     [](Float A, Float B) { return isa::minimum(A, B, isa::NaNRule::Ignore); }},
    {"max", [](Float A, Float B) {
       return isa::maximum(A, B, isa::NaNRule::Ignore);
     }}};

} // namespace

std::optional<Atomic> Atomic::parse(Words Name) {
  Kind Type = Kinds[0];
  for (const Kind &Row : Kinds)
    if (Name.take(Row.Word))
      Type = Row;
  std::string Operation = join(Name.left(), "_");
  for (const Alias &Row : Aliases)
    if (Row.Name == Operation) {
      Operation = Row.Operation;
      Type.Is = Row.Is.value_or(Type.Is);
    }

  Atomic Found;
  Found.Bytes = Type.Bytes;
  Found.Element = Type.Element;
  for (const IntegerRow &Row : IntegerRows)
    if (Row.Name == Operation && Row.Is == Type.Is) {
      Found.Update = Row.Update;
      Found.HasSecond = Row.HasSecond;
      return Found;
    }
  for (const RealRow &Row : RealRows)
    if (Row.Name == Operation && Type.Is == Number::Real) {
      Found.Combine = Row.Combine;
      return Found;
    }
  return {};
}

bool Atomic::returns(const Instruction &I) {
  return I.has("glc") || I.has("sc0") || I.text("th").contains("RETURN");
}

static uint64_t combineElements(const Atomic &Operation, RunningWave &W,
                                unsigned Lane, Space In, uint64_t Old,
                                uint64_t Data) {
  Format Kind = Operation.Element;
  unsigned Width = widthOf(Kind);
  // Only the data share knows the wave's mode.
  bool FollowsMode = In == Space::Local && Kind == Format::Single;
  auto ElementOf = [&](uint64_t Bits, unsigned Shift) {
    Float Value{Kind, Bits >> Shift & maskTrailingOnes<uint64_t>(Width)};
    return FollowsMode && !W.Mode.keepsDenormalInputs(Kind) ? Value.flushed()
                                                            : Value;
  };
  uint64_t New = 0;
  for (unsigned Shift = 0; Shift != 8 * Operation.Bytes; Shift += Width) {
    Float Result =
        Operation.Combine(ElementOf(Old, Shift), ElementOf(Data, Shift));
    if (FollowsMode && !W.Mode.keepsDenormalResults(Kind))
      Result = Result.flushed();
    if (W.Computed)
      W.Computed->record(W.FirstThread + Lane, Result);
    New |= Result.Bits << Shift;
  }
  return New;
}

void Atomic::run(RunningWave &W, unsigned Lane, std::optional<Place> At,
                 unsigned Data, unsigned Second,
                 std::optional<unsigned> Result) const {
  auto Read = [&](unsigned First) {
    return Make_64(Bytes == 8 ? W.V[First + 1][Lane] : 0, W.V[First][Lane]);
  };
  uint64_t Old = 0;
  if (At) {
    Old = W.Into.Final.read(*At, Bytes);
    W.Into.Final.write(
        *At, Bytes,
        Update
            ? Update({Old, Read(Data), HasSecond ? Read(Second) : 0, 8 * Bytes})
            : combineElements(*this, W, Lane, At->In, Old, Read(Data)));
  }
  for (unsigned Index = 0; Result && Index != dwords(); ++Index)
    W.V[*Result + Index][Lane] = Old >> 32 * Index;
}

} // namespace quadrille::check::machine

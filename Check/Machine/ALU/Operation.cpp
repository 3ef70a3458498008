//===- Operation.cpp - Finding a row by name ------------------------------===//

#include "Machine/ALU/Operation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/ErrorHandling.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::alu;

using Index = StringMap<Operation>;

/// Reads "u32", "i24", "b16", "f64" or "2bf16".
static ValueType parseType(StringRef Text) {
  ValueType Ty;
  Ty.IsPair = Text.consume_front("2");
  bool IsBFloat = Text.starts_with("bf");
  Ty.Is = IsBFloat || Text[0] == 'f' ? ValueType::Real
          : Text[0] == 'i'           ? ValueType::Signed
                                     : ValueType::Unsigned;
  unsigned Width;
  if (Text.drop_front(IsBFloat ? 2 : 1).getAsInteger(10, Width))
    llvm_unreachable("a signature names an unknown type");
  Ty.Width = Ty.IsPair ? 32 : Width;
  Ty.Kind = IsBFloat      ? Format::BFloat
            : Width == 16 ? Format::Half
            : Width == 64 ? Format::Double
                          : Format::Single;
  return Ty;
}

static Operation parseSignature(StringRef Signature) {
  Operation Op;
  bool InSources = false;
  for (StringRef Word : split(Signature, ' ')) {
    FlagPlace Flag = StringSwitch<FlagPlace>(Word)
                         .Case("mask", FlagPlace::Operand)
                         .Case("scc", FlagPlace::SCC)
                         .Case("vcc", FlagPlace::VCC)
                         .Case("nonzero", FlagPlace::NonZero)
                         .Default(FlagPlace::None);
    if (Word == "=") {
      InSources = true;
    } else if (Flag != FlagPlace::None) {
      (InSources ? Op.FlagIn : Op.FlagOut) = Flag;
    } else if (Word == "old") {
      Op.Accumulates = true;
      Op.Sources.push_back(Op.Result);
    } else if (InSources) {
      Op.Sources.push_back(parseType(Word));
    } else {
      Op.Result = parseType(Word);
    }
  }
  return Op;
}

static void addRow(Index &All, const Row &R, uint8_t Table = 0) {
  SmallVector<StringRef> Types;
  StringRef(R.Types).split(Types, ' ');
  for (StringRef Type : Types) {
    auto Fill = [&](StringRef Pattern) {
      SmallVector<StringRef> Pieces;
      Pattern.split(Pieces, '#');
      return join(Pieces, Type);
    };
    Operation Op = parseSignature(Fill(R.Signature));
    Op.Compute = R.Compute;
    Op.Traits = R.Traits;
    Op.Table = Table;
    std::string Names = Fill(R.Names);
    for (StringRef Name : split(Names, ' '))
      All[Name] = Op;
  }
}

/// A predicate is the set of outcomes for which it holds: bit 0 for less, then
/// equal, greater and unordered.
template <typename T> static bool holds(const Lane &L, T A, T B) {
  return L.Table >> (A < B ? 0 : A == B ? 1 : A > B ? 2 : 3) & 1;
}

static void addComparisons(Index &All) {
  struct Predicate {
    const char *Name;
    uint8_t Outcomes;
  };
  static constexpr Predicate Predicates[] = {
      {"f", 0},    {"lt", 1},   {"eq", 2},   {"le", 3},   {"gt", 4},
      {"lg", 5},   {"ne", 5},   {"ge", 6},   {"o", 7},    {"u", 8},
      {"nge", 9},  {"nlg", 10}, {"ngt", 11}, {"nle", 12}, {"neq", 13},
      {"nlt", 14}, {"t", 15},   {"tru", 15}};
  LaneFunction Signed = LANE(holds<int64_t>(L, L.A, L.B));
  LaneFunction Unsigned = LANE(holds(L, L.A, L.B));
  LaneFunction Real = LANE(holds(L, L.a().value(), L.b().value()));
  const std::pair<const char *, LaneFunction> Families[] = {
      {"i16 i32 i64", Signed},
      {"u16 u32 u64", Unsigned},
      {"f16 f32 f64", Real}};

  // Some of these names are no instruction's, which does no harm.
  for (const Predicate &P : Predicates) {
    auto Add = [&](StringRef Stem, Row R) {
      std::string Name = (Stem + P.Name + "_#").str();
      R.Names = Name.c_str();
      addRow(All, R, P.Outcomes);
    };
    for (auto [Types, Compute] : Families) {
      Add("v_cmp_", {"", Types, "mask = # #", Compute});
      Add("v_cmpx_", {"", Types, "mask = # #", Compute, WritesExec});
      Add("s_cmp_", {"", Types, "scc = # #", Compute});
    }
    Add("s_cmpk_", {"", "i32", "scc = # i16", Signed});
    Add("s_cmpk_", {"", "u32", "scc = # u16", Unsigned});
  }
}

const Operation *alu::findOperation(StringRef Name) {
  static const Index All = [] {
    Index Built;
    for (ArrayRef<Row> Rows : {scalarRows(), integerRows(), floatRows()})
      for (const Row &R : Rows)
        addRow(Built, R);
    addComparisons(Built);
    return Built;
  }();
  auto Found = All.find(Name);
  return Found == All.end() ? nullptr : &Found->second;
}

//===- CrossLane.cpp - Instructions that read other lanes -----------------===//

#include "Machine/ALU/Bind.h"
#include "World/Matrix.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"
#include <utility>

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::alu;

namespace {

struct Arguments {
  SmallVector<Operand, 4> Ops;
  bool ReadsInactive, FillsWithZero;

  Wave::Lanes &lanes(Wave &W, unsigned N) const {
    return W.V[Ops[N].Reg.First];
  }
};

struct CrossLaneRow {
  StringLiteral Name;
  /// For each operand: a vector register, a scalar one, or anything uniform.
  StringLiteral Shape;
  const char *(*Run)(const Arguments &, Wave &);
  /// Whether op_sel holds fetch-inactive and bound-control.
  bool HasControls = false;
};

} // namespace

static const char *readFirstLane(const Arguments &A, Wave &W) {
  uint64_t Exec = W.exec();
  W.write(A.Ops[0].Reg, A.lanes(W, 1)[Exec ? countr_zero(Exec) : 0]);
  return nullptr;
}

static const char *readLane(const Arguments &A, Wave &W) {
  W.write(A.Ops[0].Reg, A.lanes(W, 1)[W.read(A.Ops[2]) % W.Size]);
  return nullptr;
}

static const char *writeLane(const Arguments &A, Wave &W) {
  A.lanes(W, 0)[W.read(A.Ops[2]) % W.Size] = W.read(A.Ops[1]);
  return nullptr;
}

static const char *permute(const Arguments &A, Wave &W, bool ReadsInactive,
                           function_ref<unsigned(unsigned)> SourceOf) {
  uint64_t Exec = W.exec();
  Wave::Lanes Result = A.lanes(W, 0);
  for (uint64_t Rest = Exec; Rest; Rest &= Rest - 1) {
    unsigned Lane = countr_zero(Rest), From = SourceOf(Lane);
    if (ReadsInactive || (Exec >> From & 1))
      Result[Lane] = A.lanes(W, 1)[From];
    else if (A.FillsWithZero)
      Result[Lane] = 0;
  }
  A.lanes(W, 0) = Result;
  return nullptr;
}

template <bool Crosses>
static const char *permuteRows(const Arguments &A, Wave &W) {
  uint64_t Selectors = Make_64(W.read(A.Ops[3]), W.read(A.Ops[2]));
  return permute(A, W, A.ReadsInactive, [&](unsigned Lane) {
    return isa::permlaneSource(Selectors, Crosses, Lane);
  });
}

template <bool Crosses>
static const char *permuteRowsByLane(const Arguments &A, Wave &W) {
  return permute(A, W, A.ReadsInactive, [&](unsigned Lane) {
    return isa::permlaneSource(0, Crosses, Lane) | A.lanes(W, 2)[Lane] % 16;
  });
}

static const char *swapHalves(const Arguments &A, Wave &W) {
  if (W.Size == 32)
    return nullptr;
  return permute(A, W, true, [](unsigned Lane) { return Lane ^ 32; });
}

/// Swaps the odd groups of the first operand with the even ones of the second.
template <unsigned Group>
static const char *swapGroups(const Arguments &A, Wave &W) {
  if (popcount(W.exec()) != int(W.Size))
    return "a swap of rows while some lanes are off";
  for (unsigned Lane = 0; Lane != W.Size; ++Lane)
    if (Lane & Group)
      std::swap(A.lanes(W, 0)[Lane], A.lanes(W, 1)[Lane - Group]);
  return nullptr;
}

static constexpr CrossLaneRow Rows[] = {
    {"v_readfirstlane_b32", "sv", readFirstLane},
    {"v_readlane_b32", "svu", readLane},
    {"v_writelane_b32", "vuu", writeLane},
    {"v_permlane16_b32", "vvuu", permuteRows<false>, true},
    {"v_permlanex16_b32", "vvuu", permuteRows<true>, true},
    {"v_permlane16_var_b32", "vvv", permuteRowsByLane<false>, true},
    {"v_permlanex16_var_b32", "vvv", permuteRowsByLane<true>, true},
    {"v_permlane64_b32", "vv", swapHalves},
    {"v_permlane16_swap_b32", "vv", swapGroups<16>},
    {"v_permlane32_swap_b32", "vv", swapGroups<32>}};

static bool hasShape(const Operand &Op, char Shape) {
  if (Op.Neg || Op.Abs || Op.Sext)
    return false;
  if (Shape == 's')
    return Op.isScalar() && Op.Reg.First <= sreg::Null;
  return Op.isVector() == (Shape == 'v');
}

ALUOperation alu::bindCrossLane(const Instruction &I) {
  const CrossLaneRow *Found =
      find_if(Rows, [&](const CrossLaneRow &R) { return R.Name == I.Name; });
  if (Found == std::end(Rows) || Found->Shape.size() != I.Operands.size() ||
      I.Modifiers.size() != size_t(Found->HasControls && I.has("op_sel")))
    return {};

  uint32_t Controls = I.fields("op_sel");
  Arguments A{{}, bool(Controls & 1), bool(Controls & 2)};
  for (auto [Op, Shape] : zip(I.Operands, Found->Shape)) {
    if (!hasShape(Op, Shape))
      return {};
    A.Ops.push_back(asInteger(Op));
  }
  return [A = std::move(A), Run = Found->Run](Wave &W) { return Run(A, W); };
}

ALUOperation alu::bindMatrix(const Instruction &I, const Processor &Chip) {
  if (I.Operands.size() != 4 || !I.Modifiers.empty() ||
      I.Operands[3].isScalar())
    return {};
  for (const Operand &Op : drop_end(I.Operands))
    if (!hasShape(Op, 'v'))
      return {};
  Registers To = I.Operands[0].Reg, A = I.Operands[1].Reg,
            B = I.Operands[2].Reg;
  std::optional<MatrixProduct> Product =
      MatrixProduct::named(StringRef(I.Name).drop_front(2), To.Count, Chip);
  if (!Product)
    return {};

  return [=, C = asInteger(I.Operands[3])](Wave &W) -> const char * {
    ArrayRef<Wave::Lanes> V = W.V;
    std::vector<Wave::Lanes> Addend(To.Count);
    for (unsigned N = 0; N != To.Count; ++N)
      if (C.isVector())
        Addend[N] = V[C.Reg.First + N];
      else
        Addend[N].fill(C.Value);
    // EXEC has no say.
    copy(Product->apply(V.slice(A.First, A.Count), V.slice(B.First, B.Count),
                        Addend),
         W.V.begin() + To.First);
    return nullptr;
  };
}

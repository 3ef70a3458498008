//===- Matrices.cpp - Matrix products -------------------------------------===//

#include "IR/Effects/Effects.h"
#include "World/Matrix.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::ir;

/// An operand in all lanes, as registers would hold it.
static std::vector<MatrixProduct::Lanes> gather(const Wave &W, unsigned Number,
                                                Doubt &Why) {
  std::vector<MatrixProduct::Lanes> Dwords;
  for (unsigned Lane = 0; Lane != W.Size; ++Lane) {
    Scalar Whole = concatenate(W.in(Number, Lane));
    Why |= W.doubtOf(Whole);
    Dwords.resize(Whole.width() / 32);
    for (unsigned N = 0; N != Dwords.size(); ++N)
      Dwords[N][Lane] = Whole.Bits.extractBitsAsZExtValue(32, N * 32);
  }
  return Dwords;
}

Action ir::prepareMatrixProduct(Step &S, Program &Whole) {
  const auto *Call = dyn_cast<IntrinsicInst>(S.Source);
  const auto *Ty = dyn_cast<FixedVectorType>(S.Source->getType());
  if (!Call || !Ty)
    return {};
  StringRef Name = Call->getCalledFunction()->getName();
  Name.consume_front("llvm.amdgcn.");
  std::optional<MatrixProduct> Product =
      MatrixProduct::named(Name, Ty->getNumElements(), Whole.Chip);
  if (!Product)
    return {};
  // Any further operands make lanes read each other's inputs.
  for (const Use &Control : drop_begin(Call->args(), 3))
    if (const auto *C = dyn_cast<Constant>(Control); !C || !C->isNullValue())
      return {};

  return [Product = *Product](Wave &W) {
    bool IsWhole = popcount(W.attendance().Sure & W.active()) == int(W.Size);
    Doubt Why = IsWhole ? W.doubtOfLanes(W.Undecided) : Doubt::Undef;
    std::vector<MatrixProduct::Lanes> Sums(
        W.in(2, firstOf(W.running())).size());
    if (IsWhole)
      Sums = Product.apply(gather(W, 0, Why), gather(W, 1, Why),
                           gather(W, 2, Why));
    W.computeEach([&](unsigned Lane, MutableArrayRef<Scalar> Result) {
      for (auto [Leaf, Sum] : zip(Result, Sums)) {
        Leaf = computed({Format::Single, Sum[Lane]});
        blur(Leaf, Why);
      }
    });
  };
}

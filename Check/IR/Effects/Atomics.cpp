//===- Atomics.cpp - Read, change and write -------------------------------===//

#include "IR/Effects/Atomics.h"
#include "IR/Effects/Effects.h"
#include "World/Primitives.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::ir;

using RMW = AtomicRMWInst;

std::optional<Atomic> Atomic::named(StringRef Name) {
  if (Name == "cmpswap")
    return Atomic{RMW::Xchg, 0, 1};
  static constexpr std::pair<StringLiteral, RMW::BinOp> Names[] = {
      {"swap", RMW::Xchg},
      {"add", RMW::Add},
      {"sub", RMW::Sub},
      {"smin", RMW::Min},
      {"smax", RMW::Max},
      {"umin", RMW::UMin},
      {"umax", RMW::UMax},
      {"and", RMW::And},
      {"or", RMW::Or},
      {"xor", RMW::Xor},
      {"inc", RMW::UIncWrap},
      {"dec", RMW::UDecWrap},
      {"cond.sub.u32", RMW::USubCond},
      {"sub.clamp.u32", RMW::USubSat},
      {"fadd", RMW::FAdd},
      {"add.flt", RMW::FAdd},
      {"pk.add.f16", RMW::FAdd},
      {"pk.add.bf16", RMW::FAdd},
      {"fmin", RMW::FMin},
      {"min.flt", RMW::FMin},
      {"fmax", RMW::FMax},
      {"max.flt", RMW::FMax}};
  for (auto [Known, Operation] : Names)
    if (Name == Known)
      return Atomic{Operation, 0, std::nullopt};
  return {};
}

static APInt combine(RMW::BinOp Operation, const APInt &Old,
                     const APInt &Data) {
  switch (Operation) {
  case RMW::Add:
    return Old + Data;
  case RMW::Sub:
    return Old - Data;
  case RMW::And:
    return Old & Data;
  case RMW::Nand:
    return ~(Old & Data);
  case RMW::Or:
    return Old | Data;
  case RMW::Xor:
    return Old ^ Data;
  case RMW::Max:
    return APIntOps::smax(Old, Data);
  case RMW::Min:
    return APIntOps::smin(Old, Data);
  case RMW::UMax:
    return APIntOps::umax(Old, Data);
  case RMW::UMin:
    return APIntOps::umin(Old, Data);
  case RMW::UIncWrap:
    return Old.uge(Data) ? APInt::getZero(Old.getBitWidth()) : Old + 1;
  case RMW::UDecWrap:
    return Old.isZero() || Old.ugt(Data) ? Data : Old - 1;
  case RMW::USubCond:
    return Old.uge(Data) ? Old - Data : Old;
  case RMW::USubSat:
    return Old.usub_sat(Data);
  default:
    return Data;
  }
}

/// Memory units have their own ways with denormals, NaNs and zeros.
static Scalar combine(RMW::BinOp Operation, Float Old, Float Data) {
  bool Sums = Operation == RMW::FAdd || Operation == RMW::FSub;
  isa::NaNRule Rule = Operation == RMW::FMin || Operation == RMW::FMax
                          ? isa::NaNRule::Ignore
                          : isa::NaNRule::Keep;
  Float New = Sums ? add(Old, Operation == RMW::FSub ? Data.negated() : Data)
              : Operation == RMW::FMin || Operation == RMW::FMinimum
                  ? isa::minimum(Old, Data, Rule)
                  : isa::maximum(Old, Data, Rule);
  if (!Sums && (Old.isSignaling() || Data.isSignaling()))
    return Scalar::undef(widthOf(New.Kind));
  Scalar Result = computed(New);
  if (!Sums && Old.isZero() && Data.isZero() && Rule == isa::NaNRule::Ignore)
    return either(computed(Old), computed(Data));
  return Result;
}

namespace {

class AtomicRunner {
public:
  AtomicRunner(const Instruction &I, const Atomic &Kind, FindAccess Find)
      : Kind(Kind), Ty(*I.getOperand(Kind.Data)->getType()),
        Layout(Ty, I.getDataLayout()), Find(std::move(Find)) {}

  void operator()(Wave &W) const;

private:
  Scalar update(const Wave &W, const Scalar &Old, const Scalar &Data) const;

  Atomic Kind;
  Type &Ty;
  Shape Layout;
  FindAccess Find;
};

} // namespace

Scalar AtomicRunner::update(const Wave &W, const Scalar &Old,
                            const Scalar &Data) const {
  if (Kind.Operation == RMW::Xchg)
    return Data;
  bool Sums = Kind.Operation == RMW::FAdd || Kind.Operation == RMW::FSub;
  Doubt Why = Sums ? W.doubtOfReal(Old) | W.doubtOfReal(Data)
                   : W.doubtOf(Old) | W.doubtOf(Data);
  Scalar New;
  if (RMW::isFPOperation(Kind.Operation)) {
    Format Real = formatOf(*Ty.getScalarType());
    Float A{Real, Old.Bits.getZExtValue()}, B{Real, Data.Bits.getZExtValue()};
    New = combine(Kind.Operation, A, B);
    if (A.isDenormal() || B.isDenormal() ||
        Float{Real, New.Bits.getZExtValue()}.isDenormal())
      Why |= W.unsure();
  } else {
    New = Scalar(combine(Kind.Operation, Old.Bits, Data.Bits));
  }
  blur(New, Why);
  return New;
}

void AtomicRunner::operator()(Wave &W) const {
  bool Sums = Kind.Operation == RMW::FAdd || Kind.Operation == RMW::FSub;
  SmallDenseSet<uint64_t, 8> Summed;
  W.computeEach([&](unsigned Lane, MutableArrayRef<Scalar> Result) {
    Access Where = Find(W, Lane);
    ArrayRef<Scalar> Data = W.in(Kind.Data, Lane);
    MutableArrayRef<Scalar> Old = Result.take_front(Data.size());
    Where.load(Layout, W.step().Source, Old);

    // The compiler may add up the lanes' floats first, in any order.
    bool IsHelper = !has(W.visible(), Lane);
    Doubt Why = IsHelper && Where.place().In != Space::Private ? Doubt::Undef
                : Sums && !Summed.insert(keyOfDword(Where.place())).second
                    ? W.unsure()
                    : Doubt::None;
    Leaves New;
    for (auto [Before, Operand] : zip(Old, Data)) {
      blur(Before, Why);
      New.push_back(update(W, Before, Operand));
    }

    if (Kind.Expected) {
      const Scalar &Expected = W.scalar(*Kind.Expected, Lane);
      Scalar Matches(1, Old[0].Bits == Expected.Bits);
      Doubt Unknown = W.doubtOf(Old[0]) | W.doubtOf(Expected);
      blur(Matches, Unknown);
      if (Result.size() > Old.size())
        Result.back() = Matches;
      if (Matches.Bits.isZero()) {
        if (Unknown == Doubt::None)
          return;
        New[0] = Old[0];
      }
      blur(New[0], Unknown);
    }
    Where.store(Layout, New);
  });
}

Action ir::prepareAtomic(Step &S, const Atomic &Kind, FindAccess Find) {
  Type &Element = *S.Source->getOperand(Kind.Data)->getType()->getScalarType();
  if (RMW::isFPOperation(Kind.Operation) &&
      (!Element.isFloatingPointTy() || Element.getPrimitiveSizeInBits() > 64))
    return {};
  S.Memory.IsOrdered = S.Memory.IsUpdate = true;
  return AtomicRunner(*S.Source, Kind, std::move(Find));
}

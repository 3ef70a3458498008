//===- Integer.cpp - Operations on integers of any width ------------------===//

#include "IR/Operations/OpenBits.h"
#include "IR/Operations/Operations.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::operations;

namespace {

/// What an instruction says besides its operands.
struct Modifiers {
  /// Of the result.
  unsigned Width;
  CmpInst::Predicate Predicate = CmpInst::BAD_ICMP_PREDICATE;
  bool NoSignedWrap = false, NoUnsignedWrap = false;
  /// Its one other flag: exact, disjoint, nneg or samesign.
  bool Promises = false;
};

/// One evaluation.
struct Integers : Modifiers {
  std::array<const APInt *, 3> Operands = {};
  bool IsPoison = false;
  const char *Undefined = nullptr;

  const APInt &operator[](unsigned Which) const { return *Operands[Which]; }
  APInt number(uint64_t Value) const { return {Width, Value, false, true}; }
  APInt poisonIf(bool Condition, APInt Result) {
    IsPoison |= Condition;
    return Result;
  }
};

struct Partial : Modifiers {
  std::array<KnownBits, 3> Operands;

  const KnownBits &operator[](unsigned Which) const { return Operands[Which]; }
};

struct Row {
  Opcode Name;
  unsigned Arity;
  APInt (*Compute)(Integers &X);
  /// What is known of the result when the operands have open bits.
  KnownBits (*Known)(const Partial &X) = nullptr;
  Dependence How = Dependence::Mixed;
};

using Checked = APInt (APInt::*)(const APInt &, bool &) const;

} // namespace

template <Checked Operation> static bool overflows(const Integers &X) {
  bool Overflows = false;
  (void)(X[0].*Operation)(X[1], Overflows);
  return Overflows;
}

template <Checked Signed, Checked Unsigned>
static APInt wrapping(Integers &X, APInt Result) {
  return X.poisonIf((X.NoSignedWrap && overflows<Signed>(X)) ||
                        (X.NoUnsignedWrap && overflows<Unsigned>(X)),
                    std::move(Result));
}

/// Of a shift. The guess for one that is too large is the hardware's.
static unsigned amount(Integers &X) {
  if (X[1].ult(X.Width))
    return X[1].getZExtValue();
  X.IsPoison = true;
  return X[1].urem(X.Width);
}

static APInt shiftRight(Integers &X, bool IsSigned) {
  unsigned Amount = amount(X);
  return X.poisonIf(X.Promises && X[0].countr_zero() < Amount,
                    IsSigned ? X[0].ashr(Amount) : X[0].lshr(Amount));
}

static APInt funnel(const APInt &High, const APInt &Low, const APInt &By,
                    bool IsLeft) {
  unsigned Width = High.getBitWidth(), Amount = By.urem(Width);
  return High.concat(Low).extractBits(Width, IsLeft ? Width - Amount : Amount);
}

/// The bits above the lowest one that is set do not count.
static KnownBits knownTrailingZeros(const Partial &X) {
  unsigned Least = X[0].countMinTrailingZeros();
  return Least == X[0].countMaxTrailingZeros()
             ? KnownBits::makeConstant(APInt(X.Width, Least))
             : KnownBits(X.Width);
}

template <bool IsLeft> static KnownBits knownFunnel(const Partial &X) {
  KnownBits Known(X.Width);
  if (X[2].isConstant()) {
    Known.Zero = funnel(X[0].Zero, X[1].Zero, X[2].One, IsLeft);
    Known.One = funnel(X[0].One, X[1].One, X[2].One, IsLeft);
  }
  return Known;
}

template <bool IsSigned, bool IsRemainder> static APInt divide(Integers &X) {
  if (X[1].isZero())
    X.Undefined = "a division by zero";
  else if (IsSigned && X[0].isMinSignedValue() && X[1].isAllOnes())
    X.Undefined = "a division that overflows";
  if (X.Undefined)
    return X.number(0);
  APInt Quotient, Remainder;
  if (IsSigned)
    APInt::sdivrem(X[0], X[1], Quotient, Remainder);
  else
    APInt::udivrem(X[0], X[1], Quotient, Remainder);
  X.IsPoison = X.Promises && !Remainder.isZero();
  return IsRemainder ? Remainder : Quotient;
}

static APInt truncate(Integers &X) {
  return X.poisonIf((X.NoSignedWrap && !X[0].isSignedIntN(X.Width)) ||
                        (X.NoUnsignedWrap && !X[0].isIntN(X.Width)),
                    X[0].trunc(X.Width));
}

static APInt compare(Integers &X) {
  return X.poisonIf(X.Promises && X[0].isNegative() != X[1].isNegative(),
                    X.number(ICmpInst::compare(X[0], X[1], X.Predicate)));
}

static KnownBits knownCompare(const Partial &X) {
  std::optional<bool> Holds = ICmpInst::compare(X[0], X[1], X.Predicate);
  return Holds ? KnownBits::makeConstant(APInt(1, *Holds)) : KnownBits(1);
}

static APInt ordering(const Integers &X, bool IsLess) {
  return IsLess ? APInt::getAllOnes(X.Width) : X.number(X[0] != X[1]);
}

/// Rounds down. LangRef leaves the direction to the target, and this is the one
/// that both selectors expand to.
template <bool IsSigned, bool Divides, bool Saturates>
static APInt fixedPoint(Integers &X) {
  unsigned Wide = 2 * X.Width + 2, Scale = X[2].getZExtValue();
  APInt A = IsSigned ? X[0].sext(Wide) : X[0].zext(Wide);
  APInt B = IsSigned ? X[1].sext(Wide) : X[1].zext(Wide);
  if (Divides && B.isZero()) {
    X.Undefined = "a division by zero";
    return X.number(0);
  }
  APInt Result =
      Divides ? APIntOps::RoundingSDiv(A << Scale, B, APInt::Rounding::DOWN)
              : (A * B).ashr(Scale);
  APInt Clamped =
      IsSigned ? Result.truncSSat(X.Width) : Result.truncUSat(X.Width);
  if (!Saturates &&
      !(IsSigned ? Result.isSignedIntN(X.Width) : Result.isIntN(X.Width)))
    X.Undefined = "a fixed-point result that overflows";
  return Clamped;
}

static APInt resize(Integers &X) { return X[0].zextOrTrunc(X.Width); }
static KnownBits knownResize(const Partial &X) {
  return X[0].zextOrTrunc(X.Width);
}

/// A mask that is narrower than the pointer leaves the rest of it alone.
static APInt maskPointer(Integers &X) { return X[0] & ~(~X[1]).zext(X.Width); }

static constexpr Dependence Bitwise = Dependence::Bitwise;

static constexpr Row Rows[] = {
    {Instruction::Add, 2,
     [](auto &X) {
       return wrapping<&APInt::sadd_ov, &APInt::uadd_ov>(X, X[0] + X[1]);
     },
     [](auto &X) { return KnownBits::add(X[0], X[1]); }},
    {Instruction::Sub, 2,
     [](auto &X) {
       return wrapping<&APInt::ssub_ov, &APInt::usub_ov>(X, X[0] - X[1]);
     },
     [](auto &X) { return KnownBits::sub(X[0], X[1]); }},
    {Instruction::Mul, 2,
     [](auto &X) {
       return wrapping<&APInt::smul_ov, &APInt::umul_ov>(X, X[0] * X[1]);
     },
     [](auto &X) { return KnownBits::mul(X[0], X[1]); }},
    {Instruction::UDiv, 2, divide<false, false>,
     [](auto &X) {
       return X.Promises ? KnownBits(X.Width) : KnownBits::udiv(X[0], X[1]);
     }},
    {Instruction::SDiv, 2, divide<true, false>},
    {Instruction::URem, 2, divide<false, true>,
     [](auto &X) { return KnownBits::urem(X[0], X[1]); }},
    {Instruction::SRem, 2, divide<true, true>},

    {Instruction::And, 2, [](auto &X) { return X[0] & X[1]; },
     [](auto &X) { return X[0] & X[1]; }, Bitwise},
    {Instruction::Or, 2,
     [](auto &X) {
       return X.poisonIf(X.Promises && X[0].intersects(X[1]), X[0] | X[1]);
     },
     [](auto &X) { return X[0] | X[1]; }, Bitwise},
    {Instruction::Xor, 2, [](auto &X) { return X[0] ^ X[1]; },
     [](auto &X) { return X[0] ^ X[1]; }, Bitwise},
    {Instruction::Shl, 2,
     [](auto &X) {
       return wrapping<&APInt::sshl_ov, &APInt::ushl_ov>(X, X[0] << amount(X));
     },
     [](auto &X) { return KnownBits::shl(X[0], X[1]); }, Bitwise},
    {Instruction::LShr, 2, [](auto &X) { return shiftRight(X, false); },
     [](auto &X) { return KnownBits::lshr(X[0], X[1]); }, Bitwise},
    {Instruction::AShr, 2, [](auto &X) { return shiftRight(X, true); },
     [](auto &X) { return KnownBits::ashr(X[0], X[1]); }, Bitwise},
    {Intrinsic::fshl, 3, [](auto &X) { return funnel(X[0], X[1], X[2], true); },
     knownFunnel<true>, Bitwise},
    {Intrinsic::fshr, 3,
     [](auto &X) { return funnel(X[0], X[1], X[2], false); },
     knownFunnel<false>, Bitwise},
    {Intrinsic::bswap, 1, [](auto &X) { return X[0].byteSwap(); },
     [](auto &X) { return X[0].byteSwap(); }, Bitwise},
    {Intrinsic::bitreverse, 1, [](auto &X) { return X[0].reverseBits(); },
     [](auto &X) { return X[0].reverseBits(); }, Bitwise},
    {Intrinsic::ptrmask, 2, maskPointer},

    {Instruction::Trunc, 1, truncate, knownResize, Bitwise},
    {Instruction::ZExt, 1,
     [](auto &X) {
       return X.poisonIf(X.Promises && X[0].isNegative(), X[0].zext(X.Width));
     },
     knownResize, Bitwise},
    {Instruction::SExt, 1, [](auto &X) { return X[0].sext(X.Width); },
     [](auto &X) { return X[0].sext(X.Width); }, Bitwise},
    {Instruction::PtrToInt, 1, resize, knownResize, Bitwise},
    {Instruction::PtrToAddr, 1, resize, knownResize, Bitwise},
    {Instruction::IntToPtr, 1, resize, knownResize, Bitwise},

    {Instruction::ICmp, 2, compare, knownCompare},
    {Intrinsic::scmp, 2, [](auto &X) { return ordering(X, X[0].slt(X[1])); }},
    {Intrinsic::ucmp, 2, [](auto &X) { return ordering(X, X[0].ult(X[1])); }},
    {Intrinsic::smin, 2, [](auto &X) { return APIntOps::smin(X[0], X[1]); },
     [](auto &X) { return KnownBits::smin(X[0], X[1]); }},
    {Intrinsic::smax, 2, [](auto &X) { return APIntOps::smax(X[0], X[1]); },
     [](auto &X) { return KnownBits::smax(X[0], X[1]); }},
    {Intrinsic::umin, 2, [](auto &X) { return APIntOps::umin(X[0], X[1]); },
     [](auto &X) { return KnownBits::umin(X[0], X[1]); }},
    {Intrinsic::umax, 2, [](auto &X) { return APIntOps::umax(X[0], X[1]); },
     [](auto &X) { return KnownBits::umax(X[0], X[1]); }},
    {Intrinsic::abs, 2,
     [](auto &X) {
       return X.poisonIf(X[1].isOne() && X[0].isMinSignedValue(), X[0].abs());
     },
     [](auto &X) { return X[0].abs(); }},

    {Intrinsic::ctpop, 1, [](auto &X) { return X.number(X[0].popcount()); }},
    {Intrinsic::ctlz, 2,
     [](auto &X) {
       return X.poisonIf(X[1].isOne() && X[0].isZero(),
                         X.number(X[0].countl_zero()));
     }},
    {Intrinsic::cttz, 2,
     [](auto &X) {
       return X.poisonIf(X[1].isOne() && X[0].isZero(),
                         X.number(X[0].countr_zero()));
     },
     knownTrailingZeros},

    {Intrinsic::sadd_sat, 2, [](auto &X) { return X[0].sadd_sat(X[1]); }},
    {Intrinsic::uadd_sat, 2, [](auto &X) { return X[0].uadd_sat(X[1]); }},
    {Intrinsic::ssub_sat, 2, [](auto &X) { return X[0].ssub_sat(X[1]); }},
    {Intrinsic::usub_sat, 2, [](auto &X) { return X[0].usub_sat(X[1]); }},
    {Intrinsic::sshl_sat, 2, [](auto &X) { return X[0].sshl_sat(amount(X)); }},
    {Intrinsic::ushl_sat, 2, [](auto &X) { return X[0].ushl_sat(amount(X)); }},

    {Intrinsic::smul_fix, 3, fixedPoint<true, false, false>},
    {Intrinsic::umul_fix, 3, fixedPoint<false, false, false>},
    {Intrinsic::smul_fix_sat, 3, fixedPoint<true, false, true>},
    {Intrinsic::umul_fix_sat, 3, fixedPoint<false, false, true>},
    {Intrinsic::sdiv_fix, 3, fixedPoint<true, true, false>},
    {Intrinsic::udiv_fix, 3, fixedPoint<false, true, false>},
    {Intrinsic::sdiv_fix_sat, 3, fixedPoint<true, true, true>},
    {Intrinsic::udiv_fix_sat, 3, fixedPoint<false, true, true>},
};

template <Checked Operation> static APInt overflowBit(Integers &X) {
  return APInt(1, overflows<Operation>(X));
}

namespace {
struct OverflowRow {
  Opcode Name, Wrapped;
  APInt (*Overflows)(Integers &X);
};
} // namespace

static constexpr OverflowRow OverflowRows[] = {
    {Intrinsic::sadd_with_overflow, Instruction::Add,
     overflowBit<&APInt::sadd_ov>},
    {Intrinsic::uadd_with_overflow, Instruction::Add,
     overflowBit<&APInt::uadd_ov>},
    {Intrinsic::ssub_with_overflow, Instruction::Sub,
     overflowBit<&APInt::ssub_ov>},
    {Intrinsic::usub_with_overflow, Instruction::Sub,
     overflowBit<&APInt::usub_ov>},
    {Intrinsic::smul_with_overflow, Instruction::Mul,
     overflowBit<&APInt::smul_ov>},
    {Intrinsic::umul_with_overflow, Instruction::Mul,
     overflowBit<&APInt::umul_ov>},
};

static Modifiers modifiersOf(const Site &At) {
  const Instruction &I = At.I;
  Modifiers Result{
      unsigned(I.getDataLayout().getTypeSizeInBits(&At.resultType()))};
  if (isa<OverflowingBinaryOperator, TruncInst>(I)) {
    Result.NoSignedWrap = I.hasNoSignedWrap();
    Result.NoUnsignedWrap = I.hasNoUnsignedWrap();
  } else if (!isa<CallBase>(I)) {
    Result.Promises = I.hasPoisonGeneratingFlags();
  }
  if (const auto *Compare = dyn_cast<ICmpInst>(&I))
    Result.Predicate = Compare->getPredicate();
  return Result;
}

/// Whether other values of the open bits may give poison. Each flag that can be
/// broken is broken with some operand at one of its extremes.
static bool mayBePoison(const Row &R, const Partial &X) {
  for (unsigned Corner = 0; Corner != 1u << 2 * R.Arity; ++Corner) {
    std::array<APInt, 3> Values;
    Integers Trial{X};
    for (unsigned Which = 0; Which != R.Arity; ++Which) {
      const KnownBits &Known = X[Which];
      bool IsMost = Corner >> 2 * Which & 1, IsSigned = Corner >> 2 * Which & 2;
      Values[Which] = IsSigned ? IsMost ? Known.getSignedMaxValue()
                                        : Known.getSignedMinValue()
                      : IsMost ? Known.getMaxValue()
                               : Known.getMinValue();
      Trial.Operands[Which] = &Values[Which];
    }
    (void)R.Compute(Trial);
    if (Trial.IsPoison || Trial.Undefined)
      return true;
  }
  return false;
}

static APInt openBitsOf(const Row &R, const Modifiers &How, const Element &X) {
  APInt All = APInt::getAllOnes(How.Width);
  if (!R.Known || X.isPoison())
    return All;
  Partial Operands{How, {}};
  for (unsigned Which = 0; Which != R.Arity; ++Which)
    Operands.Operands[Which] = knownBitsOf(X[Which]);
  if (mayBePoison(R, Operands))
    return All;
  KnownBits Known = R.Known(Operands);
  return ~(Known.Zero | Known.One);
}

static LaneOperation prepare(const Row &R, const Modifiers &How,
                             bool Divides = false) {
  return elementwise(
      R.Arity,
      [R, How, Divides](const Element &X, Scalar &Result) -> const char * {
        Integers Guesses{How};
        for (unsigned Which = 0; Which != R.Arity; ++Which)
          Guesses.Operands[Which] = &X[Which].Bits;
        setExact(Result, R.Compute(Guesses));
        if (X.isExact()) {
          if (Guesses.IsPoison)
            makePoison(Result);
          return Guesses.Undefined;
        }
        if (Divides && isUndef(X[1]) && X[1].Bits.isSubsetOf(X[1].Open))
          return "a division by undef or poison";
        inherit(Result, openBitsOf(R, How, X), X.all(), X.Lane, R.How);
        if (Guesses.IsPoison)
          makePoison(Result);
        return Guesses.Undefined;
      });
}

LaneOperation operations::prepareInteger(const Site &At) {
  if (const Row *R = findRow(Rows, At.Name))
    return prepare(*R, modifiersOf(At), At.I.isIntDivRem());
  if (const OverflowRow *R = findRow(OverflowRows, At.Name))
    return pairOf(prepareInteger(At.as(R->Wrapped)),
                  prepare({R->Name, 2, R->Overflows}, {1}));
  return {};
}

//===- TargetBits.cpp - llvm.amdgcn functions of packed bits --------------===//
//
// A row sees each operand as one word, with a vector's first element lowest.
//
//===----------------------------------------------------------------------===//

#include "IR/Operations/FloatSet.h"
#include "IR/Operations/OpenBits.h"
#include "IR/Operations/Operations.h"
#include "World/Primitives.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::operations;

namespace {

struct Words {
  std::array<uint64_t, 6> Operands;
  /// Of the first operand.
  unsigned Width;
  /// The 8-bit floats are those of gfx942.
  bool IsFNUZ;

  uint64_t operator[](unsigned Which) const { return Operands[Which]; }
  Float single(unsigned Which) const {
    return {Format::Single, Operands[Which]};
  }
};

struct Row {
  Opcode Name;
  uint64_t (*Compute)(const Words &X);
  /// Each bit of the result is a bit of one of this many first operands, or a
  /// constant, and the other operands say which.
  unsigned Moved = 0;
};

} // namespace

template <bool IsSigned> static uint64_t bitField(const Words &X) {
  unsigned Offset = X[1] % X.Width, Width = X[2] % X.Width;
  if (!Width)
    return 0;
  if (!IsSigned)
    return X[0] >> Offset & maskTrailingOnes<uint64_t>(Width);
  return SignExtend64(SignExtend64(X[0], X.Width) >> Offset, Width);
}

static uint64_t signedProduct24(const Words &X) {
  return SignExtend64<24>(X[0]) * SignExtend64<24>(X[1]);
}

static uint64_t unsignedProduct24(const Words &X) {
  return (X[0] & 0xffffff) * (X[1] & 0xffffff);
}

static uint64_t firstBitUnlikeSign(const Words &X) {
  unsigned SignBits = APInt(X.Width, X[0]).getNumSignBits();
  return SignBits == X.Width ? ~uint64_t(0) : SignBits;
}

template <bool IsSigned, unsigned Width> static uint64_t dot(const Words &X) {
  return isa::integerDot(X[0], IsSigned, X[1], IsSigned, X[2], Width, X[3]);
}

template <unsigned Width> static uint64_t mixedDot(const Words &X) {
  return isa::integerDot(X[1], X[0], X[3], X[2], X[4], Width, X[5]);
}

template <bool IsBF8> static uint64_t fromByte(const Words &X) {
  return isa::fromFloat8(X[0] >> X[1] % 4 * 8, {IsBF8, X.IsFNUZ}).Bits;
}

template <bool IsBF8> static uint64_t fromTwoBytes(const Words &X) {
  uint64_t Bytes = X[0] >> X[1] * 16;
  return isa::fromFloat8(Bytes, {IsBF8, X.IsFNUZ}).Bits |
         isa::fromFloat8(Bytes >> 8, {IsBF8, X.IsFNUZ}).Bits << 32;
}

template <bool IsBF8> static uint64_t toTwoBytes(const Words &X) {
  uint64_t Bytes = isa::toFloat8(X.single(0), {IsBF8, X.IsFNUZ}) |
                   isa::toFloat8(X.single(1), {IsBF8, X.IsFNUZ}) << 8;
  return X[3] ? Bytes << 16 | (X[2] & 0xffff) : (X[2] & 0xffff0000) | Bytes;
}

static constexpr Row Rows[] = {
    {Intrinsic::amdgcn_ubfe, bitField<false>, 1},
    {Intrinsic::amdgcn_sbfe, bitField<true>, 1},
    {Intrinsic::amdgcn_perm,
     [](auto &X) -> uint64_t { return isa::permuteBytes(X[0], X[1], X[2]); },
     2},
    {Intrinsic::amdgcn_alignbyte,
     [](auto &X) -> uint64_t { return isa::alignByte(X[0], X[1], X[2]); }, 2},
    {Intrinsic::amdgcn_bitop3,
     [](auto &X) -> uint64_t { return isa::bitOp3(X[0], X[1], X[2], X[3]); }},
    {Intrinsic::amdgcn_sffbh, firstBitUnlikeSign},

    {Intrinsic::amdgcn_mul_i24, signedProduct24},
    {Intrinsic::amdgcn_mul_u24, unsignedProduct24},
    {Intrinsic::amdgcn_mulhi_i24,
     [](auto &X) { return signedProduct24(X) >> 32; }},
    {Intrinsic::amdgcn_mulhi_u24,
     [](auto &X) { return unsignedProduct24(X) >> 32; }},

    {Intrinsic::amdgcn_lerp,
     [](auto &X) -> uint64_t { return isa::lerpBytes(X[0], X[1], X[2]); }},
    {Intrinsic::amdgcn_sad_u8,
     [](auto &X) { return isa::sumOfDifferences(X[0], X[1], 8) + X[2]; }},
    {Intrinsic::amdgcn_sad_hi_u8,
     [](auto &X) {
       return (isa::sumOfDifferences(X[0], X[1], 8) << 16) + X[2];
     }},
    {Intrinsic::amdgcn_sad_u16,
     [](auto &X) { return isa::sumOfDifferences(X[0], X[1], 16) + X[2]; }},
    {Intrinsic::amdgcn_msad_u8,
     [](auto &X) { return isa::maskedSumOfDifferences(X[0], X[1]) + X[2]; }},
    {Intrinsic::amdgcn_qsad_pk_u16_u8,
     [](auto &X) {
       return isa::quadSumOfDifferences(X[0], X[1], X[2], false);
     }},
    {Intrinsic::amdgcn_mqsad_pk_u16_u8,
     [](auto &X) { return isa::quadSumOfDifferences(X[0], X[1], X[2], true); }},

    {Intrinsic::amdgcn_sdot2, dot<true, 16>},
    {Intrinsic::amdgcn_udot2, dot<false, 16>},
    {Intrinsic::amdgcn_sdot4, dot<true, 8>},
    {Intrinsic::amdgcn_udot4, dot<false, 8>},
    {Intrinsic::amdgcn_sdot8, dot<true, 4>},
    {Intrinsic::amdgcn_udot8, dot<false, 4>},
    {Intrinsic::amdgcn_sudot4, mixedDot<8>},
    {Intrinsic::amdgcn_sudot8, mixedDot<4>},

    {Intrinsic::amdgcn_cvt_pk_i16,
     [](auto &X) -> uint64_t { return isa::packSigned16(X[0], X[1]); }},
    {Intrinsic::amdgcn_cvt_pk_u16,
     [](auto &X) -> uint64_t { return isa::packUnsigned16(X[0], X[1]); }},
    {Intrinsic::amdgcn_cvt_pk_u8_f32,
     [](auto &X) -> uint64_t {
       return isa::packByte(X.single(0), X[1], X[2]);
     }},
    {Intrinsic::amdgcn_cvt_off_f32_i4,
     [](auto &X) { return isa::fromOffset4(X[0]).Bits; }},
    {Intrinsic::amdgcn_cvt_f32_fp8, fromByte<false>},
    {Intrinsic::amdgcn_cvt_f32_bf8, fromByte<true>},
    {Intrinsic::amdgcn_cvt_pk_f32_fp8, fromTwoBytes<false>},
    {Intrinsic::amdgcn_cvt_pk_f32_bf8, fromTwoBytes<true>},
    {Intrinsic::amdgcn_cvt_pk_fp8_f32, toTwoBytes<false>},
    {Intrinsic::amdgcn_cvt_pk_bf8_f32, toTwoBytes<true>},
};

static void evaluate(const Row &R, bool IsFNUZ, const LaneView &Lane,
                     ArrayRef<ArrayRef<Scalar>> Operands, Scalar &Result,
                     unsigned Width) {
  SmallVector<Scalar, 6> Whole;
  SmallVector<const Scalar *, 6> Parts;
  Words X{{}, Operands[0][0].width(), IsFNUZ};
  for (auto [Which, Operand] : enumerate(Operands)) {
    Parts.push_back(Operand.size() == 1
                        ? &Operand[0]
                        : &Whole.emplace_back(concatenate(Operand)));
    X.Operands[Which] = Parts.back()->Bits.getZExtValue();
  }
  setExact(Result, APInt(Width, R.Compute(X), false, true));

  auto IsExact = [](const Scalar *Part) { return Part->isExact(); };
  if (all_of(Parts, IsExact))
    return;
  if (!R.Moved || !all_of(drop_begin(Parts, R.Moved), IsExact))
    return inheritAll(Result, Parts, Lane);
  // An operand that is poison spoils no more than its own bits.
  SmallVector<Scalar, 2> Sources;
  for (unsigned Which = 0; Which != R.Moved; ++Which) {
    X.Operands[Which] ^= Parts[Which]->Open.getZExtValue();
    Parts[Which] = &Sources.emplace_back(*Parts[Which]);
    Sources.back().IsPoison = false;
  }
  inherit(Result, Result.Bits ^ APInt(Width, R.Compute(X), false, true), Parts,
          Lane, Dependence::Bitwise);
}

//===--- Those that give floats -------------------------------------------===//

/// Opens the payload of a NaN, and lets a denormal be flushed or not.
static void setFloat(Scalar &Result, Float Value,
                     ArrayRef<ArrayRef<Scalar>> Operands,
                     const LaneView &Lane) {
  FloatSet Set(Value.Kind);
  Set.add(Value.quieted());
  Set.add(Value.flushed());
  setExact(Result, Value);
  SmallVector<const Scalar *, 6> Parts;
  for (ArrayRef<Scalar> Operand : Operands)
    append_range(Parts, make_pointer_range(Operand));
  inheritAll(Result, Parts, Lane);
  if (Result.isExact())
    Result = Set.around(Value);
}

/// The hardware's rounding and flushing are not documented, so only the one
/// instruction is known to be right.
static LaneOperation floatDot(const Site &At) {
  bool Clamps = At.I.getNumOperands() > 4 && At.immediate(3);
  Format Factor = At.operandType(0).isHalfTy() ? Format::Half : Format::BFloat;
  Format Kind = At.resultType().isIntegerTy() ? Format::BFloat
                                              : formatOf(At.resultType());
  return [=](const LaneView &Lane, ArrayRef<ArrayRef<Scalar>> Operands,
             MutableArrayRef<Scalar> Result) -> const char * {
    Float Sum = isa::floatDot(concatenate(Operands[0]).Bits.getZExtValue(),
                              concatenate(Operands[1]).Bits.getZExtValue(),
                              Factor, guessOf(Operands[2][0], Kind));
    if (Clamps)
      Sum = isa::median(Sum, {Kind, 0}, Float::from(Kind, 1),
                        isa::NaNRule::Ignore);
    setFloat(Result[0], Sum, Operands, Lane);
    return nullptr;
  };
}

static LaneOperation divScale(const Site &At) {
  Format Kind = formatOf(At.resultType());
  return [Kind, OfNumerator = At.immediate(2),
          Flush = Flushing::ofInputs(*At.I.getFunction(), Kind)](
             const LaneView &Lane, ArrayRef<ArrayRef<Scalar>> Operands,
             MutableArrayRef<Scalar> Result) -> const char * {
    Float Numerator = Flush.usual(guessOf(Operands[0][0], Kind));
    Float Denominator = Flush.usual(guessOf(Operands[1][0], Kind));
    isa::ScaledOperand Scaled = isa::divScale(
        OfNumerator ? Numerator : Denominator, Denominator, Numerator);
    setFloat(Result[0], Scaled.Value, Operands, Lane);
    setExact(Result[1], APInt(1, Scaled.Flag));
    inheritAll(Result[1], {&Operands[0][0], &Operands[1][0]}, Lane);
    return nullptr;
  };
}

LaneOperation operations::prepareTargetBits(const Site &At) {
  constexpr Opcode FloatDots[] = {
      Intrinsic::amdgcn_fdot2, Intrinsic::amdgcn_fdot2_f16_f16,
      Intrinsic::amdgcn_fdot2_bf16_bf16, Intrinsic::amdgcn_fdot2_f32_bf16,
      Intrinsic::amdgcn_fdot2c_f32_bf16};
  if (is_contained(FloatDots, At.Name))
    return floatDot(At);
  if (At.Name == Intrinsic::amdgcn_div_scale)
    return divScale(At);

  const Row *R = findRow(Rows, At.Name);
  unsigned Width = At.I.getType()->getPrimitiveSizeInBits();
  // An overload that no instruction has.
  if (!R || Width > 64 || At.operandType(0).getScalarSizeInBits() > 64)
    return {};
  bool IsFNUZ = At.Chip.Generation == 9 && !At.Chip.has("gfx950-insts");
  return [=](const LaneView &Lane, ArrayRef<ArrayRef<Scalar>> Operands,
             MutableArrayRef<Scalar> Result) -> const char * {
    evaluate(*R, IsFNUZ, Lane, Operands, Result[0], Width);
    // From the last element down, since the first holds them all until then.
    unsigned Each = Width / Result.size();
    for (unsigned Index = Result.size(); Each != Width && Index--;)
      Result[Index] = extractBits(Result[0], Index * Each, Each);
    return nullptr;
  };
}

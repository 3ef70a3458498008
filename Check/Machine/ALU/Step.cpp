//===- Step.cpp - Running an operation on a wave --------------------------===//

#include "Machine/ALU/Step.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"
#include <algorithm>

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::alu;

namespace {

using LaneValues = std::array<uint64_t, 64>;

/// One step on its way through a wave.
class Execution {
public:
  Execution(const Step &S, Wave &W)
      : S(S), Op(*S.Op), W(W), Count(S.IsScalar ? 1 : W.Size),
        Active(S.IsScalar ? 1 : W.exec()) {}

  const char *findUnknownMode() const;
  void compute();
  void commit();

private:
  static constexpr unsigned ResultSlot = 3;

  std::optional<Registers> locate(Registers Reg, unsigned Slot) const;
  void fetch(unsigned Slot, LaneValues &Values);
  void shuffle(LaneValues &Values);
  void interpret(const Source &From, MutableArrayRef<uint64_t> Values) const;
  Lane describeLanes() const;
  uint64_t finish(const Lane &L, uint64_t Value) const;
  Float finish(const Lane &L, Float Value) const;
  void writeLanes(Registers To);

  bool isIEEE() const {
    return S.HasLegacyModes && (W.Mode.Bits & ModeRegister::IEEE);
  }

  const Step &S;
  const Operation &Op;
  Wave &W;
  const unsigned Count;
  uint64_t Active;
  LaneValues Results;
  uint64_t Flags = 0;
};

} // namespace

static uint64_t extend(uint64_t Value, unsigned Width, bool IsSigned) {
  unsigned Spare = 64 - Width;
  return IsSigned ? int64_t(Value << Spare) >> Spare : Value << Spare >> Spare;
}

/// The mode has no say about bfloat.
static bool flushesInputs(ModeRegister Mode, Format Kind) {
  return Kind != Format::BFloat && !Mode.keepsDenormalInputs(Kind);
}
static bool flushesResults(ModeRegister Mode, Format Kind) {
  return Kind != Format::BFloat && !Mode.keepsDenormalResults(Kind);
}

const char *Execution::findUnknownMode() const {
  if (Op.is(RoundsEitherWay) &&
      W.Mode.rounding(Format::Single) != W.Mode.rounding(Format::Double))
    return "a conversion under two different rounding modes";
  if ((W.Mode.Bits & ModeRegister::HalfOverflow) &&
      Op.Result.Is == ValueType::Real && Op.Result.Kind == Format::Half)
    return "the FP16_OVFL mode";
  return nullptr;
}

/// Applies relative addressing. None if that leads out of the file.
std::optional<Registers> Execution::locate(Registers Reg, unsigned Slot) const {
  uint64_t Offset = 0;
  if (Slot == 0 ? Op.is(IndexesSource)
                : Slot == ResultSlot && Op.is(IndexesResult))
    Offset = W.m0();
  else if ((W.Mode.Bits & ModeRegister::GPRIndexing) && Reg.IsVector &&
           (W.m0() >> (12 + Slot) & 1))
    Offset = W.m0() & 0xff;
  if (!Offset)
    return Reg;
  uint64_t End =
      Reg.IsVector ? alignTo(Reg.First + 1, FirstAGPR) : uint64_t(sreg::VCC);
  if (Reg.First + Offset + Reg.Count > End)
    return std::nullopt;
  Reg.First += Offset;
  return Reg;
}

void Execution::shuffle(LaneValues &Values) {
  const Shuffle &DPP = *S.DPP;
  uint64_t Readable = DPP.ReadsInactive ? ~uint64_t(0) : Active;
  LaneValues Before = Values;
  for (unsigned I = 0; I != Count; ++I) {
    unsigned From = DPP.From[I];
    bool IsThere = From < Count && (Readable >> From & 1);
    Values[I] = IsThere ? Before[From] : 0;
    if (!IsThere && !DPP.FillsWithZero)
      Active &= ~(uint64_t(1) << I);
  }
  Active &= DPP.Written;
}

/// From the bits of registers to the values that a row sees.
void Execution::interpret(const Source &From,
                          MutableArrayRef<uint64_t> Values) const {
  const ValueType Type = From.Type;
  const Field Part = From.Part;
  if (Type.IsPair)
    for (uint64_t &V : Values)
      V = (V >> Part.Shift & 0xffff) | V >> From.SecondShift << 16;
  else if (Part.Width != 64)
    for (uint64_t &V : Values)
      V = extend(V >> Part.Shift, Part.Width, Part.IsSigned);
  for (uint64_t &V : Values)
    V = extend((V & ~From.Cleared) ^ From.Flipped, Type.Width,
               Type.Is == ValueType::Signed);

  if (Type.Is != ValueType::Real)
    return;
  if (!Op.is(KeepsDenormalInputs) && flushesInputs(W.Mode, Type.Kind)) {
    auto Flush = [&](uint64_t V) { return Float{Type.Kind, V}.flushed().Bits; };
    for (uint64_t &V : Values)
      V = Type.IsPair ? Flush(V & 0xffff) | Flush(V >> 16) << 16 : Flush(V);
  }
  if (Op.is(Mixed) && Type.Kind == Format::Half)
    for (uint64_t &V : Values)
      V = Float{Format::Half, V}.to(Format::Single).Bits;
}

void Execution::fetch(unsigned Slot, LaneValues &Values) {
  const Source &From = S.Sources[Slot];
  // A source beyond the file reads its first register.
  Registers Reg = locate(From.Reg, Slot)
                      .value_or(Registers{From.Reg.IsVector, Registers::Whole,
                                          0, From.Reg.Count});
  if (!Reg.IsVector) {
    Values[0] = Reg.Count ? W.read(Reg) : From.Constant;
    interpret(From, Values[0]);
    std::fill_n(Values.begin() + 1, Count - 1, Values[0]);
    return;
  }
  std::copy_n(W.V[Reg.First].begin(), Count, Values.begin());
  if (Reg.Count > 1)
    for (unsigned I = 0; I != Count; ++I)
      Values[I] |= uint64_t(W.V[Reg.First + 1][I]) << 32;
  if (Slot == 0 && S.DPP)
    shuffle(Values);
  interpret(From, {Values.data(), Count});
}

Lane Execution::describeLanes() const {
  Lane L{};
  L.Width = Op.Sources[0].Width;
  L.Kind = Op.Sources[0].Kind;
  L.ResultKind = Op.Result.Kind;
  L.Round = L.ResultKind == Format::BFloat ? Rounding::Nearest
                                           : W.Mode.rounding(L.ResultKind);
  L.NaNs = isIEEE() ? isa::NaNRule::KeepSignaling : isa::NaNRule::Ignore;
  L.Clamp = S.Clamp;
  L.IsFNUZ = S.IsFNUZ;
  L.Table = S.Table;
  L.Computed = W.Computed;
  return L;
}

Float Execution::finish(const Lane &L, Float Value) const {
  bool Flushes = flushesResults(W.Mode, Value.Kind);
  if (Flushes)
    Value = Value.flushed();
  L.witness(Value);

  // omod has neither denormals nor -0. Up to GFX11, a mode that asks for them
  // turns it off.
  if (S.OutputScale && (!S.HasLegacyModes || (Flushes && !isIEEE()))) {
    Value = scale(Value, S.OutputScale, L.Round).flushed();
    Value = L.witness(Value.isZero() ? Value.absolute() : Value);
  }
  if (!S.Clamp)
    return Value;
  if (Value.isNaN() && S.HasLegacyModes &&
      !(W.Mode.Bits & ModeRegister::DX10Clamp))
    return Value;
  Value.Bits = Value.isNaN() || Value.isNegative()
                   ? 0
                   : std::min(Value.Bits, Float::from(Value.Kind, 1).Bits);
  return L.witness(Value);
}

/// Applies the mode and the output modifiers.
uint64_t Execution::finish(const Lane &L, uint64_t Value) const {
  const ValueType Type = Op.Result;
  if (Type.Is == ValueType::Real) {
    auto Finish = [&](uint64_t V) { return finish(L, {Type.Kind, V}).Bits; };
    return Type.IsPair ? Finish(Value & 0xffff) | Finish(Value >> 16) << 16
                       : Finish(Value);
  }
  if (S.Clamp && Op.is(Saturates))
    Value = Type.Is == ValueType::Signed
                ? std::clamp<int64_t>(Value, minIntN(Type.Width),
                                      maxIntN(Type.Width))
                : std::clamp<int64_t>(Value, 0, maxUIntN(Type.Width));
  return extend(Value, Type.Width, false);
}

void Execution::compute() {
  if (!Active)
    return;
  // A row does not look at sources that it does not have.
  std::array<LaneValues, 3> In;
  unsigned Last = S.Sources.size() - 1;
  for (unsigned Slot = 0; Slot <= Last; ++Slot)
    fetch(Slot, In[Slot]);
  const LaneValues &A = In[0], &B = In[std::min(Last, 1u)], &C = In[Last];
  uint64_t FlagsIn = S.IsScalar ? W.SCC : W.mask(S.FlagIn);

  Lane L = describeLanes();
  for (uint64_t Rest = Active; Rest; Rest &= Rest - 1) {
    unsigned I = countr_zero(Rest);
    L.A = A[I];
    L.B = B[I];
    L.C = C[I];
    L.Flag = FlagsIn >> I & 1;
    L.Index = I;
    L.Thread = S.IsScalar ? Witnesses::EveryThread : W.FirstThread + I;
    uint64_t Value = Op.Compute(L);
    if (Op.Result.Width)
      Results[I] = finish(L, Value);
    else
      L.Flag = Value;
    Flags |= uint64_t(L.Flag) << I;
  }
}

void Execution::writeLanes(Registers To) {
  const Field Part = S.Result.Part;
  uint32_t Kept = 0;
  if (S.Result.KeepsRest)
    Kept = ~(maskTrailingOnes<uint64_t>(Part.Width) << Part.Shift);
  Wave::Lanes &Low = W.V[To.First];
  for (uint64_t Rest = Active; Rest; Rest &= Rest - 1) {
    unsigned I = countr_zero(Rest);
    uint64_t Value = extend(Results[I], Part.Width, Part.IsSigned);
    Low[I] = (Low[I] & Kept) | uint32_t(Value << Part.Shift);
    if (To.Count > 1)
      W.V[To.First + 1][I] = uint32_t(Value >> 32);
  }
}

void Execution::commit() {
  // A result beyond the file is dropped.
  if (std::optional<Registers> To = locate(S.Result.Reg, ResultSlot);
      To && Op.Result.Width) {
    if (S.IsScalar)
      W.write(*To, Results[0]);
    else
      writeLanes(*To);
  }
  if (Op.FlagOut == FlagPlace::Operand)
    W.setMask(S.FlagOut, Flags);
  else if (Op.FlagOut == FlagPlace::SCC)
    W.SCC = Flags;
  else if (Op.FlagOut == FlagPlace::NonZero)
    W.SCC = Results[0];
  if (Op.is(WritesExec))
    W.setExec(Flags);
}

const char *alu::run(ArrayRef<Step> Steps, Wave &W) {
  Execution First(Steps[0], W);
  if (const char *Unknown = First.findUnknownMode())
    return Unknown;
  First.compute();
  if (Steps.size() > 1) {
    Execution Second(Steps[1], W);
    Second.compute();
    Second.commit();
  }
  First.commit();
  return nullptr;
}

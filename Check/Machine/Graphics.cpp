//===- Graphics.cpp - Exports and interpolation ---------------------------===//

#include "Machine/Operation.h"
#include "World/Inputs.h"
#include "World/Witnesses.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace quadrille::check::machine {

static Operation bindExport(const Instruction &I, const Processor &Chip) {
  uint32_t Fields = I.Words[0], Sources = I.Words[1];
  unsigned Enabled = Fields & 15, Target = Fields >> 4 & 63;
  if (I.has("row_en"))
    return {};
  if (I.has("compr"))
    Enabled = (Enabled & 3 ? 1 : 0) | (Enabled & 12 ? 2 : 0);
  bool HasValidMask = I.has(Chip.Generation >= 11 ? "done" : "vm");
  return {[=](RunningWave &W) {
            if (HasValidMask)
              W.ValidMask = W.exec();
            forEachLane(Enabled ? W.exec() : 0, [&](unsigned Lane) {
              Export &Sent =
                  W.Into.Threads[W.FirstThread + Lane].Exports[Target];
              for (unsigned Channel = 0; Channel != 4; ++Channel)
                if (Enabled >> Channel & 1)
                  Sent.Channels[Channel] =
                      Scalar(32, W.V[uint8_t(Sources >> 8 * Channel)][Lane]);
            });
          },
          Queue::Export};
}

namespace {

/// In the numbering of Inputs::attribute().
enum Parameter : uint8_t { P10, P20, P0 };

/// The channel of an attribute that an instruction names, as in "attr2.y".
struct AttributeChannel {
  unsigned Number = 0, Channel = 0;

  explicit AttributeChannel(const Instruction &I) {
    for (const Modifier &Named : I.Modifiers)
      if (StringRef Text = Named.Name;
          Text.consume_front("attr") && !Text.consumeInteger(10, Number))
        Channel = StringRef("xyzw").find(Text.drop_front());
  }
  uint32_t read(const RunningWave &W, Parameter Which, unsigned Lane) const {
    return W.Given.attribute(W.m0(), Number, Channel, Which,
                             (W.FirstThread + Lane) / 4);
  }
};

/// Each of these is Slope * Weight + Base. The first step of a pair starts from
/// P0 and goes along P10, and the second goes on along P20.
struct Interpolation {
  StringLiteral Name;
  bool IsSecond, IsHalf, RoundsToZero;
};

constexpr Interpolation Interpolations[] = {
    {"v_interp_p1_f32", false, false, false},
    {"v_interp_p10_f32", false, false, false},
    {"v_interp_p2_f32", true, false, false},
    {"v_interp_p1ll_f16", false, true, false},
    {"v_interp_p2_f16", true, true, false},
    {"v_interp_p2_legacy_f16", true, true, false},
    {"v_interp_p10_f16_f32", false, true, false},
    {"v_interp_p2_f16_f32", true, true, false},
    {"v_interp_p10_rtz_f16_f32", false, true, true},
    {"v_interp_p2_rtz_f16_f32", true, true, true}};

/// The arithmetic of one instruction, wherever its operands come from.
struct Interpolator {
  Interpolation Step;
  bool Clamps, WritesHighHalf;
  unsigned Destination;

  Format slopeFormat() const {
    return Step.IsHalf ? Format::Half : Format::Single;
  }
  Format baseFormat() const {
    return Step.IsSecond ? Format::Single : slopeFormat();
  }
  void run(Wave &W,
           function_ref<std::array<Float, 3>(unsigned)> OperandsIn) const;
};

} // namespace

static Float floatIn(uint32_t Dword, Format Kind, bool IsHigh,
                     const Operand &Modifiers = {}) {
  Float Value{Kind, Kind == Format::Half ? uint16_t(Dword >> (IsHigh ? 16 : 0))
                                         : Dword};
  if (Modifiers.Abs)
    Value = Value.absolute();
  return Modifiers.Neg ? Value.negated() : Value;
}

void Interpolator::run(
    Wave &W, function_ref<std::array<Float, 3>(unsigned)> OperandsIn) const {
  Format Kind = Step.IsSecond ? slopeFormat() : Format::Single;
  Rounding Mode =
      Step.RoundsToZero ? Rounding::TowardZero : W.Mode.rounding(Kind);
  // A lane may read what its neighbour overwrites.
  Wave::Lanes Results = W.V[Destination];
  forEachLane(W.exec(), [&](unsigned Lane) {
    std::array<Float, 3> In = OperandsIn(Lane);
    for (Float &Value : In)
      Value = (W.Mode.keepsDenormalInputs(Value.Kind) ? Value : Value.flushed())
                  .to(Format::Single);
    Float Result = fusedMultiplyAdd(In[0], In[1], In[2], Mode).to(Kind, Mode);
    if (!W.Mode.keepsDenormalResults(Kind))
      Result = Result.flushed();
    if (W.Computed)
      W.Computed->record(W.FirstThread + Lane, Result);
    if (Clamps)
      Result = Float::from(
          Kind, Result.value() > 0 ? std::min(Result.value(), 1.0) : 0.0);

    uint32_t &Dword = Results[Lane];
    Dword = Kind == Format::Single ? Result.Bits
            : WritesHighHalf       ? Result.Bits << 16 | (Dword & 0xffff)
                                   : Result.Bits | (Dword & 0xffff0000);
  });
  W.V[Destination] = Results;
}

/// Up to GFX10 the parameters come straight from LDS.
static Operation bindFromLDS(const Instruction &I, Interpolation Step) {
  if (I.has("mul") || I.has("div") || I.has("op_sel"))
    return {};
  Interpolator Unit{Step, I.has("clamp"), false, I.Operands[0].Reg.First};
  // The second step of a single adds to its destination.
  const Operand &Weight = I.Operands[1],
                &Sum = I.Operands[I.Operands.size() > 2 ? 2 : 0];
  return {[&Weight, &Sum, Unit, From = AttributeChannel(I),
           IsHigh = I.has("high")](RunningWave &W) {
    Unit.run(W, [&](unsigned Lane) {
      auto Read = [&](Parameter Which) {
        return floatIn(From.read(W, Which, Lane), Unit.slopeFormat(), IsHigh);
      };
      auto Single = [&](const Operand &Source) {
        return floatIn(W.read(Source, Lane), Format::Single, false, Source);
      };
      return Unit.Step.IsSecond
                 ? std::array{Read(P20), Single(Weight), Single(Sum)}
                 : std::array{Read(P10), Single(Weight), Read(P0)};
    });
  }};
}

/// From GFX11 on, the first three lanes of a quad hold P0, P10 and P20.
static Operation bindFromQuad(const Instruction &I, Interpolation Step) {
  if (I.Operands.size() != 4 || !all_of(I.Operands, [](const Operand &Source) {
        return Source.isVector();
      }))
    return {};
  unsigned HighHalves = I.Words[0] >> 11 & 15;
  Interpolator Unit{Step, I.has("clamp"), bool(HighHalves & 8),
                    I.Operands[0].Reg.First};
  Operation Bound{[&I, Unit, HighHalves](RunningWave &W) {
    auto Read = [&](unsigned Index, Format Kind, unsigned Lane) {
      const Operand &Source = I.Operands[1 + Index];
      return floatIn(W.V[Source.Reg.First][Lane], Kind, HighHalves >> Index & 1,
                     Source);
    };
    Unit.run(W, [&](unsigned Lane) {
      unsigned Quad = Lane & ~3u;
      bool IsSecond = Unit.Step.IsSecond;
      return std::array{Read(0, Unit.slopeFormat(), Quad + (IsSecond ? 2 : 1)),
                        Read(1, Format::Single, Lane),
                        Read(2, Unit.baseFormat(), IsSecond ? Lane : Quad)};
    });
  }};
  Bound.ExportsLeft = I.Words[0] >> 8 & 7;
  return Bound;
}

static Operation bindParameterLoad(const Instruction &I) {
  Registers To = I.Operands[0].Reg;
  return {[To, From = AttributeChannel(I)](RunningWave &W) {
            // It writes the whole of a quad in which any lane is on.
            for (unsigned Quad = 0; Quad != W.Size; Quad += 4)
              if (W.exec() >> Quad & 15) {
                W.V[To.First][Quad] = From.read(W, P0, Quad);
                W.V[To.First][Quad + 1] = From.read(W, P10, Quad);
                W.V[To.First][Quad + 2] = From.read(W, P20, Quad);
                W.V[To.First][Quad + 3] = 0;
              }
          },
          Queue::Export, To};
}

Operation bindGraphics(const Instruction &I, const Processor &Chip) {
  if (I.Name == "exp" || I.Name == "export")
    return bindExport(I, Chip);
  if (I.Name == "lds_param_load" || I.Name == "ds_param_load")
    return bindParameterLoad(I);
  if (I.Name == "v_interp_mov_f32" && I.Modifiers.size() == 2) {
    Parameter Which = I.has("p10") ? P10 : I.has("p20") ? P20 : P0;
    return {[To = I.Operands[0].Reg.First, From = AttributeChannel(I),
             Which](RunningWave &W) {
      forEachLane(W.exec(), [&](unsigned Lane) {
        W.V[To][Lane] = From.read(W, Which, Lane);
      });
    }};
  }
  for (const Interpolation &Row : Interpolations)
    if (Row.Name == I.Name)
      return Chip.Generation >= 11 ? bindFromQuad(I, Row) : bindFromLDS(I, Row);
  return {};
}

} // namespace quadrille::check::machine

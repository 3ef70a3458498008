//===- Pixels.cpp - Attributes, kills and exports -------------------------===//

#include "IR/Effects/Effects.h"
#include "IR/Effects/Neighbours.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::ir;

namespace {

/// As Inputs::attribute numbers them.
enum Parameter { P10, P20, P0 };

/// One of the two steps of an interpolation: slope times weight, plus base.
struct Interpolation {
  bool IsSecond;
  /// The operand that says which half of a parameter is meant, if one is.
  std::optional<unsigned> High = {};
  Rounding Mode = Rounding::Nearest;

  Scalar apply(OperandReader &Read, uint32_t Slope, uint32_t Weight,
               uint32_t Base) const;
};

} // namespace

Scalar Interpolation::apply(OperandReader &Read, uint32_t Slope,
                            uint32_t Weight, uint32_t Base) const {
  DenormalMode Denormals =
      Read.W.Group.Code.Entry.getDenormalMode(APFloat::IEEEsingle());
  auto Single = [&](uint32_t Bits) {
    Float Value{Format::Single, Bits};
    return Denormals.inputsAreZero() ? Value.flushed() : Value;
  };
  auto OfParameter = [&](uint32_t Bits) {
    return High ? Float{Format::Half, uint16_t(Bits >> 16 * Read(*High))}.to(
                      Format::Single)
                : Single(Bits);
  };
  Float Sum =
      fusedMultiplyAdd(OfParameter(Slope), Single(Weight),
                       IsSecond ? Single(Base) : OfParameter(Base), Mode);
  if (High && IsSecond) {
    // Whether it is rounded once or twice is not documented.
    Read.Doubts |= Read.W.unsure();
    return Read.result(computed(Sum.to(Format::Half, Mode)));
  }
  return Read.result(
      computed(Denormals.outputsAreZero() ? Sum.flushed() : Sum));
}

/// The operands from \p Channel on are the channel and the attribute.
static uint32_t attribute(OperandReader &Read, const Scalar &M0,
                          unsigned Channel, unsigned Which) {
  return Read.W.Group.Given.attribute(Read.bits(M0), Read(Channel + 1),
                                      Read(Channel), Which, Read.Lane / 4);
}

/// For the intrinsics whose last argument goes in M0.
static Action
withM0(std::function<Scalar(OperandReader &, const Scalar &)> Find) {
  return [Find = std::move(Find)](Wave &W) {
    Scalar M0 = W.uniform(W.step().Operands.size() - 2);
    W.computeEach([&](unsigned Lane, MutableArrayRef<Scalar> Result) {
      OperandReader Read(W, Lane);
      Result[0] = Find(Read, M0);
    });
  };
}

static Action interpolateFromLDS(Interpolation How) {
  return withM0([How](OperandReader &Read, const Scalar &M0) {
    if (How.IsSecond)
      return How.apply(Read, attribute(Read, M0, 2, P20), Read.real(1),
                       Read.real(0));
    return How.apply(Read, attribute(Read, M0, 1, P10), Read.real(0),
                     attribute(Read, M0, 1, P0));
  });
}

/// The first three lanes of a quad hold P0, P10 and P20.
static Scalar loadParameters(OperandReader &Read, const Scalar &M0) {
  static constexpr Parameter ByLane[] = {P0, P10, P20};
  if (Read.Lane % 4 == 3)
    return Scalar::undef(32);
  return Read.result(Scalar(32, attribute(Read, M0, 0, ByLane[Read.Lane % 4])));
}

static Action interpolateInRegisters(Interpolation How) {
  return [How](Wave &W) {
    Neighbours Others(W);
    W.computeEach([&](unsigned Lane, MutableArrayRef<Scalar> Result) {
      OperandReader Read(W, Lane);
      auto FromQuad = [&](unsigned Number, unsigned Index) {
        const Operand &Source = W.step().Operands[Number];
        unsigned From = (Lane & ~3u) + Index;
        bool IsStrict = Source.Wide != NoSlot && Source.Wide != Source.Own;
        return Read.bits(IsStrict ? W.scalar(Number, From)
                                  : Others.peek(Number, 0, From));
      };
      Result[0] =
          How.apply(Read, FromQuad(0, How.IsSecond ? 2 : 1), Read.real(1),
                    How.IsSecond ? Read.real(2) : FromQuad(2, 0));
    });
  };
}

/// The active lanes whose operand is false.
static LaneMask rejectedLanes(Wave &W) {
  LaneMask Rejected = 0;
  for (unsigned Lane : LanesIn(W.active())) {
    const Scalar &Keeps = W.scalar(0, Lane);
    if (W.doubtOf(Keeps) != Doubt::None)
      W.guess(only(Lane));
    Rejected |= LaneMask(Keeps.Bits.isZero()) << Lane;
  }
  return Rejected;
}

/// ps.live may have been moved across a demote.
static Action testLiveness(bool MayMove) {
  return [MayMove](Wave &W) {
    W.computeEach([&](unsigned Lane, MutableArrayRef<Scalar> Result) {
      Result[0] = MayMove && has(W.Launched & ~W.Live, Lane)
                      ? Scalar::undef(1)
                      : Scalar(1, has(W.Live, Lane));
    });
  };
}

/// The pair of halves that \p V is a bitcast of, or null.
static const Value *halvesBehind(const Value *V) {
  while (V->getType()->getScalarSizeInBits() != 16) {
    const auto *Cast = dyn_cast<BitCastInst>(V);
    if (!Cast)
      return nullptr;
    V = Cast->getOperand(0);
  }
  return V;
}

static Action prepareExport(const Instruction &I, const Program &Whole,
                            bool IsCompressed) {
  unsigned Count = IsCompressed ? 2 : 4;
  unsigned Target = immediate(I, 0), Enabled = immediate(I, 1);
  bool IsDone = immediate(I, 2 + Count), IsValid = immediate(I, 3 + Count);
  bool Decides = Whole.Entry.getCallingConv() == CallingConv::AMDGPU_PS &&
                 (Whole.Chip.Generation < 11 ? IsValid : IsDone);
  SmallVector<std::pair<unsigned, const Value *>, 4> Channels;
  for (unsigned Channel = 0; Channel != Count; ++Channel) {
    const Value *Source = I.getOperand(2 + Channel);
    if (Source->getType()->getPrimitiveSizeInBits() != 32)
      return {};
    if (Enabled & (IsCompressed ? 3 << 2 * Channel : 1 << Channel))
      Channels.emplace_back(Channel, halvesBehind(Source));
  }

  return [=](Wave &W) {
    if (Decides)
      W.Exported = (W.Exported.value_or(0) & W.Live) | W.visible();
    for (unsigned Lane : LanesIn(Channels.empty() ? 0 : W.visible())) {
      Export &Into = W.Group.Into.Threads[W.threadOf(Lane)].Exports[Target];
      for (auto [Channel, Halves] : Channels) {
        Into.Channels[Channel] = concatenate(W.in(2 + Channel, Lane));
        Into.Halves[Channel].clear();
        if (Halves && !Into.Channels[Channel]->isExact())
          append_range(Into.Halves[Channel], W.valueOf(*Halves, Lane));
      }
    }
  };
}

Action ir::preparePixelOperation(Step &S, Program &Whole) {
  switch (intrinsicOf(*S.Source)) {
  case Intrinsic::amdgcn_interp_mov:
    return withM0([](OperandReader &Read, const Scalar &M0) {
      return Read.result(Scalar(32, attribute(Read, M0, 1, Read(0))));
    });
  case Intrinsic::amdgcn_interp_p1:
    return interpolateFromLDS({false});
  case Intrinsic::amdgcn_interp_p2:
    return interpolateFromLDS({true});
  case Intrinsic::amdgcn_interp_p1_f16:
    return interpolateFromLDS({false, 3});
  case Intrinsic::amdgcn_interp_p2_f16:
    return interpolateFromLDS({true, 4});
  case Intrinsic::amdgcn_lds_param_load:
    return withM0(loadParameters);
  case Intrinsic::amdgcn_interp_inreg_p10:
    return interpolateInRegisters({false});
  case Intrinsic::amdgcn_interp_inreg_p2:
    return interpolateInRegisters({true});
  case Intrinsic::amdgcn_interp_inreg_p10_f16:
    return interpolateInRegisters({false, 3});
  case Intrinsic::amdgcn_interp_inreg_p2_f16:
    return interpolateInRegisters({true, 3});
  case Intrinsic::amdgcn_interp_p10_rtz_f16:
    return interpolateInRegisters({false, 3, Rounding::TowardZero});
  case Intrinsic::amdgcn_interp_p2_rtz_f16:
    return interpolateInRegisters({true, 3, Rounding::TowardZero});
  case Intrinsic::amdgcn_kill:
    return [](Wave &W) { W.kill(rejectedLanes(W)); };
  case Intrinsic::amdgcn_wqm_demote:
    return [](Wave &W) { W.demote(rejectedLanes(W)); };
  case Intrinsic::amdgcn_live_mask:
    return testLiveness(false);
  case Intrinsic::amdgcn_ps_live:
    return testLiveness(true);
  case Intrinsic::amdgcn_exp:
    return prepareExport(*S.Source, Whole, false);
  case Intrinsic::amdgcn_exp_compr:
    return prepareExport(*S.Source, Whole, true);
  default:
    return {};
  }
}

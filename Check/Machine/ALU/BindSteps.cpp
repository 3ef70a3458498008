//===- BindSteps.cpp - From operands and modifiers to steps ---------------===//

#include "Machine/ALU/Bind.h"
#include "World/Processor.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/ADT/bit.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::check;
using namespace quadrille::check::alu;

uint64_t alu::constantBits(const Operand &Op, ValueType Type) {
  bool IsReal = Type.Is == ValueType::Real;
  if (Op.Kind == Operand::Real) {
    // A narrow integer gets the bits of a float.
    Format Kind = IsReal || Type.Width == 64 ? Type.Kind : Format::Single;
    return Float::from(Kind, bit_cast<double>(Op.Value),
                       Kind == Format::BFloat ? Rounding::TowardZero
                                              : Rounding::Nearest)
        .Bits;
  }
  if (Op.Kind != Operand::Literal || Type.Width != 64)
    return Op.Value;
  // A literal has only 32 bits.
  uint64_t Bits = uint32_t(Op.Value);
  if (IsReal)
    return Bits << 32;
  return Type.Is == ValueType::Signed ? int32_t(Bits) : Bits;
}

namespace {

/// Binds one step. Whatever it cannot account for makes it fail.
class Binder {
public:
  /// \p Half is the half of a packed instruction to bind.
  Binder(const check::Instruction &I, const Operation &Op,
         const Processor &Chip, unsigned Half)
      : I(I), Op(Op), Chip(Chip), Half(Half), Operands(I.Operands),
        Taken(I.Modifiers.size()) {}

  std::optional<Step> bind();

private:
  bool take(StringRef Name);
  uint32_t takeBits(StringRef Name, uint32_t IfAbsent = 0) {
    return take(Name) ? I.fields(Name) : IfAbsent;
  }
  int64_t takeNumber(StringRef Name, int64_t IfAbsent = 0) {
    return take(Name) ? I.number(Name) : IfAbsent;
  }
  std::optional<Field> takeSDWAField(StringRef Name);
  void require(bool Condition) { IsSound &= Condition; }

  const Operand &nextOperand();
  uint16_t nextMask();
  void requireSize(Registers Reg, ValueType Type);

  void readSelectors();
  void bindResult(const Operand &To);
  void bindSource(const Operand &From, unsigned Slot);
  void selectPart(Source &Src, const Operand &From, unsigned Slot);
  void bindSigns(Source &Src, const Operand &From, unsigned Slot);
  void bindOutputModifiers();
  std::optional<unsigned> takeDPPControl();
  void bindDPP();

  const check::Instruction &I;
  const Operation &Op;
  const Processor &Chip;
  const unsigned Half;
  ArrayRef<Operand> Operands;
  SmallBitVector Taken;
  bool IsSound = true;

  /// A bit for each source.
  uint32_t OpSel = 0, OpSelHi = 0, NegLo = 0, NegHi = 0;
  bool SelectsHighResult = false;
  Step S;
};

} // namespace

bool Binder::take(StringRef Name) {
  const Modifier *Found = I.find(Name);
  if (Found)
    Taken.set(Found - I.Modifiers.data());
  return Found;
}

std::optional<Field> Binder::takeSDWAField(StringRef Name) {
  if (!take(Name))
    return std::nullopt;
  StringRef Text = I.text(Name);
  if (Text == "DWORD")
    return Field{0, 32};
  uint8_t Width = Text.starts_with("BYTE_") ? 8 : 16;
  return Field{uint8_t((Text.back() - '0') * Width), Width};
}

const Operand &Binder::nextOperand() {
  require(!Operands.empty());
  return Operands.empty() ? I.Operands.front() : Operands.consume_front();
}

uint16_t Binder::nextMask() {
  const Operand &Mask = nextOperand();
  require(Mask.isNull() || (Mask.isScalar() && Mask.Reg.First < sreg::Null &&
                            Mask.Reg.Count == Chip.WaveSize / 32));
  return Mask.Reg.First;
}

void Binder::requireSize(Registers Reg, ValueType Type) {
  unsigned Bits = Type.Width * (Op.is(Packed) ? 2 : 1);
  bool FitsAnySize = !Reg.IsVector && Reg.First >= sreg::Null;
  require(FitsAnySize || Reg.Count == (Bits > 32 ? 2 : 1));
}

void Binder::readSelectors() {
  OpSel = takeBits("op_sel");
  // Outside VOP3P, op_sel ends with a bit for the result.
  bool HasPairs = Op.Sources[0].IsPair && Op.Result.Width == 32;
  if (Op.is(Packed) || Op.is(Mixed) || HasPairs) {
    OpSelHi = takeBits("op_sel_hi", Op.is(Mixed) ? 0 : ~0u);
    NegLo = takeBits("neg_lo");
    NegHi = takeBits("neg_hi");
  } else if (OpSel) {
    uint32_t ResultBit = 1u << I.text("op_sel").count(',');
    SelectsHighResult = OpSel & ResultBit;
    OpSel &= ~ResultBit;
  }
}

void Binder::bindResult(const Operand &To) {
  Destination &Result = S.Result;
  Result.Reg = To.Reg;
  require(S.IsScalar ? To.isScalar() && To.Reg.First <= sreg::Null
                     : To.isVector());
  requireSize(To.Reg, Op.Result);

  if (std::optional<Field> Part = takeSDWAField("dst_sel")) {
    take("dst_unused");
    Result.Part = *Part;
    Result.Part.IsSigned = I.text("dst_unused") == "UNUSED_SEXT";
    Result.KeepsRest = I.text("dst_unused") == "UNUSED_PRESERVE";
  } else if (Op.is(Packed) && Op.Result.Width == 32) {
    Result.Reg.First += Half;
    Result.Reg.Count = 1;
  } else if (Op.Result.Width == 16 && !S.IsScalar) {
    bool IsHigh = Half || SelectsHighResult || Op.is(WritesHighHalf) ||
                  To.Reg.Half == Registers::High;
    Result.Part = {uint8_t(IsHigh ? 16 : 0), 16};
    Result.KeepsRest = IsHigh || Chip.Generation >= 10 || Op.is(Packed) ||
                       Op.is(KeepsOtherHalf);
  } else {
    require(!SelectsHighResult && To.Reg.Half == Registers::Whole);
  }
}

void Binder::selectPart(Source &Src, const Operand &From, unsigned Slot) {
  bool Selected = OpSel >> Slot & 1, SelectedHi = OpSelHi >> Slot & 1;
  uint8_t Width = Src.Type.Width;
  bool IsOld = Op.Accumulates && Slot + 1 == Op.Sources.size();
  std::optional<Field> SDWA;
  if (Slot < 2)
    SDWA = takeSDWAField(Slot ? "src1_sel" : "src0_sel");

  if (SDWA) {
    Src.Part = *SDWA;
    Src.Part.IsSigned = From.Sext;
  } else if (Op.is(Packed)) {
    Src.Part = {uint8_t((Half ? SelectedHi : Selected) * Width), Width};
  } else if (Src.Type.IsPair) {
    Src.Part.Shift = Selected * 16;
    Src.SecondShift = SelectedHi || !I.has("op_sel_hi") ? 16 : 0;
  } else if (Width == 16) {
    bool IsHigh = Selected || From.Reg.Half == Registers::High ||
                  (IsOld && SelectsHighResult);
    Src.Part = {uint8_t(IsHigh ? 16 : 0), 16};
  } else if (Slot == 0 && I.has("byte_sel")) {
    Src.Part = {uint8_t(takeNumber("byte_sel") * 8), 8};
  } else {
    require((!Selected || Op.is(Mixed)) && From.Reg.Half == Registers::Whole);
  }
  require(!From.Sext || SDWA);
}

void Binder::bindSigns(Source &Src, const Operand &From, unsigned Slot) {
  bool Low = NegLo >> Slot & 1, High = NegHi >> Slot & 1;
  if (Src.Type.Is != ValueType::Real && !Op.is(MovesFloats)) {
    // The ISA gives neg_lo and neg_hi no effect on integers.
    require(!From.Neg && !From.Abs);
    return;
  }
  uint64_t Sign = uint64_t(1) << (Src.Type.Width - 1);
  if (Src.Type.IsPair) {
    Src.Flipped = (Low ? 0x8000 : 0) | (High ? Sign : 0);
    require(!From.Neg && !From.Abs);
    return;
  }
  // The float that a dot product adds to has no high half, so that bit is abs.
  bool IsAddend = Slot == 2 && Op.Sources[0].IsPair && Src.Type.Width == 32;
  Src.Cleared = From.Abs || (IsAddend && High) ? Sign : 0;
  Src.Flipped = From.Neg || (Half ? High : Low) ? Sign : 0;
}

void Binder::bindSource(const Operand &From, unsigned Slot) {
  Source &Src = S.Sources.emplace_back();
  Src.Type = Op.Sources[Slot];
  if (Op.is(Mixed) && (OpSelHi >> Slot & 1))
    Src.Type = {ValueType::Real, 16, false, Format::Half};

  if (From.Kind == Operand::Register) {
    Src.Reg = From.Reg;
    requireSize(From.Reg, Src.Type);
    require(!S.IsScalar || !From.Reg.IsVector);
  } else {
    require(From.Kind != Operand::List && From.Kind != Operand::Off);
    Src.Constant = constantBits(From, Src.Type);
    // The printer takes every source of a mix for a half.
    if (Op.is(Mixed) && From.Kind == Operand::Literal)
      Src.Constant = I.Words[2];
    // No document says which float it is as the exponent of a half.
    require(From.Kind != Operand::Real || !Slot ||
            Src.Type.Is != ValueType::Signed || Src.Type.Width != 16 ||
            Op.Result.Is != ValueType::Real);
    // Generations differ in the high half of an inline constant here.
    require(From.Kind == Operand::Literal || !From.Value || !Op.Accumulates ||
            !(Op.is(Packed) || Src.Type.IsPair));
  }
  if (Slot == 0 && Op.is(IndexesSource))
    require(From.Kind == Operand::Register);
  selectPart(Src, From, Slot);
  bindSigns(Src, From, Slot);
}

void Binder::bindOutputModifiers() {
  bool IsReal = Op.Result.Is == ValueType::Real;
  if (IsReal || Op.is(Saturates) || Op.is(ReadsClamp))
    S.Clamp = take("clamp");
  if (IsReal && !Op.Result.IsPair)
    S.OutputScale = int8_t(take("div") ? -1 : takeNumber("mul") / 2);
}

std::optional<unsigned> Binder::takeDPPControl() {
  struct Control {
    StringLiteral Name;
    /// The modifier's number is added to this.
    unsigned Base;
  };
  static constexpr Control Controls[] = {
      {"row_shl", 0x100},         {"row_shr", 0x110},
      {"row_ror", 0x120},         {"wave_shl", 0x130 - 1},
      {"wave_rol", 0x134 - 1},    {"wave_shr", 0x138 - 1},
      {"wave_ror", 0x13c - 1},    {"row_mirror", 0x140},
      {"row_half_mirror", 0x141}, {"row_share", 0x150},
      {"row_newbcast", 0x150},    {"row_xmask", 0x160}};
  if (take("quad_perm"))
    return I.fields("quad_perm", 2);
  if (take("row_bcast"))
    return I.number("row_bcast") == 15 ? 0x142 : 0x143;
  for (const Control &C : Controls)
    if (take(C.Name))
      return C.Base + I.number(C.Name);
  return std::nullopt;
}

void Binder::bindDPP() {
  Shuffle DPP;
  if (take("dpp8")) {
    uint32_t Selectors = I.fields("dpp8", 3);
    for (unsigned L = 0; L != 64; ++L)
      DPP.From[L] = isa::dpp8Source(Selectors, L);
    DPP.FillsWithZero = true;
  } else if (std::optional<unsigned> Control = takeDPPControl()) {
    unsigned Rows = takeNumber("row_mask"), Banks = takeNumber("bank_mask");
    DPP.Written = 0;
    for (unsigned L = 0; L != 64; ++L) {
      DPP.From[L] = isa::dppSource(*Control, L).value_or(Shuffle::NoLane);
      DPP.Written |= uint64_t(isa::dppWrites(Rows, Banks, L)) << L;
    }
    DPP.FillsWithZero = take("bound_ctrl");
  } else {
    return;
  }
  DPP.ReadsInactive = takeNumber("fi");
  require(S.Sources[0].Reg.IsVector);
  S.DPP = DPP;
}

std::optional<Step> Binder::bind() {
  StringRef Name = I.Name;
  S.Op = &Op;
  S.IsScalar = Name.starts_with("s_") || Name.starts_with("v_s_");
  S.HasLegacyModes = Chip.Generation < 12;
  S.IsFNUZ =
      Name.contains('8') && Chip.Generation == 9 && !Chip.has("gfx950-insts");
  S.Table = Op.is(TableInBitop3)  ? takeNumber("bitop3")
            : Op.is(TableInNegLo) ? takeBits("neg_lo")
                                  : Op.Table;
  readSelectors();

  const Operand &To = I.Operands.front();
  if (Op.Result.Width)
    bindResult(nextOperand());
  if (Op.FlagOut == FlagPlace::Operand &&
      !(Op.is(WritesExec) && Chip.Generation >= 10))
    S.FlagOut = nextMask();
  for (unsigned Slot = 0, End = Op.Sources.size(); Slot != End; ++Slot)
    bindSource(Op.Accumulates && Slot + 1 == End ? To : nextOperand(), Slot);
  // In a dual issue the mask is VCC, and is not printed.
  if (Op.FlagIn == FlagPlace::Operand && !Operands.empty())
    S.FlagIn = nextMask();

  if (Half && Name == "v_pk_mov_b32") {
    S.Sources[0] = S.Sources[1];
    S.Sources[0].Part.Shift = OpSel & 2 ? 32 : 0;
  }
  if (!Taken.all()) {
    bindOutputModifiers();
    bindDPP();
  }
  if (!IsSound || !Operands.empty() || !Taken.all())
    return std::nullopt;
  return std::move(S);
}

SmallVector<Step, 1> alu::bindSteps(const check::Instruction &I,
                                    const Processor &Chip) {
  const Operation *Op = findOperation(I.Name);
  if (!Op || I.Operands.empty())
    return {};
  SmallVector<Step, 1> Steps;
  for (unsigned Half = 0; Half != (Op->is(Packed) ? 2 : 1); ++Half) {
    std::optional<Step> Bound = Binder(I, *Op, Chip, Half).bind();
    if (!Bound)
      return {};
    Steps.push_back(std::move(*Bound));
  }
  return Steps;
}

//===- WaveState.cpp - Instructions on EXEC, MODE and the PC --------------===//

#include "Machine/ALU/Bind.h"
#include "World/Processor.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::check;
using namespace quadrille::check::alu;

namespace {

/// The hardware registers that s_getreg and s_setreg know here.
enum HardwareRegister {
  ModeId = 1,
  MemoryBasesId = 15,
  FlatScratchLowId = 20,
  FlatScratchHighId = 21
};

struct BitField {
  unsigned Offset, Width;

  uint32_t mask() const { return maskTrailingOnes<uint32_t>(Width) << Offset; }
  uint32_t get(uint32_t From) const { return (From & mask()) >> Offset; }
  void set(uint32_t &In, uint64_t Value) const {
    In = (In & ~mask()) | (uint32_t(Value << Offset) & mask());
  }
};

} // namespace

/// In M0: the index, and which operands it applies to.
static constexpr BitField GPRIndex = {0, 8}, IndexedOperands = {12, 4};

template <typename Function> static ALUOperation always(Function Run) {
  return [Run = std::move(Run)](Wave &W) -> const char * {
    Run(W);
    return nullptr;
  };
}

static bool writesScalar(const check::Instruction &I) {
  return !I.Operands.empty() && I.Operands[0].isScalar() &&
         I.Operands[0].Reg.First <= sreg::Null;
}

/// s_and_saveexec_b64 is s_and_b64 of its source and EXEC, into EXEC. Its
/// operand gets the old value, or with _wrexec the new one.
static ALUOperation bindExecUpdate(const check::Instruction &I,
                                   StringRef Infix) {
  auto [Stem, Type] = StringRef(I.Name).split(Infix);
  const Operation *Logic = findOperation((Stem + Type).str());
  if (!Logic || !writesScalar(I) || I.Operands.size() != 2)
    return {};
  unsigned Width = Logic->Result.Width;
  Registers Exec{false, Registers::Whole, sreg::Exec, uint16_t(Width / 32)};
  return always([=, To = I.Operands[0].Reg, Saves = Infix == "_saveexec",
                 From = asInteger(I.Operands[1], Width)](Wave &W) {
    Lane L{};
    L.A = W.read(From);
    L.B = W.read(Exec);
    uint64_t New = Logic->Compute(L) & maskTrailingOnes<uint64_t>(Width);
    W.write(Exec, New);
    W.write(To, Saves ? L.B : New);
    W.SCC = New;
  });
}

static unsigned hardwareRegisterOf(const check::Instruction &I) {
  return I.Words[0] & 63;
}

static BitField fieldOf(const check::Instruction &I) {
  return {I.Words[0] >> 6 & 31, (I.Words[0] >> 11 & 31) + 1};
}

static ALUOperation bindGetReg(const check::Instruction &I,
                               const Processor &Chip) {
  unsigned Id = hardwareRegisterOf(I);
  if (!writesScalar(I) ||
      (Id != ModeId && (Id != MemoryBasesId || Chip.Generation >= 12)))
    return {};
  return always([Id, Part = fieldOf(I), To = I.Operands[0].Reg](Wave &W) {
    uint32_t Bases =
        W.S[sreg::PrivateBase + 1] >> 16 | W.S[sreg::SharedBase + 1];
    W.write(To, Part.get(Id == ModeId ? W.Mode.Bits : Bases));
  });
}

static ALUOperation bindSetReg(const check::Instruction &I,
                               const Processor &Chip) {
  if (I.Operands.empty())
    return {};
  unsigned Id = hardwareRegisterOf(I);
  BitField Part = fieldOf(I);
  Operand From = asInteger(I.Operands.back());
  if (Id == ModeId)
    return always([=](Wave &W) { Part.set(W.Mode.Bits, W.read(From)); });
  if (Chip.Generation < 10 ||
      (Id != FlatScratchLowId && Id != FlatScratchHighId))
    return {};
  return always([=](Wave &W) {
    Part.set(W.S[sreg::FlatScratch + Id - FlatScratchLowId], W.read(From));
  });
}

static ALUOperation bindIndexing(const check::Instruction &I,
                                 StringRef Action) {
  uint32_t Word = I.Words[0];
  if (Action == "off")
    return always([](Wave &W) { W.Mode.Bits &= ~ModeRegister::GPRIndexing; });
  if (Action == "mode")
    return always([=](Wave &W) { IndexedOperands.set(W.S[sreg::M0], Word); });
  if (I.Operands.empty())
    return {};
  return always(
      [=, TurnsOn = Action == "on", From = asInteger(I.Operands[0])](Wave &W) {
        GPRIndex.set(W.S[sreg::M0], W.read(From));
        if (!TurnsOn)
          return;
        IndexedOperands.set(W.S[sreg::M0], Word >> 8);
        W.Mode.Bits |= ModeRegister::GPRIndexing;
      });
}

ALUOperation alu::bindWaveState(const check::Instruction &I,
                                const Processor &Chip) {
  StringRef Name = I.Name;
  for (StringRef Infix : {"_saveexec", "_wrexec"})
    if (Name.contains(Infix))
      return bindExecUpdate(I, Infix);
  if (Name == "s_getpc_b64" && writesScalar(I))
    return always([To = I.Operands[0].Reg, Next = I.Address + I.Size](Wave &W) {
      W.write(To, Next);
    });
  if (Name == "s_getreg_b32")
    return bindGetReg(I, Chip);
  if (Name == "s_setreg_b32" || Name == "s_setreg_imm32_b32")
    return bindSetReg(I, Chip);
  if (Name == "s_round_mode" || Name == "s_denorm_mode") {
    BitField Part = {Name == "s_round_mode" ? 0u : 4u, 4};
    return always(
        [Part, Value = I.Words[0]](Wave &W) { Part.set(W.Mode.Bits, Value); });
  }
  if (Name.consume_front("s_set_gpr_idx_"))
    return bindIndexing(I, Name);
  return {};
}

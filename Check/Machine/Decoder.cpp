//===- Decoder.cpp - From bytes to instructions ---------------------------===//

#include "Machine/Decoder.h"
#include "Versions.h"
#include "World/Processor.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/bit.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Target/TargetMachine.h"
#include <mutex>

using namespace llvm;
using namespace quadrille;
using namespace quadrille::check;

namespace {

/// A numbered set of registers, as the printer and as MCRegisterInfo call it.
struct RegisterFile {
  StringLiteral Printed, Internal;
  bool IsVector;
  uint16_t First;
};

struct NamedRegister {
  StringLiteral Printed, Internal;
  uint16_t First, Count;
};

} // namespace

static constexpr RegisterFile Files[] = {{"v", "VGPR", true, 0},
                                         {"s", "SGPR", false, 0},
                                         {"a", "AGPR", true, FirstAGPR},
                                         {"ttmp", "TTMP", false, sreg::TTMP0}};

/// Those that nothing can write need no internal name.
static constexpr NamedRegister Names[] = {
    {"vcc", "VCC", sreg::VCC, 2},
    {"exec", "EXEC", sreg::Exec, 2},
    {"m0", "M0", sreg::M0, 1},
    {"flat_scratch", "FLAT_SCR", sreg::FlatScratch, 2},
    {"xnack_mask", "XNACK_MASK", sreg::XnackMask, 2},
    {"null", "", sreg::Null, 1},
    {"src_shared_base", "", sreg::SharedBase, 2},
    {"src_shared_limit", "", sreg::SharedLimit, 2},
    {"src_private_base", "", sreg::PrivateBase, 2},
    {"src_private_limit", "", sreg::PrivateLimit, 2},
    {"src_scc", "", sreg::SCC, 1},
    {"src_vccz", "", sreg::VCCZ, 1},
    {"src_execz", "", sreg::ExecZ, 1}};

/// The dword of \p Named that \p Suffix picks, or else all of it.
static Registers partOf(const NamedRegister &Named, StringRef Suffix) {
  bool IsHigh = Suffix.starts_with_insensitive("_hi");
  bool IsOne = IsHigh || Suffix.starts_with_insensitive("_lo");
  return {false, Registers::Whole, uint16_t(Named.First + IsHigh),
          IsOne ? uint16_t(1) : Named.Count};
}

/// Reads "v3.h", "s[4:7]" or "vcc_lo".
static std::optional<Registers> parsePrinted(StringRef Text) {
  for (const RegisterFile &File : Files) {
    StringRef Rest = Text;
    if (!Rest.consume_front(File.Printed))
      continue;
    bool IsRun = Rest.consume_front("[");
    unsigned First;
    if (Rest.consumeInteger(10, First))
      continue;
    unsigned Last = First;
    if (IsRun && (!Rest.consume_front(":") || Rest.consumeInteger(10, Last) ||
                  !Rest.consume_front("]")))
      continue;
    Registers::Part Half = Rest.consume_front(".l")   ? Registers::Low
                           : Rest.consume_front(".h") ? Registers::High
                                                      : Registers::Whole;
    if (Rest.empty() && Last < FirstAGPR)
      return Registers{File.IsVector, Half, uint16_t(File.First + First),
                       uint16_t(Last - First + 1)};
  }
  for (const NamedRegister &Named : Names)
    if (StringRef Rest = Text; Rest.consume_front(Named.Printed) &&
                               (Rest.empty() || Rest == "_lo" || Rest == "_hi"))
      return partOf(Named, Rest);
  return std::nullopt;
}

/// Reads "VGPR3_HI16", "SGPR4_SGPR5" or "VCC_LO".
static std::optional<Registers> parseInternal(StringRef Name) {
  for (const RegisterFile &File : Files) {
    unsigned First;
    if (StringRef Rest = Name;
        Rest.consume_front(File.Internal) && !Rest.consumeInteger(10, First))
      return Registers{File.IsVector,
                       Rest == "_LO16"   ? Registers::Low
                       : Rest == "_HI16" ? Registers::High
                                         : Registers::Whole,
                       uint16_t(File.First + First),
                       uint16_t(Name.count(File.Internal))};
  }
  for (const NamedRegister &Named : Names)
    if (!Named.Internal.empty() && Name.consume_front(Named.Internal))
      return partOf(Named, Name);
  return std::nullopt;
}

static bool unwrap(StringRef &Text, StringRef Open, StringRef Close) {
  StringRef Inner = Text;
  if (!Inner.consume_front(Open) || !Inner.consume_back(Close))
    return false;
  Text = Inner;
  return true;
}

static bool parseNumber(StringRef Text, Operand &Op) {
  if (Text.contains('.')) {
    // 1 / (2 pi) is printed with as many digits as its operand has.
    constexpr int64_t InverseTurn = 0x3fc45f306dc9c882;
    double Value;
    if (Text.getAsDouble(Value))
      return false;
    Op.Kind = Operand::Real;
    Op.Value =
        Text.starts_with("0.159") ? InverseTurn : bit_cast<int64_t>(Value);
    return true;
  }
  bool IsNegative = Text.consume_front("-");
  uint64_t Size;
  if (Text.getAsInteger(0, Size))
    return false;
  Op.Kind = Text.starts_with("0x") ? Operand::Literal : Operand::Integer;
  Op.Value = int64_t(IsNegative ? -Size : Size);
  return true;
}

static std::optional<Operand> parseOperand(StringRef Text) {
  Operand Op;
  if (Text == "off")
    return Op;
  auto Append = [&](Registers Run) {
    for (unsigned I = 0; I != Run.Count; ++I)
      Op.Dwords.push_back(Run.First + I);
  };
  if (unwrap(Text, "[", "]")) {
    Op.Kind = Operand::List;
    for (StringRef Item : split(Text, ',')) {
      std::optional<Registers> Run = parsePrinted(Item.trim());
      if (!Run)
        return std::nullopt;
      Append(*Run);
    }
    return Op;
  }

  Op.Sext = unwrap(Text, "sext(", ")");
  Op.Neg = unwrap(Text, "neg(", ")") ||
           (Text.size() > 1 && !isDigit(Text[1]) && Text.consume_front("-"));
  Op.Abs = unwrap(Text, "|", "|");
  unwrap(Text, "lit(", ")");
  if (std::optional<Registers> Run = parsePrinted(Text)) {
    Op.Kind = Operand::Register;
    Op.Reg = *Run;
    Append(*Run);
    return Op;
  }
  if (Text.empty() || isAlpha(Text[0]) || !parseNumber(Text, Op))
    return std::nullopt;
  return Op;
}

static Modifier parseModifier(StringRef Text) {
  StringRef Name = Text.take_front(Text.find_first_of(":("));
  StringRef Value = Text.drop_front(Name.size());
  if (!unwrap(Value, "(", ")") && !unwrap(Value, ":[", "]"))
    Value.consume_front(":");
  return {Name.str(), Value.str()};
}

/// Takes a word off \p Text. Brackets hold a word together.
static StringRef takeWord(StringRef &Text) {
  Text = Text.ltrim(" \t,");
  size_t End = 0;
  for (int Depth = 0; End != Text.size(); ++End) {
    char C = Text[End];
    Depth += (C == '(' || C == '[') - (C == ')' || C == ']');
    if (!Depth && (C == ' ' || C == ','))
      break;
  }
  StringRef Word = Text.take_front(End);
  Text = Text.drop_front(End);
  return Word;
}

static void parseInstruction(StringRef Text, check::Instruction &I) {
  StringRef Name = takeWord(Text);
  for (StringRef Suffix : {"_dpp", "_sdwa", "_e32", "_e64"})
    Name.consume_back(Suffix);
  I.Name = Name.consume_front("v_dual_") ? "v_" + Name.str() : Name.str();

  for (StringRef Word = takeWord(Text); !Word.empty(); Word = takeWord(Text)) {
    // Only an image's data can be in the AGPR of that name.
    bool IsA16 =
        Word == "a16" && Name.starts_with("image_") && !I.Operands.empty();
    if (std::optional<Operand> Op = parseOperand(Word); Op && !IsA16)
      I.Operands.push_back(std::move(*Op));
    else
      I.Modifiers.push_back(parseModifier(Word));
  }
}

/// LLVM decodes the reserved selectors of SDWA, but crashes on printing them.
static bool hasReservedSelector(StringRef Opcode, uint32_t Word) {
  if (!Opcode.contains("_sdwa"))
    return false;
  auto IsAllOnes = [&](uint32_t Field) { return (Word & Field) == Field; };
  return IsAllOnes(7 << 16) || IsAllOnes(7 << 24) ||
         (!Opcode.starts_with("V_CMP") &&
          (IsAllOnes(7 << 8) || IsAllOnes(3 << 11)));
}

/// It also crashes on a literal where an encoding can have none: in VOP3 on
/// GFX9, and in the barriers of GFX12.
static bool hasImpossibleLiteral(ArrayRef<uint8_t> Bytes, unsigned Generation) {
  if (Bytes.size() < 8)
    return false;
  uint32_t First = support::endian::read32le(Bytes.data());
  uint32_t Second = support::endian::read32le(Bytes.data() + 4);
  auto IsLiteral = [&](unsigned At) { return (Second >> At & 0x1ff) == 0xff; };
  if (Generation == 9 && First >> 26 == 0x34) {
    unsigned Opcode = First >> 16 & 0x3ff;
    bool WritesScalar = Opcode < 0x100 || Opcode == 0x289;
    return IsLiteral(0) || IsLiteral(9) || IsLiteral(18) ||
           (WritesScalar && Bytes[0] == 0xff);
  }
  bool IsSOP1 = First >> 23 == 0x17d;
  return Generation == 12 && IsSOP1 && Bytes[0] == 0xff && Bytes[1] >= 0x4e &&
         Bytes[1] <= 0x57;
}

Decoder::Decoder(const Processor &Chip) : Chip(Chip) {
  static std::once_flag Registered;
  std::call_once(Registered, LLVMInitializeAMDGPUDisassembler);

  const TargetMachine &TM = Chip.TM;
  Context = createContext(TM, Chip.Subtarget);
  Disassembler.reset(
      TM.getTarget().createMCDisassembler(Chip.Subtarget, *Context));
  Printer.reset(TM.getTarget().createMCInstPrinter(
      TM.getTargetTriple(), 0, asmInfoOf(TM), *TM.getMCInstrInfo(),
      registersOf(TM)));
}

Decoder::~Decoder() = default;

void Decoder::listRegisters(const MCInst &Raw, Instruction &I) const {
  const MCInstrDesc &Desc = Chip.TM.getMCInstrInfo()->get(Raw.getOpcode());
  I.MayLoad = Desc.mayLoad();
  I.MayStore = Desc.mayStore();

  auto Add = [&](SmallVectorImpl<Registers> &To, MCRegister Reg,
                 bool IsImplicit) {
    std::optional<Registers> Run =
        parseInternal(registersOf(Chip.TM).getName(Reg));
    if (!Run)
      return;
    // The tables name the masks of wave64 in either size.
    if (IsImplicit && (Run->First == sreg::VCC || Run->First == sreg::Exec))
      Run->Count = Chip.WaveSize / 32;
    To.push_back(*Run);
  };
  for (unsigned N = 0; N != Raw.getNumOperands(); ++N) {
    // The tied source of a dual issue is decoded without its lowest bit.
    int Tied = Desc.getOperandConstraint(N, MCOI::TIED_TO);
    const MCOperand &Op = Raw.getOperand(Tied < 0 ? N : Tied);
    bool IsKept = I.MayLoad && !I.MayStore && Tied >= 0;
    if (Op.isReg() && !IsKept)
      Add(N < Desc.getNumDefs() ? I.Writes : I.Reads, Op.getReg(), false);
  }
  for (MCPhysReg Reg : Desc.implicit_uses())
    Add(I.Reads, Reg, true);
  for (MCPhysReg Reg : Desc.implicit_defs())
    Add(I.Writes, Reg, true);
}

/// An image's address may be decoded with more registers than it has. Its model
/// knows how many it reads, and checks those.
static void unlistAddress(check::Instruction &I) {
  for (const check::Operand &Address : I.Operands) {
    if (Address.Kind != check::Operand::List)
      continue;
    for (unsigned Dword : Address.Dwords) {
      auto *Read = find_if(I.Reads, [&](Registers Run) {
        return Run.IsVector && Run.First == Dword && Run.Count == 1;
      });
      if (Read != I.Reads.end())
        I.Reads.erase(Read);
    }
  }
}

std::optional<check::Instruction> Decoder::decode(ArrayRef<uint8_t> Bytes,
                                                  uint64_t Address) const {
  if (hasImpossibleLiteral(Bytes, Chip.Generation))
    return std::nullopt;
  MCInst Raw;
  uint64_t Size = 0;
  raw_null_ostream Comments;
  if (Disassembler->getInstruction(Raw, Size, Bytes, Address, Comments) ==
      MCDisassembler::Fail)
    return std::nullopt;

  Instruction I;
  I.Address = Address;
  I.Size = Size;
  for (unsigned N = 0; N != I.Words.size() && N < Size / 4; ++N)
    I.Words[N] = support::endian::read32le(&Bytes[N * 4]);
  if (hasReservedSelector(Chip.TM.getMCInstrInfo()->getName(Raw.getOpcode()),
                          I.Words[1]))
    return std::nullopt;
  listRegisters(Raw, I);

  SmallString<128> Printed;
  raw_svector_ostream OS(Printed);
  Printer->printInst(&Raw, Address, "", Chip.Subtarget, OS);
  I.Text = Printed.str().trim();
  // The printer's only comments are on operands that cannot be.
  if (Printed.str().contains("/*"))
    return std::nullopt;

  auto [First, Second] = StringRef(I.Text).split(" :: ");
  parseInstruction(First, I);
  unlistAddress(I);
  if (!Second.empty()) {
    I.Second = std::make_unique<Instruction>();
    parseInstruction(Second, *I.Second);
  }
  if (I.Name == "ds_swizzle_b32")
    for (Modifier &M : I.Modifiers)
      if (M.Name == "offset")
        M.Text = utostr(I.Words[0] & 0xffff);

  auto IsAGPR = [](const Operand &Op) {
    return Op.isVector() && Op.Reg.First >= FirstAGPR;
  };
  if (any_of(I.Operands, IsAGPR) && !Chip.has("mai-insts"))
    return std::nullopt;
  return I;
}

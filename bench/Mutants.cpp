//===- Mutants.cpp - Wrong code, made on purpose --------------------------===//

#include "Mutants.h"
#include "Versions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCFixup.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/Endian.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace quadrille;

InstructionMutator::InstructionMutator(const check::Processor &Chip)
    : Subtarget(Chip.Subtarget), Instructions(*Chip.TM.getMCInstrInfo()),
      Context(check::createContext(Chip.TM, Subtarget)) {
  const Target &AMDGPU = Chip.TM.getTarget();
  Decoder.reset(AMDGPU.createMCDisassembler(Subtarget, *Context));
  Encoder.reset(AMDGPU.createMCCodeEmitter(Instructions, *Context));
  Printer.reset(AMDGPU.createMCInstPrinter(
      Chip.TM.getTargetTriple(), 0, check::asmInfoOf(Chip.TM), Instructions,
      check::registersOf(Chip.TM)));
}

std::optional<MCInst> InstructionMutator::decode(ArrayRef<char> Bytes) const {
  MCInst Inst;
  uint64_t Size;
  ArrayRef Unsigned(reinterpret_cast<const uint8_t *>(Bytes.data()),
                    Bytes.size());
  if (Decoder->getInstruction(Inst, Size, Unsigned, 0, nulls()) !=
          MCDisassembler::Success ||
      Size != Bytes.size())
    return {};
  return Inst;
}

std::string InstructionMutator::print(const MCInst &Inst) const {
  std::string Text;
  raw_string_ostream OS(Text);
  Printer->printInst(&Inst, 0, "", Subtarget, OS);
  return StringRef(Text).trim().str();
}

void InstructionMutator::changeOperand(MCInst &Inst, check::Dice &Roll) const {
  MCOperand &Operand = Inst.getOperand(Roll.below(Inst.getNumOperands()));
  MCOperand &Other = Inst.getOperand(Roll.below(Inst.getNumOperands()));
  if (Operand.isImm()) {
    Operand.setImm(Operand.getImm() ^
                   1 << Roll.below(isInt<16>(Operand.getImm()) ? 5 : 31));
    return;
  }
  if (!Operand.isReg())
    return;

  // Registers of one file and width have one name but for the numbers.
  auto Shape = [&](MCRegister Reg) {
    std::string Name = Context->getRegisterInfo()->getName(Reg);
    erase_if(Name, isDigit);
    return Name;
  };
  MCRegister Near = Operand.getReg().id() + Roll.among({1, 2, ~0ull, ~1ull});
  if (Other.isReg() && Shape(Other.getReg()) == Shape(Operand.getReg()) &&
      &Other != &Operand)
    std::swap(Operand, Other);
  else if (Near.id() < Context->getRegisterInfo()->getNumRegs() &&
           Shape(Near) == Shape(Operand.getReg()))
    Operand.setReg(Near);
}

void InstructionMutator::changeOperation(MCInst &Inst,
                                         check::Dice &Roll) const {
  static constexpr std::pair<StringLiteral, StringLiteral> Siblings[] = {
      {"_ADD", "_SUB"},   {"_ADD", "_MUL"},    {"_MIN", "_MAX"},
      {"_AND", "_OR"},    {"_OR", "_XOR"},     {"_LSHR", "_ASHR"},
      {"_LSHL", "_LSHR"}, {"_LT_", "_GT_"},    {"_LT_", "_LE_"},
      {"_GT_", "_GE_"},   {"_EQ_", "_NE_"},    {"_I32", "_U32"},
      {"_RCP", "_RSQ"},   {"_FLOOR", "_CEIL"}, {"_SIN", "_COS"},
      {"_EXP", "_LOG"},   {"_FMA", "_MED3"},   {"_WQM", "_MOV"},
      {"SCC0", "SCC1"},   {"_UBYTE", "_SBYTE"}};
  StringRef Name = Instructions.getName(Inst.getOpcode());
  SmallVector<std::string> Candidates;
  for (auto [One, Other] : Siblings)
    for (auto [From, To] : {std::pair(One, Other), std::pair(Other, One)})
      if (auto [Before, After] = Name.split(From); Before != Name)
        Candidates.push_back((Before + To + After).str());
  if (Candidates.empty())
    return;
  StringRef Wanted = Roll.among<std::string>(Candidates);
  for (unsigned Opcode = 0; Opcode != Instructions.getNumOpcodes(); ++Opcode)
    if (Instructions.getName(Opcode) == Wanted &&
        Instructions.get(Opcode).getNumOperands() == Inst.getNumOperands())
      Inst.setOpcode(Opcode);
}

std::optional<std::string>
InstructionMutator::mutate(MutableArrayRef<char> Bytes,
                           check::Dice &Roll) const {
  std::optional<MCInst> Inst = decode(Bytes);
  if (!Inst || !Inst->getNumOperands())
    return {};
  std::string Before = print(*Inst);
  if (Roll.oneIn(10)) {
    constexpr uint32_t Nop = 0xbf800000;
    for (size_t At = 0; At != Bytes.size(); At += 4)
      support::endian::write32le(&Bytes[At], Nop);
    return Before + " is lost";
  }

  if (Roll.oneIn(3))
    changeOperation(*Inst, Roll);
  else
    changeOperand(*Inst, Roll);
  SmallVector<char> Encoded;
  SmallVector<MCFixup> Fixups;
  Encoder->encodeInstruction(*Inst, Encoded, Fixups, Subtarget);
  std::optional<MCInst> Changed =
      Encoded.size() == Bytes.size() ? decode(Encoded) : std::nullopt;
  if (!Changed || print(*Changed) == Before)
    return {};
  copy(Encoded, Bytes.begin());
  return Before + " becomes " + print(*Changed);
}

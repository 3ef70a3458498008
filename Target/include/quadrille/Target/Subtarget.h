//===- Subtarget.h - What Quadrille knows about AMDGPU ----------*- C++ -*-===//
//
// Internal to Quadrille: this header is not installed.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_TARGET_SUBTARGET_H
#define QUADRILLE_TARGET_SUBTARGET_H

#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/RegisterBankInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

namespace quadrille {

struct ImageIntrinsic;
struct NameTables;

enum class Op : uint16_t {
#define OPCODE(Name) Name,
#include "quadrille/Target/Names.def"
  Other
};

enum class MaskOp : uint8_t {
#define MASK_OPCODE(Name, Wave32, Wave64) Name,
#include "quadrille/Target/Names.def"
  Other
};

enum class Family : uint8_t {
#define FAMILY(Name, Prefix) Name,
#include "quadrille/Target/Names.def"
  Other
};

enum class PhysReg : uint8_t {
#define REGISTER(Name) Name,
#include "quadrille/Target/Names.def"
};

enum class RegClass : uint8_t {
#define REGISTER_CLASS(Name) Name,
#include "quadrille/Target/Names.def"
};

enum class Bank : uint8_t {
#define BANK(Name) Name,
#include "quadrille/Target/Names.def"
  None
};

enum class Feature : uint8_t {
#define FEATURE(Name, Key) Name,
#include "quadrille/Target/Names.def"
};

/// Who can see what a selected instruction stores for each of its lanes.
enum class MemoryWrite : uint8_t { None, Private, LDS, Visible };

/// Operands of a selected image instruction that only reads.
struct SelectedImageRead {
  llvm::MachineOperand *Resource;
  llvm::MachineOperand *DMask;
  /// Whether the result is one dword for each bit of the dmask, and no more.
  bool HasDwordPerChannel;
};

/// A typed view of one function's AMDGPU subtarget. Cheap to construct.
class Subtarget {
public:
  explicit Subtarget(const llvm::MachineFunction &MF);

  const llvm::MachineRegisterInfo &MRI;
  const llvm::TargetSubtargetInfo &STI;
  const llvm::TargetInstrInfo &TII;
  const llvm::TargetRegisterInfo &TRI;
  const llvm::RegisterBankInfo &RBI;

  bool has(Feature Wanted) const;

  unsigned opcode(Op O) const { return Opcodes[unsigned(O)]; }
  const llvm::MCInstrDesc &desc(Op O) const { return TII.get(opcode(O)); }
  Op identify(const llvm::MachineInstr &MI) const {
    return Ops[MI.getOpcode()];
  }
  bool is(const llvm::MachineInstr &MI, Op O) const {
    return MI.getOpcode() == opcode(O);
  }
  /// The opcode whose name is that of \p MI's, with \p To for each \p From.
  const llvm::MCInstrDesc &findSibling(const llvm::MachineInstr &MI,
                                       llvm::StringRef From,
                                       llvm::StringRef To) const;
  Family family(const llvm::MachineInstr &MI) const {
    return Families[MI.getOpcode()];
  }

  /// The opcode for this function's wave size.
  const llvm::MCInstrDesc &desc(MaskOp O) const;
  /// Recognizes the opcodes of both wave sizes.
  MaskOp identifyMaskOp(const llvm::MachineInstr &MI) const;

  llvm::MCRegister reg(PhysReg R) const { return Registers[unsigned(R)]; }
  const llvm::TargetRegisterClass &regClass(RegClass RC) const;
  const llvm::RegisterBank &bank(Bank B) const;
  /// The bank that \p Reg was given, or that its class implies.
  Bank bankOf(llvm::Register Reg) const;

  /// Whether \p MO is a register with a value for each lane.
  bool isVectorRegister(const llvm::MachineOperand &MO) const;
  /// The part of \p RC that has no AGPRs. Null if that is empty.
  const llvm::TargetRegisterClass *
  findVGPRClass(const llvm::TargetRegisterClass &RC) const;
  bool isExec(llvm::Register Reg) const {
    return Reg == reg(PhysReg::EXEC) || Reg == reg(PhysReg::EXEC_LO);
  }

  /// Whether min and max quiet a signalling NaN, as they do outside shaders.
  bool usesIEEEMode() const;
  /// Whether the clamp modifier turns a NaN into zero.
  bool clampsNaNToZero() const;

  /// The most VGPRs that let as many waves run at once as \p VGPRs do.
  unsigned maxVGPRsAtOccupancyOf(unsigned VGPRs) const;

  unsigned waveSize() const { return Wave32 ? 32 : 64; }
  llvm::MCRegister exec() const {
    return reg(Wave32 ? PhysReg::EXEC_LO : PhysReg::EXEC);
  }
  llvm::MCRegister vcc() const {
    return reg(Wave32 ? PhysReg::VCC_LO : PhysReg::VCC);
  }
  const llvm::TargetRegisterClass &laneMaskClass() const {
    return regClass(Wave32 ? RegClass::SReg_32 : RegClass::SReg_64);
  }

  /// A class for saved masks, which any instruction accepts.
  const llvm::TargetRegisterClass &savedMaskClass() const {
    return regClass(Wave32 ? RegClass::SReg_32_XM0_XEXEC
                           : RegClass::SReg_64_XEXEC);
  }

  /// Whether \p MI takes its level of detail from neighbouring lanes. That
  /// happens only in pixel shaders.
  bool hasImplicitDerivative(const llvm::MachineInstr &MI) const;
  /// Whether \p MI reads its first input from another lane.
  bool isDPP(const llvm::MachineInstr &MI) const;
  /// Whether \p MI reads its first input from another lane of the quad.
  bool permutesQuad(const llvm::MachineInstr &MI) const;
  /// Whether \p MI reads other lanes, although LLVM does not call it
  /// convergent.
  bool hidesLaneCrossing(const llvm::MachineInstr &MI) const;
  /// A write that no table knows is a visible one. Calls are not looked into.
  MemoryWrite classifyWrite(const llvm::MachineInstr &MI) const;
  /// Whether \p MI loads from an address that nothing holds against a bound.
  bool loadsUnchecked(const llvm::MachineInstr &MI) const;

  /// Whether the processor has an instruction for \p Form.
  bool supports(const ImageIntrinsic &Form) const;
  std::optional<SelectedImageRead> matchImageRead(llvm::MachineInstr &MI) const;
  /// The d16 bit of a selected gather, sample or load.
  llvm::MachineOperand &imageD16Operand(llvm::MachineInstr &Image) const;

private:
  const llvm::Function &F;
  const NameTables &Names;
  // The tables that are read for every instruction.
  llvm::ArrayRef<unsigned> Opcodes, Registers;
  llvm::ArrayRef<Op> Ops;
  llvm::ArrayRef<Family> Families;
  bool Wave32;
};

/// For IR passes, which have no Subtarget.
unsigned getWaveSize(const llvm::TargetSubtargetInfo &STI);
bool hasFeature(const llvm::TargetSubtargetInfo &STI, Feature Wanted);

/// Whether inline assembly holds nothing but comments, as the barriers that
/// drivers put up against optimization do.
bool isEmptyAssembly(llvm::StringRef Text);
bool isEmptyAssembly(const llvm::MachineInstr &Asm);

} // namespace quadrille

#endif // QUADRILLE_TARGET_SUBTARGET_H

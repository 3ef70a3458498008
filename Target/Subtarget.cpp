//===- Subtarget.cpp - What Quadrille knows about AMDGPU ------------------===//

#include "quadrille/Target/Subtarget.h"
#include "NameTables.h"
#include "OpcodeIndex.h"
#include "quadrille/Target/Invariant.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace quadrille;

Subtarget::Subtarget(const MachineFunction &MF)
    : MRI(MF.getRegInfo()), STI(MF.getSubtarget()), TII(*STI.getInstrInfo()),
      TRI(*STI.getRegisterInfo()), RBI(*STI.getRegBankInfo()),
      F(MF.getFunction()), Names(NameTables::get(STI)), Opcodes(Names.Opcodes),
      Registers(Names.Registers), Ops(Names.OpOfOpcode),
      Families(Names.FamilyOfOpcode), Wave32(has(Feature::Wave32)) {}

bool Subtarget::has(Feature Wanted) const {
  return STI.hasFeature(Names.Features[to_underlying(Wanted)]);
}

// GFX12 has neither mode bit.
bool Subtarget::usesIEEEMode() const {
  if (has(Feature::GFX12Insts))
    return false;
  if (Attribute Mode = F.getFnAttribute("amdgpu-ieee"); Mode.isValid())
    return Mode.getValueAsString() == "true";
  return !is_contained({CallingConv::AMDGPU_VS, CallingConv::AMDGPU_LS,
                        CallingConv::AMDGPU_HS, CallingConv::AMDGPU_ES,
                        CallingConv::AMDGPU_GS, CallingConv::AMDGPU_PS,
                        CallingConv::AMDGPU_CS, CallingConv::AMDGPU_CS_Chain,
                        CallingConv::AMDGPU_CS_ChainPreserve},
                       F.getCallingConv());
}

bool Subtarget::clampsNaNToZero() const {
  return has(Feature::GFX12Insts) ||
         F.getFnAttribute("amdgpu-dx10-clamp").getValueAsString() != "false";
}

unsigned Subtarget::maxVGPRsAtOccupancyOf(unsigned VGPRs) const {
  /// Of one SIMD, in wave64.
  struct RegisterFile {
    unsigned Size, Granule, MaxWaves;
  };
  RegisterFile File = has(Feature::MoreVGPRs)     ? RegisterFile{768, 12, 16}
                      : has(Feature::GFX103Insts) ? RegisterFile{512, 8, 16}
                      : has(Feature::GFX10Insts)  ? RegisterFile{512, 4, 20}
                      : has(Feature::GFX90AInsts) ? RegisterFile{512, 8, 8}
                                                  : RegisterFile{256, 4, 10};
  unsigned Scale = Wave32 ? 2 : 1;
  unsigned Size = File.Size * Scale, Granule = File.Granule * Scale;
  unsigned Waves = Size / alignTo(std::max(VGPRs, 1U), Granule);
  return alignDown(Size / std::clamp(Waves, 1U, File.MaxWaves), Granule);
}

const MCInstrDesc &Subtarget::desc(MaskOp O) const {
  static constexpr Op ByWaveSize[][2] = {
#define MASK_OPCODE(Name, Wave32, Wave64) {Op::Wave64, Op::Wave32},
#include "quadrille/Target/Names.def"
  };
  return desc(ByWaveSize[to_underlying(O)][Wave32]);
}

const MCInstrDesc &Subtarget::findSibling(const MachineInstr &MI,
                                          StringRef From, StringRef To) const {
  SmallVector<StringRef> Parts(split(TII.getName(MI.getOpcode()), From));
  std::optional<unsigned> Found = OpcodeIndex(TII).find(join(Parts, To));
  invariant(Found && TII.get(*Found).getNumOperands() <=
                         MI.getDesc().getNumOperands(),
            "an opcode has a sibling with no further operands");
  return TII.get(*Found);
}

MaskOp Subtarget::identifyMaskOp(const MachineInstr &MI) const {
  return Names.MaskOpOfOp[to_underlying(identify(MI))];
}

bool Subtarget::isVectorRegister(const MachineOperand &MO) const {
  if (!MO.isReg() || !MO.getReg())
    return false;
  Register Reg = MO.getReg();
  const TargetRegisterClass *RC = Reg.isVirtual()
                                      ? MRI.getRegClassOrNull(Reg)
                                      : TRI.getPhysRegBaseClass(Reg);
  return RC && TRI.isDivergentRegClass(RC) && Reg != reg(PhysReg::SCC);
}

const TargetRegisterClass *
Subtarget::findVGPRClass(const TargetRegisterClass &RC) const {
  // A class comes before its subclasses, and lists VGPRs before AGPRs.
  for (unsigned ID : seq(TRI.getNumRegClasses()))
    if (const TargetRegisterClass *Part = TRI.getRegClass(ID);
        RC.hasSubClassEq(Part) && Part->isAllocatable() &&
        bankOf(Part->getRegisters().back()) == Bank::VGPR)
      return Part;
  return nullptr;
}

const TargetRegisterClass &Subtarget::regClass(RegClass RC) const {
  return *TRI.getRegClass(Names.RegClasses[to_underlying(RC)]);
}

const RegisterBank &Subtarget::bank(Bank B) const {
  return RBI.getRegBank(Names.Banks[to_underlying(B)]);
}

Bank Subtarget::bankOf(Register Reg) const {
  const RegisterBank *Found = RBI.getRegBank(Reg, MRI, TRI);
  return Found ? Names.BankOfID[Found->getID()] : Bank::None;
}

bool quadrille::hasFeature(const TargetSubtargetInfo &STI, Feature Wanted) {
  return STI.hasFeature(NameTables::get(STI).Features[to_underlying(Wanted)]);
}

unsigned quadrille::getWaveSize(const TargetSubtargetInfo &STI) {
  return hasFeature(STI, Feature::Wave32) ? 32 : 64;
}

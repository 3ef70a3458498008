//===- HalfRegisters.cpp - Keep the high half of a register high ----------===//
//
// Stock pass: instruction-select
// Trigger:    With real 16-bit registers, a half is selected as a copy of a
//             sub-register. But an SGPR has no halves, and some instructions
//             ask for a 16-bit input in a whole VGPR. The selector then sees a
//             copy within one class and removes it, sub-register and all, so
//             that the high half reads as the low one.
// Remedy:     Turn a scalar high half into a shift, give vector halves a 16-bit
//             class, and show the mix instructions which half they read.
// Upstream:   llvm/llvm-project pull requests 171653 and 188287, for halves of
//             SGPRs
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Generic.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace llvm::MIPatternMatch;
using namespace quadrille;

namespace {

class HalfSplitter {
public:
  HalfSplitter(MachineFunction &MF, const Subtarget &ST)
      : ST(ST), MRI(MF.getRegInfo()), B(MF) {}

  Outcome visit(MachineInstr &MI);

private:
  void splitUnmerge(GUnmerge &Unmerge);
  /// Gives \p Half, which is a part of \p Dword, a class that is 16 bits wide.
  void constrainHalf(Register Half, Register Dword, bool IsHigh);
  DstOp inBankOf(Register Reg, LLT Ty) const {
    return {&ST.bank(ST.bankOf(Reg)), Ty};
  }
  Register bitcast(Register Dword, LLT Ty) {
    return MRI.getType(Dword) == Ty
               ? Dword
               : B.buildBitcast(inBankOf(Dword, Ty), Dword).getReg(0);
  }
  Register shiftDown(Register Dword);

  const Subtarget &ST;
  MachineRegisterInfo &MRI;
  MachineIRBuilder B;
};

} // namespace

Register HalfSplitter::shiftDown(Register Dword) {
  Register Bits = bitcast(Dword, S32);
  DstOp Result = inBankOf(Dword, S32);
  return B.buildLShr(Result, Bits, B.buildConstant(Result, 16)).getReg(0);
}

/// Whether \p MI is an extension that will become part of mix instructions.
static bool isMixInput(const MachineInstr &MI, const MachineRegisterInfo &MRI) {
  return MI.getOpcode() == TargetOpcode::G_FPEXT &&
         all_of(MRI.use_nodbg_instructions(MI.getOperand(0).getReg()),
                [](const MachineInstr &User) {
                  return User.getOpcode() == TargetOpcode::G_FMA ||
                         User.getOpcode() == TargetOpcode::G_FMAD;
                });
}

void HalfSplitter::constrainHalf(Register Half, Register Dword, bool IsHigh) {
  const TargetRegisterClass &Narrow = ST.regClass(RegClass::VGPR_16);
  MRI.setRegClass(Half, &Narrow);

  // A mix instruction takes the whole register, and picks a half itself. These
  // are the forms in which the selector knows which.
  for (MachineOperand &Use :
       make_early_inc_range(MRI.use_nodbg_operands(Half))) {
    if (!isMixInput(*Use.getParent(), MRI) ||
        MRI.getType(Dword).getSizeInBits() != 32)
      continue;
    B.setInstrAndDebugLoc(*Use.getParent());
    if (IsHigh) {
      Use.setReg(
          B.buildTrunc(inBankOf(Dword, S16), shiftDown(Dword)).getReg(0));
      MRI.setRegClass(Use.getReg(), &Narrow);
    } else {
      Use.setReg(
          B.buildUnmerge({&ST.bank(Bank::VGPR), S16}, bitcast(Dword, V2S16))
              .getReg(0));
    }
  }
}

void HalfSplitter::splitUnmerge(GUnmerge &Unmerge) {
  Register Source = Unmerge.getSourceReg();
  B.setInstrAndDebugLoc(Unmerge);
  SmallVector<Register> Dwords;
  if (Unmerge.getNumDefs() == 2)
    Dwords.push_back(Source);
  else
    for (const MachineOperand &Part :
         B.buildUnmerge({&ST.bank(ST.bankOf(Source)),
                         MRI.getType(Source).isVector() ? V2S16 : S32},
                        Source)
             ->defs())
      Dwords.push_back(Part.getReg());

  for (auto [I, Dword] : enumerate(Dwords)) {
    Register Low = Unmerge.getReg(2 * I), High = Unmerge.getReg(2 * I + 1);
    B.setInstrAndDebugLoc(Unmerge);
    if (ST.bankOf(Source) == Bank::SGPR) {
      B.buildTrunc(Low, bitcast(Dword, S32));
      B.buildTrunc(High, shiftDown(Dword));
    } else {
      B.buildUnmerge({Low, High}, Dword);
      constrainHalf(Low, Dword, /*IsHigh=*/false);
      constrainHalf(High, Dword, /*IsHigh=*/true);
    }
  }
  Unmerge.eraseFromParent();
}

Outcome HalfSplitter::visit(MachineInstr &MI) {
  if (!isa<GUnmerge, GTrunc>(MI))
    return Outcome::Unchanged;
  auto [Result, Source] = MI.getFirst2Regs();
  LLT Ty = MRI.getType(Result);
  if (auto *Unmerge = dyn_cast<GUnmerge>(&MI)) {
    if (Ty != S16 || MI.getNumDefs() % 2)
      return Outcome::Unchanged;
    splitUnmerge(*Unmerge);
    return Outcome::Erased;
  }
  if (ST.bankOf(Result) != Bank::VGPR || Ty.getSizeInBits() > 16)
    return Outcome::Unchanged;
  if (Ty == S16) {
    Register Shifted;
    bool IsHigh =
        mi_match(Source, MRI, m_GLShr(m_Reg(Shifted), m_SpecificICst(16)));
    constrainHalf(Result, IsHigh ? Shifted : Source, IsHigh);
    return Outcome::Changed;
  }

  // The selector would put a narrower value in half a register, and its readers
  // want a whole one.
  B.setInstrAndDebugLoc(MI);
  auto Dword = B.buildAnyExtOrTrunc(inBankOf(Result, S32), Source);
  constrainSelectedInstRegOperands(
      *B.buildInstr(ST.opcode(Op::V_MOV_B32_e32), {Result}, {Dword}), ST.TII,
      ST.TRI, ST.RBI);
  MI.eraseFromParent();
  return Outcome::Erased;
}

Guard quadrille::guardHalfRegisters(MachineFunction &MF, const Subtarget &ST) {
  if (!ST.has(Feature::RealTrue16))
    return {};
  return [Splitter = std::make_shared<HalfSplitter>(MF, ST)](MachineInstr &MI) {
    return Splitter->visit(MI);
  };
}

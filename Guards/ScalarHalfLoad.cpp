//===- ScalarHalfLoad.cpp - A load into half an SGPR ----------------------===//
//
// Stock pass: instruction-select
// Trigger:    With real 16-bit registers, a uniform load of 16 bits, which the
//             legalizer makes of a vector such as <2 x i8>. No scalar
//             instruction writes half a register.
// Remedy:     Load into a whole register, and truncate.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Generic.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

Guard quadrille::guardScalarHalfLoad(MachineFunction &MF, const Subtarget &ST) {
  if (!ST.has(Feature::RealTrue16))
    return {};
  return Guard({G_LOAD, G_SEXTLOAD, G_ZEXTLOAD}, [&MF, &ST](MachineInstr &MI) {
    auto *Load = cast<GAnyLoad>(&MI);
    if (ST.MRI.getType(Load->getDstReg()) != S16 ||
        ST.bankOf(Load->getDstReg()) != Bank::SGPR)
      return Outcome::Unchanged;
    MachineIRBuilder B(MI);
    DstOp Dword(&ST.bank(Bank::SGPR), S32);
    MachineMemOperand &Memory = Load->getMMO();
    MachineInstrBuilder Bits;
    if (ST.has(Feature::GFX12Insts)) {
      Bits = B.buildLoadInstr(MI.getOpcode(), Dword, Load->getPointerReg(),
                              Memory);
    } else {
      // Here a load is scalar only if it is aligned to a dword.
      Bits = B.buildLoad(Dword, Load->getPointerReg(),
                         *MF.getMachineMemOperand(&Memory, 0, S32));
      unsigned Width = Memory.getMemoryType().getSizeInBits();
      if (isa<GSExtLoad>(MI))
        Bits = B.buildSExtInReg(Dword, Bits, Width);
      if (isa<GZExtLoad>(MI))
        Bits = B.buildAnd(
            Dword, Bits,
            B.buildConstant(Dword, maskTrailingOnes<uint32_t>(Width)));
    }
    B.buildTrunc(Load->getDstReg(), Bits);
    MI.eraseFromParent();
    return Outcome::Erased;
  });
}

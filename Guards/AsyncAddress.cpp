//===- AsyncAddress.cpp - The LDS address of an asynchronous copy ---------===//
//
// Stock pass: regbankselect
// Trigger:    An asynchronous copy to or from LDS whose address there is
//             uniform. It leaves that in an SGPR, which the instruction cannot
//             read.
// Remedy:     Copy the address to a VGPR.
// Upstream:   None known.
// LLVM:       22
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Generic.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace quadrille;

Guard quadrille::guardAsyncAddress(MachineFunction &MF, const Subtarget &ST) {
  if (!ST.has(Feature::GFX12Insts))
    return {};
  return [&MRI = MF.getRegInfo(), &ST](MachineInstr &MI) {
    const auto *Call = dyn_cast<GIntrinsic>(&MI);
    if (!Call || Call->getNumExplicitDefs() || Call->getNumOperands() < 3 ||
        !Intrinsic::getBaseName(Call->getIntrinsicID()).contains(".async."))
      return Outcome::Unchanged;
    MachineOperand &Address = MI.getOperand(2);
    LLT Local = LLT::pointer(AMDGPUAS::LOCAL_ADDRESS, 32);
    if (!Address.isReg() || MRI.getType(Address.getReg()) != Local ||
        ST.bankOf(Address.getReg()) != Bank::SGPR)
      return Outcome::Unchanged;
    Address.setReg(
        MachineIRBuilder(MI).buildCopy(Local, Address.getReg()).getReg(0));
    MRI.setRegBank(Address.getReg(), ST.bank(Bank::VGPR));
    return Outcome::Changed;
  };
}

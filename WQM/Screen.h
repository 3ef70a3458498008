//===- Screen.h - The mark on an address that is safe in WQM ----*- C++ -*-===//
//
// quadrille-screen-helper-loads passes the address of a load through inline
// assembly that is only a comment. Unlike metadata, that lasts whatever becomes
// of the load.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_WQM_SCREEN_H
#define QUADRILLE_WQM_SCREEN_H

#include "Calls/GarbageFlow.h"
#include "llvm/CodeGen/MachineInstr.h"
#include "llvm/IR/IRBuilder.h"

namespace quadrille::wqm {

/// Whether a load may fault if it is given garbage for \p Operand.
bool isAddressOrDescriptor(const llvm::Value *Operand);

/// Whether \p I is a load that garbage may lead astray, with no screen ahead.
bool needsScreen(const llvm::Instruction &I, const GarbageFlow &Flow);

/// Returns \p Address, as one that no helper with garbage loads from.
llvm::Value *markScreened(llvm::Value *Address, llvm::IRBuilderBase &B);

bool isScreen(const llvm::MachineInstr &MI);

/// Empties \p Screen, so that an object file takes no assembly parser.
void lowerScreen(llvm::MachineInstr &Screen);

} // namespace quadrille::wqm

#endif // QUADRILLE_WQM_SCREEN_H

//===- ResizedPointer.cpp - A cast of a pointer may lose bits -------------===//
//
// Stock pass: amdgpu-prelegalizer-combiner
// Trigger:    A ptrtoint and an inttoptr in a row, of which the first
//             truncates. It cancels them.
// Remedy:     Truncate with an instruction of its own.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

Guard quadrille::guardResizedPointer(MachineFunction &, const Subtarget &) {
  return Guard({G_INTTOPTR, G_PTRTOINT}, [](MachineInstr &MI) {
    auto [Result, To, Input, From] = MI.getFirst2RegLLTs();
    if (To.getScalarSizeInBits() >= From.getScalarSizeInBits())
      return Outcome::Unchanged;
    MachineIRBuilder B(MI);
    if (MI.getOpcode() == G_PTRTOINT)
      B.buildTrunc(
          Result, B.buildPtrToInt(
                      To.changeElementSize(From.getScalarSizeInBits()), Input));
    else
      B.buildIntToPtr(
          Result, B.buildTrunc(From.changeElementSize(To.getScalarSizeInBits()),
                               Input));
    MI.eraseFromParent();
    return Outcome::Erased;
  });
}

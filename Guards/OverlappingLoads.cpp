//===- OverlappingLoads.cpp - A distance in bytes is no index -------------===//
//
// Stock pass: amdgpu-prelegalizer-combiner, amdgpu-postlegalizer-combiner
// Trigger:    An OR of shifted loads of 16 bits or more, one byte apart. They
//             take those for neighbours, and make one load.
// Remedy:     Put a hint that says nothing on the address of an unaligned load.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Vectors.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

Guard quadrille::guardOverlappingLoads(MachineFunction &, const Subtarget &ST) {
  return Guard({G_LOAD}, [&ST](MachineInstr &MI) {
    auto &Load = cast<GLoad>(MI);
    if (Load.getMMO().getAlign() > 1 ||
        ST.MRI.getType(Load.getDstReg()).getScalarSizeInBits() < 16 ||
        all_of(ST.MRI.use_nodbg_instructions(Load.getDstReg()),
               IsaPred<GStore>))
      return Outcome::Unchanged;
    MachineIRBuilder B(MI);
    MI.getOperand(1).setReg(buildOpaque(Load.getPointerReg(), B));
    return Outcome::Changed;
  });
}

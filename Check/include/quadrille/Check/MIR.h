//===- MIR.h - Same values before and after a rule? -------------*- C++ -*-===//
//
// Runs two versions of a function of generic MIR on the same made-up inputs.
//
// The inputs are memory, and the physical registers that the entry block
// copies from; an SGPR is the same in every lane. G_IMPLICIT_DEF is undef, and
// no input. What is compared is memory, exports, which lanes survive, the last
// copy to each physical register, and the virtual registers that an S_NOP or a
// return has as implicit operands.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_CHECK_MIR_H
#define QUADRILLE_CHECK_MIR_H

#include "quadrille/Check/Check.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace quadrille::check {

/// Whether \p After does only what \p Before allows. Both have to pass the
/// machine verifier. An opcode with no model is not judged, and nor is a
/// function that has nothing to compare.
Report checkRewrite(const llvm::MachineFunction &Before,
                    const llvm::MachineFunction &After,
                    const CheckOptions &Options = {});

/// Likewise for \p MF before and after a call of \p Rewrite, which changes it.
Report checkRewrite(const llvm::MachineFunction &MF,
                    llvm::function_ref<void()> Rewrite,
                    const CheckOptions &Options = {});

} // namespace quadrille::check

#endif // QUADRILLE_CHECK_MIR_H

//===- RegBankSelect.h - Register banks from uniformity ---------*- C++ -*-===//

#ifndef QUADRILLE_REGBANKSELECT_REGBANKSELECT_H
#define QUADRILLE_REGBANKSELECT_REGBANKSELECT_H

namespace llvm {
class Pass;
} // namespace llvm

namespace quadrille {

/// quadrille-regbankselect: takes the place of LLVM's regbankselect, after
/// amdgpu-global-isel-divergence-lowering. Stock passes get some of its output
/// wrong without the passes below. The guard is in Quadrille::Legalizer.
///
/// Needs: quadrille-half-registers, quadrille-or-guard.
llvm::Pass *createRegBankSelectPass();

/// quadrille-half-registers: keeps the selector from reading the high half of a
/// register as the low one. Runs last before instruction selection.
llvm::Pass *createHalfRegistersPass();

} // namespace quadrille

#endif // QUADRILLE_REGBANKSELECT_REGBANKSELECT_H

//===- RegBankSelect.h - Register banks from uniformity ---------*- C++ -*-===//

#ifndef QUADRILLE_REGBANKSELECT_REGBANKSELECT_H
#define QUADRILLE_REGBANKSELECT_REGBANKSELECT_H

namespace llvm {
class Pass;
} // namespace llvm

namespace quadrille {

/// quadrille-regbankselect: takes the place of LLVM's regbankselect, after
/// amdgpu-global-isel-divergence-lowering.
llvm::Pass *createRegBankSelectPass();

} // namespace quadrille

#endif // QUADRILLE_REGBANKSELECT_REGBANKSELECT_H

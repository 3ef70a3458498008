//===- RegBankSelect.h - Register banks from uniformity ---------*- C++ -*-===//

#ifndef QUADRILLE_REGBANKSELECT_REGBANKSELECT_H
#define QUADRILLE_REGBANKSELECT_REGBANKSELECT_H

#include "quadrille/Guards/Guards.h"

namespace quadrille {

/// quadrille-regbankselect: takes the place of LLVM's regbankselect, after
/// amdgpu-global-isel-divergence-lowering. Stock passes get some of its output
/// wrong without the passes below.
///
/// Needs: quadrille-half-registers, quadrille-bit-test-guard,
/// quadrille-fold-guard.
llvm::Pass *createRegBankSelectPass();

} // namespace quadrille

#endif // QUADRILLE_REGBANKSELECT_REGBANKSELECT_H

/*===- C.h - Quadrille for users of LLVM's C API ----------------*- C -*-===*/

#ifndef QUADRILLE_PIPELINE_C_H
#define QUADRILLE_PIPELINE_C_H

#include "llvm-c/TargetMachine.h"

LLVM_C_EXTERN_C_BEGIN

typedef struct QuadrilleOpaqueHandle *QuadrilleHandleRef;

/* Each changes one default of quadrille::Options. */
enum QuadrilleFlag {
  QuadrilleNoCalls = 1 << 0,
  QuadrilleNoImages = 1 << 1,
  QuadrilleNoLegalizer = 1 << 2,
  QuadrilleNoRegBanks = 1 << 3,
  QuadrilleNoCombiner = 1 << 4,
  QuadrilleNoWQM = 1 << 5,
  QuadrilleVerify = 1 << 6,
  QuadrilleFoldNegativeLod = 1 << 7,
  QuadrilleFewestSwitches = 1 << 8,
  QuadrilleAbortOnFallback = 1 << 9
};

/* Turns on GlobalISel and Quadrille for TM, as quadrille::enable does.
   Flags is zero, or QuadrilleFlag values joined with |. */
QuadrilleHandleRef QuadrilleEnable(LLVMTargetMachineRef TM, unsigned Flags);

/* Likewise, but leaves out some rules, peepholes and guards, as
   Options::DisabledRules does. Rules is their names with commas between them,
   or null. */
QuadrilleHandleRef QuadrilleEnableWithoutRules(LLVMTargetMachineRef TM,
                                               unsigned Flags,
                                               const char *Rules);

/* Turns them off again. The target machine may be disposed of already. */
void QuadrilleDisable(QuadrilleHandleRef Handle);

LLVM_C_EXTERN_C_END

#endif /* QUADRILLE_PIPELINE_C_H */

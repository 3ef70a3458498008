//===- QuadCopies.h - Callees that leave WQM to the caller ------*- C++ -*-===//
//
// A function that turns on whole quads cannot tell helpers from lanes that took
// the other side of a branch in its caller, and would overwrite the registers
// of those. Only the outermost function knows, so only that one enters WQM.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_WQM_CALLS_QUADCOPIES_H
#define QUADRILLE_WQM_CALLS_QUADCOPIES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SetVector.h"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace quadrille::wqm {

/// The functions that call llvm.amdgcn.wqm, themselves or through others.
llvm::SetVector<llvm::Function *> findWQMRequesters(llvm::Module &M);

/// Where one of \p Shaders calls such a function, and helpers may run it, makes
/// it call a copy that runs with the lanes that it is given.
void callQuadCopies(llvm::Module &M, llvm::ArrayRef<llvm::Function *> Shaders);

} // namespace quadrille::wqm

#endif // QUADRILLE_WQM_CALLS_QUADCOPIES_H

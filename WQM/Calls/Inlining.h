//===- Inlining.h - Bring callees into a shader -----------------*- C++ -*-===//

#ifndef QUADRILLE_WQM_CALLS_INLINING_H
#define QUADRILLE_WQM_CALLS_INLINING_H

#include "Traits.h"

namespace quadrille::wqm {

/// Makes direct calls of those in \p F that go through an alias, or choose
/// among a few functions.
void resolveCallees(llvm::Function &F);

/// Inlines the callees that no copy can make right for helper lanes.
void inlineWhereNeeded(llvm::Function &Shader, const ModuleTraits &Known);

} // namespace quadrille::wqm

#endif // QUADRILLE_WQM_CALLS_INLINING_H

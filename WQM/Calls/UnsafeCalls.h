//===- UnsafeCalls.h - Whether helpers can do without them ------*- C++ -*-===//

#ifndef QUADRILLE_WQM_CALLS_UNSAFECALLS_H
#define QUADRILLE_WQM_CALLS_UNSAFECALLS_H

#include "Traits.h"

namespace quadrille::wqm {

/// Whether nothing that helper lanes do in \p Shader depends on a call that
/// they must not make. It may steer a branch around a store, say, which the
/// analysis of MIR would take for a need.
bool canHelpersSkipUnsafeCalls(llvm::Function &Shader,
                               const ModuleTraits &Known);

} // namespace quadrille::wqm

#endif // QUADRILLE_WQM_CALLS_UNSAFECALLS_H

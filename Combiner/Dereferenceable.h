//===- Dereferenceable.h - Memory that can be read at any time --*- C++ -*-===//

#ifndef QUADRILLE_COMBINER_DEREFERENCEABLE_H
#define QUADRILLE_COMBINER_DEREFERENCEABLE_H

#include "llvm/CodeGen/MachineFunction.h"

namespace quadrille {

/// Whether \p Memory can be read anywhere in \p MF without a fault. Its own
/// flag does not tell: a merged load gets that of its first part, and every
/// buffer load has it.
bool isAlwaysReadable(const llvm::MachineMemOperand &Memory,
                      const llvm::MachineFunction &MF);

} // namespace quadrille

#endif // QUADRILLE_COMBINER_DEREFERENCEABLE_H

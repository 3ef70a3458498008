//===- Garbage.h - Values that helper lanes do not have ---------*- C++ -*-===//

#ifndef QUADRILLE_WQM_GARBAGE_H
#define QUADRILLE_WQM_GARBAGE_H

#include "Code.h"

namespace quadrille::wqm {

/// The instructions that read what one of \p Skipped has made, or what was
/// computed from that in registers. The data of a store does not count, and the
/// value of one live lane is good for all.
llvm::BitVector findReadersOfGarbage(const Code &C,
                                     llvm::ArrayRef<Index> Skipped);

} // namespace quadrille::wqm

#endif // QUADRILLE_WQM_GARBAGE_H

//===- Garbage.h - Values that helper lanes do not have ---------*- C++ -*-===//

#ifndef QUADRILLE_WQM_GARBAGE_H
#define QUADRILLE_WQM_GARBAGE_H

#include "Stack.h"

namespace quadrille::wqm {

/// How sure it is that helper lanes lack a value.
enum class Garbage : uint8_t {
  No,
  /// It comes from a call, the stack or LDS. If helpers need it after all, they
  /// can be made to compute it.
  Maybe,
  /// It is an address, and no helper that has garbage for it will load from it.
  Screened,
  /// It comes from one live lane, in a branch that may have had none.
  IfAlone,
  /// It comes from an atomic.
  Yes,
};

struct GarbageRead {
  Garbage Level = Garbage::No;
  /// A descriptor or a scalar address is among what is garbage.
  bool IsInScalar = false;
};

/// For each instruction, whether it reads something that was computed from the
/// result of one of \p Skipped: atomics, and calls that helpers must not make.
std::vector<GarbageRead> findReadsOfGarbage(const Code &C,
                                            const StackLayout &Stack,
                                            llvm::ArrayRef<Index> Skipped);

} // namespace quadrille::wqm

#endif // QUADRILLE_WQM_GARBAGE_H

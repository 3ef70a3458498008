//===- GarbageShadow.h - Which lanes do have garbage ------------*- C++ -*-===//
//
// GarbageFlow says what may be garbage. Where a select or a join has a sound
// side too, only the lane knows which it took. So it computes a flag beside the
// value.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_WQM_GARBAGESHADOW_H
#define QUADRILLE_WQM_GARBAGESHADOW_H

#include "Calls/GarbageFlow.h"

namespace quadrille::wqm {

/// Whether \p F has helper lanes, and results that they do not get.
bool mayMeetGarbage(const llvm::Function &F);

/// Whether garbage can matter to what \p F needs helper lanes for.
bool reachesHelperWork(const llvm::Function &F, const GarbageFlow &Flow);

/// Whether \p I moves values between lanes in a pattern that is a constant.
bool isFixedPermute(const llvm::Instruction &I);

/// For each of \p Readers, an i1 ahead of it. That is false in the lanes where
/// no operand would be garbage, even if the lane is a helper. The caller has to
/// screen a load among them, unless its flag is the constant true.
llvm::SmallVector<llvm::Value *>
buildShadows(llvm::ArrayRef<llvm::Instruction *> Readers);

} // namespace quadrille::wqm

#endif // QUADRILLE_WQM_GARBAGESHADOW_H

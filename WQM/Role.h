//===- Role.h - What an instruction needs, taken by itself ------*- C++ -*-===//

#ifndef QUADRILLE_WQM_ROLE_H
#define QUADRILLE_WQM_ROLE_H

#include "quadrille/Target/Subtarget.h"

namespace quadrille::wqm {

/// "Before WQM work" means that some path leads from the instruction to one
/// that must run with helper lanes.
enum class Role : uint8_t {
  /// Does the same under any EXEC.
  Scalar,
  /// Acts even when EXEC is zero, so it stays out of exact windows that may be
  /// empty.
  ScalarEffect,
  /// Works on each active lane, in whichever mode its readers need.
  Vector,
  /// Like Vector, but costs bandwidth for each helper lane.
  Read,
  /// Would do harm on garbage from helper lanes, such as a stray address.
  /// Before
  /// WQM work it runs in WQM, on inputs that were computed there.
  Trusting,
  /// Mixes lanes, so it is Trusting too.
  CrossLane,
  /// Data flow if a load in WQM may read it. Otherwise a VisibleWrite.
  LDSWrite,
  /// Always exact, even if helper lanes read its result.
  VisibleWrite,
  /// Of a function that may write to memory.
  Call,
  /// Writes EXEC or ends its block. Before WQM work it steers helpers too.
  Control,
  Demote,
  /// Hands EXEC to other code, so it is exact.
  Return,
};

/// Whether \p MI reads EXEC, and has no implicit effect but what its opcode
/// says. Then only its results need a look, which saves most of the pass's
/// cache misses.
bool isPlainVectorInstr(const llvm::MachineInstr &MI, const Subtarget &ST);

Role classify(const llvm::MachineInstr &MI, const Subtarget &ST);

inline bool dependsOnExec(Role R) { return R > Role::ScalarEffect; }

} // namespace quadrille::wqm

#endif // QUADRILLE_WQM_ROLE_H

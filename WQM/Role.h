//===- Role.h - What an instruction needs, taken by itself ------*- C++ -*-===//

#ifndef QUADRILLE_WQM_ROLE_H
#define QUADRILLE_WQM_ROLE_H

#include "quadrille/Target/Invariant.h"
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
  /// Would do harm on garbage from helper lanes, such as a stray address. So
  /// before WQM work it runs in WQM, on inputs that were computed there.
  Unchecked,
  /// Mixes lanes, so it gets the same care.
  CrossLane,
  /// Data flow if a load in WQM may read it. Otherwise a VisibleWrite.
  LDSWrite,
  /// Always exact, even if helper lanes read its result.
  VisibleWrite,
  /// A call, or inline assembly. Exact unless helper lanes need what it does.
  Call,
  /// Writes EXEC or ends its block. Before WQM work it steers helpers too.
  Control,
  Demote,
  /// Hands EXEC to other code, so it is exact.
  Return,
};
static_assert(isAscending({Role::Scalar, Role::ScalarEffect, Role::Vector,
                           Role::Read, Role::Unchecked, Role::CrossLane,
                           Role::LDSWrite, Role::VisibleWrite, Role::Call,
                           Role::Control, Role::Demote, Role::Return}),
              "ranges of roles are tested with < and >");

/// The operands among which are all that \p MI writes, and any read of SCC. For
/// most vector instructions that is just the results, which saves cache misses.
llvm::ArrayRef<llvm::MachineOperand>
operandsWithEffects(const llvm::MachineInstr &MI, const Subtarget &ST);

Role classify(const llvm::MachineInstr &MI, const Subtarget &ST);

inline bool dependsOnExec(Role R) { return R > Role::ScalarEffect; }

inline bool readsOneLane(Op O) {
  return O == Op::V_READFIRSTLANE_B32 || O == Op::V_READLANE_B32;
}

/// These read the whole quad's share of an attribute, in strict WQM.
inline bool loadsParameter(Op O) {
  return O == Op::DS_DIRECT_LOAD || O == Op::DS_PARAM_LOAD ||
         O == Op::LDS_DIRECT_LOAD || O == Op::LDS_PARAM_LOAD;
}

inline bool isKillOrDemote(Op O) {
  return O == Op::SI_DEMOTE_I1 || O == Op::SI_KILL_I1_TERMINATOR ||
         O == Op::SI_KILL_F32_COND_IMM_TERMINATOR;
}

inline bool initializesExec(Op O) {
  return O == Op::SI_INIT_EXEC || O == Op::SI_INIT_EXEC_FROM_INPUT ||
         O == Op::SI_INIT_WHOLE_WAVE;
}

} // namespace quadrille::wqm

#endif // QUADRILLE_WQM_ROLE_H

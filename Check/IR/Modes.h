//===- Modes.h - Which lanes an instruction runs in -------------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_IR_MODES_H
#define QUADRILLE_CHECK_IR_MODES_H

#include "llvm/ADT/DenseMap.h"

namespace llvm {
class Function;
class Instruction;
} // namespace llvm

namespace quadrille::check::ir {

/// The lanes that run an instruction, besides those that control flow brought.
enum class Strictness : uint8_t { None, Quad, Wave };

/// An instruction whose result has readers of two kinds may be compiled for
/// either, so only one with readers of a single kind can count on other lanes.
struct Mode {
  Strictness Strict = Strictness::None;
  /// A compiler may also carry the extra lanes back through a phi.
  Strictness AtMost = Strictness::None;
  bool FeedsOnlyStrict = false;
  bool FeedsOnlyWQM = false;
};

/// Leaves out what has the default mode. \p HasDerivatives says whether
/// implicit derivatives ask for helper lanes.
llvm::DenseMap<const llvm::Instruction *, Mode>
findModes(const llvm::Function &F, bool HasDerivatives);

bool asksForHelpers(const llvm::Instruction &I, bool HasDerivatives);

} // namespace quadrille::check::ir

#endif // QUADRILLE_CHECK_IR_MODES_H

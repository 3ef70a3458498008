//===- Attachment.h - What enable() leaves in a TargetMachine ---*- C++ -*-===//

#ifndef QUADRILLE_PIPELINE_HOOKS_ATTACHMENT_H
#define QUADRILLE_PIPELINE_HOOKS_ATTACHMENT_H

#include "quadrille/Pipeline/Pipeline.h"

namespace quadrille {

/// Makes \p Chosen the options of \p TM for as long as they live, and turns
/// GlobalISel on.
void attach(llvm::TargetMachine &TM,
            const std::shared_ptr<const Options> &Chosen);

struct AttachedOptions {
  /// Those of the newest handle, if this copy of Quadrille made it.
  std::shared_ptr<const Options> Ours;
  /// Whether another copy of Quadrille in this process made it.
  bool IsForeign = false;
};

/// Forgets the handles of \p TM that have gone, undoes what they did to its
/// choice of selector, and returns what is left.
AttachedOptions settleHandles(llvm::TargetMachine &TM);

} // namespace quadrille

#endif // QUADRILLE_PIPELINE_HOOKS_ATTACHMENT_H

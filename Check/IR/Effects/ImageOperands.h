//===- ImageOperands.h - Where an image intrinsic has what ------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_IR_EFFECTS_IMAGEOPERANDS_H
#define QUADRILLE_CHECK_IR_EFFECTS_IMAGEOPERANDS_H

#include "World/Resources.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class IntrinsicInst;
} // namespace llvm

namespace quadrille::check::ir {

/// The numbers of the operands, from the name and the signature.
struct ImageOperands {
  enum {
    Sample,
    Gather,
    LevelOfDetail,
    Load,
    LoadSamples,
    Store,
    ResourceInfo,
    Update
  } Kind;
  /// Of an atomic.
  llvm::StringRef Operation;
  Dimension Dim;

  std::optional<unsigned> Mask, Offset, Bias, Compare, Gradients;
  unsigned Coordinates;
  std::optional<unsigned> Level, Clamp, Mip;
  /// The sampler and unorm follow it, if there are any.
  unsigned Descriptor;
  bool HasLevelZero = false;

  /// None if \p Call is no image intrinsic that we know.
  static std::optional<ImageOperands> of(const llvm::IntrinsicInst &Call);

  bool hasSampler() const { return Kind <= LevelOfDetail; }
  bool takesDerivatives() const {
    return hasSampler() && !Level && !HasLevelZero && !Gradients;
  }
};

} // namespace quadrille::check::ir

#endif // QUADRILLE_CHECK_IR_EFFECTS_IMAGEOPERANDS_H

//===- Promise.h - What attributes and metadata say of a value --*- C++ -*-===//

#ifndef QUADRILLE_CHECK_IR_PROMISE_H
#define QUADRILLE_CHECK_IR_PROMISE_H

#include "World/Scalar.h"
#include "llvm/ADT/FloatingPointMode.h"
#include "llvm/IR/Attributes.h"
#include "llvm/IR/ConstantRange.h"

namespace llvm {
class Instruction;
} // namespace llvm

namespace quadrille::check::ir {

class Promise {
public:
  Promise() = default;
  Promise(llvm::Type &Ty, llvm::ArrayRef<llvm::AttributeSet> Attributes,
          const llvm::Instruction *WithMetadata = nullptr);

  /// Whether a value that is no poison can break it.
  bool rulesOutValues() const {
    return !Gaps.empty() || Excluded || IsNonNull || Alignment > 1;
  }
  /// Makes poison of each leaf that breaks the promise. Returns what makes the
  /// behaviour undefined, or null.
  const char *hold(llvm::MutableArrayRef<Scalar> Value) const;

private:
  bool isBrokenBy(const llvm::APInt &Bits) const;

  llvm::SmallVector<llvm::ConstantRange, 0> Gaps;
  const llvm::fltSemantics *Semantics = nullptr;
  llvm::FPClassTest Excluded = llvm::fcNone;
  llvm::Align Alignment;
  bool IsNonNull = false, IsNoUndef = false;
};

} // namespace quadrille::check::ir

#endif // QUADRILLE_CHECK_IR_PROMISE_H

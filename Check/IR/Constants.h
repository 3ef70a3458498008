//===- Constants.h - The values of constants --------------------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_IR_CONSTANTS_H
#define QUADRILLE_CHECK_IR_CONSTANTS_H

#include "IR/Addresses.h"
#include "IR/WaveValue.h"
#include <deque>

namespace llvm {
class Constant;
class ConstantExpr;
class DataLayout;
} // namespace llvm

namespace quadrille::check::ir {

class Constants {
public:
  Constants(const Addresses &Objects, const llvm::DataLayout &Layout)
      : Objects(Objects), Layout(Layout) {}

  /// Null if we have no model of \p C.
  const WaveValue *valueOf(const llvm::Constant &C);
  const WaveValue &undefOf(llvm::Type &Ty);

private:
  /// The operands have been evaluated.
  std::optional<Leaves> evaluate(const llvm::Constant &C);
  std::optional<Scalar> evaluateExpression(const llvm::ConstantExpr &E);

  const Addresses &Objects;
  const llvm::DataLayout &Layout;
  std::deque<WaveValue> Storage;
  llvm::DenseMap<const llvm::Constant *, const WaveValue *> Known;
  llvm::DenseMap<llvm::Type *, const WaveValue *> Undefs;
};

} // namespace quadrille::check::ir

#endif // QUADRILLE_CHECK_IR_CONSTANTS_H

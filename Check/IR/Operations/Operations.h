//===- Operations.h - What the tables of operations share -------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_IR_OPERATIONS_OPERATIONS_H
#define QUADRILLE_CHECK_IR_OPERATIONS_OPERATIONS_H

#include "IR/Arithmetic.h"
#include "llvm/IR/FMF.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Type.h"
#include <array>
#include <type_traits>

namespace quadrille::check::operations {

/// Names an instruction or an intrinsic.
class Opcode {
public:
  template <typename Enum, typename = std::enable_if_t<std::is_enum_v<Enum>>>
  constexpr Opcode(Enum Name)
      : Key(std::is_same_v<Enum, llvm::Intrinsic::IndependentIntrinsics> ||
                    std::is_same_v<Enum, llvm::Intrinsic::AMDGCNIntrinsics>
                ? FirstIntrinsic + Name
                : unsigned(Name)) {}
  /// A constrained intrinsic that rounds to nearest is its plain form.
  explicit Opcode(const llvm::Instruction &I);

  constexpr bool operator==(Opcode Other) const { return Key == Other.Key; }
  constexpr bool operator!=(Opcode Other) const { return Key != Other.Key; }

private:
  static constexpr unsigned FirstIntrinsic = llvm::Instruction::OtherOpsEnd;
  unsigned Key;
};

/// Whether \p V is an instruction or a call of that name.
bool is(const llvm::Value &V, Opcode Name);
/// Those of \p V, and those that its function's attributes imply.
llvm::FastMathFlags flagsOf(const llvm::Value &V);

/// An operation that is being prepared.
struct Site {
  const llvm::Instruction &I;
  const Processor &Chip;
  /// That of I, or of one step of it.
  Opcode Name;

  Site as(Opcode Step) const { return {I, Chip, Step}; }
  /// Of one element.
  llvm::Type &operandType(unsigned Index) const {
    return *I.getOperand(Index)->getType()->getScalarType();
  }
  /// Of the first leaf.
  llvm::Type &resultType() const { return *leafTypes(*I.getType()).front(); }
  uint64_t immediate(unsigned Index) const;
};

template <typename Row, size_t Size>
const Row *findRow(const Row (&Table)[Size], Opcode Name) {
  for (const Row &Candidate : Table)
    if (Candidate.Name == Name)
      return &Candidate;
  return nullptr;
}

/// The operands of one element of a result.
struct Element {
  const LaneView &Lane;
  unsigned Index;
  unsigned Count;
  std::array<const Scalar *, 4> Operands;

  const Scalar &operator[](unsigned Which) const { return *Operands[Which]; }
  llvm::ArrayRef<const Scalar *> all() const {
    return {Operands.data(), Count};
  }

  bool isExact() const {
    for (unsigned Which = 0; Which != Count; ++Which)
      if (!Operands[Which]->isExact())
        return false;
    return true;
  }
  bool isPoison() const {
    for (unsigned Which = 0; Which != Count; ++Which)
      if (Operands[Which]->IsPoison)
        return true;
    return false;
  }
  bool picksOne() const { return Lane.How.Manner == Choices::PickOne; }
};

/// Runs \p Step, which takes an Element and the Scalar to set, on each element
/// of the first \p Arity operands. A scalar operand goes with each element.
template <typename Callable>
LaneOperation elementwise(unsigned Arity, Callable Step) {
  return
      [Arity, Step = std::move(Step)](
          const LaneView &Lane, llvm::ArrayRef<llvm::ArrayRef<Scalar>> Operands,
          llvm::MutableArrayRef<Scalar> Result) -> const char * {
        Element X{Lane, 0, Arity, {}};
        for (Scalar &Leaf : Result) {
          for (unsigned Which = 0; Which != Arity; ++Which)
            X.Operands[Which] =
                &Operands[Which][Operands[Which].size() == 1 ? 0 : X.Index];
          if constexpr (std::is_void_v<decltype(Step(X, Leaf))>)
            Step(X, Leaf);
          else if (const char *Undefined = Step(X, Leaf))
            return Undefined;
          ++X.Index;
        }
        return nullptr;
      };
}

/// For a result with two fields of the same length.
LaneOperation pairOf(LaneOperation First, LaneOperation Second);
/// Runs \p One on each of two operands, for a result with two elements.
LaneOperation packed(LaneOperation One);

/// Each of these has a table, and is empty for what the table lacks.
LaneOperation prepareInteger(const Site &At);
LaneOperation prepareMove(const Site &At);
LaneOperation prepareAddress(const Site &At);
LaneOperation prepareFloat(const Site &At);
LaneOperation prepareSign(const Site &At);
LaneOperation prepareConversion(const Site &At);
LaneOperation prepareReduction(const Site &At);
LaneOperation prepareTargetBits(const Site &At);

} // namespace quadrille::check::operations

#endif // QUADRILLE_CHECK_IR_OPERATIONS_OPERATIONS_H

//===- Interpreter.h - What the IR means, on a workgroup --------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_IR_INTERPRETER_H
#define QUADRILLE_CHECK_IR_INTERPRETER_H

#include "World/Outcome.h"
#include "World/Processor.h"
#include <memory>

namespace llvm {
class Function;
class Instruction;
} // namespace llvm

namespace quadrille::check {

class Witnesses;

/// How a run treats an operation that has several right results.
struct Choices {
  enum {
    /// Takes one of them and goes on as if there were no other. A run that
    /// matches the machine proves it right; one that does not proves nothing.
    PickOne,
    /// Keeps all that the evidence does not rule out, as a range. What the
    /// outcome does not allow is wrong.
    KeepAll
  } Manner = PickOne;
  /// Null before the machine has run.
  const Witnesses *Evidence = nullptr;
};

/// Holds what is worked out once for a function and its callees.
class Interpreter {
public:
  Interpreter(const llvm::Function &F, const Processor &Chip);
  ~Interpreter();

  /// \p Into is fresh, and was made from \p Given.
  void run(Inputs &Given, Choices How, Budget Limit, Outcome &Into);

  /// An instruction with no model in the functions that have run, if any.
  const llvm::Instruction *findUnmodelled() const;

private:
  struct State;
  std::unique_ptr<State> Prepared;
};

} // namespace quadrille::check

#endif // QUADRILLE_CHECK_IR_INTERPRETER_H

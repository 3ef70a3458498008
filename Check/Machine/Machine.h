//===- Machine.h - What the object code does --------------------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_MACHINE_MACHINE_H
#define QUADRILLE_CHECK_MACHINE_MACHINE_H

#include "World/Outcome.h"
#include "World/Processor.h"
#include "llvm/Support/Error.h"
#include <memory>
#include <optional>

namespace llvm {
class Function;
} // namespace llvm

namespace quadrille::check {

class Witnesses;

/// An instruction that ran.
struct Executed {
  /// Which of the objects it is in, and where in that file.
  unsigned Object;
  uint64_t FileOffset;
  unsigned Bytes;
};

/// The loaded code of one function and its callees.
class Machine {
public:
  /// \p F gives the name, the convention and the signature. Of its body only
  /// the use of its arguments is looked at, as the convention demands.
  static llvm::Expected<std::unique_ptr<Machine>>
  load(const llvm::Function &F, llvm::ArrayRef<llvm::StringRef> Objects,
       const Processor &Chip);
  ~Machine();

  /// \p Into is fresh, and was made from \p Given. \p Computed may be null.
  void run(Inputs &Given, Budget Limit, Outcome &Into, Witnesses *Computed);

  /// Over all runs so far: the share of the function's own instructions that
  /// ran, and every instruction that did.
  double coverage() const;
  std::vector<Executed> executed() const;
  /// The text of an instruction with no model that some other way through the
  /// code would reach, if there is one.
  std::optional<std::string> findUnmodelled() const;

private:
  struct State;
  explicit Machine(std::unique_ptr<State> Loaded);
  std::unique_ptr<State> Loaded;
};

} // namespace quadrille::check

#endif // QUADRILLE_CHECK_MACHINE_MACHINE_H

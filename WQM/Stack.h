//===- Stack.h - What may depend on what, through the stack -----*- C++ -*-===//

#ifndef QUADRILLE_WQM_STACK_H
#define QUADRILLE_WQM_STACK_H

#include "Code.h"

namespace llvm {
class AllocaInst;
} // namespace llvm

namespace quadrille::wqm {

/// A part of the stack that no access to another part can touch.
using StackPart = unsigned;
using StackParts = llvm::SmallVector<StackPart, 3>;

/// Gives each variable a part of its own, unless a callee can reach it.
class StackLayout {
public:
  explicit StackLayout(const Code &C);

  StackParts findRead(const llvm::MachineInstr &MI) const;
  StackParts findWritten(const llvm::MachineInstr &MI) const;

private:
  StackParts findAccessed(const llvm::MachineInstr &MI) const;
  StackParts findReachable(const llvm::MachineInstr &Call, bool ToWrite) const;

  const Code &C;
  llvm::DenseMap<const llvm::AllocaInst *, StackPart> Variables;
  bool HasLent = false, HasEscaped = false, HasIndirectResult = false;
};

/// Instructions that wait for something to happen to a part of the stack.
class StackWatch {
public:
  void watch(Index I, const StackParts &Parts);
  void notify(const StackParts &Parts);
  /// Those whose wait is over, whichever of the two calls came first.
  llvm::SmallVector<Index> takeReady() { return std::exchange(Ready, {}); }

private:
  void release(StackPart Part);

  llvm::DenseMap<StackPart, llvm::SmallVector<Index, 2>> Waiting;
  llvm::DenseSet<StackPart> Notified;
  llvm::SmallVector<Index> Ready;
};

} // namespace quadrille::wqm

#endif // QUADRILLE_WQM_STACK_H

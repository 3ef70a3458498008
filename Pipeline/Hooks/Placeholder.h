//===- Placeholder.h - A pass that only marks a place -----------*- C++ -*-===//

#ifndef QUADRILLE_PIPELINE_HOOKS_PLACEHOLDER_H
#define QUADRILLE_PIPELINE_HOOKS_PLACEHOLDER_H

#include "llvm/CodeGen/MachineFunctionPass.h"

namespace quadrille {

class Placeholder : public llvm::MachineFunctionPass {
public:
  Placeholder(char &ID, llvm::StringLiteral Name)
      : MachineFunctionPass(ID), Name(Name) {}

  llvm::StringRef getPassName() const override { return Name; }
  void getAnalysisUsage(llvm::AnalysisUsage &AU) const override {
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(llvm::MachineFunction &) override { return false; }

private:
  llvm::StringLiteral Name;
};

} // namespace quadrille

#endif // QUADRILLE_PIPELINE_HOOKS_PLACEHOLDER_H

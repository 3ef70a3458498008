//===- Messages.cpp - Say something before there is a module --------------===//

#include "Hooks.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"

using namespace llvm;

namespace {

class Messenger : public ModulePass {
public:
  static char ID;

  Messenger(DiagnosticSeverity Severity, std::string Text)
      : ModulePass(ID), Severity(Severity), Text(std::move(Text)) {}

  StringRef getPassName() const override { return "Quadrille: report"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
  }
  bool runOnModule(Module &M) override {
    M.getContext().diagnose(DiagnosticInfoGeneric(Text, Severity));
    return false;
  }

private:
  DiagnosticSeverity Severity;
  std::string Text;
};

} // namespace

char Messenger::ID = 0;

Pass *quadrille::createMessagePass(DiagnosticSeverity Severity,
                                   std::string Text) {
  return new Messenger(Severity, std::move(Text));
}

// Runs the real IRTranslator on the function @f.

#ifndef QUADRILLE_UNITTESTS_CALLLOWERING_TRANSLATE_H
#define QUADRILLE_UNITTESTS_CALLLOWERING_TRANSLATE_H

#include "quadrille/Harness/Compiler.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/CodeGen/GlobalISel/IRTranslator.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

namespace quadrille {

class Translation {
public:
  Translation(llvm::StringRef Processor, llvm::StringRef IR)
      : Host({Processor.str()}) {
    llvm::SMDiagnostic Error;
    M = llvm::parseAssemblyString(IR, Error, Context);
    if (!M)
      llvm::reportFatalUsageError(Error.getMessage());
    M->setTargetTriple(machine().getTargetTriple());
    M->setDataLayout(machine().createDataLayout());
    machine().setGlobalISelAbort(llvm::GlobalISelAbortMode::Enable);
    llvm::TargetPassConfig *Config = machine().createPassConfig(Passes);
    auto *Wrapper = new llvm::MachineModuleInfoWrapperPass(&machine());
    Passes.add(Config);
    Passes.add(Wrapper);
    Config->setInitialized();
    MMI = &Wrapper->getMMI();
  }

  llvm::TargetMachine &machine() { return Host.machine(); }
  llvm::Function &function() { return *M->getFunction("f"); }
  llvm::MachineFunction &result() {
    return *MMI->getMachineFunction(function());
  }

  /// Runs \p InOrder, and returns the instructions as text.
  std::string run(llvm::ArrayRef<llvm::Pass *> InOrder) {
    for (llvm::Pass *Next : InOrder)
      Passes.add(Next);
    Passes.run(*M);
    std::string Text;
    llvm::raw_string_ostream OS(Text);
    for (const llvm::MachineInstr &MI : result().front())
      MI.print(OS, /*IsStandalone=*/false);
    return Text;
  }

  llvm::MachineModuleInfo *MMI;

private:
  Compiler Host;
  llvm::LLVMContext Context;
  std::unique_ptr<llvm::Module> M;
  llvm::legacy::PassManager Passes;
};

} // namespace quadrille

#endif // QUADRILLE_UNITTESTS_CALLLOWERING_TRANSLATE_H

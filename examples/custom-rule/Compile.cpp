// Compiles a shader with a rule of one's own, and prints the assembly:
//   compile-with-rule resolve.ll

#include "FirstSample.h"
#include "quadrille/Pipeline/Pipeline.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

int main(int Argc, char **Argv) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTarget();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUAsmPrinter();

  LLVMContext Context;
  SMDiagnostic ParseError;
  std::unique_ptr<Module> M =
      parseIRFile(Argc > 1 ? Argv[1] : "-", ParseError, Context);
  if (!M)
    ParseError.print(Argv[0], errs());
  if (!M || verifyModule(*M, &errs()))
    return 1;

  Triple PAL("amdgcn-amd-amdpal");
  std::string Error;
  std::unique_ptr<TargetMachine> TM(
      TargetRegistry::lookupTarget(PAL, Error)
          ->createTargetMachine(PAL, "gfx1030", "", {}, {}));
  M->setTargetTriple(PAL);
  M->setDataLayout(TM->createDataLayout());

  quadrille::Options Options;
  Options.Custom.Rules = std::make_shared<FirstSample>();
  quadrille::Handle Enabled = quadrille::enable(*TM, Options);

  legacy::PassManager Passes;
  if (TM->addPassesToEmitFile(Passes, outs(), nullptr,
                              CodeGenFileType::AssemblyFile))
    return 1;
  Passes.run(*M);
}

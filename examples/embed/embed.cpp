// A shader compiler with Quadrille in it: embed shader.ll shader.o [processor]

#include "quadrille/Pipeline/Pipeline.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/ToolOutputFile.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

static int fail(const Twine &Message) {
  errs() << "embed: " << Message << "\n";
  return 1;
}

// Without a handler, LLVM ends the process at the first error. A fallback to
// SelectionDAG arrives here too, as a warning.
static void report(const DiagnosticInfo *Info, void *Failed) {
  if (Info->getSeverity() == DS_Error)
    *static_cast<bool *>(Failed) = true;
  errs() << "embed: "
         << LLVMContext::getDiagnosticMessagePrefix(Info->getSeverity())
         << ": ";
  DiagnosticPrinterRawOStream Printer(errs());
  Info->print(Printer);
  errs() << "\n";
}

int main(int Argc, char **Argv) {
  if (Argc < 3)
    return fail("usage: embed shader.ll shader.o [processor]");
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTarget();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUAsmPrinter();

  LLVMContext Context;
  bool Failed = false;
  Context.setDiagnosticHandlerCallBack(report, &Failed,
                                       /*RespectFilters=*/true);
  SMDiagnostic ParseError;
  std::unique_ptr<Module> M = parseIRFile(Argv[1], ParseError, Context);
  if (!M)
    return fail(Argv[1] + (": " + ParseError.getMessage()));
  if (verifyModule(*M, &errs()))
    return 1;
  if (M->getTargetTriple().empty())
    M->setTargetTriple(Triple("amdgcn-amd-amdpal"));

  std::string Error;
  const Target *AMDGPU =
      TargetRegistry::lookupTarget(M->getTargetTriple(), Error);
  if (!AMDGPU)
    return fail(Error);
  std::unique_ptr<TargetMachine> TM(AMDGPU->createTargetMachine(
      M->getTargetTriple(), Argc > 3 ? Argv[3] : "gfx1030", "", {}, {}));
  M->setDataLayout(TM->createDataLayout());

  // GlobalISel and Quadrille are on for this machine while the handle lives.
  quadrille::Options Options;
  Options.Verify = true;
  quadrille::Handle Enabled = quadrille::enable(*TM, Options);

  // The file is removed again unless it is kept.
  std::error_code OpenError;
  ToolOutputFile Object(Argv[2], OpenError, {});
  if (OpenError)
    return fail(Argv[2] + (": " + Twine(OpenError.message())));
  legacy::PassManager Passes;
  if (TM->addPassesToEmitFile(Passes, Object.os(), nullptr,
                              CodeGenFileType::ObjectFile))
    return fail("this target writes no object files");
  Passes.run(*M);
  if (Failed)
    return 1;
  Object.keep();
}

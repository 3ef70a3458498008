// A shader compiler with Quadrille in it: embed shader.ll shader.o [processor]

#include "quadrille/Pipeline/Pipeline.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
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

namespace {

/// Keep one for each thread and processor. To build the passes takes as long as
/// to compile a small shader. For amdhsa kernels, LLVM 23 needs new ones each
/// time.
class ShaderCompiler {
public:
  /// Returns false if \p TM writes no object files.
  bool start(TargetMachine &TM) {
    // GlobalISel and Quadrille are on for this machine while the handle lives.
    quadrille::Options Options;
    Options.Verify = true;
    Enabled = quadrille::enable(TM, Options);
    return !TM.addPassesToEmitFile(Passes, Stream, nullptr,
                                   CodeGenFileType::ObjectFile);
  }

  /// The result is good until the next call.
  StringRef compile(Module &M) {
    Object.clear();
    Passes.run(M);
    return Object;
  }

private:
  quadrille::Handle Enabled;
  SmallString<0> Object;
  raw_svector_ostream Stream{Object};
  legacy::PassManager Passes;
};

} // namespace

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

  ShaderCompiler Compiler;
  if (!Compiler.start(*TM))
    return fail("this target writes no object files");
  StringRef Object = Compiler.compile(*M);
  if (Failed)
    return 1;
  if (llvm::Error Unwritten = writeToOutput(Argv[2], [&](raw_ostream &OS) {
        OS << Object;
        return llvm::Error::success();
      }))
    return fail(toString(std::move(Unwritten)));
}

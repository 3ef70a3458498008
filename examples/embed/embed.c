/* The same through LLVM's C API: embed-c shader.ll shader.o */

#include "quadrille/Pipeline/C.h"
#include "llvm-c/Analysis.h"
#include "llvm-c/Core.h"
#include "llvm-c/IRReader.h"
#include <stdio.h>

static int fail(const char *Message) {
  fprintf(stderr, "embed-c: %s\n", Message);
  return 1;
}

/* Without a handler, LLVM ends the process at the first error. A fallback to
   SelectionDAG arrives here too, as a warning. */
static void report(LLVMDiagnosticInfoRef Info, void *Failed) {
  LLVMDiagnosticSeverity Severity = LLVMGetDiagInfoSeverity(Info);
  if (Severity != LLVMDSError && Severity != LLVMDSWarning)
    return;
  if (Severity == LLVMDSError)
    *(int *)Failed = 1;
  char *Text = LLVMGetDiagInfoDescription(Info);
  fprintf(stderr, "embed-c: %s: %s\n",
          Severity == LLVMDSError ? "error" : "warning", Text);
  LLVMDisposeMessage(Text);
}

static int save(LLVMMemoryBufferRef Object, const char *Path) {
  FILE *File = fopen(Path, "wb");
  int Written = File && fwrite(LLVMGetBufferStart(Object),
                               LLVMGetBufferSize(Object), 1, File);
  if (File && !fclose(File) && Written)
    return 0;
  perror(Path);
  return 1;
}

int main(int Argc, char **Argv) {
  if (Argc != 3)
    return fail("usage: embed-c shader.ll shader.o");
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTarget();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUAsmPrinter();

  char *Error;
  LLVMContextRef Context = LLVMContextCreate();
  int Failed = 0;
  LLVMContextSetDiagnosticHandler(Context, report, &Failed);
  LLVMMemoryBufferRef Source, Object;
  LLVMModuleRef M;
  LLVMTargetRef AMDGPU;
  if (LLVMCreateMemoryBufferWithContentsOfFile(Argv[1], &Source, &Error) ||
      LLVMParseIRInContext2(Context, Source, &M, &Error) ||
      LLVMGetTargetFromTriple(LLVMGetTarget(M), &AMDGPU, &Error))
    return fail(Error);
  if (LLVMVerifyModule(M, LLVMPrintMessageAction, NULL))
    return 1;
  LLVMTargetMachineRef TM = LLVMCreateTargetMachine(
      AMDGPU, LLVMGetTarget(M), "gfx1030", "", LLVMCodeGenLevelDefault,
      LLVMRelocDefault, LLVMCodeModelDefault);

  QuadrilleHandleRef Enabled = QuadrilleEnable(TM, QuadrilleVerify);
  if (LLVMTargetMachineEmitToMemoryBuffer(TM, M, LLVMObjectFile, &Error,
                                          &Object))
    return fail(Error);
  QuadrilleDisable(Enabled);
  Failed = Failed || save(Object, Argv[2]);

  LLVMDisposeMemoryBuffer(Object);
  LLVMDisposeTargetMachine(TM);
  LLVMDisposeMemoryBuffer(Source);
  LLVMContextDispose(Context);
  return Failed;
}

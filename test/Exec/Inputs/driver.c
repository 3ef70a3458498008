/* Knows nothing of Quadrille. Built as a program, and as a library for one. */

#include "llvm-c/Core.h"
#include "llvm-c/IRReader.h"
#include "llvm-c/Support.h"
#include "llvm-c/TargetMachine.h"
#include <stdio.h>
#include <stdlib.h>

int compile(const char *Path) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTarget();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUAsmPrinter();
  LLVMInitializeAMDGPUAsmParser();
  const char *Options[] = {"driver", "-amdgpu-atomic-optimizer-strategy=None"};
  LLVMParseCommandLineOptions(2, Options, NULL);

  char *Error;
  LLVMMemoryBufferRef Source, Code;
  LLVMModuleRef M;
  if (LLVMCreateMemoryBufferWithContentsOfFile(Path, &Source, &Error) ||
      LLVMParseIRInContext2(LLVMContextCreate(), Source, &M, &Error))
    return 3;
  LLVMTargetMachineRef TM = LLVMCreateTargetMachine(
      LLVMGetTargetFromName("amdgcn"), LLVMGetTarget(M), "gfx1100", "",
      LLVMCodeGenLevelDefault, LLVMRelocDefault, LLVMCodeModelDefault);
  return LLVMTargetMachineEmitToMemoryBuffer(TM, M, LLVMAssemblyFile, &Error,
                                             &Code) ||
         !fwrite(LLVMGetBufferStart(Code), LLVMGetBufferSize(Code), 1, stdout);
}

static const char *Last;
static void compileAgain(void) { compile(Last); }

/* With two files, the second is compiled while the process exits. */
int main(int Argc, char **Argv) {
  Last = Argv[Argc - 1];
  if (Argc > 2)
    atexit(compileAgain);
  return compile(Argv[1]);
}

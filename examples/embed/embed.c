/* The same through LLVM's C API: embed-c shader.ll shader.o */

#include "quadrille/Pipeline/C.h"
#include "llvm-c/Core.h"
#include "llvm-c/IRReader.h"
#include <stdio.h>

static int fail(const char *Message) {
  fprintf(stderr, "embed-c: %s\n", Message);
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
  LLVMMemoryBufferRef Source;
  LLVMModuleRef M;
  LLVMTargetRef AMDGPU;
  if (LLVMCreateMemoryBufferWithContentsOfFile(Argv[1], &Source, &Error) ||
      LLVMParseIRInContext2(Context, Source, &M, &Error) ||
      LLVMGetTargetFromTriple(LLVMGetTarget(M), &AMDGPU, &Error))
    return fail(Error);
  LLVMTargetMachineRef TM = LLVMCreateTargetMachine(
      AMDGPU, LLVMGetTarget(M), "gfx1030", "", LLVMCodeGenLevelDefault,
      LLVMRelocDefault, LLVMCodeModelDefault);
  LLVMSetTargetMachineGlobalISel(TM, 1);

  QuadrilleHandleRef Enabled = QuadrilleEnable(TM, QuadrilleVerify);
  if (LLVMTargetMachineEmitToFile(TM, M, Argv[2], LLVMObjectFile, &Error))
    return fail(Error);
  QuadrilleDisable(Enabled);

  LLVMDisposeTargetMachine(TM);
  LLVMDisposeMemoryBuffer(Source);
  LLVMContextDispose(Context);
  return 0;
}

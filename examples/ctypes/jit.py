"""Compiles two kernels, one of them bad: jit.py build/lib/libQuadrilleC.so"""
import sys
from ctypes import CDLL, CFUNCTYPE, byref, c_char_p, c_void_p, string_at


def call(name: str, *arguments: object) -> c_void_p:
    return c_void_p(CFUNCTYPE(c_void_p)((name, library))(*arguments))


library, triple, errors = CDLL(sys.argv[1]), b"amdgcn-amd-amdhsa", list[bytes]()
for part in "TargetInfo", "Target", "TargetMC", "AsmPrinter", "AsmParser":
    call(f"LLVMInitializeAMDGPU{part}")  # LLVM's own C API is found through our library.
context, target = call("LLVMContextCreate"), call("LLVMGetTargetFromName", b"amdgcn")
handler = CFUNCTYPE(None, c_void_p, c_void_p)(  # Without one, an error ends the process.
    lambda info, _: errors.append(string_at(call("LLVMGetDiagInfoDescription", c_void_p(info))))
    if library.LLVMGetDiagInfoSeverity(c_void_p(info)) == 0 else None)
call("LLVMContextSetDiagnosticHandler", context, handler, None)
machine = call("LLVMCreateTargetMachine", target, triple, b"gfx1030", b"", 2, 0, 0)
enabled = call("QuadrilleEnable", machine, 0)

for body in b"store i32 7, ptr addrspace(1) %out", b'call void asm "", "{v999}"(i32 0)':
    text = b'target triple = "%s" define amdgpu_kernel void @k(ptr addrspace(1) %%out)' % triple
    text += b"{ %s ret void }" % body
    source = call("LLVMCreateMemoryBufferWithMemoryRangeCopy", text, c_void_p(len(text)), b"k")
    module, code, why, errors = c_void_p(), c_void_p(), c_char_p(), []
    if not library.LLVMParseIRInContext2(context, source, byref(module), byref(why)):
        library.LLVMTargetMachineEmitToMemoryBuffer(machine, module, 1, byref(why), byref(code))
    print(why.value or errors or f"{library.LLVMGetBufferSize(code)} bytes")
call("QuadrilleDisable", enabled)

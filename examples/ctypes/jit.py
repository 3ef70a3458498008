"""Compiles two kernels, one of them bad: jit.py build/lib/libQuadrilleC.so"""

import sys
from ctypes import CDLL, CFUNCTYPE, byref, c_char_p, c_void_p, string_at
from typing import Any

library = CDLL(sys.argv[1])  # LLVM's own C API is found through it too.


def call(name: str, *arguments: Any) -> c_void_p:
    function = getattr(library, name)
    function.restype = c_void_p
    return c_void_p(function(*arguments))


for part in "TargetInfo", "Target", "TargetMC", "AsmPrinter", "AsmParser":
    call(f"LLVMInitializeAMDGPU{part}")
context, triple = call("LLVMContextCreate"), b"amdgcn-amd-amdhsa"
errors: list[bytes] = []


def keep_error(info: int, _: int) -> None:
    if library.LLVMGetDiagInfoSeverity(c_void_p(info)) == 0:
        errors.append(string_at(call("LLVMGetDiagInfoDescription", c_void_p(info))))


handler = CFUNCTYPE(None, c_void_p, c_void_p)(keep_error)  # Or else an error ends the process.
call("LLVMContextSetDiagnosticHandler", context, handler, None)
machine = call("LLVMCreateTargetMachine", call("LLVMGetTargetFromName", b"amdgcn"), triple,
               b"gfx1030", b"", 2, 0, 0)
enabled = call("QuadrilleEnable", machine, 0)

for body in b"store i32 7, ptr addrspace(1) %out", b'call void asm "", "{v999}"(i32 0)':
    text = b"define amdgpu_kernel void @k(ptr addrspace(1) %out) { " + body + b" ret void }"
    text = b'target triple = "%s" %s' % (triple, text)
    source = call("LLVMCreateMemoryBufferWithMemoryRangeCopy", text, c_void_p(len(text)), b"k")
    module, code, error = c_void_p(), c_void_p(), c_char_p()
    errors.clear()
    failed = (library.LLVMParseIRInContext2(context, source, byref(module), byref(error))
              or library.LLVMTargetMachineEmitToMemoryBuffer(
                  machine, module, 1, byref(error), byref(code)))
    print(error.value if failed else errors or f"{library.LLVMGetBufferSize(code)} bytes")
call("QuadrilleDisable", enabled)

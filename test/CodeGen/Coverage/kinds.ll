; RUN: %gisel -mcpu=gfx1030 -pass-remarks-missed=quadrille < %s 2>%t.remarks | FileCheck %s
; RUN: grep 'needs a waterfall loop' %t.remarks | count 1
; DEFINE: %{cpu} = gfx900
; DEFINE: %{compile} = %gisel -mcpu=%{cpu} -filetype=obj %s -o %t.o -O0 && %gisel -mcpu=%{cpu} -filetype=obj %s -o %t.o
; RUN: %{compile}
; REDEFINE: %{cpu} = gfx1030
; RUN: %{compile}
; REDEFINE: %{cpu} = gfx1100
; RUN: %{compile}
; REDEFINE: %{cpu} = gfx1200
; RUN: %{compile}

; A function for each kind that stock GlobalISel cannot compile.

target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: uniform_resource:
; CHECK: s_cselect
; CHECK-NOT: v_readfirstlane
; CHECK: buffer_load_dword
define amdgpu_ps float @uniform_resource(ptr addrspace(8) inreg %a, ptr addrspace(8) inreg %b, i32 %at) {
  %missing = icmp eq ptr addrspace(8) %a, null
  %buffer = select i1 %missing, ptr addrspace(8) %b, ptr addrspace(8) %a
  %value = call float @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %buffer, i32 %at, i32 0, i32 0)
  ret float %value
}

; CHECK-LABEL: divergent_pointer:
; CHECK-COUNT-4: v_readfirstlane
; CHECK: buffer_load_dword
; CHECK: s_cbranch_execnz
define amdgpu_ps float @divergent_pointer(ptr addrspace(7) inreg %a, ptr addrspace(7) inreg %b, i32 %x) {
  %odd = trunc i32 %x to i1
  %at = select i1 %odd, ptr addrspace(7) %a, ptr addrspace(7) %b
  %value = load float, ptr addrspace(7) %at
  ret float %value
}

; CHECK-LABEL: three_halves:
; CHECK: buffer_load_format_d16_xyz v[
; CHECK: tbuffer_store_format_d16_xyz v[
define amdgpu_vs void @three_halves(ptr addrspace(8) inreg %buffer, i32 %i) {
  %v = call <3 x half> @llvm.amdgcn.struct.ptr.buffer.load.format(ptr addrspace(8) %buffer, i32 %i, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.tbuffer.store(<3 x half> %v, ptr addrspace(8) %buffer, i32 %i, i32 0, i32 22, i32 0)
  ret void
}

; CHECK-LABEL: bfloat_buffer:
; CHECK: buffer_load_
; CHECK: buffer_atomic_cmpswap
define amdgpu_cs void @bfloat_buffer(ptr addrspace(7) inreg %from, ptr addrspace(7) inreg %to) {
  %v = load <2 x bfloat>, ptr addrspace(7) %from
  %old = atomicrmw fadd ptr addrspace(7) %to, <2 x bfloat> %v syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !{}
  ret void
}

; CHECK-LABEL: operations:
; CHECK-DAG: v_sin_f32
; CHECK-DAG: v_cos_f32
; CHECK: v_cvt_i32_f32
define amdgpu_cs void @operations(ptr addrspace(1) %p, <3 x float> %v) {
  %angle = call fast float @llvm.vector.reduce.fadd(float 0.0, <3 x float> %v)
  %both = call { float, float } @llvm.sincos(float %angle)
  store volatile { float, float } %both, ptr addrspace(1) %p
  %sine = extractvalue { float, float } %both, 0
  %whole = call i8 @llvm.fptosi.sat(float %sine)
  store volatile i8 %whole, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: odd_sizes:
define amdgpu_cs void @odd_sizes(ptr addrspace(1) %p, i32 %i, double %x) {
  %nine = load volatile <9 x i64>, ptr addrspace(1) %p
  %frozen = freeze <9 x i64> %nine
  %twice = add <9 x i64> %frozen, %frozen
  store volatile <9 x i64> %twice, ptr addrspace(1) %p
  %wide = load volatile i65, ptr addrspace(1) %p
  %zeros = call i65 @llvm.ctlz(i65 %wide, i1 false)
  store volatile i65 %zeros, ptr addrspace(1) %p
  %array = alloca [9 x double], addrspace(5)
  %slot = getelementptr double, ptr addrspace(5) %array, i32 %i
  store double %x, ptr addrspace(5) %slot
  %first = load double, ptr addrspace(5) %array
  store volatile double %first, ptr addrspace(1) %p
  ret void
}

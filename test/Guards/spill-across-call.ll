; The other guard would change the code so that the fault does not show.
; DEFINE: %{llc} = %gisel -mcpu=gfx900 %s -quadrille-disable-rule=uniform-derivative
; RUN: %if llvm-22 %{ not --crash %{llc} -quadrille-disable-rule=spill-across-call -o %t 2>&1 | FileCheck %s --check-prefix=FAULT %}
; RUN: %{llc} -stop-after=si-pre-allocate-wwm-regs -o - | FileCheck %s
; RUN: %{llc} -quadrille-verify -filetype=obj -o %t

; The limits leave v49 for the spilled SGPRs, and calls overwrite it.
target triple = "amdgcn-amd-amdpal"

declare amdgpu_gfx float @first(float)
declare amdgpu_gfx float @second(ptr addrspace(1), float)

; FAULT: Bad machine code: No live segment at use
; FAULT: instruction: {{.*}} SI_SPILL_WWM_V32_SAVE

; CHECK: SI_SPILL_WWM_V32_SAVE {{.*}}, [[SLOT:%stack.[0-9]+]],
; CHECK-NEXT: SI_CALL
; CHECK-NEXT: SI_SPILL_WWM_V32_RESTORE [[SLOT]],
define amdgpu_ps void @main(ptr addrspace(4) inreg %set, <2 x float> %at) "amdgpu-num-sgpr"="55" "amdgpu-num-vgpr"="50" {
entry:
  %global = load ptr addrspace(1), ptr addrspace(4) %set, align 8
  %mode = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> zeroinitializer, i32 64, i32 0)
  %x = extractelement <2 x float> %at, i32 0
  %bits = bitcast float %x to i32
  %small = and i32 %bits, 7
  %v2 = icmp slt i32 %small, %mode
  %v8.1 = call <4 x float> @llvm.amdgcn.image.sample.b.1d(i32 15, float 0.0, float 0.0, <8 x i32> zeroinitializer, <4 x i32> zeroinitializer, i1 false, i32 0, i32 0)
  %v10 = extractelement <4 x float> %v8.1, i32 3
  br label %v11

v11:
  %v11.count = phi i32 [ 0, %entry ], [ %v11.next, %v62 ]
  %v13 = phi float [ %v10, %entry ], [ %v39, %v62 ]
  %v20 = phi i1 [ %v2, %entry ], [ %v46, %v62 ]
  %v21 = phi i1 [ false, %entry ], [ %v56, %v62 ]
  %v22 = phi i1 [ false, %entry ], [ %v66, %v62 ]
  %v24 = select i1 %v21, float -1.0, float 2.0
  br label %v25

v25:
  %v25.count = phi i32 [ 0, %v11 ], [ %v25.next, %v38 ]
  %v27 = phi float [ %v13, %v11 ], [ %v39, %v38 ]
  %v30 = phi float [ %v24, %v11 ], [ %v42, %v38 ]
  %v34 = phi i1 [ %v20, %v11 ], [ %v46, %v38 ]
  %v36 = phi i1 [ %v22, %v11 ], [ %v48, %v38 ]
  br label %v37

v37:
  %v37.count = phi i32 [ 0, %v25 ], [ %v37.next, %v37 ]
  %v39 = phi float [ %v27, %v25 ], [ %v39, %v37 ]
  %v42 = phi float [ %v30, %v25 ], [ %v42, %v37 ]
  %v46 = phi i1 [ %v34, %v25 ], [ %v46, %v37 ]
  %v48 = phi i1 [ %v36, %v25 ], [ %v48, %v37 ]
  %v50 = call amdgpu_gfx float @first(float %v39)
  %v37.next = add i32 %v37.count, 1
  %v53.1 = icmp ult i32 %v37.count, 1
  %v53.2 = and i1 %v53.1, true
  br i1 %v53.2, label %v37, label %v38

v38:
  %v54.1 = and i32 %mode, 2
  %v54.2 = icmp eq i32 %v54.1, 0
  %v56 = xor i1 %v54.2, true
  %v58 = call float @llvm.amdgcn.image.sample.l.1d(i32 2, float %v42, float 0.0, <8 x i32> zeroinitializer, <4 x i32> zeroinitializer, i1 false, i32 0, i32 0)
  %v25.next = add i32 %v25.count, 1
  %v59.1 = icmp ult i32 %v25.count, 2
  %v59.2 = and i1 %v59.1, true
  br i1 %v59.2, label %v25, label %v26

v26:
  %v63.1 = icmp ult i32 %v11.count, 1
  %v63.2 = and i1 %v63.1, %v48
  br i1 %v63.2, label %v62, label %v12

v62:
  %v66 = fcmp uge float %v39, 2.0
  %v11.next = add i32 %v11.count, 1
  %v67.1 = icmp ult i32 %v11.count, 3
  %v67.2 = and i1 %v67.1, %v46
  br i1 %v67.2, label %v11, label %v12

v12:
  %v72 = call amdgpu_gfx float @second(ptr addrspace(1) %global, float %v58)
  %v87 = call float @llvm.amdgcn.image.sample.1d(i32 1, float %v42, <8 x i32> zeroinitializer, <4 x i32> zeroinitializer, i1 false, i32 0, i32 0)
  %v89.2 = select i1 %v56, float 0.0, float %v87
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %v39, float %v39, float %v42, float %v89.2, i1 true, i1 true)
  ret void
}

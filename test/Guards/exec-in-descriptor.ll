; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -O0 -quadrille-disable-rule=exec-in-descriptor | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -O0 -verify-machineinstrs

; The descriptors are spilled for the branch, and fill all the SGPRs.
; FAULT: reaches scratch that is not its lane's
target triple = "amdgcn-amd-amdpal"
define amdgpu_ps void @f(<8 x i32> inreg %a, <8 x i32> inreg %b, <8 x i32> inreg %c, i32 inreg %x, ptr addrspace(1) %out) "amdgpu-num-sgpr"="34" {
  %odd = trunc i32 %x to i1
  br i1 %odd, label %then, label %done
then:
  call void asm sideeffect "", "s,s,s,s"(<8 x i32> %a, <8 x i32> %b, <8 x i32> %c, i32 %x)
  br label %done
done:
  store i32 %x, ptr addrspace(1) %out
  ret void
}

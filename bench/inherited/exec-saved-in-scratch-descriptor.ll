; quadrille-check exec-saved-in-scratch-descriptor.ll -mcpu=gfx1030 -O0
; With every SGPR in use, the register that saves EXEC around a spill of all lanes is part of the
; scratch descriptor. SelectionDAG has the fault too.
target triple = "amdgcn-amd-amdpal"
define amdgpu_ps void @f(<8 x i32> inreg %a, <8 x i32> inreg %b, <8 x i32> inreg %c, i32 inreg %x) "amdgpu-num-sgpr"="34" {
  %odd = trunc i32 %x to i1
  br i1 %odd, label %then, label %done
then:
  call void asm sideeffect "", "s,s,s,s"(<8 x i32> %a, <8 x i32> %b, <8 x i32> %c, i32 %x)
  br label %done
done:
  ret void
}

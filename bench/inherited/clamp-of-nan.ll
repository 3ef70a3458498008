; quadrille-check clamp-of-nan.ll -mcpu=gfx900 -O2 -seed=1002925 -runs=12 -steps=20000
; minnum(NaN, 1) is 1, and so is the result. The nnan of the maximum alone makes a clamp, which gives
; 0.
target triple = "amdgcn-amd-amdpal"

define amdgpu_gfx { double, <4 x half> } @main(double inreg %v1) {
entry:
  %v0 = call double @llvm.minnum.f64(double %v1, double 1.000000e+00)
  %v2 = call nnan ninf nsz contract double @llvm.maxnum.f64(double %v0, double 0.000000e+00)
  %v6 = insertvalue { double, <4 x half> } poison, double %v2, 0
  ret { double, <4 x half> } %v6
}

declare double @llvm.maxnum.f64(double, double) #0

declare double @llvm.minnum.f64(double, double) #0

attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

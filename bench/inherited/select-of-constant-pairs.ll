; quadrille-check select-of-constant-pairs.ll -mcpu=gfx1200 -mattr=+wavefrontsize64 -O2 -seed=2003195 -runs=12 -steps=20000
; It has to compile, and crashes.
target triple = "amdgcn-amd-amdpal"

define amdgpu_gfx { i32 } @main(<2 x i16> inreg %v1) {
entry:
  %v2 = icmp ne <2 x i16> %v1, splat (i16 8)
  %v3 = select <2 x i1> %v2, <2 x i16> <i16 -127, i16 25729>, <2 x i16> splat (i16 -3)
  %v11 = bitcast <2 x i16> %v3 to i32
  %v10 = lshr i32 %v11, 31
  %v13 = insertvalue { i32 } poison, i32 %v10, 0
  ret { i32 } %v13
}

; quadrille-check median-of-physical-register.ll -mcpu=gfx1030 -mattr=+wavefrontsize32 -O2 -seed=2050814 -runs=12 -steps=20000
; It has to compile. A median gets a physical register as an operand.
target triple = "amdgcn-amd-amdhsa"

define { i1, <3 x half> } @main(<3 x double> %v5) {
entry:
  %v8 = fptrunc <3 x double> %v5 to <3 x half>
  %v9 = insertvalue { i1, <3 x half> } poison, i1 false, 0
  %v10 = insertvalue { i1, <3 x half> } %v9, <3 x half> %v8, 1
  ret { i1, <3 x half> } %v10
}

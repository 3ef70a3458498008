; DEFINE: %{check} = %bin/quadrille-check %s -mcpu=gfx1100 -mattr=+wavefrontsize32 -seed=20018587 -steps=20000 -verify-machineinstrs -quadrille-disable-rule=skip-first-cse,skip-address-passes
; RUN: %if llvm-23 %{ not %{check} -quadrille-disable-rule=partial-spill | FileCheck %s --check-prefix=FAULT %}
; RUN: %{check}

; A generated shader. One load brings the sampler and the buffer, and the allocator spills a piece
; that holds just the buffer. The seed chooses inputs on which the loop at %v182 is not reached.
; FAULT: wrong
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps void @f(ptr addrspace(4) inreg %set, <2 x float> %at) #0 {
entry:
  %private = alloca float, align 4, addrspace(5)
  %sampler.at = getelementptr i8, ptr addrspace(4) %set, i32 32
  %buffer.at = getelementptr i8, ptr addrspace(4) %set, i32 48
  %output.at = getelementptr i8, ptr addrspace(4) %set, i32 64
  %global.at = getelementptr i8, ptr addrspace(4) %set, i32 80
  %image = load <8 x i32>, ptr addrspace(4) %set, align 32
  %sampler = load <4 x i32>, ptr addrspace(4) %sampler.at, align 16
  %buffer = load <4 x i32>, ptr addrspace(4) %buffer.at, align 16
  %output = load <4 x i32>, ptr addrspace(4) %output.at, align 16
  %global = load ptr addrspace(1), ptr addrspace(4) %global.at, align 8
  %mode = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %buffer, i32 64, i32 0)
  %x = extractelement <2 x float> %at, i32 0
  %y = extractelement <2 x float> %at, i32 1
  %bits = bitcast float %x to i32
  %left = fcmp olt float %x, %y
  %odd = trunc i32 %mode to i1
  store volatile float %x, ptr addrspace(5) %private, align 4
  %v1.1 = and i32 %mode, 128
  %v1.2 = icmp eq i32 %v1.1, 0
  %v2 = select i1 %v1.2, float 0.000000e+00, float 7.500000e-01
  %v3 = xor i1 %v1.2, true
  %v5 = select i1 %v3, i1 %left, i1 false
  %v6.1 = add i32 %mode, 1
  %v6.2 = call { <2 x half>, i32 } @llvm.amdgcn.image.load.1d.sl_v2f16i32s.i32.v8i32(i32 3, i32 %v6.1, <8 x i32> %image, i32 1, i32 0)
  %v6.4 = extractvalue { <2 x half>, i32 } %v6.2, 0
  %v6.5 = extractelement <2 x half> %v6.4, i32 1
  %v8 = fpext half %v6.5 to float
  %v9 = extractvalue { <2 x half>, i32 } %v6.2, 1
  br i1 %odd, label %v10, label %v11
v10:
  br label %v26
v26:
  %v26.count = phi i32 [ 0, %v10 ], [ %v26.next, %v26 ]
  %v41 = uitofp i1 %odd to float
  %v26.next = add i32 %v26.count, 1
  %v44.1 = icmp ult i32 %v26.count, 1
  br i1 %v44.1, label %v26, label %v27
v27:
  %v45.1 = call <4 x float> @llvm.amdgcn.image.sample.b.1d.v4f32.f32.f32.v8i32.v4i32(i32 15, float 5.000000e-01, float %v41, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %v47 = extractelement <4 x float> %v45.1, i32 3
  %v53.2 = call { <2 x float>, i32 } @llvm.amdgcn.image.sample.1d.sl_v2f32i32s.f32.v8i32.v4i32(i32 3, float %v47, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 1, i32 0)
  %v54 = call float @llvm.amdgcn.image.sample.1d.f32.f32.v8i32.v4i32(i32 4, float %v47, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %v53.3 = extractvalue { <2 x float>, i32 } %v53.2, 0
  %v55 = extractelement <2 x float> %v53.3, i32 1
  %v58 = call float @llvm.amdgcn.image.sample.l.1d.f32.f32.v8i32.v4i32(i32 2, float %y, float 5.000000e-01, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  br label %v12
v11:
  %v71 = call float @llvm.amdgcn.image.load.1d.f32.i32.v8i32(i32 4, i32 %v9, <8 x i32> %image, i32 0, i32 0)
  %v83 = icmp ne i32 %v9, 0
  %v85 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %buffer, i32 %bits, i32 0)
  %v87 = icmp ne i32 %mode, 0
  br label %v12
v12:
  %v95 = phi float [ %v2, %v11 ], [ %v58, %v27 ]
  %v96 = phi float [ %v85, %v11 ], [ %y, %v27 ]
  %v97 = phi float [ %v71, %v11 ], [ %v54, %v27 ]
  %v98 = phi float [ %v8, %v11 ], [ %v55, %v27 ]
  %v100 = phi i32 [ %mode, %v11 ], [ %v9, %v27 ]
  %v102 = phi i1 [ %v87, %v11 ], [ %v5, %v27 ]
  %v103 = phi i1 [ %v83, %v11 ], [ %odd, %v27 ]
  %v105.2 = call { <2 x float>, i32 } @llvm.amdgcn.image.sample.1d.sl_v2f32i32s.f32.v8i32.v4i32(i32 3, float %v96, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 1, i32 0)
  %v108 = extractvalue { <2 x float>, i32 } %v105.2, 1
  br i1 %v103, label %v109, label %v110
v109:
  %v114 = call float @llvm.amdgcn.image.load.1d.f32.i32.v8i32(i32 4, i32 %v100, <8 x i32> %image, i32 0, i32 0)
  br i1 %v102, label %v115, label %v116
v115:
  %v122 = call float @llvm.fma.f32(float %v95, float %v97, float 0.000000e+00)
  br label %v117
v116:
  br label %v117
v117:
  %v135 = phi float [ %v97, %v116 ], [ %v122, %v115 ]
  %v136 = phi i1 [ %v3, %v116 ], [ %v102, %v115 ]
  br i1 %v3, label %v137, label %v138
v137:
  br i1 %v103, label %v145, label %v146
v145:
  %v152 = icmp slt i32 %v108, %mode
  %v154 = select i1 %v103, float 5.000000e-01, float 0.000000e+00
  br label %v147
v146:
  %v158.2 = icmp eq i32 %mode, 0
  %v164 = fadd float %v114, %v135
  br label %v147
v147:
  %v171 = phi float [ %v164, %v146 ], [ %v154, %v145 ]
  %v173 = phi i1 [ %v158.2, %v146 ], [ %v152, %v145 ]
  br label %v139
v138:
  br label %v139
v139:
  %v179 = phi float [ %v114, %v138 ], [ %v171, %v147 ]
  %v181 = phi i1 [ %v3, %v138 ], [ %v173, %v147 ]
  br label %v182
v182:
  %v182.count = phi i32 [ 0, %v139 ], [ %v182.count, %v182 ]
  %v198.1 = icmp ult i32 %v182.count, 2
  %v198.2 = and i1 %v198.1, %v103
  br i1 %v198.2, label %v182, label %v183
v183:
  br label %v111
v110:
  br label %v111
v111:
  %v202 = phi float [ %v98, %v110 ], [ %v179, %v183 ]
  %v206 = phi i1 [ %v102, %v110 ], [ %v136, %v183 ]
  %v208 = phi i1 [ %v3, %v110 ], [ %v181, %v183 ]
  %v211.2 = call { <2 x float>, i32 } @llvm.amdgcn.image.sample.1d.sl_v2f32i32s.f32.v8i32.v4i32(i32 3, float %v202, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 1, i32 0)
  %v212 = call float @llvm.amdgcn.image.sample.1d.f32.f32.v8i32.v4i32(i32 4, float %v202, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %v211.3 = extractvalue { <2 x float>, i32 } %v211.2, 0
  %v213 = extractelement <2 x float> %v211.3, i32 1
  %v214 = extractvalue { <2 x float>, i32 } %v211.2, 1
  %v215.2 = call <4 x half> @llvm.amdgcn.image.sample.lz.1d.v4f16.f32.v8i32.v4i32(i32 15, float %v213, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %v215.4 = extractelement <4 x half> %v215.2, i32 0
  %v216 = fpext half %v215.4 to float
  %v222.1 = insertelement <8 x i32> %image, i32 %mode, i32 2
  %v223 = call float @llvm.amdgcn.image.sample.1d.f32.f32.v8i32.v4i32(i32 1, float %v212, <8 x i32> %v222.1, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store.f32(float %v223, <4 x i32> %output, i32 %bits, i32 0, i32 0)
  %v229.2 = call { <2 x half>, i32 } @llvm.amdgcn.image.load.1d.sl_v2f16i32s.i32.v8i32(i32 3, i32 %v214, <8 x i32> %image, i32 1, i32 0)
  %v229.4 = extractvalue { <2 x half>, i32 } %v229.2, 0
  %v229.5 = extractelement <2 x half> %v229.4, i32 1
  %v231 = fpext half %v229.5 to float
  %v232 = extractvalue { <2 x half>, i32 } %v229.2, 1
  br label %v233
v233:
  %v233.count = phi i32 [ 0, %v111 ], [ %v233.next, %v269 ]
  %v235 = phi float [ %v231, %v111 ], [ %v301, %v269 ]
  %v242 = phi i1 [ %v206, %v111 ], [ %v308, %v269 ]
  %v244 = phi i1 [ %v208, %v111 ], [ %v306, %v269 ]
  %v247.1 = call <4 x float> @llvm.amdgcn.image.sample.b.1d.v4f32.f32.f32.v8i32.v4i32(i32 15, float 2.000000e+00, float %v235, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %v248 = extractelement <4 x float> %v247.1, i32 1
  %v252 = fcmp olt float %v248, %v248
  %v254 = zext i1 %v244 to i32
  %v256 = sitofp i32 %v232 to float
  br i1 %v242, label %v257, label %v234
v257:
  %v263.1 = bitcast float %v256 to i32
  %v263.3 = bitcast i32 %v263.1 to float
  br i1 %v244, label %v267, label %v268
v267:
  %v271.1 = getelementptr i8, ptr addrspace(1) %global, i32 %bits
  store float %v248, ptr addrspace(1) %v271.1, align 4
  %v288 = load volatile float, ptr addrspace(5) %private, align 4
  %v289.1 = insertelement <8 x i32> %image, i32 %v254, i32 2
  %v290 = call float @llvm.amdgcn.image.load.1d.f32.i32.v8i32(i32 1, i32 %v254, <8 x i32> %v289.1, i32 0, i32 0)
  %v294 = fcmp uge float %v288, 0.000000e+00
  br label %v269
v268:
  br label %v269
v269:
  %v301 = phi float [ %v248, %v268 ], [ %v290, %v267 ]
  %v305 = phi i1 [ %v252, %v268 ], [ %v294, %v267 ]
  %v306 = phi i1 [ %v244, %v268 ], [ %v252, %v267 ]
  %v308 = icmp slt i32 %v214, %mode
  %v233.next = add i32 %v233.count, 1
  %v309.1 = icmp ult i32 %v233.count, 2
  br i1 %v309.1, label %v233, label %v234
v234:
  %v313 = phi float [ %v263.3, %v269 ], [ %v216, %v233 ]
  %v315 = phi i1 [ %v305, %v269 ], [ %v252, %v233 ]
  %v320 = and i1 %v315, %v242
  %v345.1 = sitofp i32 %v232 to float
  %v345.2 = select i1 %v320, float %v345.1, float %v248
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %v248, float %v313, float %v248, float %v345.2, i1 true, i1 true)
  ret void
}
attributes #0 = { "amdgpu-num-sgpr"="40" "amdgpu-num-vgpr"="23" }

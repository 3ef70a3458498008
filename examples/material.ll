; A lit, normal-mapped, alpha-tested material, as a driver would hand it to the
; backend. It is an instance of an uber-shader: this one has no mip bias and no
; shadow offset, and reads only some channels of most textures.
;
;   utils/run examples/material.ll
;   utils/run examples/material.ll -mcpu=gfx1100 -pass-remarks=quadrille

target triple = "amdgcn-amd-amdpal"

; %set holds five images and then a sampler. %params holds the light's direction,
; the alpha cutoff, the ambient level and a word of feature flags.
define amdgpu_ps void @material(ptr addrspace(4) inreg %set, <4 x i32> inreg %params,
                                float %u, float %v, float %shadow.u, float %shadow.v, float %depth) {
entry:
  %normal.at = getelementptr <8 x i32>, ptr addrspace(4) %set, i32 1
  %surface.at = getelementptr <8 x i32>, ptr addrspace(4) %set, i32 2
  %shadow.at = getelementptr <8 x i32>, ptr addrspace(4) %set, i32 3
  %detail.at = getelementptr <8 x i32>, ptr addrspace(4) %set, i32 4
  %sampler.at = getelementptr <8 x i32>, ptr addrspace(4) %set, i32 5
  %albedo.image = load <8 x i32>, ptr addrspace(4) %set, !invariant.load !0
  %normal.image = load <8 x i32>, ptr addrspace(4) %normal.at, !invariant.load !0
  %surface.image = load <8 x i32>, ptr addrspace(4) %surface.at, !invariant.load !0
  %shadow.image = load <8 x i32>, ptr addrspace(4) %shadow.at, !invariant.load !0
  %sampler = load <4 x i32>, ptr addrspace(4) %sampler.at, !invariant.load !0
  %light.x = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %params, i32 0, i32 0)
  %light.y = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %params, i32 4, i32 0)
  %light.z = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %params, i32 8, i32 0)
  %cutoff = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %params, i32 12, i32 0)
  %ambient = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %params, i32 16, i32 0)
  %flags = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %params, i32 20, i32 0)

  %albedo = call <4 x float> @llvm.amdgcn.image.sample.b.2d(i32 15, float 0.0, float %u, float %v, <8 x i32> %albedo.image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %bump = call <4 x float> @llvm.amdgcn.image.sample.b.2d(i32 15, float 0.0, float %u, float %v, <8 x i32> %normal.image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %surface.base = call <4 x float> @llvm.amdgcn.image.sample.b.2d(i32 15, float 0.0, float %u, float %v, <8 x i32> %surface.image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %detail.bit = and i32 %flags, 1
  %has.detail = icmp ne i32 %detail.bit, 0
  br i1 %has.detail, label %detail, label %shade

detail:
  %detail.image = load <8 x i32>, ptr addrspace(4) %detail.at, !invariant.load !0
  %detail.u = fmul contract float %u, 8.0
  %detail.v = fmul contract float %v, 8.0
  %grain = call <4 x float> @llvm.amdgcn.image.sample.b.2d(i32 15, float 0.0, float %detail.u, float %detail.v, <8 x i32> %detail.image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %surface.detailed = fmul contract <4 x float> %surface.base, %grain
  br label %shade

shade:
  %surface = phi <4 x float> [ %surface.base, %entry ], [ %surface.detailed, %detail ]
  %occlusion = extractelement <4 x float> %surface, i32 0
  %alpha = extractelement <4 x float> %albedo, i32 3
  %opaque = fcmp oge float %alpha, %cutoff
  call void @llvm.amdgcn.kill(i1 %opaque)

  ; The normal map has two channels; the third follows from them.
  %bump.x = extractelement <4 x float> %bump, i32 0
  %bump.y = extractelement <4 x float> %bump, i32 1
  %n.x = call float @llvm.fma.f32(float %bump.x, float 2.0, float -1.0)
  %n.y = call float @llvm.fma.f32(float %bump.y, float 2.0, float -1.0)
  %xx = fmul contract float %n.x, %n.x
  %xx.yy = call float @llvm.fma.f32(float %n.y, float %n.y, float %xx)
  %zz = fsub contract float 1.0, %xx.yy
  %zz.safe = call float @llvm.amdgcn.fmed3.f32(float %zz, float 0.0, float 1.0)
  %n.z = call float @llvm.amdgcn.sqrt.f32(float %zz.safe)
  %dot.x = fmul contract float %n.x, %light.x
  %dot.xy = call float @llvm.fma.f32(float %n.y, float %light.y, float %dot.x)
  %dot = call float @llvm.fma.f32(float %n.z, float %light.z, float %dot.xy)
  %diffuse = call float @llvm.amdgcn.fmed3.f32(float %dot, float 0.0, float 1.0)

  %shadow = call <4 x float> @llvm.amdgcn.image.sample.c.l.o.2d(i32 15, i32 0, float %depth, float %shadow.u, float %shadow.v, float 0.0, <8 x i32> %shadow.image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %lit = extractelement <4 x float> %shadow, i32 0
  %indirect = fmul contract float %ambient, %occlusion
  %total = call float @llvm.fma.f32(float %diffuse, float %lit, float %indirect)
  %light = call float @llvm.amdgcn.fmed3.f32(float %total, float 0.0, float 1.0)

  %albedo.r = extractelement <4 x float> %albedo, i32 0
  %albedo.g = extractelement <4 x float> %albedo, i32 1
  %albedo.b = extractelement <4 x float> %albedo, i32 2
  %r = fmul contract float %albedo.r, %light
  %g = fmul contract float %albedo.g, %light
  %b = fmul contract float %albedo.b, %light
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %r, float %g, float %b, float %alpha, i1 true, i1 true)
  ret void
}

!0 = !{}

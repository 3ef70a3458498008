//===- Statements.h - What random shaders are made of -----------*- C++ -*-===//

#ifndef QUADRILLE_HARNESS_STATEMENTS_H
#define QUADRILLE_HARNESS_STATEMENTS_H

#include "llvm/ADT/StringRef.h"

namespace quadrille::statements {

// A statement is lines of IR. $f, $i and $b read a random float, integer or
// boolean variable, and $F, $I and $B give one a new value. $u is a uniform
// integer, $k a float constant, and $1 to $9 are temporaries. Modern shaders
// also have $h (half), $v (<3 x half>), $s (<2 x i16>), $l (i64) and $d (a
// buffer resource). $m is a power of two, and $n the number of the shader.
inline constexpr llvm::StringLiteral Plain[] = {
    "$F = fadd float $f, $f",
    "$F = fmul float $f, $k",
    "$F = fsub float $k, $f",
    "$1 = fneg float $f\n$F = fmul float $1, $f",
    "$F = call float @llvm.fma(float $f, float $f, float $k)",
    "$1 = call float @llvm.fabs(float $f)\n"
    "$F = call float @llvm.minnum(float $1, float $f)",
    "$1 = call float @llvm.maxnum(float $f, float $k)\n"
    "$F = call float @llvm.minnum(float $1, float $k)",
    "$1 = call float @llvm.maxnum(float $f, float $f)\n"
    "$F = call float @llvm.maxnum(float $1, float $f)",
    "$F = call float @llvm.amdgcn.fmed3(float $f, float 0.0, float 1.0)",
    "$F = call float @llvm.amdgcn.fract(float $f)",
    "$F = select i1 $b, float $f, float $f",
    "$F = select i1 $b, float $k, float $k",
    "$F = uitofp i1 $b to float",
    "$F = sitofp i32 $i to float",
    "$1 = and i32 $i, 60\n$F = call float @llvm.amdgcn.s.buffer.load("
    "<4 x i32> %buffer, i32 $1, i32 0)",
    "$I = add i32 $i, $u",
    "$I = xor i32 $u, $i",
    "$I = select i1 $b, i32 $u, i32 $i",
    "$I = zext i1 $b to i32",
    "$1 = call i32 @llvm.smax(i32 $i, i32 -3)\n"
    "$I = call i32 @llvm.smin(i32 $1, i32 $i)",
    "$1 = call float @llvm.amdgcn.fmed3(float $f, float -9.0, float 9.0)\n"
    "$I = fptosi float $1 to i32",
    "$B = fcmp olt float $f, $f",
    "$B = fcmp uge float $f, $k",
    "$B = icmp slt i32 $i, $u",
    "$B = icmp ne i32 $i, 0",
    "$B = and i1 $b, $b",
    "$B = or i1 $b, $b",
    "$B = xor i1 $b, true",
    "$B = xor i1 $b, $b",
    "$B = select i1 $b, i1 $b, i1 false",
};

inline constexpr llvm::StringLiteral Textures[] = {
    "$F = call float @llvm.amdgcn.image.sample.2d(i32 1, float $f, float $f, "
    "<8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)",
    "$1 = call <4 x float> @llvm.amdgcn.image.sample.b.1d(i32 15, float $k, "
    "float $f, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)\n"
    "$F = extractelement <4 x float> $1, i32 1\n"
    "$F = extractelement <4 x float> $1, i32 3",
    "$F = call float @llvm.amdgcn.image.sample.l.1d(i32 2, float $f, float $k, "
    "<8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)",
    "$F = call float @llvm.amdgcn.image.load.1d(i32 4, i32 $i, "
    "<8 x i32> %image, i32 0, i32 0)",
    "$1 = bitcast float $f to i32\n"
    "$2 = call i32 @llvm.amdgcn.update.dpp(i32 poison, i32 $1, i32 245, "
    "i32 15, i32 15, i1 true)\n$3 = bitcast i32 $2 to float\n$4 = fsub float "
    "$3, $f\n"
    "$F = call float @llvm.amdgcn.wqm(float $4)",
    "$1 = insertelement <8 x i32> %image, i32 $u, i32 2\n"
    "$F = call float @llvm.amdgcn.image.sample.1d(i32 1, float $f, "
    "<8 x i32> $1, <4 x i32> %sampler, i1 false, i32 0, i32 0)",
};

inline constexpr llvm::StringLiteral Effects[] = {
    "call void @llvm.amdgcn.raw.buffer.store(float $f, <4 x i32> %output, "
    "i32 %pixel, i32 0, i32 0)",
    "$1 = fcmp ult float $f, 2.5\ncall void @llvm.amdgcn.kill(i1 $1)",
};

inline constexpr llvm::StringLiteral HelperSensitive[] = {
    "call void @llvm.amdgcn.wqm.demote(i1 $b)",
    "$F = call float @llvm.amdgcn.softwqm(float $f)",
    "$1 = getelementptr i8, ptr addrspace(1) %global, i32 %pixel\n"
    "store float $f, ptr addrspace(1) $1",
    "$1 = getelementptr i8, ptr addrspace(1) %global, i32 $i\n"
    "$F = load float, ptr addrspace(1) $1",
    "$1 = call i32 @llvm.amdgcn.raw.buffer.atomic.add(i32 $i, "
    "<4 x i32> %output, i32 %pixel, i32 0, i32 0)",
    "store volatile float $f, ptr addrspace(5) %private",
    "$F = load volatile float, ptr addrspace(5) %private",
    "$1 = insertelement <8 x i32> %image, i32 $i, i32 2\n"
    "$F = call float @llvm.amdgcn.image.load.1d(i32 1, i32 $i, <8 x i32> $1, "
    "i32 0, i32 0)",
};

/// These need many VGPRs, at the top of their loop and in its body.
inline constexpr llvm::StringLiteral LargeWaterfalls[] = {
    "$1 = insertelement <8 x i32> %image, i32 $i, i32 2\n"
    "$2 = insertelement <8 x i32> $1, i32 $i, i32 5\n"
    "$3 = insertelement <8 x i32> $2, i32 $i, i32 6\n"
    "$4 = insertelement <4 x i32> %sampler, i32 $i, i32 2\n"
    "$F = call float @llvm.amdgcn.image.sample.d.2d(i32 1, float $f, float $f, "
    "float $f, float $f, float $f, float $f, <8 x i32> $3, <4 x i32> $4, "
    "i1 false, i32 0, i32 0)",
};

inline constexpr llvm::StringLiteral WaveOperations[] = {
    "$1 = call i32 @llvm.amdgcn.set.inactive(i32 $i, i32 0)\n"
    "$2 = add i32 $1, $u\n$I = call i32 @llvm.amdgcn.strict.wwm(i32 $2)",
    "$1 = fmul float $f, $f\n$F = call float @llvm.amdgcn.strict.wqm(float $1)",
    "$1 = zext i32 $i to i64\n$2 = call i64 @llvm.amdgcn.strict.wwm(i64 $1)\n"
    "$I = trunc i64 $2 to i32",
    "$I = call i32 @llvm.amdgcn.set.inactive(i32 $i, i32 $u)",
    "$I = call i32 @llvm.amdgcn.readfirstlane(i32 $i)",
    "$B = call i1 @llvm.amdgcn.live.mask()",
    "$B = call i1 @llvm.amdgcn.ps.live()",
    "$I = call i32 @llvm.amdgcn.raw.buffer.atomic.add(i32 $i, "
    "<4 x i32> %output, i32 %pixel, i32 0, i32 0)",
    "call void @llvm.amdgcn.kill(i1 $b)",
};

inline constexpr llvm::StringLiteral Modern[] = {
    "$H = fptrunc float $f to half",
    "$F = fpext half $h to float",
    "$H = fmul half $h, $h",
    "$H = call half @llvm.floor(half $h)",
    "$H = select i1 $b, half $h, half 0xH3C00",
    "$B = fcmp ole half $h, $h",
    "$H = extractelement <3 x half> $v, i32 1",
    "$V = insertelement <3 x half> $v, half $h, i32 2",
    "$V = call <3 x half> @llvm.fma(<3 x half> $v, <3 x half> $v, <3 x half> "
    "$v)",
    "$V = call <3 x half> @llvm.sqrt(<3 x half> $v)",
    "$V = select i1 $b, <3 x half> $v, <3 x half> $v",
    "$V = shufflevector <3 x half> $v, <3 x half> $v, <3 x i32> <i32 4, i32 2, "
    "i32 0>",
    "$H = call fast half @llvm.vector.reduce.fadd(half $h, <3 x half> $v)",
    "$1 = fpext half $h to float\n$F = call float @llvm.fma(float $1, float "
    "$f, float $f)",
    "$1 = fptrunc float $f to bfloat\n$2 = fmul bfloat $1, $1\n$F = fpext "
    "bfloat $2 to float",
    "$S = bitcast i32 $i to <2 x i16>",
    "$I = bitcast <2 x i16> $s to i32",
    "$S = call <2 x i16> @llvm.uadd.sat(<2 x i16> $s, <2 x i16> $s)",
    "$1 = extractelement <2 x i16> $s, i32 1\n$H = uitofp i16 $1 to half",
    "$I = call i32 @llvm.fptoui.sat(float $f)",
    "$1 = call { float, float } @llvm.sincos(float $f)\n$F = extractvalue { "
    "float, float } $1, 1",
    "$1 = sext i32 $i to i64\n$L = mul i64 $1, $l",
    "$1 = lshr i64 $l, 17\n$I = trunc i64 $1 to i32",
    "$B = icmp ult i64 $l, $l",
    // Subgroups.
    "$L = call i64 @llvm.amdgcn.ballot(i1 $b)",
    "$H = call half @llvm.amdgcn.readfirstlane(half $h)",
    "$F = call float @llvm.amdgcn.readlane(float $f, i32 $u)",
    "$I = call i32 @llvm.amdgcn.ds.bpermute(i32 $i, i32 $i)",
    "$I = call i32 @llvm.amdgcn.wave.reduce.umax(i32 $i, i32 0)",
    "$I = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 $i)",
    // Buffers.
    "$D = select i1 $b, ptr addrspace(8) $d, ptr addrspace(8) $d",
    "$B = icmp eq ptr addrspace(8) $d, $d",
    "$1 = getelementptr ptr addrspace(8), ptr addrspace(4) %set, i32 $i\n"
    "$D = load ptr addrspace(8), ptr addrspace(4) $1",
    "$V = call <3 x half> @llvm.amdgcn.struct.ptr.buffer.load.format("
    "ptr addrspace(8) $d, i32 $i, i32 0, i32 0, i32 0)",
    "$H = call half @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) $d, i32 "
    "$i, i32 0, i32 0)",
    "$1 = call i32 @llvm.amdgcn.s.buffer.load(<4 x i32> %buffer, i32 8, i32 "
    "0)\n"
    "$S = bitcast i32 $1 to <2 x i16>",
    "call void @llvm.amdgcn.raw.ptr.tbuffer.store(<3 x half> $v, ptr "
    "addrspace(8) $d, "
    "i32 %pixel, i32 0, i32 22, i32 0)",
    "$1 = addrspacecast ptr addrspace(8) $d to ptr addrspace(7)\n"
    "$2 = getelementptr i64, ptr addrspace(7) $1, i32 $i\n$L = load i64, ptr "
    "addrspace(7) $2",
    // Images.
    "$V = call <3 x half> @llvm.amdgcn.image.sample.l.2d(i32 7, half $h, half "
    "$h, half $h, "
    "<8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)",
    "$F = call float @llvm.amdgcn.image.sample.c.d.o.1d(i32 1, i32 $u, float "
    "$f, float $f, "
    "float $f, float $f, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 "
    "0, i32 0)",
    "$1 = call <4 x half> @llvm.amdgcn.image.gather4.l.2d(i32 2, float $f, "
    "float $f, float $k, "
    "<8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)\n"
    "$H = extractelement <4 x half> $1, i32 3",
    "$1 = call { <4 x float>, i32 } @llvm.amdgcn.image.load.mip.2darray(i32 "
    "15, i32 $i, i32 $i, "
    "i32 $u, i32 $u, <8 x i32> %image, i32 1, i32 0)\n"
    "$2 = extractvalue { <4 x float>, i32 } $1, 0\n$F = extractelement <4 x "
    "float> $2, i32 2\n"
    "$I = extractvalue { <4 x float>, i32 } $1, 1",
    "call void @llvm.amdgcn.image.store.2d(<3 x half> $v, i32 7, i32 $i, i32 "
    "$i, "
    "<8 x i32> %image, i32 0, i32 0)",
    "$1 = call i32 @llvm.amdgcn.image.atomic.umax.1d(i32 $i, i32 $i, <8 x i32> "
    "%image, i32 0, i32 0)",
    // Calls.
    "$1 = inttoptr i64 %callee to ptr\n"
    "$V = call amdgpu_gfx <3 x half> $1(<3 x half> $v, half $h, <2 x i16> $s, "
    "i1 $b) memory(read)",
};

inline constexpr llvm::StringLiteral Neighbours[] = {
    "$1 = and i32 %mode, $m\n$B = icmp ne i32 $1, 0",
    "$1 = and i32 %mode, $m\n$2 = icmp eq i32 $1, 0\n"
    "$F = select i1 $2, float $k, float $k\n$B = xor i1 $2, true",
    "$1 = fadd float $f, 1.0\n"
    "$2 = call <4 x half> @llvm.amdgcn.image.sample.lz.1d(i32 15, float $1, "
    "<8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)\n"
    "$3 = call <4 x half> @llvm.amdgcn.image.sample.l.1d(i32 15, float $1, "
    "float 0.0, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)\n"
    "$4 = extractelement <4 x half> $2, i32 0\n$F = fpext half $4 to float\n"
    "$5 = extractelement <4 x half> $3, i32 1\n$F = fpext half $5 to float",
    "$1 = fadd float $f, 1.0\n"
    "$2 = call { <2 x float>, i32 } @llvm.amdgcn.image.sample.1d(i32 3, "
    "float $1, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 1, i32 0)\n"
    "$F = call float @llvm.amdgcn.image.sample.1d(i32 4, float $1, "
    "<8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)\n"
    "$3 = extractvalue { <2 x float>, i32 } $2, 0\n"
    "$F = extractelement <2 x float> $3, i32 1\n"
    "$I = extractvalue { <2 x float>, i32 } $2, 1",
    "$1 = add i32 $i, 1\n"
    "$2 = call { <2 x half>, i32 } @llvm.amdgcn.image.load.1d(i32 3, i32 $1, "
    "<8 x i32> %image, i32 1, i32 0)\n"
    "$3 = call half @llvm.amdgcn.image.load.mip.1d(i32 8, i32 $1, i32 0, "
    "<8 x i32> %image, i32 0, i32 0)\n$F = fpext half $3 to float\n"
    "$4 = extractvalue { <2 x half>, i32 } $2, 0\n"
    "$5 = extractelement <2 x half> $4, i32 1\n$F = fpext half $5 to float\n"
    "$I = extractvalue { <2 x half>, i32 } $2, 1",
};

inline constexpr llvm::StringLiteral AtomicResults[] = {
    "$I = atomicrmw add ptr addrspace(1) %global, i32 1 monotonic",
    "$1 = getelementptr i8, ptr addrspace(1) %global, i32 %pixel\n"
    "$I = atomicrmw nand ptr addrspace(1) $1, i32 $i monotonic",
    "$1 = getelementptr i8, ptr addrspace(1) %global, i32 %pixel\n"
    "$2 = cmpxchg ptr addrspace(1) $1, i32 $i, i32 $u monotonic monotonic\n"
    "$B = extractvalue { i32, i1 } $2, 1",
    "$1 = call i32 @llvm.amdgcn.image.atomic.add.1d(i32 $i, i32 $i, "
    "<8 x i32> %image, i32 0, i32 0)\n"
    "$2 = getelementptr float, ptr addrspace(1) %global, i32 $1\n"
    "$F = load float, ptr addrspace(1) $2",
    "$1 = inttoptr i32 %pixel to ptr addrspace(3)\n"
    "$2 = atomicrmw xchg ptr addrspace(3) $1, i32 $i monotonic\n"
    "$I = call i32 @llvm.amdgcn.readfirstlane(i32 $2)",
};

inline constexpr llvm::StringLiteral Calls[] = {
    "$F = call amdgpu_gfx float @reads$n(float $f)",
    "call amdgpu_gfx void @writes$n(float $f)",
    "$F = call amdgpu_gfx float @logs$n(ptr addrspace(1) %global, float $f)",
    "$I = call amdgpu_gfx i32 @counts$n(ptr addrspace(1) %global, i32 $i)",
    "$F = call amdgpu_gfx float @samples$n(<8 x i32> inreg %image, "
    "<4 x i32> inreg %sampler, float $f)",
    "$1 = ptrtoint ptr addrspace(1) %global to i64\n"
    "$2 = inttoptr i64 $1 to ptr\n"
    "$F = call amdgpu_gfx float $2(float $f) memory(none)",
};

inline constexpr llvm::StringLiteral Callees = R"(
declare amdgpu_gfx float @reads$n(float) memory(read)
declare amdgpu_gfx void @writes$n(float)
define internal amdgpu_gfx float @logs$n(ptr addrspace(1) %log, float %x) {
  store float %x, ptr addrspace(1) %log
  %y = fmul float %x, 3.0
  ret float %y
}
define internal amdgpu_gfx i32 @counts$n(ptr addrspace(1) %count, i32 %x) {
  %old = atomicrmw add ptr addrspace(1) %count, i32 %x monotonic
  ret i32 %old
}
define internal amdgpu_gfx float @samples$n(<8 x i32> inreg %image,
    <4 x i32> inreg %sampler, float %x) convergent {
  %y = call float @llvm.amdgcn.image.sample.1d(i32 1, float %x,
      <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret float %y
})";

inline constexpr llvm::StringLiteral Export =
    "$1 = sitofp i32 $i to float\n$2 = select i1 $b, float $1, float $f\n"
    "call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float $f, "
    "float $f, float $f, float $2, i1 true, i1 true)\nret void";

inline constexpr llvm::StringLiteral Return =
    "$1 = sitofp i32 $i to float\n$2 = select i1 $b, float $1, float $f\n"
    "$3 = fadd float $2, $f\n"
    "$4 = insertvalue { i32, float, float } poison, i32 %mode, 0\n"
    "$5 = insertvalue { i32, float, float } $4, float $3, 1\n"
    "$6 = insertvalue { i32, float, float } $5, float $f, 2\n"
    "ret { i32, float, float } $6";

} // namespace quadrille::statements

#endif // QUADRILLE_HARNESS_STATEMENTS_H

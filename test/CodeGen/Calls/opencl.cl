// RUN: clang -target amdgcn-amd-amdhsa -mcpu=gfx1030 -nogpulib -O2 -fglobal-isel \
// RUN:   -fpass-plugin=%plugin -mllvm -verify-machineinstrs -Werror -Wno-global-isel -c %s -o %t.o 2>&1 | count 0
// RUN: ld.lld -shared %t.o -o %t.hsaco
// RUN: llvm-objdump -d %t.hsaco | FileCheck %s
// RUN: clang -target amdgcn-amd-amdhsa -mcpu=gfx1100 -nogpulib -O0 -g -fglobal-isel \
// RUN:   -fpass-plugin=%plugin -mllvm -verify-machineinstrs -Werror -Wno-global-isel -c %s -o %t.o 2>&1 | count 0
// RUN: ld.lld -shared %t.o -o %t.hsaco

// clang only warns of a fallback, hence the count of its messages.

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

typedef short short5 __attribute__((ext_vector_type(5)));

// CHECK-LABEL: <tint>:
// CHECK-COUNT-2: v_pk_mul_f16
__attribute__((noinline)) half3 tint(half3 colour, half3 light) { return colour * light; }

__attribute__((noinline)) short5 twice(short5 v) { return v + v; }

// CHECK-LABEL: <shade>:
// CHECK: image_load v{{.*}} dmask:0x7
kernel void shade(global half3 *out, global short5 *counts, constant __amdgpu_texture_t *image, half3 light) {
  int x = __builtin_amdgcn_workitem_id_x();
  float4 texel = __builtin_amdgcn_image_load_mip_2d_v4f32_i32(15, x, x, 0, *image, 0, 0);
  out[x] = tint((half3)(texel.x, texel.y, texel.z), light);
  counts[x] = twice(counts[x]);
}

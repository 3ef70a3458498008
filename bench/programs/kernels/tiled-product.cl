#include "common.h"

// A dense product, in tiles of 8 by 8 that go through LDS.
KERNEL multiply(global const float *a, global const float *b, global float *c, int size) {
  local float left[8][8], right[8][8];
  int x = __builtin_amdgcn_workitem_id_x() % 8, y = __builtin_amdgcn_workitem_id_x() / 8;
  int tile = __builtin_amdgcn_workgroup_id_x(), tiles = size / 8;
  int row = tile / tiles * 8 + y, column = tile % tiles * 8 + x;
  float sum = 0;
  for (int k = 0; k < size; k += 8) {
    left[y][x] = a[row * size + k + x];
    right[y][x] = b[(k + y) * size + column];
    synchronize();
    for (int i = 0; i < 8; ++i)
      sum += left[y][i] * right[i][x];
    synchronize();
  }
  c[row * size + column] = sum;
}

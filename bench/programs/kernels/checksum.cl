#include "common.h"

// A checksum that takes four bytes at a time, from tables in LDS.
KERNEL checksum(global const uint *tables, global const uint *words, global uint *sums, int count) {
  local uint near[4][256];
  for (int i = __builtin_amdgcn_workitem_id_x(); i < 1024; i += 64)
    near[i / 256][i % 256] = tables[i];
  synchronize();
  uint sum = ~0u;
  for (int i = 0; i < count; ++i) {
    sum ^= words[globalId() * count + i];
    sum = near[3][sum & 255] ^ near[2][sum >> 8 & 255] ^ near[1][sum >> 16 & 255] ^ near[0][sum >> 24];
  }
  sums[globalId()] = ~sum;
}

#include "common.h"

// Sharpens an image of bytes, with a cross of five pixels.
KERNEL sharpen(global const uchar4 *in, global uchar4 *out, int width) {
  int at = globalId() + width;
#define PIXEL(offset) __builtin_convertvector(in[at + (offset)], int4)
  int4 sum = 5 * PIXEL(0) - PIXEL(-1) - PIXEL(1) - PIXEL(-width) - PIXEL(width);
  sum = __builtin_elementwise_min(__builtin_elementwise_max(sum, (int4)0), (int4)255);
  out[at] = __builtin_convertvector(sum, uchar4);
}

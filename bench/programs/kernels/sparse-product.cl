#include "common.h"

// A matrix in compressed rows, times a vector.
KERNEL multiply(global const int *starts, global const int *columns, global const float *values,
                global const float *vector, global float *result) {
  int row = globalId();
  float sum = 0;
  for (int i = starts[row]; i < starts[row + 1]; ++i)
    sum += values[i] * vector[columns[i]];
  result[row] = sum;
}

// What nvcc predefines, for clang-tidy, which cannot read a current toolkit's headers.
#pragma once

#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __forceinline__ inline
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __launch_bounds__(threads, blocks) __attribute__((launch_bounds(threads, blocks)))

#include <__clang_cuda_builtin_vars.h>

#define __popc __builtin_popcount

struct uint2 {
  unsigned x, y;
};

struct uint4 {
  unsigned x, y, z, w;
};

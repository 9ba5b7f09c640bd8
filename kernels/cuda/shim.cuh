// What kernels/device needs, in CUDA C++.
#pragma once

using Word = unsigned;
using Long = unsigned long long;
using Pair = uint2;
using Quad = uint4;

#define DEVICE static __device__ __forceinline__
#define GLOBAL
#define LOCAL
#define UNROLLED _Pragma("unroll")
#define ROLLED _Pragma("unroll 1")
#define BARRIER() __syncthreads()

// Reading the thread's number is volatile. Otherwise the compiler computes every phase's addresses before the
// program loop, and they take the registers that the leaf needs.
DEVICE Word this_thread(Word threads) {
  Word thread;
  asm volatile("mov.u32 %0, %%tid.x;" : "=r"(thread));
  __builtin_assume(thread < threads);
  return thread;
}

// A gate is volatile, which keeps the generator's gates and their order. Left to itself, the compiler fuses
// fewer and spills.
template <int kTable>
DEVICE Word lop3(Word a, Word b, Word c) {
  Word result;
  asm volatile("lop3.b32 %0, %1, %2, %3, %4;" : "=r"(result) : "r"(a), "r"(b), "r"(c), "n"(kTable));
  return result;
}

DEVICE Word and_xor(Word a, Word b, Word c) { return lop3<0x6A>(a, b, c); }
DEVICE Word xor2(Word a, Word b) { return lop3<0x3C>(a, b, 0); }
DEVICE Word xor3(Word a, Word b, Word c) { return lop3<0x96>(a, b, c); }
DEVICE Word and_not_xor(Word a, Word b, Word c) { return lop3<0x9A>(a, b, c); }
DEVICE Word sum_nonzero(Word a, Word b, Word c) { return lop3<0xBC>(a, b, c); }
DEVICE Word difference_nonzero(Word a, Word b, Word c) { return lop3<0x7C>(a, b, c); }

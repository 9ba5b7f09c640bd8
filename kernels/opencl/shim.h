// What kernels/device needs, in OpenCL C 1.2.
#ifndef PAIRSLICE_KERNELS_OPENCL_SHIM_H
#define PAIRSLICE_KERNELS_OPENCL_SHIM_H

typedef uint Word;
typedef ulong Long;
typedef uint2 Pair;
typedef uint4 Quad;

#define DEVICE static inline __attribute__((always_inline))
#define GLOBAL __global
#define LOCAL __local
#define UNROLLED _Pragma("unroll")
#define ROLLED _Pragma("unroll 1")
#define BARRIER() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

// Taking the minimum changes nothing, but tells the compiler the range of the result.
DEVICE Word this_thread(Word threads) { return min((Word)get_local_id(0), threads - 1); }

DEVICE Word and_xor(Word a, Word b, Word c) { return (a & b) ^ c; }
DEVICE Word xor2(Word a, Word b) { return a ^ b; }
DEVICE Word xor3(Word a, Word b, Word c) { return a ^ b ^ c; }
DEVICE Word and_not_xor(Word a, Word b, Word c) { return (a & ~b) ^ c; }
DEVICE Word sum_nonzero(Word a, Word b, Word c) { return (a ^ b) | (a & b & c); }
DEVICE Word difference_nonzero(Word a, Word b, Word c) { return (a ^ b) | (a & b & ~c); }

#endif

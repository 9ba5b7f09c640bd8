#include "kernels/cuda/shim.cuh"
// The shim must be included first.
#include "kernels/device/gf3m509.h"

extern "C" __global__ void __launch_bounds__(kThreads, kBlocksPerUnit)
    run_gf3m509(Word* staging, Word* scratch, const Launch launch) {
  __shared__ __align__(8) Word shared[kLocalWords];
  run_program(blockIdx.x, shared, staging, scratch, &launch);
}

#include "kernels/cuda/shim.cuh"
// The shim must be included first.
#include "kernels/device/gfp381.h"

extern "C" __global__ void __launch_bounds__(kThreads, kBlocksPerUnit)
    run_gfp381(Word* staging, Word* scratch, const Launch launch) {
  run_program(blockIdx.x, staging, scratch, &launch);
}

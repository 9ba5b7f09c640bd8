// Built once for each prime field, with that field's constants and the kernel's name.
#include "kernels/cuda/shim.cuh"
// The shim must be included first.
#include PAIRSLICE_CIRCUITS
// The constants must come before the kernel that uses them.
#include "kernels/device/prime.h"

extern "C" __global__ void __launch_bounds__(kThreads, kBlocksPerUnit)
    PAIRSLICE_KERNEL(Word* staging, Word* scratch, const Launch launch) {
  run_program(blockIdx.x, staging, scratch, &launch);
}

// Built once for each prime field, with that field's constants and the kernel's name.
#include "kernels/cuda/shim.cuh"
// The shim must be included first.
#include PAIRSLICE_CIRCUITS
// The constants must come before the primitives,
#include "kernels/cuda/carry_chains.cuh"
// and those before the kernel.
#include "kernels/device/prime.h"

extern "C" __global__ void __launch_bounds__(kThreads, kBlocksPerUnit)
    PAIRSLICE_KERNEL(Word* staging, Word* scratch, const Launch launch) {
  extern __shared__ Quad local_slots[];
  run_program(blockIdx.x, local_slots, staging, scratch, &launch);
}

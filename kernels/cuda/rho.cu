// Built once for each degree, with that degree's circuits and the kernel's name.
#include "kernels/cuda/shim.cuh"
// The shim comes first.
#include PAIRSLICE_CIRCUITS
// Then the circuits.
#include "kernels/rho/device.h"

extern "C" __global__ void __launch_bounds__(kPitch, kBlocksPerUnit)
    PAIRSLICE_KERNEL(Word* staging, Word* scratch, const Launch launch) {
  walk(blockIdx.x, staging, scratch, &launch);
}

// Built once for each degree, with that degree's circuits and the kernel's name.
#include "kernels/cuda/shim.cuh"
// The shim must be included first.
#include PAIRSLICE_CIRCUITS
// The circuits must come before the kernel that calls them.
#include "kernels/rho/device.h"

extern "C" __global__ void __launch_bounds__(kPitch, kBlocksPerUnit)
    PAIRSLICE_KERNEL(Word* staging, Word* scratch, const Launch launch) {
  walk(blockIdx.x, staging, scratch, &launch);
}

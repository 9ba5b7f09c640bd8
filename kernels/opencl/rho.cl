// Built once for each degree, with that degree's circuits and the kernel's name.
#include "kernels/opencl/shim.h"
// The shim comes first.
#include PAIRSLICE_CIRCUITS
// Then the circuits.
#include "kernels/rho/device.h"

__kernel __attribute__((reqd_work_group_size(kPitch, 1, 1))) void PAIRSLICE_KERNEL(
    GLOBAL Word* staging, GLOBAL Word* scratch, const struct Launch launch) {
  walk((Word)get_group_id(0), staging, scratch, &launch);
}

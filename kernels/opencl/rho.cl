// Built once for each degree, with that degree's circuits and the kernel's name.
#include "kernels/opencl/shim.h"
// The shim must be included first.
#include PAIRSLICE_CIRCUITS
// The circuits must come before the kernel that calls them.
#include "kernels/rho/device.h"

__kernel __attribute__((reqd_work_group_size(kPitch, 1, 1))) void PAIRSLICE_KERNEL(
    GLOBAL Word* staging, GLOBAL Word* scratch, const struct Launch launch) {
  walk((Word)get_group_id(0), staging, scratch, &launch);
}

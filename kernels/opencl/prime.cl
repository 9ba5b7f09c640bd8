// Built once for each prime field, with that field's constants and the kernel's name.
#include "kernels/opencl/shim.h"
// The shim must be included first.
#include PAIRSLICE_CIRCUITS
// The constants must come before the primitives,
#include "kernels/opencl/words.h"
// and those before the kernel.
#include "kernels/device/prime.h"

__kernel __attribute__((reqd_work_group_size(kThreads, 1, 1))) void PAIRSLICE_KERNEL(
    GLOBAL Word* staging, GLOBAL Word* scratch, const struct Launch launch) {
  LOCAL Quad local_slots[kOpenClLocalQuads];
  run_program((Word)get_group_id(0), local_slots, staging, scratch, &launch);
}

#include "kernels/opencl/shim.h"
// The shim must be included first.
#include "kernels/device/gf3m509.h"

__kernel __attribute__((reqd_work_group_size(kThreads, 1, 1))) void run_gf3m509(GLOBAL Word* staging,
                                                                                GLOBAL Word* scratch,
                                                                                const struct Launch launch) {
  LOCAL Word shared[kLocalWords] __attribute__((aligned(8)));
  run_program((Word)get_group_id(0), shared, staging, scratch, &launch);
}

#include "kernels/opencl/shim.h"
// The shim must be included first.
#include "kernels/device/gfp381.h"

__kernel __attribute__((reqd_work_group_size(kThreads, 1, 1))) void run_gfp381(GLOBAL Word* staging,
                                                                               GLOBAL Word* scratch,
                                                                               const struct Launch launch) {
  run_program((Word)get_group_id(0), staging, scratch, &launch);
}

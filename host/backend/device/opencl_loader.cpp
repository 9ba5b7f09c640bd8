#include "host/backend/device/opencl_loader.hpp"

#include <fmt/format.h>

#include "pairslice/errors.hpp"

namespace pairslice::host::device {
namespace {

// The errors that a correct program can meet.
std::string name_of(cl_int status) {
  switch (status) {
    case CL_DEVICE_NOT_AVAILABLE: return "CL_DEVICE_NOT_AVAILABLE";
    case CL_COMPILER_NOT_AVAILABLE: return "CL_COMPILER_NOT_AVAILABLE";
    case CL_MEM_OBJECT_ALLOCATION_FAILURE: return "CL_MEM_OBJECT_ALLOCATION_FAILURE";
    case CL_OUT_OF_RESOURCES: return "CL_OUT_OF_RESOURCES";
    case CL_OUT_OF_HOST_MEMORY: return "CL_OUT_OF_HOST_MEMORY";
    case CL_MAP_FAILURE: return "CL_MAP_FAILURE";
    default: return fmt::format("OpenCL error {}", status);
  }
}

}  // namespace

void check_opencl(cl_int status, const char* doing) {
  if (status != CL_SUCCESS) throw BackendError(fmt::format("{} while {}", name_of(status), doing));
}

}  // namespace pairslice::host::device

#include "host/device/cuda_driver.hpp"

#include <fmt/format.h>

#include "pairslice/errors.hpp"

namespace pairslice::host::device {

// A toolkit's cubins load on any driver of its major version. Versions are 1000 major + 10 minor.
CudaDriver::CudaDriver() {
  int version = 0;
  check(cuDriverGetVersion(&version), "asking the driver's version");
  if (version / 1000 < CUDA_VERSION / 1000) {
    throw BackendError(fmt::format("the driver supports CUDA {}.{}, but this build needs {}.0",
                                   version / 1000, version % 1000 / 10, CUDA_VERSION / 1000));
  }
  check(cuInit(0), "starting the driver");
}

void CudaDriver::check(CUresult result, const char* doing) const {
  if (result == CUDA_SUCCESS) return;
  const char* name = nullptr;
  if (cuGetErrorName(result, &name) == CUDA_SUCCESS)
    throw BackendError(fmt::format("{} while {}", name, doing));
  throw BackendError(fmt::format("CUDA error {} while {}", static_cast<int>(result), doing));
}

int CudaDriver::attribute(CUdevice device, CUdevice_attribute which) const {
  int value = 0;
  check(cuDeviceGetAttribute(&value, which, device), "asking a device's properties");
  return value;
}

}  // namespace pairslice::host::device

#include "host/backend/device/cuda_driver.hpp"

#include <fmt/format.h>

#include "pairslice/errors.hpp"

namespace pairslice::host::device {
namespace {

// cuda.h says of these that all further CUDA work fails until the process is started again.
bool is_sticky(CUresult result) {
  return result == CUDA_ERROR_ILLEGAL_ADDRESS || result == CUDA_ERROR_LAUNCH_TIMEOUT ||
         (result >= CUDA_ERROR_HARDWARE_STACK_ERROR && result <= CUDA_ERROR_LAUNCH_FAILED);
}

}  // namespace

// A toolkit's cubins load on any driver of its major version. The toolkit's own stub of the driver answers
// every call with an error.
CudaDriver::CudaDriver() {
  const CUresult answer = cuDriverGetVersion(&version);
  if (answer == CUDA_ERROR_STUB_LIBRARY) throw NoDevice("the driver is only the toolkit's stub");
  check(answer, "asking the driver's version");
  if (version / 1000 < CUDA_VERSION / 1000) {
    throw BackendError(
        fmt::format("the driver supports CUDA {}.{}, but this build needs {}.0: update it, or build with an "
                    "older toolkit",
                    version / 1000, version % 1000 / 10, CUDA_VERSION / 1000));
  }
  check(cuInit(0), "starting the driver");
}

void CudaDriver::check(CUresult result, const char* doing) const {
  if (result == CUDA_SUCCESS) return;
  const char* name = nullptr;
  std::string message = cuGetErrorName(result, &name) == CUDA_SUCCESS
                            ? fmt::format("{} while {}", name, doing)
                            : fmt::format("CUDA error {} while {}", static_cast<int>(result), doing);
  if (is_sticky(result)) message += ", after which CUDA needs a restart of the process";
  if (result == CUDA_ERROR_NO_DEVICE) throw NoDevice(message);
  throw BackendError(message);
}

int CudaDriver::attribute(CUdevice device, CUdevice_attribute which) const {
  int value = 0;
  check(cuDeviceGetAttribute(&value, which, device), "asking a device's properties");
  return value;
}

}  // namespace pairslice::host::device

// The back ends that this build lacks.
#include "host/backend/device/device.hpp"
#include "host/backend/device/library.hpp"

namespace pairslice::host::device {

#ifdef PAIRSLICE_NO_CUDA
std::vector<Found> find_cuda_devices() { throw NoDevice("it is not in this build: " PAIRSLICE_NO_CUDA); }
#endif

#ifdef PAIRSLICE_NO_OPENCL
std::vector<Found> find_opencl_devices(const std::string& /*cache_directory*/, const Descriptions& /*cuda*/) {
  throw NoDevice("it is not in this build: " PAIRSLICE_NO_OPENCL);
}
#endif

}  // namespace pairslice::host::device

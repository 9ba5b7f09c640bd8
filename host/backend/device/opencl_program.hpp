// Compiles a kernel for an OpenCL device, or takes it from the cache.
#pragma once

#include <string>
#include <string_view>

#include "host/backend/device/opencl_loader.hpp"

namespace pairslice::host::device {

ClOwned<cl_program> build_opencl_program(const OpenClLoader& api, cl_context context, cl_device_id device,
                                         std::string_view source, const std::string& cache_directory);

}  // namespace pairslice::host::device

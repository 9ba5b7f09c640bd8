// Walks on a CUDA or OpenCL device.
#pragma once

#include "host/backend/device/device.hpp"
#include "host/rho/walker.hpp"

namespace pairslice::host::rho {

// Returns once every lane has taken known steps correctly.
std::unique_ptr<Walker> open_device_walker(const Challenge& challenge, device::Device& device, int limit,
                                           double lanes);

}  // namespace pairslice::host::rho

// Walks on a CUDA or OpenCL device.
#pragma once

#include "host/backend/device/device.hpp"
#include "host/rho/walker.hpp"
#include "kernels/device/rho_entry.hpp"

namespace pairslice::host::rho {

using kernels::device::RhoKernel;

// Of several kernels, it times each and takes the fastest. It returns once every lane has taken known steps
// correctly.
std::unique_ptr<Walker> open_device_walker(const Challenge& challenge, device::Device& device,
                                           const std::vector<const RhoKernel*>& kernels, int limit,
                                           double lanes);

}  // namespace pairslice::host::rho

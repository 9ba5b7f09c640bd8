// Which back ends can walk a challenge, and how. The challenge must outlive its methods.
#pragma once

#include "host/backend/device/device_backend.hpp"
#include "host/backend/registry.hpp"
#include "host/rho/device_walker.hpp"

namespace pairslice::host::rho {

Method cpu_method(const Challenge& challenge, const Backend::Description& about,
                  const kernels::rho::Kernel& kernel);

std::vector<const RhoKernel*> device_kernels(const Challenge& challenge, const device::DeviceBackend& owner);

// The back end's methods for this challenge, on the CPU the fastest first. There may be none.
std::vector<Method> methods_of(const Challenge& challenge, const std::shared_ptr<Backend>& backend);

enum class Load : std::uint8_t {
  kFewLanes,  // bitslicing would leave most of its lanes idle
  kUsual,
  kLarge  // devices that were not asked for join
};
Load load_of(double lanes, double steps);

// The roster's fastest method on the CPU, if it has the CPU, and then one for each device, which times its
// kernels when it opens. Throws BackendError if that leaves none.
std::vector<Method> choose_methods(const Challenge& challenge, const Roster& roster, Load load);

// A message about a failure, which names the device.
std::string describe_failure(const Method& method, const std::exception& error);

}  // namespace pairslice::host::rho

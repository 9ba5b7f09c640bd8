// The curves and back ends in this build, and their look-up by name.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/curve/curve.hpp"
#include "host/backend/backend.hpp"

namespace pairslice::host {

using Backends = std::vector<std::shared_ptr<Backend>>;
using DeviceSearch = std::function<Backends()>;
using Warn = std::function<void(const std::string&)>;

// These lists include the back ends that cannot run here. Listing all back ends loads the GPUs' drivers.
Backends cpu_backends();
Backends all_backends();

struct Roster {
  Backends backends;
  DeviceSearch search;      // for further devices, should a job be large; may be empty
  bool falls_back = false;  // the others take over from a device that fails
};

// The usable back ends that `name` ("auto" for any) and `devices` (empty for any) allow. Throws if there is
// none. A driver is loaded only if one of those names it. Compiled kernels are kept in `cache_directory`.
// The first search tells `warn` of each driver or GPU that is present, but cannot be used.
Roster select_backends(const std::string& name, const std::vector<std::string>& devices,
                       const std::string& cache_directory = "", const Warn& warn = nullptr);

const core::Curve& find_curve(const std::string& name);

}  // namespace pairslice::host

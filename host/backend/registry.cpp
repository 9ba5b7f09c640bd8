#include "host/backend/registry.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>

#include "host/backend/device/device_backend.hpp"
#include "host/backend/device/library.hpp"
#include "host/backend/rtl/backend.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host {
namespace {

constexpr std::array<std::string_view, 2> kDeviceBackends{"cuda", "opencl"};

bool usable(const std::shared_ptr<Backend>& backend) { return backend->description().unavailable.empty(); }

// Appends the devices of the back ends that `wanted` picks. A back end without any gets one entry that says
// why.
template <class Wanted>
void add_devices(Backends& all, const std::string& cache_directory, const Wanted& wanted) {
  const std::shared_ptr<Backend> scalar = cpu_backends().front();
  device::Descriptions cuda;
  for (const std::string_view name : kDeviceBackends) {
    if (!wanted(name)) continue;
    std::vector<device::Found> found;
    try {
      found =
          name == "cuda" ? device::find_cuda_devices() : device::find_opencl_devices(cache_directory, cuda);
    } catch (const BackendError& error) {
      found.push_back({{std::string(name), "-", "", error.what()}});
      found.back().description.absent = dynamic_cast<const device::NoDevice*>(&error) != nullptr;
    }
    for (device::Found& one : found) {
      all.push_back(std::make_shared<device::DeviceBackend>(std::move(one), scalar));
      if (name == "cuda") cuda.push_back(all.back()->description());
    }
  }
}

Backends automatic_devices(const std::string& cache_directory, const Warn& warn) {
  Backends devices;
  add_devices(devices, cache_directory, [](std::string_view /*name*/) { return true; });
  for (const auto& device : devices) {
    const Backend::Description& about = device->description();
    if (usable(device) || about.absent || about.on_request || !warn) continue;
    warn(fmt::format("{} cannot be used: {}; going on without it",
                     about.device == "-" ? about.name : about.device, about.unavailable));
  }
  std::erase_if(devices,
                [](const auto& device) { return !usable(device) || device->description().on_request; });
  return devices;
}

void require_devices(const Backends& all, const std::vector<std::string>& devices) {
  for (const std::string& device : devices) {
    std::string obstacle = "`pairslice devices` lists them";
    const bool found = std::ranges::any_of(all, [&](const auto& backend) {
      const Backend::Description& about = backend->description();
      const bool explains = about.device == device || (about.device == "-" && device.starts_with(about.name));
      if (explains) obstacle = about.unavailable;
      return about.device == device && usable(backend);
    });
    if (!found) throw BackendError(fmt::format("there is no usable device '{}': {}", device, obstacle));
  }
}

// The back ends that `name` and the named devices allow. Throws if that leaves none.
Backends filter(const Backends& all, const std::string& name, const std::vector<std::string>& devices) {
  Backends chosen;
  std::vector<std::string_view> names{"auto"};
  std::string obstacle;
  for (const auto& backend : all) {
    const Backend::Description& about = backend->description();
    if (about.is_cpu()) names.emplace_back(about.name);
    if (name != "auto" && name != about.name) continue;
    const bool wanted = devices.empty() || std::ranges::count(devices, about.device) != 0;
    obstacle = wanted ? about.unavailable : "it does not run on the devices given";
    if (obstacle.empty()) chosen.push_back(backend);
  }
  if (!chosen.empty()) return chosen;
  if (!obstacle.empty()) throw BackendError(fmt::format("back end {} is unavailable: {}", name, obstacle));
  throw UsageError(fmt::format("unknown back end '{}'; choose from {}, {}, {}", name, fmt::join(names, ", "),
                               fmt::join(kDeviceBackends, ", "), kRtl));
}

}  // namespace

Backends all_backends() {
  Backends all = cpu_backends();
  add_devices(all, "", [](std::string_view /*name*/) { return true; });
  all.push_back(rtl_backend());
  return all;
}

Roster select_backends(const std::string& name, const std::vector<std::string>& devices,
                       const std::string& cache_directory, const Warn& warn) {
  Backends all = cpu_backends();
  if (name == kRtl) all.push_back(rtl_backend());
  add_devices(all, cache_directory, [&](std::string_view backend) {
    return name == backend ||
           std::ranges::any_of(devices, [&](const auto& id) { return id.starts_with(backend); });
  });
  require_devices(all, devices);
  Roster roster{.backends = filter(all, name, devices), .falls_back = name == "auto"};
  Backends& chosen = roster.backends;

  const auto on_request = [](const auto& backend) { return backend->description().on_request; };
  if (devices.empty() && !std::ranges::all_of(chosen, on_request)) std::erase_if(chosen, on_request);
  if (name != "auto") return roster;
  if (devices.empty()) {
    roster.search = [cache_directory, once = warn]() mutable {
      return automatic_devices(cache_directory, std::exchange(once, nullptr));
    };
    return roster;
  }
  // Beside the CPU, even devices that were asked for sleep through a small job.
  const auto first =
      std::ranges::find_if(chosen, [](const auto& backend) { return !backend->description().is_cpu(); });
  if (first != chosen.begin() && first != chosen.end()) {
    roster.search = [sleeping = Backends(first, chosen.end())] { return sleeping; };
    chosen.erase(first, chosen.end());
  }
  return roster;
}

const core::Curve& find_curve(const std::string& name) {
  std::vector<std::string_view> names;
  for (const core::CurveEntry& entry : core::curves()) {
    if (entry.name == name) return entry.curve();
    names.push_back(entry.name);
  }
  throw UsageError(
      fmt::format("curve '{}' is not in this build, which has {}", name, fmt::join(names, ", ")));
}

}  // namespace pairslice::host

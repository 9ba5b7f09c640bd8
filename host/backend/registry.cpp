#include "host/backend/registry.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>

#include "host/backend/device/device_backend.hpp"
#include "host/backend/device/library.hpp"
#include "host/backend/rtl/backend.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host {
namespace {

// The two with a form are `cuda` held to one of the kernels that it chooses between.
struct DeviceKind {
  std::string_view name;
  std::string_view driver;
  std::optional<device::Form> form;
};

constexpr std::array<DeviceKind, 4> kDeviceKinds{{{"cuda", "cuda", std::nullopt},
                                                  {"cuda-sliced", "cuda", device::Form::kBitsliced},
                                                  {"cuda-clmad", "cuda", device::Form::kCarryless},
                                                  {"opencl", "opencl", std::nullopt}}};

bool usable(const std::shared_ptr<Backend>& backend) { return backend->description().unavailable.empty(); }

// A driver without devices gives one entry that says why.
std::vector<device::Found> find_devices(std::string_view driver, const std::string& cache_directory,
                                        const device::Descriptions& cuda) {
  try {
    return driver == "cuda" ? device::find_cuda_devices()
                            : device::find_opencl_devices(cache_directory, cuda);
  } catch (const BackendError& error) {
    return {{{.device = "-",
              .unavailable = error.what(),
              .absent = dynamic_cast<const device::NoDevice*>(&error) != nullptr}}};
  }
}

// Appends the devices of the kinds that `wanted` picks.
template <class Wanted>
void add_devices(Backends& all, const std::string& cache_directory, const Wanted& wanted) {
  const std::shared_ptr<Backend> scalar = cpu_backends().front();
  device::Descriptions cuda;
  std::map<std::string_view, std::vector<device::Found>> found;  // by driver
  for (const DeviceKind& kind : kDeviceKinds) {
    if (!wanted(kind)) continue;
    if (!found.contains(kind.driver)) found[kind.driver] = find_devices(kind.driver, cache_directory, cuda);
    for (device::Found one : found[kind.driver]) {
      one.description.name = kind.name;
      all.push_back(std::make_shared<device::DeviceBackend>(std::move(one), scalar, kind.form));
      if (kind.name == "cuda") cuda.push_back(all.back()->description());
    }
  }
}

Backends automatic_devices(const std::string& cache_directory, const Warn& warn) {
  Backends devices;
  add_devices(devices, cache_directory, [](const DeviceKind& kind) { return !kind.form; });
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
  for (const DeviceKind& kind : kDeviceKinds) names.push_back(kind.name);
  throw UsageError(
      fmt::format("unknown back end '{}'; choose from {}, {}", name, fmt::join(names, ", "), kRtl));
}

}  // namespace

Backends all_backends() {
  Backends all = cpu_backends();
  add_devices(all, "", [](const DeviceKind& /*kind*/) { return true; });
  // Where `cuda` cannot be used, its entry speaks for its kernels too.
  std::erase_if(all, [](const auto& backend) {
    const auto device = std::dynamic_pointer_cast<device::DeviceBackend>(backend);
    return device && device->form() && !device->has_device();
  });
  all.push_back(rtl_backend());
  return all;
}

Roster select_backends(const std::string& name, const std::vector<std::string>& devices,
                       const std::string& cache_directory, const Warn& warn) {
  Backends all = cpu_backends();
  if (name == kRtl) all.push_back(rtl_backend());
  add_devices(all, cache_directory, [&](const DeviceKind& kind) {
    return name == kind.name || (!kind.form && std::ranges::any_of(devices, [&](const auto& id) {
             return id.starts_with(kind.name);
           }));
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

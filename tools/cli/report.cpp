#include "tools/cli/report.hpp"

#include <algorithm>

namespace pairslice::cli {

Targets select_targets(const Selection& selection) {
  std::vector<std::string> names = selection.backends;
  if (names.empty()) names.emplace_back("auto");
  for (const std::string& name : names) {
    const Engine engine({.backend = name, .devices = selection.devices});
    if (!selection.curve.empty()) engine.validate({.curve = selection.curve});
  }

  Targets targets;
  for (const DeviceInfo& device : list_devices()) {
    if (std::ranges::count(names, "auto") + std::ranges::count(names, device.backend) == 0) continue;
    if (!selection.devices.empty() && std::ranges::count(selection.devices, device.id) == 0) continue;
    if (!device.unavailable.empty()) {
      targets.unavailable.push_back(device);
      continue;
    }
    const EngineOptions engine{
        .backend = device.backend, .devices = {device.id}, .cache_directory = selection.cache_directory};
    for (std::size_t i = 0; i < device.curves.size(); ++i) {
      if (!selection.curve.empty() && selection.curve != device.curves[i]) continue;
      targets.usable.push_back({device.curves[i], device, engine});
      targets.usable.back().device.lanes = device.curve_lanes[i];
    }
  }
  return targets;
}

}  // namespace pairslice::cli

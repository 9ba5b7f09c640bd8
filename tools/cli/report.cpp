#include "tools/cli/report.hpp"

#include <algorithm>

namespace pairslice::cli {

std::string json_string(std::string_view text) {
  std::string json;
  host::append_json_string(json, text);
  return json;
}

std::vector<Target> select_targets(const Selection& selection) {
  std::vector<std::string> names = selection.backends;
  if (names.empty()) names.emplace_back("auto");
  for (const std::string& name : names) {
    const Engine engine({.backend = name});
    if (!selection.curve.empty()) engine.validate({.curve = selection.curve});
  }

  std::vector<Target> targets;
  for (const DeviceInfo& device : list_devices()) {
    const bool named = std::ranges::count(names, "auto") + std::ranges::count(names, device.backend) != 0;
    if (!named || !device.unavailable.empty()) continue;
    for (const std::string& curve : device.curves) {
      if (selection.curve.empty() || selection.curve == curve) targets.push_back({curve, device});
    }
  }
  return targets;
}

}  // namespace pairslice::cli

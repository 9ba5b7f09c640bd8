#include <fmt/format.h>
#include <fmt/ranges.h>

#include "host/util/text.hpp"
#include "tools/cli/json_report.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/report.hpp"

namespace pairslice::cli {
namespace {

std::string as_json(const std::vector<DeviceInfo>& devices) {
  Json report = new_report();
  report["cpu"] = host::to_utf8(cpu_name());
  report["devices"] = Json::array();
  for (const DeviceInfo& device : devices) {
    Json entry{{"backend", device.backend},
               {"device", device.id},
               {"description", host::to_utf8(device.description)},
               {"lanes", device.lanes},
               {"curves", device.curves},
               {"usable", device.unavailable.empty()}};
    if (!device.unavailable.empty()) entry["reason"] = host::to_utf8(device.unavailable);
    Json& lanes = entry["curve_lanes"] = Json::object();
    for (std::size_t i = 0; i < device.curves.size(); ++i) lanes[device.curves[i]] = device.curve_lanes.at(i);
    report["devices"].push_back(entry);
  }
  return as_line(report);
}

std::string as_table(const std::vector<DeviceInfo>& devices) {
  constexpr std::string_view kRow = "{:<11} {:<7} {:>5}  {:<33} {}\n";
  std::string text = fmt::format("cpu: {}\n\n", cpu_name()) +
                     fmt::format(kRow, "BACKEND", "DEVICE", "LANES", "CURVES", "STATE");
  for (const DeviceInfo& device : devices) {
    text += fmt::format(
        kRow, device.backend, device.id, device.lanes, fmt::format("{}", fmt::join(device.curves, ",")),
        device.unavailable.empty() ? "usable: " + device.description : "unavailable: " + device.unavailable);
  }
  return text;
}

}  // namespace

ExitCode run_devices(bool json) {
  print(json ? as_json(list_devices()) : as_table(list_devices()));
  return kExitSuccess;
}

}  // namespace pairslice::cli

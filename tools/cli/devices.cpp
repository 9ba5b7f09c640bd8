#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tools/cli/output.hpp"
#include "tools/cli/report.hpp"

namespace pairslice::cli {
namespace {

std::string as_json(const std::vector<DeviceInfo>& devices) {
  std::vector<std::string> entries;
  for (const DeviceInfo& device : devices) {
    std::vector<std::string> curves;
    for (const std::string& curve : device.curves) curves.push_back(json_string(curve));
    std::vector<std::string> lanes;
    for (const std::size_t count : device.curve_lanes)
      lanes.push_back(fmt::format("{}:{}", curves[lanes.size()], count));
    const bool usable = device.unavailable.empty();
    entries.push_back(fmt::format(
        R"({{"backend":{},"device":{},"description":{},"lanes":{},"curves":[{}],"usable":{}{},"curve_lanes":{{{}}}}})",
        json_string(device.backend), json_string(device.id), json_string(device.description), device.lanes,
        fmt::join(curves, ","), usable, usable ? "" : R"(,"reason":)" + json_string(device.unavailable),
        fmt::join(lanes, ",")));
  }
  return fmt::format(R"({{"schema":{},"cpu":{},"devices":[{}]}})"
                     "\n",
                     kReportSchema, json_string(cpu_name()), fmt::join(entries, ","));
}

std::string as_table(const std::vector<DeviceInfo>& devices) {
  constexpr std::string_view kRow = "{:<9} {:<7} {:>5}  {:<28}{}\n";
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

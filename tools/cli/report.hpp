// What devices, selftest and bench share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "pairslice/diagnostics.hpp"
#include "tools/cli/commands.hpp"

namespace pairslice::cli {

// `text` as a JSON string.
std::string json_string(std::string_view text);

struct Target {
  std::string curve;
  DeviceInfo device;
};

// Each usable back end with each of its curves, as far as selected. Throws if a name given cannot be used.
std::vector<Target> select_targets(const Selection& selection);

}  // namespace pairslice::cli

// What devices, selftest and bench share.
#pragma once

#include <string>
#include <vector>

#include "pairslice/diagnostics.hpp"
#include "tools/cli/commands.hpp"

namespace pairslice::cli {

struct Target {
  std::string curve;
  DeviceInfo device;
  EngineOptions engine;  // for this back end and device alone
};

struct Targets {
  std::vector<Target> usable;  // each back end and device with each of its curves
  std::vector<DeviceInfo> unavailable;
};

// As far as selected. Throws if a name given cannot be used.
Targets select_targets(const Selection& selection);

}  // namespace pairslice::cli

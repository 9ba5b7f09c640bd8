// The curves and back ends in this build, and their look-up by name.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/curve.hpp"
#include "host/backend.hpp"

namespace pairslice::host {

using Backends = std::vector<std::shared_ptr<Backend>>;

// Those that cannot run here included.
Backends all_backends();

// The usable back ends that `name` ("auto" for any) and `devices` (empty for any) allow. Throws if there is
// none.
Backends select_backends(const std::string& name, const std::vector<std::string>& devices);

const core::Curve& find_curve(const std::string& name);

}  // namespace pairslice::host

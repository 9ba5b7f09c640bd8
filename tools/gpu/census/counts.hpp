// What one lane does in a lowered program.
#pragma once

#include <map>
#include <string>

#include "host/backend/device/lowering.hpp"

namespace pairslice::census {

using Counts = std::map<std::string, std::size_t>;

// The runs of each operation, and of the parts of operations that tools/gpu/kernels.py names.
Counts count_parts(const host::device::Lowered& program, const host::device::Kernel& kernel);

}  // namespace pairslice::census

// Writes the constants that kernels/device/prime_arithmetic.h needs of a prime field.
#pragma once

#include <string>
#include <string_view>

namespace pairslice::generator {

// `name` is that of a field in core/field/prime/table.hpp.
std::string prime_header(std::string_view name);

}  // namespace pairslice::generator

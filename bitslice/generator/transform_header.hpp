// A transform as C++, for bitslice/spectra.hpp.
#pragma once

#include <string>

#include "bitslice/generator/transform.hpp"

namespace pairslice::generator {

std::string transform_header(const std::string& name, const Library& library, const Transform& transform);

}  // namespace pairslice::generator

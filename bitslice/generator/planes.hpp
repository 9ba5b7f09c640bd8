// Turns a circuit over GF(3) into a Boolean one.
#pragma once

#include <vector>

#include "bitslice/generator/circuit.hpp"

namespace pairslice::generator {

// Coefficient i becomes words 2i (not zero) and 2i + 1 (negative; anything where the first is clear). A
// product takes two gates, and a sum six, or three with `ternary` logic. The gates stand in `order`.
Circuit lower_to_planes(const Circuit& circuit, const std::vector<Wire>& order, bool ternary);

}  // namespace pairslice::generator

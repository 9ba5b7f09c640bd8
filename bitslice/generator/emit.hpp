// Prints a listing as C++ statements over a back end's `Isa` (bitslice/isa.hpp).
#pragma once

#include <string>

#include "bitslice/generator/listing.hpp"

namespace pairslice::generator {

// The arrays are named `out`, `a` and `b`.
std::string emit(const Listing& listing);

}  // namespace pairslice::generator

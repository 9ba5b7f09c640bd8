// Prints a listing as statements.
#pragma once

#include <string>

#include "bitslice/generator/listing.hpp"

namespace pairslice::generator {

enum class Dialect : std::uint8_t {
  kCpu,     // C++ over an `Isa` of bitslice/isa.hpp
  kDevice,  // the language of kernels/device
};

// The arrays are named out, a, b and spill, and hold the type `Word`.
std::string emit(const Listing& listing, Dialect dialect);

}  // namespace pairslice::generator

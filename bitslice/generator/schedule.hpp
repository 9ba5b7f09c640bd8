// Orders a circuit's gates and allocates registers, so that few values pass through memory.
#pragma once

#include "bitslice/generator/circuit.hpp"
#include "bitslice/generator/listing.hpp"

namespace pairslice::generator {

// Fuses gates first if the machine has ternary logic. The circuit may work in place.
Listing schedule(const Circuit& circuit, const Machine& machine);

}  // namespace pairslice::generator

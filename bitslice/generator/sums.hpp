// Short circuits for linear maps.
#pragma once

#include "bitslice/generator/circuit.hpp"
#include "bitslice/generator/matrix.hpp"

namespace pairslice::generator {

// Each seed gives another circuit, and the same one on every machine. The matrix has at most 64 rows.
Circuit linear_circuit(const Matrix& matrix, const std::vector<Address>& inputs,
                       const std::vector<Address>& outputs, unsigned seed);

}  // namespace pairslice::generator

// The circuits that kernels/device calls.
#pragma once

#include <string>

namespace pairslice::generator {

// A leaf of `leaf` coefficients under one stage of `levels`. Operands and results are dense arrays in
// registers, except for the stage's sums and their products. Those lie in local memory, a row of 2 * `leaf`
// coefficients each, and one more if `leaf` is even, so that rows start in different banks.
std::string device_header(int leaf, int schoolbook, int levels, int planes);

}  // namespace pairslice::generator

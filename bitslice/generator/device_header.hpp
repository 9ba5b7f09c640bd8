// The circuits that kernels/device calls.
#pragma once

#include <string>

namespace pairslice::generator {

// A leaf of `leaf` coefficients under one stage of `levels`. Operands and results are dense arrays in
// registers, except for the stage's sums and their products. Those lie in local memory, a row of 2 * `leaf`
// coefficients each, and one more if `leaf` is even, so that rows start in different banks.
std::string device_header(int leaf, int schoolbook, int levels, int planes);

// The same with the maps of a normal basis, for threads that each multiply alone. The leaf's operands are
// dense arrays in registers. All else lies in global memory, with `pitch` words from one coefficient to the
// next. There are one or two levels. With PAIRSLICE_SIZES_ONLY defined, the header gives its constants alone.
std::string column_header(int degree, int leaf, int schoolbook, int levels, int pitch);

}  // namespace pairslice::generator

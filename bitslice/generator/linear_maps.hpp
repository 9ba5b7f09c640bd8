// The reduction, the cube and the cube root of GF(3^509), as sweeps over coefficients.
//
// Each is a polynomial c, made of shifted copies of the operand a, modulo f. It takes two functions that
// write each coefficient once: NAME_quotient(out, a) gives the low coefficients h of c div f, and
// NAME_remainder(out, a, h) the result. NAME is product, cube or root. No arrays may overlap.
#pragma once

#include <string>

namespace pairslice::generator {

// The template Gf3m509Maps, over the type of bitslice/trit.hpp.
std::string cpu_maps();
// Functions in which each of `threads` threads does its share.
std::string device_maps(int threads);

}  // namespace pairslice::generator

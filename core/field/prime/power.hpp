// Powers, roots and inverses in GF(p).
#pragma once

#include "core/field/prime/element.hpp"

namespace pairslice::core::prime {

// `exponent` must not be zero.
Element power(const Element& a, const Integer& exponent);
// For p = 3 mod 4, returns t = a^((p - 3)/4). So a t^2 is 1 for a square, -1 for a non-square and 0 for 0,
// and (a t)^2 = ±a.
Element inverse_square_root(const Element& a);
// Zero maps to zero.
Element invert(const Element& a);

}  // namespace pairslice::core::prime

// Hashing to the curve, after the host's expand_message_xmd.
#pragma once

#include "core/curve/ss2/decode.hpp"

namespace pairslice::core::ss2 {

// x is the first of t, t + z, t + z^611 and t + z + z^611 with Tr(x^3 + x) = 0; one always qualifies.
// In this field the trace is the constant coefficient.
template <BinaryField F>
Point<F> map_to_curve(const F& t, const typename F::Mask& sign) {
  F x = t;
  for (int candidate = 1; candidate < 4; ++candidate) {
    const auto failed = coefficient(curve_rhs(x), 0);
    x = add_monomial(x, failed, 1);
    if (candidate == 2) x = add_monomial(x, failed, kDegree / 2);
  }
  return Point<F>::finite(x, solve_y(curve_rhs(x), sign));
}

// Multiplies by the cofactor, which is 5.
template <BinaryField F>
Point<F> clear_cofactor(const Point<F>& p) {
  return add(twice(twice(p)), p);
}

}  // namespace pairslice::core::ss2

// Decompression and validation of points.
#pragma once

#include "core/curve/ss3/point.hpp"

namespace pairslice::core::ss3 {

template <TernaryField F>
F with_sign(const F& y, const typename F::Mask& wanted) {
  return select(sign(y) ^ wanted, -y, y);
}

// The trace test of ss2::in_subgroup: the last m - 1 conjugates must add up to -P. An exceptional addition,
// as for x in GF(3), leaves z = 0 for good, which is refused.
template <TernaryField F>
typename F::Mask in_subgroup(const F& x, const F& y) {
  const Point<F> rest = frobenius(frobenius_chain(Point<F>::finite(x, y), kDegree - 1, chord<F>), 1);
  return ~is_zero(rest.z) & is_zero(rest.x - x * rest.z) & is_zero(rest.y + y * rest.z);
}

template <TernaryField F>
Decoded<F> decode(const F& x, const F& given_y, const typename F::Mask& compressed,
                  const typename F::Mask& wanted_sign) {
  const F rhs = curve_rhs(x);
  const F y = select(compressed, with_sign(rhs * inverse_square_root(rhs, kDegree), wanted_sign), given_y);
  return {y, is_zero(y * y - rhs), in_subgroup(x, y)};
}

}  // namespace pairslice::core::ss3

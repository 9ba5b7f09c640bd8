// Decompression and validation of points.
#pragma once

#include "core/curve/ss2/point.hpp"

namespace pairslice::core::ss2 {

// The y with y^2 + y = rhs whose constant coefficient is `sign`. There is one exactly when Tr(rhs) = 0.
template <BinaryField F>
F solve_y(const F& rhs, const typename F::Mask& sign) {
  const F y = half_trace(rhs, kDegree);
  return add_monomial(y, coefficient(y, 0) ^ sign, 0);
}

// A point of the curve has order r exactly when its trace P + φ(P) + ... + φ^(m-1)(P) is infinity, that is
// when the last m - 1 terms add up to -P. No addition in the chain is exceptional for such a point. For
// others one may be, as for x in GF(2), where φ(P) = P. That leaves z = 0 for good, which is refused.
template <BinaryField F>
typename F::Mask in_subgroup(const F& x, const F& y) {
  const auto sum = [](const Point<F>& p, const Point<F>& q) { return chord(p, q).sum; };
  const Point<F> rest = frobenius(frobenius_chain(Point<F>::finite(x, y), kDegree - 1, sum), 1);
  return ~is_zero(rest.z) & is_zero(rest.x + x * rest.z) & is_zero(rest.y + y * rest.z + rest.z);
}

template <BinaryField F>
Decoded<F> decode(const F& x, const F& given_y, const typename F::Mask& compressed,
                  const typename F::Mask& sign) {
  const F rhs = curve_rhs(x);
  const F y = select(compressed, solve_y(rhs, sign), given_y);
  return {y, is_zero(square(y) + y + rhs), in_subgroup(x, y)};
}

}  // namespace pairslice::core::ss2

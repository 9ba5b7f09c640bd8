// Hashing to the curve, after the host's expand_message_xmd.
#pragma once

#include "core/curve/ss3/decode.hpp"

namespace pairslice::core::ss3 {

// RFC 9380's simplified SWU with A = -1, B = 1 and Z = z^2 + 2, without a division. With k = Z t^2, the
// candidates are x = n/d = 1 + 1/(k^2 + k), or -1/Z where that fails, and k x. The curve's right side at k x
// is k^3 times that at x, so one exponentiation gives a root of whichever is a square.
template <TernaryField F>
Point<F> map_to_curve(const F& t, const F& root_of_minus_z) {
  const auto always = is_zero(t) | ~is_zero(t);
  const F z = add_monomial(-F::one(), always, 2);
  const F k = z * (t * t);
  const F sum = k * k + k;
  const F n = sum + F::one();
  const F d = select(is_zero(sum), -z, sum);

  const F bottom = cube(d);
  const F top = cube(n) - n * (d * d) + bottom;
  const F y = top * bottom * inverse_square_root(top * cube(bottom), kDegree);
  const auto is_square = is_zero(y * y * bottom - top);
  const F chosen = with_sign(select(is_square, y, y * root_of_minus_z * (k * t)), sign(t));
  return {select(is_square, n, k * n), chosen * d, d};
}

// Multiplies by the cofactor, which is 7.
template <TernaryField F>
Point<F> clear_cofactor(const Point<F>& p) {
  const Point<F> triple = thrice(p);
  return add(add(triple, triple), p);
}

}  // namespace pairslice::core::ss3

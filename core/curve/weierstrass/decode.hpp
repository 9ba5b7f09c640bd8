// Finds y from x, and checks the equation of the curve.
#pragma once

#include "core/curve/weierstrass/point.hpp"

namespace pairslice::core::weierstrass {

// A square root of a, if a is a square. Otherwise the result is a root of -a, so the caller must square it to
// tell.
inline Fp square_root(const Fp& a) { return materialize(a * inverse_square_root(a)); }
inline Fp2 square_root(const Fp2& a) { return square_root(a, Fp::one(), square_root(norm(a))); }

// Whether y is the larger of y and -y, comparing imaginary parts first. Exactly then does 2y wrap around p,
// and so turn odd.
inline Mask is_larger(const Fp& y) { return is_odd(2 * y); }
inline Mask is_larger(const Fp2& y) { return is_larger(select(is_zero(y.im), y.re, y.im)); }

template <class K>
struct Decoded {
  K y;
  Mask on_curve;
};

// No square root is recorded if `compressed` is the constant false.
template <class K>
Decoded<K> decode(const K& x, const K& given_y, const Mask& compressed, const Mask& larger) {
  const K right = materialize(square(x) * x + times_b(1, K::one()));
  if (compressed.is(0)) return {given_y, is_zero(square(given_y) - right)};
  const K root = square_root(right);
  const K y = select(compressed, select(is_larger(root) ^ larger, -root, root), given_y);
  return {y, is_zero(square(y) - right)};
}

}  // namespace pairslice::core::weierstrass

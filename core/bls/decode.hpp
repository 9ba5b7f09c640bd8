// Decompresses and validates a point.
#pragma once

#include "core/bls/subgroup.hpp"

namespace pairslice::core::bls {

// If there is one.
inline Fp square_root(const Fp& a) { return settle(a * inverse_square_root(a)); }
inline Fp2 square_root(const Fp2& a) { return square_root(a, Fp::one(), square_root(norm(a))); }

// Whether y is the larger of ±y, imaginary parts first. 2y wraps around p, and so turns odd, exactly then.
inline Mask is_larger(const Fp& y) { return is_odd(2 * y); }
inline Mask is_larger(const Fp2& y) { return is_larger(select(is_zero(y.im), y.re, y.im)); }

template <class K>
struct Decoded {
  K y;
  Mask on_curve, in_subgroup;
};

template <class K>
Decoded<K> decode(const K& x, const K& given_y, const Mask& compressed, const Mask& larger) {
  const K right = settle(square(x) * x + times_b(1, K::one()));
  const K root = square_root(right);
  const K y = select(compressed, select(is_larger(root) ^ larger, -root, root), given_y);
  return {y, is_zero(square(y) - right), in_subgroup(x, y)};
}

}  // namespace pairslice::core::bls

// Points, as both supersingular curves hold them.
#pragma once

#include <tuple>

#include "core/field/field.hpp"

namespace pairslice::core {

// The coordinates mean nothing where `infinity` is set.
template <FiniteField F>
struct Affine {
  F x, y;
  typename F::Mask infinity;
};

// (x/z, y/z), or infinity where z = 0.
template <FiniteField F>
struct Point {
  F x, y, z;

  static Point infinity() { return {F::zero(), F::one(), F::zero()}; }
  static Point finite(const F& x, const F& y) { return {x, y, F::one()}; }

  auto parts() { return std::tie(x, y, z); }

  friend Point frobenius(const Point& p, int count) {
    return {frobenius(p.x, count), frobenius(p.y, count), frobenius(p.z, count)};
  }

  friend Point select(const typename F::Mask& mask, const Point& p, const Point& q) {
    return {select(mask, p.x, q.x), select(mask, p.y, q.y), select(mask, p.z, q.z)};
  }
};

template <FiniteField F>
Affine<F> normalize(const Point<F>& p, int degree) {
  const F scale = invert(p.z, degree);
  return {p.x * scale, p.y * scale, is_zero(p.z)};
}

// What decompression and validation find.
template <FiniteField F>
struct Decoded {
  F y;
  typename F::Mask on_curve, in_subgroup;
};

}  // namespace pairslice::core

// The group law on y^2 + y = x^3 + x. Negation is (x, y + 1).
//
// ι(x, y) = (x + 1, y + x) satisfies ι^2 = -1, the Frobenius map is φ = ι - 1, and 2 = ι φ^2: doubling needs
// only squarings.
#pragma once

#include <tuple>

#include "core/curve/ss2/tower.hpp"
#include "core/curve/supersingular/point.hpp"

namespace pairslice::core::ss2 {

template <BinaryField F>
F curve_rhs(const F& x) {
  return x * square(x) + x;
}

template <BinaryField F>
Point<F> twice(const Point<F>& p) {
  const Point<F> q = frobenius(p, 2);
  return {q.x + q.z, q.y + q.x, q.z};
}

template <BinaryField F>
struct Chord {
  Point<F> sum;            // right for finite points with different x; z = 0 for any others
  typename F::Mask equal;  // for finite points: whether they are the same
};

// With the slope λ = a/b, the sum has x3 = λ^2 + x1 + x2 and y3 = λ (x1 + x3) + y1 + 1. That takes twelve
// multiplications, or nine if q.z = 1.
template <BinaryField F>
Chord<F> chord(const Point<F>& p, const Point<F>& q) {
  const F x1 = p.x * q.z;
  const F y1 = p.y * q.z;
  const F a = y1 + q.y * p.z;
  const F b = x1 + q.x * p.z;
  const F w = p.z * q.z;
  const F b2 = square(b);
  const F b3 = b2 * b;
  const F c = square(a) * w + b3;
  const F z = b3 * w;
  return {{b * c, a * (x1 * b2 + c) + y1 * b3 + z, z}, is_zero(a) & is_zero(b)};
}

// This addition is complete: it is right for all points, equal ones and infinity too.
template <BinaryField F>
Point<F> add(const Point<F>& p, const Point<F>& q) {
  const Chord<F> line = chord(p, q);
  return select(is_zero(q.z), p, select(is_zero(p.z), q, select(line.equal, twice(q), line.sum)));
}

// The sum of d_j 2^j p over `count` digits d_j in {1, ι, -1, -ι}: two bits of multiplier for each addition.
// digit(j) gives masks (s, t), which stand for 1: (1, 1), ι: (1, 0), -1: (0, 0) and -ι: (0, 1).
template <BinaryField F, class Digit>
Point<F> scalar_mul(const Affine<F>& p, int count, Digit digit) {
  using State = std::tuple<Point<F>, F, F>;
  const State end = repeat(count, State{Point<F>::infinity(), p.x, p.y}, [=](const State& state, auto j) {
    const auto& [total, x, y] = state;
    const auto [s, t] = digit(j);
    const auto rotate = s ^ t;
    const Point<F> term =
        Point<F>::finite(add_monomial(x, rotate, 0), add_monomial(select(rotate, y + x, y), ~s, 0));
    const Point<F> sum = add(total, term);
    const Point<F> doubled = twice(Point<F>::finite(x, y));
    return State{sum, doubled.x, doubled.y};
  });
  return select(p.infinity, Point<F>::infinity(), std::get<0>(end));
}

}  // namespace pairslice::core::ss2

// The group law on y^2 = x^3 - x + 1. Negation is (x, -y).
//
// ω(x, y) = (x + 1, y) has order 3, the Frobenius map is φ = ω - 1, and 3 = -ω^2 φ^2: tripling needs only
// cubes.
#pragma once

#include <tuple>

#include "core/curve/ss3/tower.hpp"
#include "core/curve/supersingular/point.hpp"

namespace pairslice::core::ss3 {

template <TernaryField F>
F curve_rhs(const F& x) {
  return cube(x) - x + F::one();
}

template <TernaryField F>
Point<F> thrice(const Point<F>& p) {
  const Point<F> q = frobenius(p, 2);
  return {q.x - q.z, -q.y, q.z};
}

// Two points over the common denominator w.
template <TernaryField F>
struct Summands {
  Summands(const Point<F>& p, const Point<F>& q)
      : x1(p.x * q.z), y1(p.y * q.z), x2(q.x * p.z), y2(q.y * p.z), w(p.z * q.z) {}

  // With slope λ = a/b: x3 = λ^2 - x1 - x2 and y3 = y1 + y2 - λ^3. z is 0 if b or w is.
  [[nodiscard]] Point<F> sum(const F& a, const F& b) const {
    const F b3 = cube(b);
    const F aw = a * w;
    const F x = aw * (a * b);
    const F y = cube(a) * w;
    return {x - b3 * (x1 + x2), b3 * (y1 + y2) - y, b3 * w};
  }

  F x1, y1, x2, y2, w;
};

// This addition is right for finite points with different x, and leaves z = 0 for any others. It takes twelve
// multiplications, or nine if q.z = 1.
template <TernaryField F>
Point<F> chord(const Point<F>& p, const Point<F>& q) {
  const Summands<F> s(p, q);
  return s.sum(s.y2 - s.y1, s.x2 - s.x1);
}

// This addition is right for all points, at the same cost: the tangent's slope is 1/y, and no point has y =
// 0.
template <TernaryField F>
Point<F> add(const Point<F>& p, const Point<F>& q) {
  const Summands<F> s(p, q);
  const F a = s.y2 - s.y1;
  const F b = s.x2 - s.x1;
  const auto equal = is_zero(a) & is_zero(b);
  const F rise = select(equal, s.w, a);
  const Point<F> sum = s.sum(rise, select(equal, s.y1, b));
  return select(is_zero(q.z), p, select(is_zero(p.z), q, sum));
}

// A digit is one of 0, ±1, ±ω, ±ω^2 and ±φ, which are the residues modulo 3. The bits (high, low) choose its
// size: (0, 0) is 1, (0, 1) is ω, (1, 0) is ω^2, and (1, 1) is φ.
template <class Bit>
struct Digit {
  Bit low, high, negative, zero;
};

// The sum of d_j 3^j p over `count` digits d_j = digit(j): over three bits of multiplier for each addition.
template <TernaryField F, class Digits>
Point<F> scalar_mul(const Affine<F>& p, int count, Digits digit) {
  using State = std::tuple<Point<F>, F, F>;
  const State end = repeat(count, State{Point<F>::infinity(), p.x, p.y}, [=](const State& state, auto j) {
    const auto& [total, x, y] = state;
    const Digit<typename F::Mask> d = digit(j);
    const F x3 = cube(x);
    const F y3 = cube(y);
    const F term_x = select(d.high, select(d.low, x3, x - F::one()), add_monomial(x, d.low, 0));
    const F term_y = select(d.high & d.low, y3, y);
    const Point<F> sum = add(total, Point<F>::finite(term_x, select(d.negative, -term_y, term_y)));
    return State{select(d.zero, total, sum), cube(x3) - F::one(), -cube(y3)};
  });
  return select(p.infinity, Point<F>::infinity(), std::get<0>(end));
}

}  // namespace pairslice::core::ss3

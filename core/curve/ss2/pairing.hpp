// The η_T pairing: Algorithm 1 of Bhattacharya et al., "Use of SIMD features to speed up eta pairing".
#pragma once

#include <tuple>

#include "core/curve/ss2/point.hpp"
#include "core/curve/supersingular/miller.hpp"

namespace pairslice::core::ss2 {

inline constexpr int kLines = (kDegree + 1) / 2;

// Every line is (x1 x2 + y1 + y2 + 1) + (x1 + x2) u + v, so the value is never zero. The paper's
// x1 (sqrt(x1) + x2) + sqrt(y1) + sqrt(x1) is x1 x2 + y1, by the curve equation.
template <BinaryField F>
struct MillerLoop {
  using Value = Fq4<F>;
  static constexpr int kSteps = kLines / 2;

  static Walk<F> start(const Affine<F>& p, const Affine<F>& q) { return {p.x, p.y, q.x, q.y}; }

  static Value first(const Walk<F>& at) {
    const F t = at.x1 + F::one();
    return {{t * (t + at.x2) + at.y1 + at.y2, t + at.x2}, {F::one(), F::zero()}};
  }

  static Walk<F> skip(const Walk<F>& at) { return at.next().next(); }

  // A step takes two lines. With s = sqrt(x1), d = s + x2 and h = s x2 + sqrt(y1) + y2 + d, both curve
  // equations turn their product into
  //   (d + u)^2 ((h^2 + h + (h + d^2) d + d + 1) + (h + d^2) u + d v + uv).
  // The first factor is a vertical line. It lies in GF(q^2), which the final exponentiation takes to 1. The
  // second takes two multiplications, and eight to take it in.
  static std::tuple<Value, Walk<F>> step(const Value& f, const Walk<F>& at) {
    const Walk<F> next = at.next();
    const F d = next.x1 + at.x2;
    const F h = next.x1 * at.x2 + next.y1 + at.y2 + d;
    const F c = h + at.x1 + next.x2;
    const Value lines{{c * d + square(h) + h + d + F::one(), c}, {d, F::one()}};
    return {f * lines, next.next()};
  }
};

// Raises f to the power (q^2 - 1)(q + 1 - 2^612). After the first factor, an inverse is a conjugate.
template <BinaryField F>
Fq4<F> final_exponentiation(const Fq4<F>& f) {
  const Fq2<F> scale = f.norm().inverse();
  const Fq4<F> top = f.conjugate().squared();
  const Fq4<F> g{top.c0 * scale, top.c1 * scale};
  static_assert(kLines % 4 == 0);
  return g.power_q() * g * g.power_16(kLines / 4).conjugate();
}

}  // namespace pairslice::core::ss2

// The η_T pairing: Algorithm 1 of Bhattacharya et al., "Use of SIMD features to speed up eta pairing".
#pragma once

#include <tuple>

#include "core/ss2/point.hpp"
#include "core/supersingular/miller.hpp"

namespace pairslice::core::ss2 {

inline constexpr int kMillerSteps = (kDegree + 1) / 2;

// Every line is g + v with g in GF(q^2), so the value is never zero. Seven multiplications a step.
// The paper's x1 (sqrt(x1) + x2) + sqrt(y1) + sqrt(x1) is x1 x2 + y1, by the curve equation.
template <BinaryField F>
struct MillerLoop {
  using Value = Fq4<F>;
  static constexpr int kSteps = kMillerSteps;

  static Walk<F> start(const Affine<F>& p, const Affine<F>& q) { return {p.x, p.y, q.x, q.y}; }

  static Value first(const Walk<F>& at) {
    const F t = at.x1 + F::one();
    return {{t * (t + at.x2) + at.y1 + at.y2, t + at.x2}, {F::one(), F::zero()}};
  }

  static Walk<F> skip(const Walk<F>& at) { return at.next(); }

  static std::tuple<Value, Walk<F>> step(const Value& f, const Walk<F>& at) {
    const Value product = f.times_line({at.x1 * at.x2 + at.y1 + at.y2 + F::one(), at.x1 + at.x2});
    return {product, skip(at)};
  }
};

// The power (q^2 - 1)(q + 1 - 2^612). After the first factor, inversion is conjugation.
template <BinaryField F>
Fq4<F> final_exponentiation(const Fq4<F>& f) {
  const Fq2<F> scale = f.norm().inverse();
  const Fq4<F> top = f.conjugate().squared();
  const Fq4<F> g{top.c0 * scale, top.c1 * scale};
  static_assert(kMillerSteps % 4 == 0);
  return g.power_q() * g * g.power_16(kMillerSteps / 4).conjugate();
}

}  // namespace pairslice::core::ss2

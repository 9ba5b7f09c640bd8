// The reduced Tate pairing through η_T: Algorithm 2 of Bhattacharya et al., "Use of SIMD features to speed up
// eta pairing". Signs are dropped, since the final exponentiation takes all of GF(q^3) to 1.
#pragma once

#include <tuple>

#include "core/curve/ss3/point.hpp"
#include "core/curve/supersingular/miller.hpp"

namespace pairslice::core::ss3 {

// A line is (t - u)^2 - y1 y2 v, with t = x1 + x2, so it is never zero.
template <TernaryField F>
struct MillerLoop {
  using Value = Fq6<F>;
  static constexpr int kSteps = (kDegree - 1) / 4;

  static Walk<F> start(const Affine<F>& p, const Affine<F>& q) {
    return {root(p.x) + F::one(), -root(p.y), q.x, q.y};
  }

  static Value first(const Walk<F>& at) {
    const F t = at.x1 + at.x2;
    const F zero = F::zero();
    const Value chord{{at.y1 * t, -at.y1, zero}, {-at.y2, zero, zero}};
    return chord * Value{{t * t, t, F::one()}, {-(at.y1 * at.y2), zero, zero}};
  }

  static Walk<F> skip(const Walk<F>& at) { return at.next().next(); }

  // A step takes two lines. Let d = x1 + x2 - 1 and w = y1 y2, with the first point of the second line and
  // the second point of the first. With e = d - u, both curve equations turn their product into
  //   -e^3 (e (w^2 - e^4) + w (e^2 + w^2 - 1) v).
  // The first factor is a vertical line, in GF(q^3). The second takes six multiplications, since cubes are
  // free, and fifteen to take it in.
  static std::tuple<Value, Walk<F>> step(const Value& f, const Walk<F>& at) {
    const Walk<F> middle = at.next();
    const Walk<F> end = middle.next();
    const F one = F::one();
    const F d = end.x1 + middle.x2 - one;
    const F w = end.y1 * middle.y2;
    const F d2 = d * d;
    const F d3 = cube(d);
    const F wd = w * d;
    const F wd2 = w * d2;
    const F sum = d2 + w;
    const Fq3<F> re{d2 - (d3 + wd) * (d2 - w) + one, d2 + d - sum * sum - wd2 + one, d - d3 + one};
    const Fq3<F> im{wd2 + cube(w) - w, wd, w};
    return {f * Value{re, im}, end};
  }
};

// Raises f to the power (q^3 - 1)(q + 1)(q + 1 + 3^255). The first factor gives conj(f) / f.
template <TernaryField F>
Fq6<F> final_exponentiation(const Fq6<F>& f) {
  const Fq3<F> re2 = f.re * f.re;
  const Fq3<F> im2 = f.im * f.im;
  const Fq3<F> scale = (re2 + im2).inverse();
  const Fq3<F> re = (re2 - im2) * scale;
  const Fq6<F> g{re, f.re * f.im * scale};
  const Fq6<F> h = g.power_q() * g;
  const Fq6<F> partial = h.power_q() * h;
  constexpr int kCount = (kDegree + 1) / 6;
  static_assert(6 * kCount == kDegree + 1 && kCount % 2 == 1);
  return partial * Fq6<F>{h.re.power_27(kCount), -h.im.power_27(kCount)};
}

}  // namespace pairslice::core::ss3

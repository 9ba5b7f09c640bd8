// The reduced Tate pairing through η_T: Algorithm 2 of Bhattacharya et al., "Use of SIMD features to speed up
// eta pairing". Signs are dropped, since the final exponentiation takes all of GF(q^3) to 1.
#pragma once

#include <tuple>

#include "core/ss3/point.hpp"
#include "core/supersingular/miller.hpp"

namespace pairslice::core::ss3 {

// A line is (t - u)^2 - w v, with t = x1 + x2 and w = y1 y2, so it is never zero. A step merges two: ten
// multiplications for their product, and fifteen to take it in.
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

  // With s = t + t' and p = t t', the two lines multiply to
  //   (p - s u + u^2)^2 - w w' - ((s e - p (w + w')) + e u + (w + w') u^2) v,  where e = w t' + w' t.
  static std::tuple<Value, Walk<F>> step(const Value& f, const Walk<F>& at) {
    const Walk<F> middle = at.next();
    const F t1 = middle.x1 + middle.x2;
    const F w1 = middle.y1 * middle.y2;
    const Walk<F> end = middle.next();
    const F t2 = end.x1 + end.x2;
    const F w2 = end.y1 * end.y2;

    const F p = t1 * t2;
    const F ww = w1 * w2;
    const F sum1 = w1 + t1;
    const F minus_e = p + ww - sum1 * (w2 + t2);
    const F s = t1 + t2;
    const F minus_w = -w1 - w2;
    const F se = s * minus_e;
    const Fq3<F> im{se - p * minus_w, minus_e, minus_w};
    const Fq3<F> re{p * p + s - ww, p * s + s + F::one(), s * s - p + F::one()};
    return {f * Value{re, im}, end};
  }
};

// The power (q^3 - 1)(q + 1)(q + 1 + 3^255). The first factor is conj(f) / f.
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

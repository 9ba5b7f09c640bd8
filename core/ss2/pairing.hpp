// The η_T pairing: Algorithm 1 of Bhattacharya et al., "Use of SIMD features to speed up eta pairing".
#pragma once

#include <tuple>

#include "core/ss2/point.hpp"

namespace pairslice::core::ss2 {

inline constexpr int kMillerSteps = (kDegree + 1) / 2;

// Every line is g + v with g in GF(q^2), so the value is never zero. Seven multiplications a step.
// The paper's x1 (sqrt(x1) + x2) + sqrt(y1) + sqrt(x1) is x1 x2 + y1, by the curve equation.
template <BinaryField F>
Fq4<F> miller_loop(const Affine<F>& p, const Affine<F>& q) {
  const F t = p.x + F::one();
  const Fq4<F> first{{t * (t + q.x) + p.y + q.y, t + q.x}, {F::one(), F::zero()}};

  using State = std::tuple<Fq4<F>, F, F, F, F>;
  const State end =
      repeat(kMillerSteps, State{first, p.x, p.y, q.x, q.y}, [](const State& state, auto /*step*/) {
        const auto& [f, x1, y1, x2, y2] = state;
        const Fq4<F> product = f.times_line({x1 * x2 + y1 + y2 + F::one(), x1 + x2});
        return State{product, root(x1), root(y1), square(x2), square(y2)};
      });
  return select(p.infinity | q.infinity, Fq4<F>::one(), std::get<0>(end));
}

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

// The Miller loop of an η_T pairing, whole or in parts. Its value is a plain product of its steps' lines, and
// the points of any step follow from Frobenius maps alone, so a part can start anywhere: Algorithm 6 of
// Aranha, López and Hankerson, "High-speed parallel software implementation of the η_T pairing".
//
// A Loop gives kSteps, start(p, q), first(walk), step(value, walk), and skip(walk), a step without its lines.
#pragma once

#include <tuple>

#include "core/curve/supersingular/point.hpp"

namespace pairslice::core {

// The two points that a line is made from.
template <FiniteField F>
struct Walk {
  F x1, y1, x2, y2;

  auto parts() { return std::tie(x1, y1, x2, y2); }
  [[nodiscard]] Walk next() const { return {root(x1), root(y1), frobenius(x2, 1), frobenius(y2, 1)}; }
};

// `value` times the lines of `steps` steps from `at`, or 1 where `infinity` is set.
template <class Loop, FiniteField F>
typename Loop::Value multiply_lines(const typename Loop::Value& value, const Walk<F>& at,
                                    const typename F::Mask& infinity, int steps) {
  using State = std::tuple<typename Loop::Value, Walk<F>>;
  const State end = repeat(steps, State{value, at}, [](const State& state, auto /*step*/) {
    return Loop::step(std::get<0>(state), std::get<1>(state));
  });
  return select(infinity, Loop::Value::one(), std::get<0>(end));
}

template <class Loop, FiniteField F>
typename Loop::Value miller_loop(const Affine<F>& p, const Affine<F>& q, int steps = Loop::kSteps) {
  const Walk<F> at = Loop::start(p, q);
  return multiply_lines<Loop>(Loop::first(at), at, p.infinity | q.infinity, steps);
}

template <class Loop, FiniteField F>
Walk<F> skip_steps(const Affine<F>& p, const Affine<F>& q, int steps) {
  return repeat(steps, Loop::start(p, q), [](const Walk<F>& at, auto /*step*/) { return Loop::skip(at); });
}

}  // namespace pairslice::core

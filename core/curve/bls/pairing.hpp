// The cube of the optimal ate pairing, which is cheaper than the pairing itself and serves the same checks.
#pragma once

#include <array>

#include "core/curve/bls/point.hpp"
#include "core/curve/bls/tower.hpp"

namespace pairslice::core::bls {

struct Pair {
  Point<Fp> p;
  Point<Fp2> q;
};

// The product of the Miller values of pairs in G1 and G2, which share the squarings. Factors in GF(p^4) do
// not survive the final exponentiation, so both points may be projective. With p at infinity every line is
// such a factor. (0 : 0 : 0) is no point: it makes every line zero, and so the value, which is never 1.
template <std::size_t kPairs>
Fp12 miller_loop(std::array<Pair, kPairs> pairs) {
  using Walks = std::array<Point<Fp2>, kPairs>;
  using State = std::tuple<Fp12, Walks>;
  const Point<Fp2> stand_in{Fp2::constant(kGenerator2[0]), Fp2::constant(kGenerator2[1]), Fp2::one()};
  Walks start;
  for (std::size_t i = 0; auto& [p, q] : pairs) {
    const Mask absent = is_zero(q.z) & ~is_zero(q.y);
    p = select(absent, Point<Fp>::infinity(), p);
    p.x = materialize(-p.x);  // as the lines need it
    start.at(i++) = q = select(absent, stand_in, q);
  }
  const auto at = [](const Line& line, const Point<Fp>& p) {
    return materialize(Line{line.constant * p.z, line.x * p.x, line.y * p.y});
  };

  const auto tangents = [&](State state) {
    auto& [f, walks] = state;
    f = square(f);
    for (std::size_t i = 0; Point<Fp2> & t : walks) {
      const Fp2 xx3 = materialize(3 * square(t.x));
      const Doubling<Fp2> doubling = double_point(t);
      t = materialize(doubling.point);
      f = f * at({doubling.constant, xx3, doubling.yz2}, pairs.at(i++).p);
    }
    return state;
  };
  const auto chords = [&](State state) {
    auto& [f, walks] = state;
    for (std::size_t i = 0; Point<Fp2> & t : walks) {
      const auto& [p, q] = pairs.at(i++);
      const auto minor = [](const Fp2& a, const Fp2& b, const Fp2& c, const Fp2& d) {
        const Fp2 first = a * b;
        return materialize(first - c * d);
      };
      f = f * at({minor(t.y, q.x, t.x, q.y), minor(t.y, q.z, t.z, q.y), minor(t.x, q.z, t.z, q.x)}, p);
      t = t + q;
    }
    return state;
  };
  return conjugate(std::get<0>(prime::along_bits(kParameter, State{Fp12::one(), start}, tangents, chords)));
}

// Raises f to the power 3 (p^12 - 1)/r. The hard part follows Hayashida, Hayasaka and Teruya, "Efficient
// final exponentiation via cyclotomic structure for pairings over families of elliptic curves": 3 (p^4 - p^2
// + 1)/r = (x - 1)^2 (x + p)(x^2 + p^2 - 1) + 3.
inline Fp12 final_exponentiation(const Fp12& f) {
  const Fp12 unitary = conjugate(f) * invert(f);
  const Fp12 m = frobenius(frobenius(unitary)) * unitary;
  const auto to_minus_x = [](const Fp12& base) {
    return prime::along_bits(kParameter, base, cyclotomic_square, [&](const Fp12& t) { return t * base; });
  };
  const Fp12 a = prime::repeat(2, m, [&](const Fp12& t, auto /*step*/) { return to_minus_x(t) * t; });
  const Fp12 image = frobenius(a);
  const Fp12 b = conjugate(to_minus_x(a)) * image;
  const Fp12 rest = frobenius(frobenius(b)) * conjugate(b);
  const Fp12 c = prime::repeat(2, b, [&](const Fp12& t, auto /*step*/) { return to_minus_x(t); }) * rest;
  return materialize(cyclotomic_square(m)) * m * c;
}

}  // namespace pairslice::core::bls

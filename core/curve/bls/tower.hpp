// GF(p^6) = GF(p^2)[v] / (v^3 - ξ), and GF(p^12) = GF(p^6)[w] / (w^2 - v).
#pragma once

#include "core/curve/bls/fp2.hpp"

namespace pairslice::core::bls {

struct Fp6 {
  Fp2 c0, c1, c2;

  auto parts() { return std::tie(c0, c1, c2); }
};

struct Fp12 {
  Fp6 c0, c1;

  static Fp12 one() { return {{Fp2::one(), {}, {}}, {}}; }
  auto parts() { return std::tie(c0, c1); }
};

// A line of the Miller loop is the sparse element constant + x v + y v w.
struct Line {
  Fp2 constant, x, y;

  auto parts() { return std::tie(constant, x, y); }
};

Fp12 operator*(const Fp12& a, const Fp12& b);
Fp12 operator*(const Fp12& a, const Line& line);
Fp12 square(const Fp12& a);
// Zero maps to zero.
Fp12 invert(const Fp12& a);
// These raise a to the power p, and to the power p^6.
Fp12 frobenius(const Fp12& a);
Fp12 conjugate(const Fp12& a);
// Squares an element of the cyclotomic subgroup, that is one with a^(p^4 - p^2 + 1) = 1. It is wrong for
// others.
Fp12 cyclotomic_square(const Fp12& a);
Mask is_one(const Fp12& a);

}  // namespace pairslice::core::bls

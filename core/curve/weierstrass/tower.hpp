// GF(p^6) = GF(p^2)[v] / (v^3 - ξ), and GF(p^12) = GF(p^6)[w] / (w^2 - v).
#pragma once

#include <optional>

#include "core/curve/weierstrass/fp2.hpp"

namespace pairslice::core::weierstrass {

struct Fp6 {
  Fp2 c0, c1, c2;

  auto parts() { return std::tie(c0, c1, c2); }
};

struct Fp12 {
  Fp6 c0, c1;

  static Fp12 one() { return {{Fp2::one(), {}, {}}, {}}; }
  auto parts() { return std::tie(c0, c1); }
};

// The line constant + x X + y Y.
template <class K>
struct Line {
  K constant, x, y;

  auto parts() { return std::tie(constant, x, y); }
};

Fp12 operator*(const Fp12& a, const Fp12& b);
// Multiplies a by constant + x w^2 + y w^3 for a multiplicative twist, or by y + x w + constant w^3 for a
// divisive one.
Fp12 times_line(const Fp12& a, const Line<Fp2>& line, Twist twist);
Fp12 square(const Fp12& a);
// These raise a to the powers p, p^2 and p^6.
Fp12 frobenius(const Fp12& a);
Fp12 frobenius_squared(const Fp12& a);
Fp12 conjugate(const Fp12& a);
Mask is_one(const Fp12& a);

// Raises a to the power (p^6 - 1)(p^2 + 1), and so into the cyclotomic subgroup, where a^(p^4 - p^2 + 1) = 1
// and the conjugate is the inverse. Zero maps to zero.
Fp12 to_cyclotomic(const Fp12& a);
// These are wrong outside that subgroup. A caller that has the cube of a anyway can save work by passing it.
Fp12 cyclotomic_square(const Fp12& a);
Fp12 to_the_seed(const Fp12& a, const std::optional<Fp12>& cube = std::nullopt);

}  // namespace pairslice::core::weierstrass

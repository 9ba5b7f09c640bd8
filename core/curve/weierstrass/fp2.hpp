// GF(p^2) = GF(p)[i] / (i^2 + 1).
#pragma once

#include <tuple>

#include "core/curve/weierstrass/model.hpp"
#include "core/field/prime/power.hpp"
#include "core/field/prime/recording.hpp"

namespace pairslice::core::weierstrass {

using Fp = prime::Element;
using prime::Mask;
using prime::materialize;

struct Fp2 {
  Fp re, im;

  static Fp2 zero() { return {}; }
  static Fp2 one() { return {Fp::one(), {}}; }
  static Fp2 constant(const Integer2& value) { return {Fp::constant(value.re), Fp::constant(value.im)}; }

  auto parts() { return std::tie(re, im); }
};

inline Fp2 operator+(const Fp2& a, const Fp2& b) { return {a.re + b.re, a.im + b.im}; }
inline Fp2 operator-(const Fp2& a, const Fp2& b) { return {a.re - b.re, a.im - b.im}; }
inline Fp2 operator-(const Fp2& a) { return {-a.re, -a.im}; }
inline Fp2 operator*(int factor, const Fp2& a) { return {factor * a.re, factor * a.im}; }
inline Fp2 operator*(const Fp2& a, const Fp& b) { return {a.re * b, a.im * b}; }

inline Fp2 operator*(const Fp2& a, const Fp2& b) {
  const auto [re, im] = complex_product(a.re, a.im, b.re, b.im);
  return {re, im};
}

inline Fp2 square(const Fp2& a) { return a * a; }
inline Fp2 conjugate(const Fp2& a) { return {a.re, -a.im}; }
inline Fp2 share(const Fp2& a) { return {share(a.re), share(a.im)}; }
inline Fp2 materialize(const Fp2& wide, const Fp2& addend) {
  return {materialize(wide.re, addend.re), materialize(wide.im, addend.im)};
}

// Both parts are used twice, so long sums are computed first.
inline Fp2 times_xi(const Fp2& a) {
  const int xi = Model::current().card.xi;
  const Fp2 b = a.re.size + a.im.size > 4 ? share(a) : a;
  return {xi * b.re - b.im, b.re + xi * b.im};
}

inline Fp norm(const Fp2& a) {
  const Fp first = square(a.re);
  return materialize(first + square(a.im));
}

inline Fp2 invert(const Fp2& a) { return materialize(conjugate(a) * invert(norm(a))); }

inline Fp2 select(const Mask& mask, const Fp2& a, const Fp2& b) {
  return {select(mask, a.re, b.re), select(mask, a.im, b.im)};
}

inline Mask is_zero(const Fp2& a) {
  const Mask real = is_zero(a.re);
  return real & is_zero(a.im);
}

// These give RFC 9380's sign of an element.
inline Mask sgn0(const Fp& a) { return is_odd(a); }
inline Mask sgn0(const Fp2& a) { return is_odd(select(is_zero(a.re), a.im, a.re)); }

// A square root of a/m, if it has one, given an s with s^2 = norm(a). Put d = a.re + s. Then the root's real
// part squares to d/2m, or else its imaginary part squares to -d/2m. One exponentiation in GF(p) decides
// which, and also does the division.
inline Fp2 square_root(const Fp2& a, const Fp& m, const Fp& s) {
  const Fp d = select(is_zero(a.re + s), 2 * a.re, a.re + s);
  const Fp product = materialize(d * (2 * m));
  const Fp t = inverse_square_root(product);
  const Fp2 root = materialize(Fp2{d, a.im} * t);
  const Mask real = is_zero(square(t) * product - Fp::one());
  return select(real, root, {-root.im, root.re});
}

}  // namespace pairslice::core::weierstrass

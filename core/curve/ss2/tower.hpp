// GF(q^2) = GF(q)[u] / (u^2 + u + 1) and GF(q^4) = GF(q^2)[v] / (v^2 + v + u), for q = 2^1223.
#pragma once

#include <tuple>

#include "core/field/field.hpp"
#include "core/field/gf2m1223.hpp"

namespace pairslice::core::ss2 {

inline constexpr int kDegree = Gf2m1223::kDegree;

// An element c0 + c1 u of GF(q^2).
template <BinaryField F>
struct Fq2 {
  F c0, c1;

  auto parts() { return std::tie(c0, c1); }

  friend Fq2 operator+(const Fq2& a, const Fq2& b) { return {a.c0 + b.c0, a.c1 + b.c1}; }

  friend Fq2 operator*(const Fq2& a, const Fq2& b) {
    const F low = a.c0 * b.c0;
    return {low + a.c1 * b.c1, low + (a.c0 + a.c1) * (b.c0 + b.c1)};
  }

  [[nodiscard]] Fq2 times_u() const { return {c1, c0 + c1}; }
  [[nodiscard]] Fq2 conjugate() const { return {c0 + c1, c1}; }  // the q-th power: u^q = u + 1
  [[nodiscard]] Fq2 squared() const { return Fq2{square(c0), square(c1)}.conjugate(); }

  [[nodiscard]] Fq2 inverse() const {
    const F scale = invert(square(c0 + c1) + c0 * c1, kDegree);
    return {(c0 + c1) * scale, c1 * scale};
  }
};

// An element c0 + c1 v of GF(q^4).
template <BinaryField F>
struct Fq4 {
  Fq2<F> c0, c1;

  static Fq4 one() { return {{F::one(), F::zero()}, {F::zero(), F::zero()}}; }

  // In the order of the basis: 1, u, v, uv.
  auto parts() { return std::tie(c0, c1); }

  friend Fq4 operator*(const Fq4& a, const Fq4& b) {
    if (const std::optional<Fq4> product = fused_product<F>(a, b)) return *product;
    const Fq2<F> low = a.c0 * b.c0;
    return {low + (a.c1 * b.c1).times_u(), low + (a.c0 + a.c1) * (b.c0 + b.c1)};
  }

  [[nodiscard]] Fq4 conjugate() const { return {c0 + c1, c1}; }  // the q^2-th power: v^(q^2) = v + 1
  [[nodiscard]] Fq2<F> norm() const { return c0 * (c0 + c1) + c1.squared().times_u(); }

  [[nodiscard]] Fq4 squared() const {
    const Fq2<F> high = c1.squared();
    return {c0.squared() + high.times_u(), high};
  }

  // Squaring cycles v through v + u, v + 1, v + u + 1, and 1223 = 3 mod 4, so v^q = v + u + 1.
  [[nodiscard]] Fq4 power_q() const {
    const Fq2<F> high = c1.conjugate();
    return {c0.conjugate() + high.times_u() + high, high};
  }

  // The 16^count-th power, which fixes u and v.
  [[nodiscard]] Fq4 power_16(int count) const {
    const auto power = [=](const Fq2<F>& a) {
      return Fq2<F>{frobenius(a.c0, 4 * count), frobenius(a.c1, 4 * count)};
    };
    return {power(c0), power(c1)};
  }

  [[nodiscard]] typename F::Mask is_one() const {
    return is_zero(c0.c0 + F::one()) & is_zero(c0.c1) & is_zero(c1.c0) & is_zero(c1.c1);
  }

  friend Fq4 select(const typename F::Mask& mask, const Fq4& a, const Fq4& b) {
    return {{select(mask, a.c0.c0, b.c0.c0), select(mask, a.c0.c1, b.c0.c1)},
            {select(mask, a.c1.c0, b.c1.c0), select(mask, a.c1.c1, b.c1.c1)}};
  }
};

}  // namespace pairslice::core::ss2

// GF(q^3) = GF(q)[u] / (u^3 - u - 1) and GF(q^6) = GF(q^3)[v] / (v^2 + 1), for q = 3^509.
// Cubing takes u to u + 1 and v to -v.
#pragma once

#include <tuple>

#include "core/field/field.hpp"
#include "core/field/gf3m509.hpp"

namespace pairslice::core::ss3 {

inline constexpr int kDegree = Gf3m509::kDegree;

// An element re + im v of GF(q^2).
template <TernaryField F>
struct Fq2 {
  F re, im;

  friend Fq2 operator+(const Fq2& a, const Fq2& b) { return {a.re + b.re, a.im + b.im}; }
  friend Fq2 operator-(const Fq2& a, const Fq2& b) { return {a.re - b.re, a.im - b.im}; }

  friend Fq2 operator*(const Fq2& a, const Fq2& b) {
    const F a_sum = a.re + a.im;
    const F cross = a_sum * (b.re + b.im);
    const F low = a.re * b.re;
    const F high = a.im * b.im;
    return {low - high, cross - low - high};
  }

  [[nodiscard]] Fq2 times_v() const { return {-im, re}; }
};

// An element c0 + c1 u + c2 u^2 of GF(q^3).
template <TernaryField F>
struct Fq3 {
  F c0, c1, c2;

  auto parts() { return std::tie(c0, c1, c2); }

  friend Fq3 operator+(const Fq3& a, const Fq3& b) { return {a.c0 + b.c0, a.c1 + b.c1, a.c2 + b.c2}; }
  friend Fq3 operator-(const Fq3& a) { return {-a.c0, -a.c1, -a.c2}; }
  friend Fq3 operator-(const Fq3& a, const Fq3& b) { return a + -b; }
  friend Fq3 operator*(const Fq3& a, const F& b) { return {a.c0 * b, a.c1 * b, a.c2 * b}; }

  // Karatsuba, with u^3 = u + 1 and u^4 = u^2 + u.
  friend Fq3 operator*(const Fq3& a, const Fq3& b) {
    const F d0 = a.c0 * b.c0;
    const F d1 = a.c1 * b.c1;
    const F d2 = a.c2 * b.c2;
    const F cubic = (a.c1 + a.c2) * (b.c1 + b.c2) - d1 - d2;
    return {d0 + cubic, (a.c0 + a.c1) * (b.c0 + b.c1) - d0 - d1 + cubic + d2,
            (a.c0 + a.c2) * (b.c0 + b.c2) - d0 + d1};
  }

  // 509 = 2 mod 3, so u^q = u - 1.
  [[nodiscard]] Fq3 power_q() const { return {c0 - c1 + c2, c1 + c2, c2}; }

  [[nodiscard]] Fq3 inverse() const {
    const Fq3 conjugates = power_q() * power_q().power_q();
    return conjugates * invert((conjugates * *this).c0, kDegree);
  }

  // The 27^count-th power, which fixes u.
  [[nodiscard]] Fq3 power_27(int count) const {
    return {frobenius(c0, 3 * count), frobenius(c1, 3 * count), frobenius(c2, 3 * count)};
  }

  friend typename F::Mask is_zero(const Fq3& a) { return is_zero(a.c0) & is_zero(a.c1) & is_zero(a.c2); }

  friend Fq3 select(const typename F::Mask& mask, const Fq3& a, const Fq3& b) {
    return {select(mask, a.c0, b.c0), select(mask, a.c1, b.c1), select(mask, a.c2, b.c2)};
  }
};

// An element re + im v of GF(q^6).
template <TernaryField F>
struct Fq6 {
  Fq3<F> re, im;

  static Fq6 one() { return {{F::one(), F::zero(), F::zero()}, {F::zero(), F::zero(), F::zero()}}; }

  // In the order of the basis: 1, u, u^2, v, uv, u^2 v.
  auto parts() { return std::tie(re, im); }

  // Fifteen multiplications: Toom–Cook in u over GF(q^2), at 1, -1, v, 0 and ∞. Of the product's
  // coefficients,
  //   d0 + d2 + d4 = -(P(1) + P(-1)),  d1 + d3 = P(-1) - P(1),  d0 - d2 + d4 + v (d1 - d3) = P(v),
  // and it reduces to (d0 + d3) + (d1 + d3 + d4) u + (d2 + d4) u^2.
  friend Fq6 operator*(const Fq6& a, const Fq6& b) {
    if (const std::optional<Fq6> product = fused_product<F>(a, b)) return *product;
    const auto product_at = [&](const auto& evaluate) {
      const Fq2<F> left = evaluate(a.at(0), a.at(1), a.at(2));
      return left * evaluate(b.at(0), b.at(1), b.at(2));
    };
    using C = const Fq2<F>&;
    const Fq2<F> plus = product_at([](C c0, C c1, C c2) { return c0 + c1 + c2; });
    const Fq2<F> minus = product_at([](C c0, C c1, C c2) { return c0 - c1 + c2; });
    const Fq2<F> at_v = product_at([](C c0, C c1, C c2) { return c0 + c1.times_v() - c2; });
    const Fq2<F> d0 = a.at(0) * b.at(0);
    const Fq2<F> d4 = a.at(2) * b.at(2);
    const Fq2<F> odd = minus - plus;
    const Fq2<F> r2 = Fq2<F>{F::zero(), F::zero()} - plus - minus - d0;
    const Fq2<F> r0 = d0 - odd - (at_v - d0 + r2 + d4).times_v();
    const Fq2<F> r1 = odd + d4;
    return {{r0.re, r1.re, r2.re}, {r0.im, r1.im, r2.im}};
  }

  [[nodiscard]] Fq6 power_q() const { return {re.power_q(), -im.power_q()}; }

  [[nodiscard]] typename F::Mask is_one() const { return is_zero(re - one().re) & is_zero(im); }

  friend Fq6 select(const typename F::Mask& mask, const Fq6& a, const Fq6& b) {
    return {select(mask, a.re, b.re), select(mask, a.im, b.im)};
  }

  // The coefficient of u^power.
  [[nodiscard]] Fq2<F> at(int power) const {
    if (power == 0) return {re.c0, im.c0};
    return power == 1 ? Fq2<F>{re.c1, im.c1} : Fq2<F>{re.c2, im.c2};
  }
};

}  // namespace pairslice::core::ss3

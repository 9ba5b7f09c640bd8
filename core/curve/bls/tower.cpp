#include "core/curve/bls/tower.hpp"

namespace pairslice::core::bls {
namespace {

Fp6 operator+(const Fp6& a, const Fp6& b) { return {a.c0 + b.c0, a.c1 + b.c1, a.c2 + b.c2}; }
Fp6 operator-(const Fp6& a, const Fp6& b) { return {a.c0 - b.c0, a.c1 - b.c1, a.c2 - b.c2}; }
Fp6 operator*(const Fp6& a, const Fp2& b) { return {a.c0 * b, a.c1 * b, a.c2 * b}; }
Fp6 times_v(const Fp6& a) { return {times_xi(a.c2), a.c0, a.c1}; }

// Karatsuba's method takes six products in GF(p^2), and one reduction for each coefficient.
Fp6 operator*(const Fp6& left, const Fp6& right) {
  const Fp6 a = materialize(left);
  const Fp6 b = materialize(right);
  const Fp6 v{a.c0 * b.c0, a.c1 * b.c1, a.c2 * b.c2};
  return {materialize(v.c0 + times_xi((a.c1 + a.c2) * (b.c1 + b.c2) - v.c1 - v.c2)),
          materialize((a.c0 + a.c1) * (b.c0 + b.c1) - v.c0 - v.c1 + times_xi(v.c2)),
          materialize((a.c0 + a.c2) * (b.c0 + b.c2) - v.c0 - v.c2 + v.c1)};
}

// Multiplies a by b0 + b1 v in five products, and leaves the result unreduced.
Fp6 times_linear(const Fp6& a, const Fp2& b0, const Fp2& b1) {
  const Fp2 v0 = a.c0 * b0;
  const Fp2 v1 = a.c1 * b1;
  return {v0 + times_xi(a.c2 * b1), (a.c0 + a.c1) * (b0 + b1) - v0 - v1, a.c2 * b0 + v1};
}

// The inverse is the adjugate, divided by the norm.
Fp6 invert(const Fp6& a) {
  const Fp6 squares{square(a.c0), square(a.c2), square(a.c1)};
  const Fp6 b = materialize(
      Fp6{squares.c0 - times_xi(a.c1 * a.c2), times_xi(squares.c1) - a.c0 * a.c1, squares.c2 - a.c0 * a.c2});
  const Fp6 terms{a.c0 * b.c0, a.c2 * b.c1, a.c1 * b.c2};
  return materialize(b * invert(materialize(terms.c0 + times_xi(terms.c1 + terms.c2))));
}

// Squares a + b s, where s^2 = ξ, and leaves the result unreduced.
std::pair<Fp2, Fp2> square_quartic(const Fp2& a, const Fp2& b) {
  const Fp2 aa = square(a);
  const Fp2 bb = square(b);
  return {aa + times_xi(bb), square(a + b) - aa - bb};
}

}  // namespace

Fp12 operator*(const Fp12& a, const Fp12& b) {
  const Fp6 low = a.c0 * b.c0;
  const Fp6 high = a.c1 * b.c1;
  return materialize(Fp12{low + times_v(high), (a.c0 + a.c1) * (b.c0 + b.c1) - low - high});
}

// A line is sparse, so this takes 13 products in GF(p^2), and one reduction for each coefficient.
Fp12 operator*(const Fp12& a, const Line& line) {
  const Fp6 low = times_linear(a.c0, line.constant, line.x);
  const Fp6 high = times_v(a.c1 * line.y);
  const Fp6 c0 = materialize(low + times_v(high));
  const Fp6 both = times_linear(materialize(a.c0 + a.c1), line.constant, materialize(line.x + line.y));
  return {c0, materialize(both - low - high)};
}

Fp12 square(const Fp12& a) {
  const Fp6 product = a.c0 * a.c1;
  return materialize(
      Fp12{(a.c0 + a.c1) * (a.c0 + times_v(a.c1)) - product - times_v(product), product + product});
}

Fp12 invert(const Fp12& a) {
  const Fp6 low = a.c0 * a.c0;
  const Fp6 scale = invert(materialize(low - times_v(a.c1 * a.c1)));
  return conjugate({a.c0 * scale, a.c1 * scale});
}

Fp12 frobenius(const Fp12& a) {
  const auto term = [](const Fp2& coefficient, int power_of_w) {
    return materialize(conjugate(coefficient) * Fp2::constant(kFrobenius[power_of_w - 1]));
  };
  return {{conjugate(a.c0.c0), term(a.c0.c1, 2), term(a.c0.c2, 4)},
          {term(a.c1.c0, 1), term(a.c1.c1, 3), term(a.c1.c2, 5)}};
}

Fp12 conjugate(const Fp12& a) { return {a.c0, Fp6{} - a.c1}; }

// The formulas are from section 3.2 of Granger and Scott, "Faster squaring in the cyclotomic subgroup of
// sixth degree extensions".
Fp12 cyclotomic_square(const Fp12& a) {
  const auto less = [](const Fp2& t, const Fp2& z) { return 3 * materialize(t) - 2 * z; };
  const auto more = [](const Fp2& t, const Fp2& z) { return 3 * materialize(t) + 2 * z; };
  Fp12 out;
  const auto [t0, t1] = square_quartic(a.c0.c0, a.c1.c1);
  out.c0.c0 = less(t0, a.c0.c0);
  out.c1.c1 = more(t1, a.c1.c1);
  const auto [t2, t3] = square_quartic(a.c1.c0, a.c0.c2);
  out.c0.c1 = less(t2, a.c0.c1);
  out.c1.c2 = more(t3, a.c1.c2);
  const auto [t4, t5] = square_quartic(a.c0.c1, a.c1.c2);
  out.c0.c2 = less(t4, a.c0.c2);
  out.c1.c0 = more(times_xi(t5), a.c1.c0);
  return out;
}

Mask is_one(const Fp12& a) {
  Fp12 difference{a.c0 - Fp12::one().c0, a.c1};
  Mask all{{nullptr, 1}};
  auto test = [&](const Fp& element) { all = all & is_zero(element); };
  prime::for_each_value(difference, test);
  return all;
}

}  // namespace pairslice::core::bls

#include "core/curve/weierstrass/tower.hpp"

namespace pairslice::core::weierstrass {
namespace {

Fp6 operator+(const Fp6& a, const Fp6& b) { return {a.c0 + b.c0, a.c1 + b.c1, a.c2 + b.c2}; }
Fp6 operator-(const Fp6& a, const Fp6& b) { return {a.c0 - b.c0, a.c1 - b.c1, a.c2 - b.c2}; }
Fp6 operator*(const Fp6& a, const Fp2& b) { return {a.c0 * b, a.c1 * b, a.c2 * b}; }
Fp6 times_v(const Fp6& a) { return {times_xi(a.c2), a.c0, a.c1}; }

// Whether a wide value has room for a whole product in GF(p^12).
bool has_room_for_tower() {
  return prime::Ledger::current().limits().products >= 10 * Model::current().card.xi + 15;
}

// Karatsuba's method takes six products in GF(p^2). Where there is room, the result is left unreduced.
Fp6 operator*(const Fp6& left, const Fp6& right) {
  const auto settle = [](const Fp2& sum) { return has_room_for_tower() ? share(sum) : materialize(sum); };
  const Fp6 a = materialize(left);
  const Fp6 b = materialize(right);
  const Fp6 v{a.c0 * b.c0, a.c1 * b.c1, a.c2 * b.c2};
  return {settle(v.c0 + times_xi((a.c1 + a.c2) * (b.c1 + b.c2) - v.c1 - v.c2)),
          settle((a.c0 + a.c1) * (b.c0 + b.c1) - v.c0 - v.c1 + times_xi(v.c2)),
          settle((a.c0 + a.c2) * (b.c0 + b.c2) - v.c0 - v.c2 + v.c1)};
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

// The formulas are from section 3.2 of Granger and Scott, "Faster squaring in the cyclotomic subgroup of
// sixth degree extensions". Each coefficient z becomes 3t ± 2z, for a quadratic form t. So 3z becomes t(3z) ±
// 2 (3z), and `update` takes t and ± 2z.
template <class Update>
Fp12 granger_scott(const Fp12& a, const Update& update) {
  Fp12 out;
  const auto [t0, t1] = square_quartic(a.c0.c0, a.c1.c1);
  out.c0.c0 = update(t0, -2 * a.c0.c0);
  out.c1.c1 = update(t1, 2 * a.c1.c1);
  const auto [t2, t3] = square_quartic(a.c1.c0, a.c0.c2);
  const auto [t4, t5] = square_quartic(a.c0.c1, a.c1.c2);
  out.c0.c1 = update(t2, -2 * a.c0.c1);
  out.c1.c2 = update(t3, 2 * a.c1.c2);
  out.c0.c2 = update(t4, -2 * a.c0.c2);
  out.c1.c0 = update(times_xi(t5), 2 * a.c1.c0);
  return out;
}

// Multiplies each coefficient by `factor`, which is an int or an Fp.
template <class Factor>
Fp12 scaled(const Factor& factor, Fp12 a) {
  auto scale = [&](Fp& element) { element = materialize(factor * element); };
  prime::for_each_value(a, scale);
  return a;
}

}  // namespace

Fp12 operator*(const Fp12& a, const Fp12& b) {
  const Fp6 low = a.c0 * b.c0;
  const Fp6 high = a.c1 * b.c1;
  return materialize(Fp12{low + times_v(high), (a.c0 + a.c1) * (b.c0 + b.c1) - low - high});
}

// A line is sparse, so this takes 13 products in GF(p^2), and one reduction for each coefficient.
Fp12 times_line(const Fp12& a, const Line<Fp2>& line, Twist twist) {
  const bool divisive = twist == Twist::kDivisive;
  const Fp6 low = divisive ? a.c0 * line.y : times_linear(a.c0, line.constant, line.x);
  const Fp6 high = divisive ? times_linear(a.c1, line.x, line.constant) : times_v(a.c1 * line.y);
  const Fp6 c0 = materialize(low + times_v(high));
  const Fp6 sum = materialize(a.c0 + a.c1);
  const Fp2 xy = materialize(line.x + line.y);
  const Fp6 both = divisive ? times_linear(sum, xy, line.constant) : times_linear(sum, line.constant, xy);
  return {c0, materialize(both - low - high)};
}

Fp12 square(const Fp12& a) {
  const Fp6 product = a.c0 * a.c1;
  return materialize(
      Fp12{(a.c0 + a.c1) * (a.c0 + times_v(a.c1)) - product - times_v(product), product + product});
}

Fp12 frobenius(const Fp12& a) {
  const auto term = [](const Fp2& coefficient, int power_of_w) {
    return materialize(conjugate(coefficient) * Fp2::constant(Model::current().frobenius.at(power_of_w)));
  };
  return {{conjugate(a.c0.c0), term(a.c0.c1, 2), term(a.c0.c2, 4)},
          {term(a.c1.c0, 1), term(a.c1.c1, 3), term(a.c1.c2, 5)}};
}

Fp12 frobenius_squared(const Fp12& a) {
  const auto term = [](const Fp2& coefficient, int power_of_w) {
    return materialize(coefficient * Fp::constant(Model::current().frobenius_squared.at(power_of_w)));
  };
  return {{a.c0.c0, term(a.c0.c1, 2), term(a.c0.c2, 4)}, {term(a.c1.c0, 1), -a.c1.c1, term(a.c1.c2, 5)}};
}

Fp12 conjugate(const Fp12& a) { return {a.c0, Fp6{} - a.c1}; }

// The conjugate of a, divided by a, is its square divided by the norm.
Fp12 to_cyclotomic(const Fp12& a) {
  const Fp6 low = materialize(a.c0 * a.c0);
  const Fp6 high = times_v(materialize(a.c1 * a.c1));
  const Fp6 cross = materialize(a.c0 * a.c1);
  const Fp6 scale = invert(materialize(low - high));
  const Fp12 unitary = conjugate(materialize(Fp12{(low + high) * scale, (cross + cross) * scale}));
  return frobenius_squared(unitary) * unitary;
}

Fp12 cyclotomic_square(const Fp12& a) {
  return granger_scott(
      a, [](const Fp2& t, const Fp2& twice) { return materialize(3 * materialize(t) + twice); });
}

// The loop's state is three times the power, so that each coefficient of a square takes one instruction.
Fp12 to_the_seed(const Fp12& a, const std::optional<Fp12>& cube) {
  const Model& model = Model::current();
  const Integer size{model.card.seed.size};
  const prime::Digits digits =
      cube ? prime::signed_digits(size, 2) : prime::shortest(prime::signed_digits, size);
  std::vector<Fp12> odd{materialize(a)};
  if (cube) odd.push_back(*cube);
  if (std::ssize(odd) < prime::table_size(digits)) {
    const Fp12 squared = cyclotomic_square(odd[0]);
    while (std::ssize(odd) < prime::table_size(digits)) odd.push_back(odd.back() * squared);
  }
  const auto twice = [](const Fp12& t) {
    return granger_scott(t, [](const Fp2& form, const Fp2& term) { return materialize(form, term); });
  };
  const auto factor = [&](int digit) {
    return digit > 0 ? odd.at(digit / 2) : conjugate(odd.at(-digit / 2));
  };
  const auto multiply = [](const Fp12& t, const Fp12& by) { return t * by; };
  const Fp12 thrice = prime::along_digits(digits, scaled(3, odd.at(digits[0] / 2)), twice, factor, multiply);
  const Fp12 power = scaled(Fp::constant(model.fraction(1, 3)), thrice);
  return model.card.seed.negative ? conjugate(power) : power;
}

Mask is_one(const Fp12& a) {
  Fp12 difference{a.c0 - Fp12::one().c0, a.c1};
  Mask all{{nullptr, 1}};
  auto test = [&](const Fp& element) { all = all & is_zero(element); };
  prime::for_each_value(difference, test);
  return all;
}

}  // namespace pairslice::core::weierstrass

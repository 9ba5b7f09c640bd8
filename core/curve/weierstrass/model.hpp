// The constants that follow from a card, for the programs that are being recorded.
#pragma once

#include <initializer_list>
#include <optional>
#include <vector>

#include "core/curve/weierstrass/card.hpp"

namespace pairslice::core::weierstrass {

struct SignedInteger {
  Integer size;
  bool negative;
};

// The polynomial with these coefficients, the highest first, at the seed.
SignedInteger evaluate(std::initializer_list<int> coefficients, Seed seed);

class Model {
 public:
  explicit Model(const Card& of);

  // While one exists, the formulas of its thread are for that model's curve.
  class InUse {
   public:
    explicit InUse(const Model& model);
    InUse(const InUse&) = delete;
    InUse& operator=(const InUse&) = delete;
    ~InUse();
  };
  static const Model& current();

  // These give constants of GF(p). For a number that is no square, root() gives a root of its negative.
  [[nodiscard]] Integer fraction(int numerator, int denominator) const;
  [[nodiscard]] Integer root(const Integer& n) const;
  [[nodiscard]] std::optional<Integer> exact_root(const Integer& n) const;
  [[nodiscard]] Integer reduced(const SignedInteger& n) const;
  // The constant term of the twist, times `factor`.
  [[nodiscard]] Integer2 twist_b(int factor) const;
  // These give the point of the curve, and that of the twist, whose x is the least natural number, with the
  // smaller y. Where the cofactor is large, it lies outside the subgroup.
  [[nodiscard]] std::array<Integer, 2> first_point() const;
  [[nodiscard]] std::array<Integer2, 2> first_point_of_twist() const;
  // The generator of G1, divided by n modulo r, in projective coordinates.
  [[nodiscard]] std::vector<Integer> generator_over(const SignedInteger& n) const;
  // Of this cube root of 1 modulo r and its square, the one by which φ multiplies.
  [[nodiscard]] Integer eigenvalue(const SignedInteger& cube_root) const;

  const Card& card;
  const prime::PrimeField& field;
  // The Frobenius map multiplies w^k by element k, which is ξ^(k (p - 1)/6). Its square multiplies by the
  // norms.
  std::array<Integer2, 6> frobenius{};
  std::array<Integer, 6> frobenius_squared{};
  // The endomorphism ψ of the twist multiplies the conjugates of x and y by these.
  Integer2 psi_x{}, psi_y{};
};

}  // namespace pairslice::core::weierstrass

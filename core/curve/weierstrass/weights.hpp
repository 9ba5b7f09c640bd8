// Multiplying by a weight a + b λ, by the method of Gallant, Lambert and Vanstone.
#pragma once

#include "core/curve/curve.hpp"
#include "core/curve/weierstrass/point.hpp"

namespace pairslice::core::weierstrass {

// The map (x, y) → (β x, y), for a cube root β of 1, has the eigenvalues λ on G1 and λ^2 on G2. So with β^2
// on the twist, φ multiplies both by λ. On either whole curve, 1 + φ + φ^2 = 0.
template <class K>
Point<K> phi(const Point<K>& p) {
  const Fp beta = Fp::constant(Model::current().frobenius_squared.at(std::is_same_v<K, Fp> ? 2 : 4));
  return {materialize(p.x * beta), p.y, p.z};
}

// In base 4, a digit k_j of spread_weight() stands for 2 k_j - 3. So each step adds ±1 or ±3 times p, and the
// same for φ(p). Up to their sign, those are eight points.
template <class K>
Point<K> weight_mul(const Point<K>& p, prime::Input digits) {
  const Point<K> p3 = materialize(double_point(p).point) + p;
  const Point<K> q = phi(p);
  const Point<K> q3 = phi(p3);
  const std::array table{-phi(q), p + -q, p + q3, p + -q3, p3 + q, p3 + -q, -phi(q3), p3 + -q3};
  const auto term = [&](const auto& bit) {
    const std::array<Mask, 4> k{bit(0), bit(1), bit(2), bit(3)};
    // The index's bits say whether the signs differ, whether b's digit has size 3, and whether a's has.
    const std::array index{k[1] ^ k[3], ~(k[2] ^ k[3]), ~(k[0] ^ k[1])};
    std::array choice = table;
    for (std::size_t level = 0, left = 4; left != 0; ++level, left /= 2) {
      for (std::size_t i = 0; i < left; ++i)
        choice.at(i) = select(index.at(level), choice.at(2 * i + 1), choice.at(2 * i));
    }
    return select(k[1], choice[0], -choice[0]);
  };
  const Point<K> start = term([&](int word) { return digits.bit(64 * word); });
  return prime::repeat(kWeightHalfBits / 2 - 1, start, [&](const Point<K>& sum, prime::Iteration j) {
    const Point<K> shifted = materialize(double_point(materialize(double_point(sum).point)).point);
    return shifted + term([&](int word) { return digits.bit(64 * word + 1, j); });
  });
}

}  // namespace pairslice::core::weierstrass

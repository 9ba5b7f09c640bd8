// RFC 9380's simplified SWU map, with the isogeny that it needs to reach a curve y^2 = x^3 + b.
#pragma once

#include <span>
#include <vector>

#include "core/curve/weierstrass/point.hpp"

namespace pairslice::core::weierstrass {

// Whether u/v is a square, and a root of it if so, or else of Z u/v. For GF(p), this is RFC 9380, F.2.1.2.
template <class Isogeny>
std::pair<Mask, Fp> root_of_ratio(const Fp& u, const Fp& v) {
  const Fp uv = materialize(u * v);
  const Fp root = materialize(uv * inverse_square_root(materialize(uv * square(v))));
  const Mask is_square = is_zero(square(root) * v - u);
  return {is_square, select(is_square, root, root * Fp::constant(Isogeny::kRoot))};
}

// An element of GF(p^2) is a square exactly when its norm is one in GF(p). So two exponentiations in GF(p)
// replace the RFC's one in GF(p^2).
template <class Isogeny>
std::pair<Mask, Fp2> root_of_ratio(const Fp2& u, const Fp2& v) {
  const Fp2 a = materialize(u * conjugate(v));
  const Fp n = norm(a);
  const Fp s = materialize(n * inverse_square_root(n));
  const Mask is_square = is_zero(square(s) - n);
  const Fp2 chosen = select(is_square, a, a * Fp2::constant(Isogeny::kZ));
  const Fp chosen_s = select(is_square, s, s * Fp::constant(Isogeny::kRoot));
  return {is_square, square_root(chosen, norm(v), chosen_s)};
}

// The simplified SWU map, RFC 9380, F.2. The first candidate for x is n/d.
template <class Isogeny, class K>
Point<K> map_to_isogenous(const K& u) {
  const K a = K::constant(Isogeny::kA);
  const K b = K::constant(Isogeny::kB);
  const K z = K::constant(Isogeny::kZ);
  const K zuu = materialize(z * square(u));
  const K t = materialize(square(zuu) + zuu);
  const K n = materialize(b * (t + K::one()));
  const K d = materialize(a * select(is_zero(t), z, -t));
  const K dd = materialize(square(d));
  const K ddd = materialize(dd * d);
  const K add = a * dd;
  const K cubic = (square(n) + add) * n;
  const auto [is_square, root] = root_of_ratio<Isogeny>(materialize(cubic + b * ddd), ddd);
  const K y = select(is_square, root, zuu * u * root);
  const Mask wanted = sgn0(u);
  return materialize(Point<K>{select(is_square, n, zuu * n), select(wanted ^ sgn0(y), -y, y) * d, d});
}

template <class Isogeny, class K>
Point<K> apply_isogeny(const Point<K>& p) {
  std::vector<K> powers{K::one()};
  while (powers.size() < std::size(Isogeny::kYNumerator)) powers.push_back(materialize(powers.back() * p.z));
  // The polynomial at x/z, times z to its degree.
  const auto at = [&](const auto& coefficients) {
    const std::size_t degree = std::size(coefficients) - 1;
    K sum = K::constant(coefficients[degree]);
    for (std::size_t i = 1; i <= degree; ++i) {
      const K shifted = sum * p.x;
      sum = materialize(shifted + K::constant(coefficients[degree - i]) * powers[i]);
    }
    return sum;
  };
  const K x_denominator = at(Isogeny::kXDenominator);
  const K y_denominator = at(Isogeny::kYDenominator);
  const Point<K> image = materialize(Point<K>{at(Isogeny::kXNumerator) * y_denominator,
                                              at(Isogeny::kYNumerator) * p.y * x_denominator,
                                              x_denominator * y_denominator * p.z});
  return select(is_zero(image.z), Point<K>::infinity(), image);
}

// The isogeny is a homomorphism, so the two mapped points are added first, and it is applied once.
template <class Isogeny, class K>
Point<K> map_by_sswu(const K& u0, const K& u1) {
  const std::array points{map_to_isogenous<Isogeny>(u0), map_to_isogenous<Isogeny>(u1)};
  const K b3 = materialize(3 * K::constant(Isogeny::kB));
  return apply_isogeny<Isogeny>(add_on(
      K::constant(Isogeny::kA), [&](const K& t) { return b3 * t; }, points[0], points[1]));
}

}  // namespace pairslice::core::weierstrass

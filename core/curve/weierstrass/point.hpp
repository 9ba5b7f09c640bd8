// The curve y^2 = x^3 + b over GF(p), which holds G1, and its twist over GF(p^2), which holds G2. K is the
// field. Both have odd order, so the projective formulas here have no exceptions.
#pragma once

#include "core/curve/weierstrass/fp2.hpp"

namespace pairslice::core::weierstrass {

// A projective point stands for (x/z, y/z). Infinity is (0 : y : 0), with y not zero.
template <class K>
struct Point {
  K x, y, z;

  static Point infinity() { return {K::zero(), K::one(), K::zero()}; }
  auto parts() { return std::tie(x, y, z); }

  friend Point operator-(const Point& p) { return {p.x, -p.y, p.z}; }
  friend Point select(const Mask& mask, const Point& p, const Point& q) {
    return {select(mask, p.x, q.x), select(mask, p.y, q.y), select(mask, p.z, q.z)};
  }
};

// Each returns factor * b * t, where b is the constant term of the curve over that field.
inline Fp times_b(int factor, const Fp& t) { return Model::current().card.b * factor * t; }
inline Fp2 times_b(int factor, const Fp2& t) {
  const Model& model = Model::current();
  if (model.card.twist == Twist::kMultiplicative) return model.card.b * factor * times_xi(t);
  return t * Fp2::constant(model.twist_b(factor));
}

// Adds two points of y^2 = x^3 + a x + b, by Algorithm 1 of Renes, Costello and Batina, "Complete addition
// formulas for prime order elliptic curves".
template <class K, class Times3b>
Point<K> add_on(const K& a, const Times3b& times_3b, const Point<K>& p, const Point<K>& q) {
  const K xx = p.x * q.x;
  const K yy = p.y * q.y;
  const K zz = p.z * q.z;
  const K xy = materialize((p.x + p.y) * (q.x + q.y) - xx - yy);
  const K yz = materialize((p.y + p.z) * (q.y + q.z) - yy - zz);
  const K xz = (p.x + p.z) * (q.x + q.z) - xx - zz;
  const K azz = a * zz;
  const K axz = a * xz;
  const K shift = axz + times_3b(zz);
  const K less = materialize(materialize(yy) - shift);
  const K more = materialize(materialize(yy) + shift);
  const K slope = materialize(3 * xx + azz);
  const K rest = a * (xx - azz);
  const K cross = materialize(rest + times_3b(xz));
  const auto sum = [](const K& s, const K& t, int sign, const K& u, const K& v) {
    const K first = s * t;
    return materialize(first + sign * (u * v));
  };
  return {sum(xy, less, -1, yz, cross), sum(more, less, 1, slope, cross), sum(yz, more, 1, xy, slope)};
}

template <class K>
Point<K> operator+(const Point<K>& p, const Point<K>& q) {
  return add_on(
      K::zero(), [](const K& t) { return times_b(3, t); }, p, q);
}

// The double of a point, with two terms of the tangent there. The formulas are from section 5 of Costello,
// Lange and Naehrig, "Faster pairing computations on curves with high-degree twists".
template <class K>
struct Doubling {
  Point<K> point;
  K constant;  // y^2 - 3b z^2
  K yz2;       // 2 y z
};

template <class K>
Doubling<K> double_point(const Point<K>& p) {
  const K yy = materialize(square(p.y));
  const K e = materialize(times_b(3, square(p.z)));
  const K yz2 = materialize(2 * (p.y * p.z));
  const K xy2 = materialize(2 * (p.x * p.y));
  const K first = square(yy + 3 * e);
  return {{xy2 * (yy - 3 * e), first - 3 * square(2 * e), 4 * (yy * yz2)}, yy - e, yz2};
}

// (0 : 0 : 0) is no point, and so not infinity.
template <class K>
Mask is_infinity(const Point<K>& p) {
  const Mask flat = is_zero(p.z);
  return flat & ~is_zero(p.y);
}

// Whether p and q are the same point, given that neither is (0 : 0 : 0).
template <class K>
Mask are_equal(const Point<K>& p, const Point<K>& q) {
  const std::array products{p.x * q.z, q.x * p.z, p.y * q.z, q.y * p.z};
  const Mask same_x = is_zero(products[0] - products[1]);
  return same_x & is_zero(products[2] - products[3]);
}

template <class K>
Point<K> normalize(const Point<K>& p) {
  const K scale = invert(p.z);
  return select(is_zero(p.z), Point<K>::infinity(), {p.x * scale, p.y * scale, K::one()});
}

// The endomorphism ψ untwists a point, applies the Frobenius map, and twists it back. On G2 it multiplies by
// p.
inline Point<Fp2> psi(const Point<Fp2>& p) {
  const Model& model = Model::current();
  return materialize(Point<Fp2>{conjugate(p.x) * Fp2::constant(model.psi_x),
                                conjugate(p.y) * Fp2::constant(model.psi_y), conjugate(p.z)});
}

// Multiplies p by the sum of d_j 16^j, whose odd digits d_j = 2 k_j - 15 come from the launch, the highest
// first. Word b of the row holds bit b of each k_j.
template <class K>
Point<K> scalar_mul(const Point<K>& p, prime::Input digits) {
  std::array<Point<K>, 8> odd{p};
  const Point<K> twice = materialize(double_point(p).point);
  for (std::size_t i = 1; i < odd.size(); ++i) odd.at(i) = odd.at(i - 1) + twice;

  return prime::repeat(kRunTimeBound, Point<K>::infinity(), [&](const Point<K>& sum, prime::Iteration j) {
    const Mask positive = digits.bit(3 * 64, j);
    std::array<Point<K>, 8> choice = odd;
    for (int bit = 0, left = 4; left != 0; ++bit, left /= 2) {
      const Mask lower = digits.bit(64 * bit, j) ^ positive;
      for (int i = 0; i < left; ++i) choice.at(i) = select(lower, choice.at(2 * i), choice.at(2 * i + 1));
    }
    const Point<K> term = select(positive, choice[0], -choice[0]);
    return term +
           prime::repeat(4, sum, [](const Point<K>& t, auto /*step*/) { return double_point(t).point; });
  });
}

}  // namespace pairslice::core::weierstrass

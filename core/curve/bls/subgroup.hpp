// Testing for the subgroup of order r, and mapping into it. Both come down to multiplying by the parameter.
#pragma once

#include "core/curve/bls/point.hpp"

namespace pairslice::core::bls {

// A point in Jacobian coordinates stands for (x/z^2, y/z^3).
template <class K>
struct Jacobian {
  K x, y, z;

  auto parts() { return std::tie(x, y, z); }
};

// Multiplies p by |x|, the size of the curve's parameter, with formulas that are faster than the complete
// ones. They fail only if p is infinity, or if a multiple of p below 2^64 is infinity or ±p. That cannot
// happen if r divides the order of p. After a failure, z stays zero.
template <class K>
Jacobian<K> times_parameter(const Jacobian<K>& start) {
  const Jacobian<K> p = materialize(start);
  const K pzz = materialize(square(p.z));
  const K pzzz = materialize(pzz * p.z);
  const auto twice = [](const Jacobian<K>& t) -> Jacobian<K> {
    const K slope = materialize(3 * square(t.x));
    const K yy2 = materialize(2 * square(t.y));
    const K z = 2 * (t.y * t.z);
    const K d = materialize(2 * (t.x * yy2));
    const K x = materialize(square(slope)) - 2 * d;
    const K first = slope * (d - x);
    return {x, first - 2 * square(yy2), z};
  };
  const auto once_more = [&](const Jacobian<K>& t) -> Jacobian<K> {
    const K zz = materialize(square(t.z));
    const K u = materialize(t.x * pzz);
    const K s = materialize(t.y * pzzz);
    const K run = materialize(p.x * zz - u);
    const K rise = materialize(p.y * (zz * t.z) - s);
    const K run2 = materialize(square(run));
    const K run3 = materialize(run2 * run);
    const K v = materialize(u * run2);
    const K x = materialize(square(rise)) - run3 - 2 * v;
    const K first = rise * (v - x);
    return {x, first - s * run3, t.z * p.z * run};
  };
  return prime::along_bits(kParameter, p, twice, once_more);
}

// The endomorphism ψ untwists a point, applies the Frobenius map, and twists it back. On G2 it multiplies by
// x.
inline Point<Fp2> psi(const Point<Fp2>& p) {
  return materialize(Point<Fp2>{conjugate(p.x) * Fp2::constant(kPsi[0]),
                                conjugate(p.y) * Fp2::constant(kPsi[1]), conjugate(p.z)});
}

// Whether t is the finite point -(x, y).
template <class K>
Mask is_negative_of(const Jacobian<K>& t, const K& x, const K& y) {
  const K zz = materialize(square(t.z));
  const std::array tests{~is_zero(t.z), is_zero(x * zz - t.x), is_zero(y * (zz * t.z) + t.y)};
  return tests[0] & tests[1] & tests[2];
}

// Whether a point of the curve lies in the subgroup of order r. By Scott, "A note on group membership tests
// for G1, G2 and GT on BLS pairing-friendly curves", it does exactly if the endomorphism acts on it as on the
// subgroup.
inline Mask in_subgroup(const Fp& x, const Fp& y) {
  const Fp image = materialize(x * Fp::constant(kBeta));
  return is_negative_of(times_parameter(times_parameter<Fp>({x, y, Fp::one()})), image, y);
}

inline Mask in_subgroup(const Fp2& x, const Fp2& y) {
  const Point<Fp2> image = psi({x, y, Fp2::one()});
  return is_negative_of(times_parameter<Fp2>({x, y, Fp2::one()}), image.x, image.y);
}

// Multiplies p by the parameter x. Where the formulas fail, p has no part in the subgroup, and `failed` is
// set.
template <class K>
Point<K> times_x(const Point<K>& p, Mask& failed) {
  const Jacobian<K> t = times_parameter<K>({p.x * p.z, p.y * square(p.z), p.z});
  failed = failed | is_zero(t.z);
  return materialize(Point<K>{t.x * t.z, -t.y, square(t.z) * t.z});
}

// Returns infinity for any point, since none has y = 0. A row of zeros, which no program wrote, stays zeros.
template <class K>
Point<K> infinity_from(const Point<K>& p) {
  return {K::zero(), p.y, K::zero()};
}

// Multiplies p by 1 - x, as RFC 9380 does in section 8.8.1.
inline Point<Fp> clear_cofactor(const Point<Fp>& p) {
  Mask failed{};
  const Point<Fp> result = p + -times_x(p, failed);
  return select(failed, infinity_from(p), result);
}

// RFC 9380, G.3, takes (x^2 - x - 1) p + (x - 1) ψ(p) + 2 ψ^2(p). That is (x - 1)(x p + ψ(p)) - p + 2 ψ^2(p).
inline Point<Fp2> clear_cofactor(const Point<Fp2>& p) {
  Mask failed{};
  const Point<Fp2> image = psi(p);
  const Point<Fp2> rest = materialize(double_point(psi(image)).point) + -p;
  const Point<Fp2> inner = times_x(p, failed) + image;
  const Point<Fp2> result = times_x(inner, failed) + -inner + rest;
  return select(failed, infinity_from(p), result);
}

}  // namespace pairslice::core::bls

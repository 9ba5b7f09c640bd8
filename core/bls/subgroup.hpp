// Testing for the subgroup of order r, and mapping into it. Both come down to multiplying by the parameter.
#pragma once

#include "core/bls/point.hpp"

namespace pairslice::core::bls {

// (x/z^2, y/z^3).
template <class K>
struct Jacobian {
  K x, y, z;

  auto parts() { return std::tie(x, y, z); }
};

// |x| p, by formulas that are faster than the complete ones. They fail only if p is infinity, or a multiple
// below 2^64 of it is infinity or ±p; so never if r divides p's order. A failure leaves z = 0 for good.
template <class K>
Jacobian<K> times_parameter(const Jacobian<K>& start) {
  const Jacobian<K> p = settle(start);
  const K pzz = settle(square(p.z));
  const K pzzz = settle(pzz * p.z);
  const auto twice = [](const Jacobian<K>& t) -> Jacobian<K> {
    const K slope = settle(3 * square(t.x));
    const K yy2 = settle(2 * square(t.y));
    const K z = 2 * (t.y * t.z);
    const K d = settle(2 * (t.x * yy2));
    const K x = settle(square(slope)) - 2 * d;
    const K first = slope * (d - x);
    return {x, first - 2 * square(yy2), z};
  };
  const auto once_more = [&](const Jacobian<K>& t) -> Jacobian<K> {
    const K zz = settle(square(t.z));
    const K u = settle(t.x * pzz);
    const K s = settle(t.y * pzzz);
    const K run = settle(p.x * zz - u);
    const K rise = settle(p.y * (zz * t.z) - s);
    const K run2 = settle(square(run));
    const K run3 = settle(run2 * run);
    const K v = settle(u * run2);
    const K x = settle(square(rise)) - run3 - 2 * v;
    const K first = rise * (v - x);
    return {x, first - s * run3, t.z * p.z * run};
  };
  return prime::along_bits(kParameter, p, twice, once_more);
}

// Untwist, Frobenius, twist. On G2 it multiplies by x.
inline Point<Fp2> psi(const Point<Fp2>& p) {
  return settle(Point<Fp2>{conjugate(p.x) * Fp2::constant(kPsi[0]), conjugate(p.y) * Fp2::constant(kPsi[1]),
                           conjugate(p.z)});
}

// Whether t is the finite point -(x, y).
template <class K>
Mask is_negative_of(const Jacobian<K>& t, const K& x, const K& y) {
  const K zz = settle(square(t.z));
  const std::array tests{~is_zero(t.z), is_zero(x * zz - t.x), is_zero(y * (zz * t.z) + t.y)};
  return tests[0] & tests[1] & tests[2];
}

// For a point on the curve. Scott, "A note on group membership tests for G1, G2 and GT on BLS
// pairing-friendly curves": the endomorphism must act as it does on the subgroup.
inline Mask in_subgroup(const Fp& x, const Fp& y) {
  const Fp image = settle(x * Fp::constant(kBeta));
  return is_negative_of(times_parameter(times_parameter<Fp>({x, y, Fp::one()})), image, y);
}

inline Mask in_subgroup(const Fp2& x, const Fp2& y) {
  const Point<Fp2> image = psi({x, y, Fp2::one()});
  return is_negative_of(times_parameter<Fp2>({x, y, Fp2::one()}), image.x, image.y);
}

// x p. Where that fails, p has no part in the subgroup, and `failed` is set.
template <class K>
Point<K> times_x(const Point<K>& p, Mask& failed) {
  const Jacobian<K> t = times_parameter<K>({p.x * p.z, p.y * square(p.z), p.z});
  failed = failed | is_zero(t.z);
  return settle(Point<K>{t.x * t.z, -t.y, square(t.z) * t.z});
}

// RFC 9380, 8.8.1: (1 - x) p.
inline Point<Fp> clear_cofactor(const Point<Fp>& p) {
  Mask failed{};
  const Point<Fp> result = p + -times_x(p, failed);
  return select(failed, Point<Fp>::infinity(), result);
}

// RFC 9380, G.3: (x^2 - x - 1) p + (x - 1) ψ(p) + 2 ψ^2(p), which is (x - 1)(x p + ψ(p)) - p + 2 ψ^2(p).
inline Point<Fp2> clear_cofactor(const Point<Fp2>& p) {
  Mask failed{};
  const Point<Fp2> image = psi(p);
  const Point<Fp2> rest = settle(double_point(psi(image)).point) + -p;
  const Point<Fp2> inner = times_x(p, failed) + image;
  const Point<Fp2> result = times_x(inner, failed) + -inner + rest;
  return select(failed, Point<Fp2>::infinity(), result);
}

}  // namespace pairslice::core::bls

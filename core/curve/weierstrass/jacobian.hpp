// Multiplying by the curve's seed x, which subgroup tests and cofactors come down to.
#pragma once

#include "core/curve/weierstrass/point.hpp"

namespace pairslice::core::weierstrass {

// A point in Jacobian coordinates stands for (x/z^2, y/z^3).
template <class K>
struct Jacobian {
  K x, y, z;

  auto parts() { return std::tie(x, y, z); }
};

// Multiplies p by |x|, the size of the seed, with formulas that are faster than the complete
// ones. They fail only if p is infinity, or if a multiple of p below 2^64 is infinity or ±p. That cannot
// happen if r divides the order of p. After a failure, z stays zero.
template <class K>
Jacobian<K> times_seed_size(const Jacobian<K>& start) {
  const Jacobian<K> p = materialize(start);
  const K pzz = materialize(square(p.z));
  const K pzzz = materialize(pzz * p.z);
  const auto twice = [](const Jacobian<K>& t) -> Jacobian<K> {
    const K slope = materialize(3 * square(t.x));
    const K yy2 = materialize(2 * square(t.y));
    const K z = 2 * (t.y * t.z);
    const K d = materialize(2 * (t.x * yy2));
    const K x = materialize(square(slope), -2 * d);
    const K first = slope * (d - x);
    return {x, first - 2 * square(yy2), z};
  };
  const auto add = [&](const Jacobian<K>& t, const K& y) -> Jacobian<K> {
    const K zz = materialize(square(t.z));
    const K u = materialize(t.x * pzz);
    const K s = materialize(t.y * pzzz);
    const K run = materialize(p.x * zz, -u);
    const K rise = materialize(y * (zz * t.z), -s);
    const K run2 = materialize(square(run));
    const K run3 = materialize(run2 * run);
    const K v = materialize(u * run2);
    const K x = materialize(square(rise), -run3 - 2 * v);
    const K first = rise * (v - x);
    return {x, first - s * run3, t.z * p.z * run};
  };
  return prime::along_digits(
      prime::signed_digits({Model::current().card.seed.size}, 1), p, twice,
      [&](int sign) { return sign * p.y; }, add);
}

template <class K>
Jacobian<K> to_jacobian(const Point<K>& p) {
  return {p.x * p.z, p.y * square(p.z), p.z};
}

// Whether t and p are the same finite point.
template <class K>
Mask is_at(const Jacobian<K>& t, const Point<K>& p) {
  const K zz = materialize(square(t.z));
  const std::array sides{p.x * zz, t.x * p.z, p.y * (zz * t.z), t.y * p.z};
  const std::array tests{~is_zero(t.z), is_zero(sides[0] - sides[1]), is_zero(sides[2] - sides[3])};
  return tests[0] & tests[1] & tests[2];
}

// Multiplies p by the seed x. Where the formulas fail, p has no part in the subgroup, and `failed` is set.
template <class K>
Point<K> times_seed(const Point<K>& p, Mask& failed) {
  const Jacobian<K> t = times_seed_size(to_jacobian(p));
  failed = failed | is_zero(t.z);
  return materialize(
      Point<K>{t.x * t.z, Model::current().card.seed.negative ? -t.y : t.y, square(t.z) * t.z});
}

}  // namespace pairslice::core::weierstrass

// BN curves have p = 36x^4 + 36x^3 + 24x^2 + 6x + 1 and r = p - 6x^2. G1 is the whole curve.
#include "core/curve/families/families.hpp"
#include "core/curve/weierstrass/jacobian.hpp"

namespace pairslice::core::families {
namespace bn {
namespace {

using namespace weierstrass;

Sizes sizes(Seed x) {
  const auto modulo = [&](std::uint64_t n) { return x.negative ? (n - x.size % n) % n : x.size % n; };
  if (modulo(13) == 4 || modulo(97) == 92)
    throw std::logic_error("the test for G2 is not exact for this seed");
  return {.p = evaluate({36, 36, 24, 6, 1}, x).size,
          .r = evaluate({36, 36, 18, 6, 1}, x).size,
          .loop = evaluate({6, 2}, x)};
}

// By Vercauteren, "Optimal pairings", r divides 6x + 2 + p - p^2 + p^3. The last line is vertical, and left
// out.
std::vector<Point<Fp2>> last_chords(const Point<Fp2>& q) {
  const Point<Fp2> image = psi(q);
  return {image, -psi(image)};
}

// That relation is as exact a test for G2 as the one below.
Point<Fp2> end_of_loop(const Point<Fp2>& q) { return -psi(psi(psi(q))); }

SignedInteger cube_root(Seed x) { return evaluate({36, 18, 6, 1}, x); }

// This gives the pairing to the power 2x (6x^2 + 3x + 1), by Fuentes-Castañeda, Knapp and
// Rodríguez-Henríquez, "Faster hashing to G2". With a = 12x^3 + 6x^2 + 6x and b = a - 2x, the exponent is (a
// + 6x^2 + 1) + b p + a p^2 + (b - 1) p^3.
Fp12 hard_part(const Fp12& m) {
  const Fp12 to_2x = cyclotomic_square(to_the_seed(m));
  const Fp12 to_6x = cyclotomic_square(to_2x) * to_2x;
  const Fp12 to_6xx = to_the_seed(to_6x);
  const Fp12 lower = to_6xx * to_6x;
  const Fp12 a = to_the_seed(cyclotomic_square(to_6xx)) * lower;
  const Fp12 b = a * conjugate(to_2x);
  const Fp12 odd = frobenius(frobenius_squared(b * conjugate(m)) * b);
  const Fp12 even = a * to_6xx * m;
  return even * frobenius_squared(a) * odd;
}

Point<Fp> clear_g1(const Point<Fp>& p) { return p; }

// By Dai, Lin, Zhao and Zhou, "Fast subgroup membership testings for G1, G2 and GT on pairing-friendly
// curves", a point q of the twist is in G2 exactly if (x + 1) q + ψ(x q) + ψ^2(x q) = ψ^3(2x q).
Mask in_g2(const Point<Fp2>& q) {
  Mask failed{};
  const Point<Fp2> multiple = times_seed(q, failed);
  const Point<Fp2> once = psi(multiple);
  const Point<Fp2> twice = psi(once);
  const Point<Fp2> right = materialize(double_point(psi(twice)).point);
  return are_equal(multiple + q + once + twice, right) & ~failed;
}

}  // namespace
}  // namespace bn

constinit const weierstrass::Family kBn{bn::sizes,           bn::last_chords, bn::end_of_loop,
                                        bn::cube_root,       bn::hard_part,   {nullptr, bn::clear_g1},
                                        {bn::in_g2, nullptr}};

}  // namespace pairslice::core::families

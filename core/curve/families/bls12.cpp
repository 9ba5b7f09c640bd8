// BLS12 curves have r = x^4 - x^2 + 1 and p = (x - 1)^2 r/3 + x. On G2, ψ multiplies by x.
#include "core/curve/families/families.hpp"
#include "core/curve/weierstrass/jacobian.hpp"

namespace pairslice::core::families {
namespace bls12 {
namespace {

using namespace weierstrass;

Sizes sizes(Seed x) {
  return {.p = prime::divide(evaluate({1, -2, 0, 2, 0, 1, 1}, x).size, 3).quotient,
          .r = evaluate({1, 0, -1, 0, 1}, x).size,
          .loop = evaluate({1, 0}, x)};
}

std::vector<Point<Fp2>> last_chords(const Point<Fp2>& /*q*/) { return {}; }

SignedInteger cube_root(Seed x) { return evaluate({1, 0, -1}, x); }

// This gives the cube of the pairing, which is cheaper and serves the same checks. By Hayashida, Hayasaka and
// Teruya, "Efficient final exponentiation via cyclotomic structure for pairings over families of elliptic
// curves", 3 (p^4 - p^2 + 1)/r = (x - 1)^2 (x + p)(x^2 + p^2 - 1) + 3.
Fp12 hard_part(const Fp12& m) {
  const Fp12 cube = cyclotomic_square(m) * m;
  const Fp12 once = to_the_seed(m, cube) * conjugate(m);
  const Fp12 a = to_the_seed(once) * conjugate(once);
  const Fp12 image = frobenius(a);
  const Fp12 b = to_the_seed(a) * image;
  const Fp12 rest = frobenius_squared(b) * conjugate(b);
  const Fp12 c = prime::repeat(2, b, [](const Fp12& t, auto /*step*/) { return to_the_seed(t); }) * rest;
  return cube * c;
}

// By Scott, "A note on group membership tests for G1, G2 and GT on BLS pairing-friendly curves", a point is
// in the subgroup exactly if the endomorphism acts on it as on the subgroup. For this cube root β of 1, the
// map (X, Y) → (β X, Y) multiplies G1 by -x^2.
Mask in_g1(const Point<Fp>& p) {
  const Model& model = Model::current();
  const Fp beta = Fp::constant(model.reduced(evaluate({-1, 3, -3, 0, 1, -2}, model.card.seed)));
  const Fp image = materialize(p.x * beta);
  return is_at(times_seed_size(times_seed_size(to_jacobian(p))), {image, -p.y, p.z});
}

Mask in_g2(const Point<Fp2>& p) {
  const Point<Fp2> image = psi(p);
  return is_at(times_seed_size(to_jacobian(p)), Model::current().card.seed.negative ? -image : image);
}

// Returns infinity for any point, since none has y = 0. A row of zeros, which no program wrote, stays zeros.
template <class K>
Point<K> infinity_from(const Point<K>& p) {
  return {K::zero(), p.y, K::zero()};
}

// Multiplies p by 1 - x, as RFC 9380 does in section 8.8.1.
Point<Fp> clear_g1(const Point<Fp>& p) {
  Mask failed{};
  const Point<Fp> result = p + -times_seed(p, failed);
  return select(failed, infinity_from(p), result);
}

// RFC 9380, G.3, takes (x^2 - x - 1) p + (x - 1) ψ(p) + 2 ψ^2(p). That is (x - 1)(x p + ψ(p)) - p + 2 ψ^2(p).
Point<Fp2> clear_g2(const Point<Fp2>& p) {
  Mask failed{};
  const Point<Fp2> image = psi(p);
  const Point<Fp2> rest = materialize(double_point(psi(image)).point) + -p;
  const Point<Fp2> inner = times_seed(p, failed) + image;
  const Point<Fp2> result = times_seed(inner, failed) + -inner + rest;
  return select(failed, infinity_from(p), result);
}

// On G2, that map is (x^2 - x - 1) + (x - 1) x + 2 x^2.
SignedInteger clearing_factor(Seed x) { return evaluate({4, -2, -1}, x); }

}  // namespace
}  // namespace bls12

constinit const weierstrass::Family kBls12{bls12::sizes,
                                           bls12::last_chords,
                                           weierstrass::psi,
                                           bls12::cube_root,
                                           bls12::hard_part,
                                           {bls12::in_g1, bls12::clear_g1},
                                           {bls12::in_g2, bls12::clear_g2},
                                           bls12::clearing_factor};

}  // namespace pairslice::core::families

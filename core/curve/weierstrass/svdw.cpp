#include "core/curve/weierstrass/svdw.hpp"

namespace pairslice::core::weierstrass {
namespace {

// Let g(x) = x^3 + b. Of three candidates for x, the map takes the first where g(x) is a square. Two
// exponentiations do for the RFC's inversion, two tests and root: the first gives the inverse too, and if
// neither of the first candidates fits, then their failed roots give the third one's.
Point<Fp> svdw_image(int z, const Fp& u) {
  const Model& model = Model::current();
  const auto constant = [&](int numerator, int denominator) {
    return Fp::constant(model.fraction(numerator, denominator));
  };
  const int gz = z * z * z + model.card.b;
  Integer c3 = model.root(model.fraction(-3 * z * z * gz, 1));
  if (c3[0] % 2 != 0) c3 = model.reduced({c3, true});

  const Fp uu = materialize(gz * square(u));
  const Fp less = Fp::one() - uu;
  const Fp more = Fp::one() + uu;
  const Fp product = materialize(less * more);
  const Mask exceptional = is_zero(product);
  const Fp d = select(exceptional, Fp::one(), product);
  const Fp scale = select(exceptional, Fp::zero(), Fp::constant(c3));

  // The first candidate is n/d, and there g is m/d^3. With t = (m d)^((p - 3)/4), the Legendre symbol is m d
  // t^2.
  const Fp shift = materialize(u * less * scale);
  const Fp n = materialize(constant(-z, 2) * d, -shift);
  const Fp cube = square(n) * n;
  const Fp m = materialize(cube + model.card.b * (square(d) * d));
  const Fp md = materialize(m * d);
  const Fp t = inverse_square_root(md);
  const Fp tt = materialize(square(t));
  const Fp symbol = materialize(md * tt);
  const Fp inverse = materialize(symbol * tt * m);
  const Fp x1 = materialize(n * inverse);
  const Fp y1 = materialize(md * t * square(inverse));

  const Fp x2 = materialize(-z * Fp::one() - x1);
  const Fp g2 = materialize(square(x2) * x2, times_b(1, Fp::one()));
  const Fp y2 = materialize(g2 * inverse_square_root(g2));

  // The third candidate is z + w^2, and g(x1) g(x2) w^6 = g(x3) g(z)^2.
  const Fp w = materialize(square(more) * inverse * scale * constant(2, 3 * z * z));
  const Fp x3 = materialize(square(w), z * Fp::one());
  const Fp cubed = materialize(square(w) * w);
  const Fp y3 = select(exceptional, Fp::constant(model.root(model.fraction(gz, 1))),
                       y1 * y2 * cubed * constant(1, std::abs(gz)));

  const Mask first = is_zero(symbol - Fp::one());
  const Mask second = is_zero(square(y2) - g2);
  const Fp x = select(first, x1, select(second, x2, x3));
  const Fp y = select(first, y1, select(second, y2, y3));
  const Mask wanted = sgn0(u);
  return {x, select(wanted ^ sgn0(y), -y, y), Fp::one()};
}

}  // namespace

Point<Fp> map_by_svdw(int z, const Fp& u0, const Fp& u1) {
  const Point<Fp> first = svdw_image(z, u0);
  return first + svdw_image(z, u1);
}

}  // namespace pairslice::core::weierstrass

#include "core/curve/weierstrass/model.hpp"

#include <cstdlib>
#include <stdexcept>

namespace pairslice::core::weierstrass {
namespace {

using prime::PrimeField;
using prime::Residue;

thread_local const Model* current_model = nullptr;

// An element of GF(p^2) that is known before any program runs.
struct Known {
  const PrimeField* f;
  Residue re, im;

  static Known of(const PrimeField& field, const Integer& re, const Integer& im = {}) {
    return {&field, field.residue(re), field.residue(im)};
  }
  [[nodiscard]] Integer2 integers() const { return {f->integer(re), f->integer(im)}; }
  [[nodiscard]] Known conjugate() const { return {f, re, f->negate(im)}; }

  Known operator+(const Known& b) const { return {f, f->add(re, b.re), f->add(im, b.im)}; }
  Known operator-(const Known& b) const { return {f, f->subtract(re, b.re), f->subtract(im, b.im)}; }
  Known operator*(const Known& b) const {
    if (im == Residue{} && b.im == Residue{}) return {f, f->multiply(re, b.re), {}};
    return {f, f->subtract(f->multiply(re, b.re), f->multiply(im, b.im)),
            f->add(f->multiply(re, b.im), f->multiply(im, b.re))};
  }

  [[nodiscard]] Known squared() const {
    return {f, f->multiply(f->add(re, im), f->subtract(re, im)), f->multiply(f->add(re, re), im)};
  }

  [[nodiscard]] Known to_the(const Integer& exponent) const {
    Known result = of(*f, {1});
    for (int bit = prime::bit_length(exponent) - 1; bit >= 0; --bit) {
      result = result.squared();
      if (prime::bits_from(exponent, bit) % 2 != 0) result = result * *this;
    }
    return result;
  }
};

}  // namespace

// The sum is kept in two's complement.
SignedInteger evaluate(std::initializer_list<int> coefficients, Seed seed) {
  const auto negative_of = [](const Integer& n) {
    Integer difference{};
    prime::subtract_from(difference, n);
    return difference;
  };
  Integer sum{};
  for (const int coefficient : coefficients)
    sum = prime::plus(prime::times(seed.negative ? negative_of(sum) : sum, seed.size), coefficient);
  const bool negative = sum.back() >> 63 != 0;
  return {negative ? negative_of(sum) : sum, negative};
}

Model::Model(const Card& of) : card(of), field(prime::field_of(of.p)) {
  const Known xi = Known::of(field, {static_cast<std::uint64_t>(card.xi)}, {1});
  const Known step = xi.to_the(prime::divide(field.p, 6).quotient);
  std::array<Known, 6> powers{Known::of(field, {1})};
  for (std::size_t k = 1; k < 6; ++k) powers.at(k) = powers.at(k - 1) * step;
  const auto norm = [&](std::size_t k) { return powers.at(k) * powers.at(k).conjugate(); };
  for (std::size_t k = 0; k < 6; ++k) {
    frobenius.at(k) = powers.at(k).integers();
    frobenius_squared.at(k) = norm(k).integers().re;
  }
  // The norms are the sixth roots of 1 exactly if ξ is neither a square nor a cube, and so makes a tower.
  if (field.p[0] % 4 != 3 || frobenius_squared[3] != prime::plus(field.p, -1) ||
      frobenius_squared[2] == Integer{1})
    throw std::logic_error("the card's tower is not a field");
  // A multiplicative twist needs the inverses. Each is the conjugate divided by the norm.
  const auto psi = [&](std::size_t k) {
    return (card.twist == Twist::kDivisive ? powers.at(k) : powers.at(k).conjugate() * norm(6 - k))
        .integers();
  };
  psi_x = psi(2);
  psi_y = psi(3);
}

Model::InUse::InUse(const Model& model) {
  if (current_model != nullptr) throw std::logic_error("models cannot nest");
  current_model = &model;
}

Model::InUse::~InUse() { current_model = nullptr; }

const Model& Model::current() {
  if (current_model == nullptr) throw std::logic_error("no curve is being recorded");
  return *current_model;
}

// Some numerator + k p, with k below the denominator, is a multiple of it.
Integer Model::fraction(int numerator, int denominator) const {
  const auto size = static_cast<std::uint64_t>(std::abs(numerator));
  const auto divisor = static_cast<std::uint64_t>(denominator);
  const auto [quotient, remainder] = prime::divide(field.p, divisor);
  std::uint64_t k = 0;
  while ((size + k * remainder) % divisor != 0) ++k;
  return reduced(
      {prime::plus(prime::times(quotient, k), static_cast<std::int64_t>((size + k * remainder) / divisor)),
       numerator < 0});
}

Integer Model::root(const Integer& n) const {
  return Known::of(field, n).to_the(prime::divide(prime::plus(field.p, 1), 4).quotient).integers().re;
}

std::optional<Integer> Model::exact_root(const Integer& n) const {
  const Known y = Known::of(field, root(n));
  return (y * y).integers().re == n ? std::optional(y.integers().re) : std::nullopt;
}

Integer2 Model::twist_b(int factor) const {
  const int b = card.b * factor;
  if (card.twist == Twist::kMultiplicative) return {fraction(b * card.xi, 1), fraction(b, 1)};
  const int norm = card.xi * card.xi + 1;
  return {fraction(b * card.xi, norm), fraction(-b, norm)};
}

std::array<Integer, 2> Model::first_point() const {
  for (std::uint64_t x = 0;; ++x) {
    if (const auto y = exact_root({x * x * x + card.b}))
      return {Integer{x}, reduced({*y, prime::is_below(prime::divide(field.p, 2).quotient, *y)})};
  }
}

// For a square a of GF(p^2), either s = a^((p + 1)/4) has s^2 = -a, or s (1 + a^((p - 1)/2))^((p - 1)/2) is a
// root: Adj and Rodríguez-Henríquez, "Square root computation over even extension fields". Only an a in GF(p)
// meets the first case, and the constant term of a twist is not in GF(p).
std::array<Integer2, 2> Model::first_point_of_twist() const {
  const Integer2 b = twist_b(1);
  const Integer half = prime::divide(field.p, 2).quotient;
  for (std::uint64_t x = 0;; ++x) {
    const Known a = Known::of(field, field.add({b.re}, {{x * x * x}}).words, b.im);
    if (!exact_root((a * a.conjugate()).integers().re)) continue;
    const Known t = a.to_the(prime::divide(field.p, 4).quotient);
    Known sum = t * t * a;
    sum.re = field.add(sum.re, field.residue({1}));
    const Integer2 y = (sum.to_the(half) * t * a).integers();
    const bool larger = prime::is_below(half, y.im);
    return {Integer2{{x}, {}}, {reduced({y.re, larger}), reduced({y.im, larger})}};
  }
}

// The sum is the complete one of core/curve/weierstrass/point.hpp.
std::vector<Integer> Model::generator_over(const SignedInteger& n) const {
  using Projective = std::array<Known, 3>;
  const Known b3 = Known::of(field, fraction(3 * card.b, 1));
  const auto sum = [&](const Projective& p, const Projective& q) -> Projective {
    const auto cross = [&](std::size_t i, std::size_t j) { return p.at(i) * q.at(j) + p.at(j) * q.at(i); };
    const Known xx = p[0] * q[0];
    const Known less = p[1] * q[1] - b3 * p[2] * q[2];
    const Known more = p[1] * q[1] + b3 * p[2] * q[2];
    const Known xz = b3 * cross(0, 2);
    return {cross(0, 1) * less - cross(1, 2) * xz, more * less + (xx + xx + xx) * xz,
            cross(1, 2) * more + cross(0, 1) * (xx + xx + xx)};
  };
  const PrimeField& scalars = prime::field_of(card.r);
  const Integer factor = Known::of(scalars, n.size).to_the(prime::plus(scalars.p, -2)).integers().re;
  const Projective generator{Known::of(field, card.g1[0]),
                             Known::of(field, reduced({card.g1[1], n.negative})), Known::of(field, {1})};
  Projective multiple = generator;
  for (int bit = prime::bit_length(factor) - 2; bit >= 0; --bit) {
    multiple = sum(multiple, multiple);
    if (prime::bits_from(factor, bit) % 2 != 0) multiple = sum(multiple, generator);
  }
  return {multiple[0].integers().re, multiple[1].integers().re, multiple[2].integers().re};
}

// If G over the root is φ(G), then the root is λ^2, whose square is -1 less it.
Integer Model::eigenvalue(const SignedInteger& cube_root) const {
  const PrimeField& scalars = prime::field_of(card.r);
  const std::vector<Integer> quotient = generator_over(cube_root);
  const Known image =
      Known::of(field, card.g1[0]) * Known::of(field, frobenius_squared[2]) * Known::of(field, quotient[2]);
  const Integer given = cube_root.negative ? scalars.negate({cube_root.size}).words : cube_root.size;
  return image.integers().re == quotient[0] ? scalars.negate({prime::plus(given, 1)}).words : given;
}

Integer Model::reduced(const SignedInteger& n) const {
  return n.negative ? field.negate({n.size}).words : n.size;
}

}  // namespace pairslice::core::weierstrass

#include "host/rho/field.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "host/rho/integer.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host::rho {
namespace {

int supported_degree(const std::vector<std::uint64_t>& exponents) {
  const std::uint64_t degree = exponents.empty() ? 0 : std::ranges::max(exponents);
  for (const int known : kDegrees) {
    if (degree == static_cast<std::uint64_t>(known)) return known;
  }
  throw UsageError(
      fmt::format("degree {} is not supported; the walk is built for {}", degree, fmt::join(kDegrees, ", ")));
}

// Inverts a linear map by Gauss-Jordan elimination. The images must be a basis.
std::vector<Element> inverse_of(std::vector<Element> images) {
  const int size = static_cast<int>(images.size());
  std::vector<Element> origins(size);
  for (int i = 0; i < size; ++i) origins[i] = Element::monomial(i);
  for (int i = 0; i < size; ++i) {
    int pivot = i;
    while (!images.at(pivot).bit(i)) ++pivot;
    std::swap(images[i], images[pivot]);
    std::swap(origins[i], origins[pivot]);
    for (int other = 0; other < size; ++other) {
      if (other == i || !images[other].bit(i)) continue;
      images[other] = images[other] ^ images[i];
      origins[other] = origins[other] ^ origins[i];
    }
  }
  return origins;
}

// Computes t^n + t^-n from t + 1/t, by Lucas's ladder.
Element dickson(const Field& field, const Element& sum, const Integer& n) {
  Element low;
  Element high = sum;
  for (int index = n.bits() - 1; index >= 0; --index) {
    const Element between = field.multiply(low, high) ^ sum;
    low = n.bit(index) ? between : field.square(low);
    high = n.bit(index) ? field.square(high) : between;
  }
  return low;
}

template <class Next>
std::vector<Element> sequence(int size, const Element& first, const Next& next) {
  std::vector<Element> all{first};
  while (std::ssize(all) < size) all.push_back(next(all.back()));
  return all;
}

}  // namespace

LinearMap::LinearMap(const std::vector<Element>& images) : tables_((images.size() + 7) / 8) {
  for (std::size_t i = 0; i < images.size(); ++i) {
    auto& table = tables_[i / 8];
    const std::size_t bit = std::size_t{1} << i % 8;
    for (std::size_t below = 0; below < bit; ++below) table[bit + below] = table[below] ^ images[i];
  }
}

Field::Field(const std::vector<std::uint64_t>& exponents) : degree_(supported_degree(exponents)) {
  for (const std::uint64_t exponent : exponents) {
    if (polynomial_.bit(static_cast<int>(exponent)))
      throw UsageError(fmt::format("the polynomial has the exponent {} twice", exponent));
    polynomial_ = polynomial_ ^ Element::monomial(static_cast<int>(exponent));
  }
  reduce_ = LinearMap(sequence(degree_, polynomial_.low(degree_), [&](const Element& a) {
    return a.bit(degree_ - 1) ? a << 1 ^ polynomial_ : a << 1;
  }));
  square_ = LinearMap(sequence(degree_, {{1}}, [&](const Element& a) { return multiply(a, {{4}}); }));
  if (!is_irreducible()) throw UsageError("the polynomial is reducible");
  const std::vector<Element> basis = sequence(degree_, find_normal_element(), std::cref(square_));
  from_normal_ = LinearMap(basis);
  to_normal_ = LinearMap(inverse_of(basis));
}

// This is the comb method of López and Dahab.
Element Field::multiply(const Element& a, const Element& b) const {
  std::array<Element, 16> multiples;
  for (std::size_t i = 1; i < multiples.size(); ++i)
    multiples[i] = i % 2 == 0 ? multiples[i / 2] << 1 : multiples[i - 1] ^ a;
  std::array<std::uint64_t, 5> product{};
  for (int shift = 60; shift >= 0; shift -= 4) {
#pragma GCC unroll 4
    for (int i = 4; i > 0; --i) product[i] = product[i] << 4 | product[i - 1] >> 60;
    product[0] <<= 4;
#pragma GCC unroll 9
    for (int i = 0; i < 9; ++i)
      product[i / 3 + i % 3] ^= multiples[b.words[i / 3] >> shift & 15].words[i % 3];
  }
  const Element low{{product[0], product[1], product[2]}};
  const Element high{{product[3], product[4]}};
  return low.low(degree_) ^ reduce_(low >> degree_ ^ high << (Element::kBits - degree_));
}

// This is the addition chain of Itoh and Tsujii. At each step, `power` is a^(2^ones - 1).
Element Field::invert(const Element& a) const {
  const auto target = static_cast<unsigned>(degree_ - 1);
  Element power = a;
  for (int bit = static_cast<int>(std::bit_width(target)) - 2; bit >= 0; --bit) {
    power = multiply(frobenius(power, static_cast<int>(target >> (bit + 1))), power);
    if ((target >> bit & 1) != 0) power = multiply(square(power), a);
  }
  return square(power);
}

Element Field::least_turn(const Element& normal) const {
  Element least = normal;
  for (int count = 1; count < degree_; ++count) least = std::min(least, turn(normal, count));
  return least;
}

// The degree m is a prime, so z^(2^m) = z leaves only factors of degree m and of degree 1.
bool Field::is_irreducible() const {
  const Element z{{2}};
  Element power = z;
  for (int i = 0; i < degree_; ++i) power = square(power);
  return power == z && polynomial_.bit(0) && polynomial_.weight() % 2 == 1;
}

// Finds ζ + 1/ζ for a root of unity ζ of order 2m + 1. That prime divides 2^m - 1 or 2^m + 1, and half of all
// elements are t + 1/t for a t whose order divides the same.
Element Field::find_normal_element() const {
  const Integer prime = 2 * degree_ + 1;
  const Integer cofactor = (Integer::power_of_two(degree_) + 1) / prime;
  for (Element sum{{2}};; ++sum.words[0]) {
    const Element root = dickson(*this, sum, cofactor);
    if (root != Element{} && dickson(*this, root, prime) == Element{}) return root;
  }
}

}  // namespace pairslice::host::rho

#include "bitslice/generator/verify.hpp"

#include <algorithm>
#include <map>
#include <random>
#include <stdexcept>

namespace pairslice::generator {
namespace {

using Words = std::vector<std::uint64_t>;

Words random_words(int size, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  Words words(size);
  for (std::uint64_t& word : words) word = random();
  return words;
}

// Over GF(3) it works on the lanes that hold 1 and those that hold 2, and shares no formula with the
// circuits.
Words plain_product(const Words& a, const Words& b, std::size_t planes) {
  Words product(2 * a.size());
  for (std::size_t i = 0; i < a.size(); i += planes) {
    for (std::size_t j = 0; j < b.size(); j += planes) {
      const std::uint64_t nonzero = a[i] & b[j];
      if (planes == 1) {
        product[i + j] ^= nonzero;
        continue;
      }
      const std::uint64_t two = nonzero & (a[i + 1] ^ b[j + 1]);
      const std::uint64_t one = nonzero & ~two;
      const std::uint64_t was_zero = ~product[i + j];
      const std::uint64_t was_two = product[i + j + 1];
      const std::uint64_t was_one = ~was_zero & ~was_two;
      product[i + j + 1] = (was_zero & two) | (was_one & one) | (was_two & ~nonzero);
      product[i + j] = ~((was_zero & ~nonzero) | (was_one & two) | (was_two & one));
    }
  }
  return product;
}

// Runs `listing` at each of `columns` offsets, and returns what it made of `out`.
Words execute(const Listing& listing, int columns, int planes, const Words& out, const Words& a,
              const Words& b = {}) {
  std::array<Words, 4> arrays{out, a, b, Words(listing.spill_words + columns * planes)};
  std::map<int, std::uint64_t> registers;
  for (int column = 0; column < columns * planes; column += planes) {
    const auto cell = [&](const Operand& operand) -> std::uint64_t& {
      if (operand.reg >= 0) return registers[operand.reg];
      return arrays.at(operand.address.array).at(operand.address.index + column);
    };
    for (const Step& step : listing.steps) {
      std::uint64_t value = step.kind == StepKind::kStoreZero ? 0 : cell(step.sources[0]);
      if (step.kind == StepKind::kGate)
        value = evaluate(step.gate, value, cell(step.sources[1]),
                         has_three_inputs(step.gate) ? cell(step.sources[2]) : 0);
      cell(step.target) = value;
    }
  }
  return arrays[0];
}

// The first `size` words that a linear map makes of `a`.
Words image(const Listing& map, const Words& a, int size) {
  return execute(map, 1, 1, random_words(size, 0), a);
}

void require_equal(const Words& found, const Words& expected) {
  if (found != expected) throw std::logic_error("a generated circuit differs from the plain product");
}

// β_i β_j = β_(i + j) + β_(i - j), and β_0 = 0.
Words normal_product(const Words& a, const Words& b) {
  const int degree = static_cast<int>(a.size());
  const std::vector<int> indices = normal_indices(degree);
  Words sums(2 * degree + 1);
  for (int i = 0; i < degree; ++i) {
    for (int j = 0; j < degree; ++j) {
      sums[indices[i] + indices[j]] ^= a[i] & b[j];
      sums[std::abs(indices[i] - indices[j])] ^= a[i] & b[j];
    }
  }
  Words product;
  for (const int i : indices) product.push_back(sums[i] ^ sums[2 * degree + 1 - i]);
  return product;
}

Words long_division(Words product, const std::vector<int>& exponents) {
  const int degree = exponents.front();
  for (int shift = degree - 1; shift >= 0; --shift) {
    const std::uint64_t quotient = product[degree + shift];
    for (const int exponent : exponents) product[exponent + shift] ^= quotient;
  }
  product.resize(degree);
  return product;
}

void require_product(Words found, const Words& a, const Words& b, int planes) {
  for (std::size_t i = 0; i < found.size() && planes == 2; i += 2)
    found[i + 1] &= found[i];  // zero has any sign
  require_equal(found, plain_product(a, b, planes));
}

}  // namespace

void verify_leaf(const Listing& leaf, int size, int planes) {
  const Words a = random_words(size * planes, 1);
  const Words b = random_words(size * planes, 2);
  require_product(execute(leaf, 1, planes, random_words(2 * size * planes, 0), a, b), a, b, planes);
}

void verify_stage(Stage stage, const Listing& expand, const std::vector<Address>& factors,
                  const Listing& combine, int planes) {
  const int words = stage.limb * planes;
  const Words noise = random_words(2 * static_cast<int>(factors.size()) * words, 0);
  const Words a = random_words(stage.size() * planes, 1);
  const Words b = random_words(stage.size() * planes, 2);
  const std::array a_parts{execute(expand, stage.limb, planes, noise, a), a};
  const std::array b_parts{execute(expand, stage.limb, planes, noise, b), b};
  std::array products{Words(2 * a.size()), noise};
  for (const Address factor : factors) {
    const auto limb = [&](const Words& from) {
      return Words(from.begin() + factor.index * planes, from.begin() + factor.index * planes + words);
    };
    const Words product =
        plain_product(limb(a_parts.at(factor.array)), limb(b_parts.at(factor.array)), planes);
    const Address target = product_address(factor);
    std::ranges::copy(product, products.at(target.array).begin() + target.index * planes);
  }
  require_product(execute(combine, stage.limb, planes, products[0], products[1]), a, b, planes);
}

void verify_normal_maps(const NormalMaps& maps, int degree, int size) {
  const Words a = random_words(degree, 1);
  const Words b = random_words(degree, 2);
  const Words product = plain_product(image(maps.to_factor, a, size), image(maps.to_factor, b, size), 1);
  const Words expected = normal_product(a, b);
  require_equal(image(maps.reduce, product, degree), expected);
  require_equal(image(maps.reduce_to_factor, product, size), image(maps.to_factor, expected, size));
}

void verify_polynomial_maps(const PolynomialMaps& maps, const std::vector<int>& exponents) {
  const int degree = exponents.front();
  const Words a = random_words(degree, 1);
  const Words product = plain_product(a, random_words(degree, 2), 1);
  require_equal(image(maps.reduce, product, degree), long_division(product, exponents));
  require_equal(image(maps.square, a, degree), long_division(plain_product(a, a, 1), exponents));
}

}  // namespace pairslice::generator

#include "bitslice/generator/verify.hpp"

#include <algorithm>

#include "bitslice/generator/simulate.hpp"

namespace pairslice::generator {
namespace {

Words plain_product(const Words& a, const Words& b, std::size_t planes) {
  Words product(2 * a.size());
  add_plain_product(product, a, b, planes);
  return product;
}

// Runs `listing` at each of `columns` offsets, and returns what it made of `out`.
Words execute(const Listing& listing, int columns, int planes, Words out, Words a, Words b = {}) {
  Words spill(listing.spill_words);
  for (int at = 0; at < columns * planes; at += planes)
    run(listing, {std::span(out).subspan(at), std::span(a).subspan(at), b, spill});
  return out;
}

// The first `size` words that a linear map makes of `a`.
Words image(const Listing& map, const Words& a, int size) {
  return execute(map, 1, 1, random_words(size, 0), a);
}

// The product in the normal basis, by the rules β_i β_j = β_(i + j) + β_(i - j) and β_0 = 0.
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

void require_product(const Words& found, const Words& a, const Words& b, int planes) {
  require_equal(found, plain_product(a, b, planes), planes);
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

// Memory starts as noise, so that a word read before it is written shows. A plain product is checked as one
// in the tower that has only its first coordinate.
void verify_transform(const Library& library, const Transform& transform) {
  const int planes = library.planes();
  const int degree = transform.tower.degree();
  const std::size_t spectrum = static_cast<std::size_t>(transform.spectrum) * planes;
  const auto call = [&](RoutineId id, std::span<std::uint64_t> out, std::span<std::uint64_t> a) {
    Words work = random_words(library[id].work_words + 1, id);
    run(library, id, {out, a, a, work});
  };
  for (const int count : {1, degree}) {
    std::array<std::vector<Words>, 2> operands;
    std::array<Words, 2> spectra;
    for (int side = 0; side < 2; ++side) {
      spectra.at(side) = random_words(count * static_cast<int>(spectrum), side);
      for (int i = 0; i < count; ++i) {
        Words& operand =
            operands.at(side).emplace_back(random_words(transform.operand * planes, 2 * i + side + 2));
        call(transform.spread, std::span(spectra.at(side)).subspan(i * spectrum), operand);
      }
    }
    call(count == 1 ? transform.multiply : transform.multiply_in_tower, spectra[0], spectra[1]);

    const std::vector<int>& order = transform.tower_order;
    for (int k = 0; k < count; ++k) {
      Words expected(static_cast<std::size_t>(transform.product) * planes);
      for (int pair = 0; pair < count * count; ++pair) {
        const int i = pair / count;
        const int j = pair % count;
        const Vector basis = transform.tower.multiply(unit(degree, order[i]), unit(degree, order[j]));
        for (int times = basis[order[k]]; times > 0; --times)
          add_plain_product(expected, operands[0][i], operands[1][j], planes);
      }
      Words found = random_words(transform.product * planes, 0);
      call(transform.gather, found, std::span(spectra[0]).subspan(k * spectrum));
      require_equal(found, expected, planes);
    }
  }
}

}  // namespace pairslice::generator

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

Words plain_product(const Words& a, const Words& b) {
  Words product(2 * a.size());
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j) product[i + j] ^= a[i] & b[j];
  }
  return product;
}

// Runs `listing` at each of `columns` offsets, and returns what it made of `out`.
Words execute(const Listing& listing, int columns, const Words& out, const Words& a, const Words& b = {}) {
  std::array<Words, 4> arrays{out, a, b, Words(listing.spill_words + columns)};
  std::map<int, std::uint64_t> registers;
  for (int column = 0; column < columns; ++column) {
    const auto cell = [&](const Operand& operand) -> std::uint64_t& {
      if (operand.reg >= 0) return registers[operand.reg];
      return arrays.at(operand.address.array).at(operand.address.index + column);
    };
    for (const Step& step : listing.steps) {
      std::uint64_t value = step.kind == StepKind::kStoreZero ? 0 : cell(step.sources[0]);
      if (step.kind == StepKind::kGate) {
        const bool product = step.gate == GateKind::kAnd || step.gate == GateKind::kAndXor;
        value = product ? value & cell(step.sources[1]) : value ^ cell(step.sources[1]);
        if (step.gate == GateKind::kAndXor || step.gate == GateKind::kXor3) value ^= cell(step.sources[2]);
      }
      cell(step.target) = value;
    }
  }
  return arrays[0];
}

void require_product(const Words& found, const Words& a, const Words& b) {
  if (found != plain_product(a, b))
    throw std::logic_error("a generated circuit differs from the plain product");
}

}  // namespace

void verify_leaf(const Listing& leaf, int size) {
  const Words a = random_words(size, 1);
  const Words b = random_words(size, 2);
  require_product(execute(leaf, 1, random_words(2 * size, 0), a, b), a, b);
}

void verify_stage(Stage stage, const Listing& expand, const std::vector<Address>& factors,
                  const Listing& combine) {
  const Words noise = random_words(2 * static_cast<int>(factors.size()) * stage.limb, 0);
  const Words a = random_words(stage.size(), 1);
  const Words b = random_words(stage.size(), 2);
  const std::array a_parts{execute(expand, stage.limb, noise, a), a};
  const std::array b_parts{execute(expand, stage.limb, noise, b), b};
  std::array products{Words(2 * a.size()), noise};
  for (const Address factor : factors) {
    const auto limb = [&](const Words& from) {
      return Words(from.begin() + factor.index, from.begin() + factor.index + stage.limb);
    };
    const Words product = plain_product(limb(a_parts.at(factor.array)), limb(b_parts.at(factor.array)));
    const Address target = product_address(factor);
    std::ranges::copy(product, products.at(target.array).begin() + target.index);
  }
  require_product(execute(combine, stage.limb, products[0], products[1]), a, b);
}

}  // namespace pairslice::generator

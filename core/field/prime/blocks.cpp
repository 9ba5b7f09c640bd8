#include "core/field/prime/blocks.hpp"

#include "core/field/prime/recording.hpp"
#include "core/field/prime/table.hpp"

namespace pairslice::core::prime {
namespace {

using BlockBody = std::function<void(Output, std::span<const Input>)>;

// The sizes are in elements.
Program record_on_blocks(const PrimeField& field, const BlockBody& body, std::size_t output,
                         std::vector<std::size_t> inputs) {
  for (std::size_t& size : inputs) size *= field.words;
  const std::size_t words = output * field.words;
  const auto marked = [=](Output out, std::span<const Input> in) {
    body(out, in);
    out.bit(static_cast<int>(64 * words), Mask{{nullptr, 1}});
  };
  return {field.id, inputs, {words + 1}, [=, id = field.id] {
            return record(id, marked, words + 1, inputs).listing();
          }};
}

Program record_combination(const PrimeField& field, int count) {
  const auto body = [=](Output out, std::span<const Input> in) {
    std::vector<Element> factors;
    while (std::ssize(factors) < count)
      factors.push_back(read<Element>(in[count], static_cast<int>(factors.size())));
    for (int i = 0; i < Blocks::kSize; ++i) {
      Element sum;
      for (int j = 0; j < count; ++j) sum = sum + read<Element>(in[j], i) * factors[j];
      write(out, sum, i);
    }
  };
  std::vector<std::size_t> inputs(count, Blocks::kSize);
  inputs.push_back(count);
  return record_on_blocks(field, body, Blocks::kSize, inputs);
}

// Points 2j and 2j + 1 are x and -x, and point j is their square. So if p(X) = e(X^2) + X o(X^2) has the
// values a and b there, then 2e has a + b at point j, and 2o has (a - b)/x.
struct Butterflies {
  [[nodiscard]] Element over_point(const Element& a, int i) const {
    return i == 0 ? a : materialize(a * Element::constant(field.integer(blocks.inverse_of_point(i))));
  }

  // After each level the values are those of 2e + 2z o, whose value at z^2 is 2 p(z). This gives value
  // `index` after `level` of them, where squares[l] is z^(2^l).
  [[nodiscard]] Element fold(Input block, const std::vector<Element>& squares, int level, int index) const {
    if (level == 0) return read<Element>(block, index);
    const Element a = fold(block, squares, level - 1, 2 * index);
    const Element b = fold(block, squares, level - 1, 2 * index + 1);
    return materialize((a - b) * over_point(squares[level - 1], 2 * index), a + b);
  }

  // The coefficients, times their number.
  [[nodiscard]] std::vector<Element> coefficients(const std::vector<Element>& values) const {
    if (values.size() == 1) return values;
    std::vector<Element> even;
    std::vector<Element> odd;
    for (int j = 0; j < std::ssize(values); j += 2) {
      even.push_back(materialize(values[j] + values[j + 1]));
      odd.push_back(over_point(materialize(values[j] - values[j + 1]), j));
    }
    even = coefficients(even);
    odd = coefficients(odd);
    std::vector<Element> all;
    for (std::size_t j = 0; j < even.size(); ++j) all.insert(all.end(), {even[j], odd[j]});
    return all;
  }

  const Blocks& blocks;
  const PrimeField& field;
};

}  // namespace

std::size_t Blocks::reversed(std::size_t i) {
  std::size_t result = 0;
  for (std::size_t bit = 1; bit < kPoints; bit *= 2, i /= 2) result = 2 * result + i % 2;
  return result;
}

// A block's polynomial at X is that of the first block with the same values, at X over the shift.
Blocks::Blocks(FieldId id, std::uint64_t generator) : field_(field_of(id)), powers_{field_.residue({1})} {
  const auto [exponent, remainder] = divide(plus(field_.p, -1), kPoints);
  if (remainder != 0) throw std::logic_error("the field lacks those roots of 1");
  const Residue omega = field_.power(field_.residue({generator}), exponent);
  while (powers_.size() < kPoints) powers_.push_back(field_.multiply(powers_.back(), omega));

  const Butterflies butterflies{*this, field_};
  const auto at_z = [=](Output out, std::span<const Input> in) {
    constexpr int kLevels = 6;
    const auto z = read<Element>(in[1]);
    std::vector squares{materialize(z * read<Element>(in[2]))};
    while (squares.size() < kLevels) squares.push_back(materialize(square(squares.back())));
    write(out, butterflies.fold(in[0], squares, kLevels, 0));
  };
  const auto to_coefficients = [=](Output out, std::span<const Input> in) {
    const PrimeField& field = butterflies.field;
    const auto values = read<std::array<Element, kSize>>(in[0]);
    const auto unshift = read<Element>(in[1]);
    Element scale = Element::constant(field.integer(field.invert(field.residue({kSize}))));
    for (int i = 0; const Element& coefficient : butterflies.coefficients({values.begin(), values.end()})) {
      write(out, coefficient * scale, i++);
      scale = materialize(scale * unshift);
    }
  };
  evaluate = record_on_blocks(field_, at_z, 1, {kSize, 1, 1});
  interpolate = record_on_blocks(field_, to_coefficients, kSize, {kSize, 1});
  combine_8 = record_combination(field_, 8);
  combine_2 = record_combination(field_, 2);
}

}  // namespace pairslice::core::prime

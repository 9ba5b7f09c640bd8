// A short program with every instruction, for devices too slow for more.
#pragma once

#include <random>

#include "core/field/prime/recording.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/ternary.hpp"

namespace pairslice::test {

class Primitives {
 public:
  static constexpr std::size_t kBound = 2;

  explicit Primitives(std::size_t count, core::FieldId field = core::FieldId::kGf2m1223) {
    if (field == core::FieldId::kGf2m1223) prepare<Fq>(count, field);
    if (field == core::FieldId::kGf3m509) prepare<F3>(count, field);
    if (core::is_prime(field)) prepare_prime(count, core::prime::field_of(field));
  }

  [[nodiscard]] const core::Program& program() const { return program_; }

  // The output rows, one after the other.
  [[nodiscard]] std::vector<std::uint64_t> on(host::Backend& backend) const {
    const std::size_t width = program_.output_words[0];
    std::vector<std::uint64_t> words(elements_.size() * width);
    const std::array inputs{elements_.all().port, bits_.all().port};
    const core::OutputPort output{words.data(), width};
    const std::size_t lanes = backend.lanes(program_.field);
    for (std::size_t first = 0; first < elements_.size(); first += lanes)
      backend.run(program_,
                  {inputs.data(), &output, first, std::min(lanes, elements_.size() - first), kBound});
    return words;
  }

  [[nodiscard]] std::vector<std::uint64_t> expected() const { return on(*make_backend("scalar")); }

 private:
  template <class Ref>
  void prepare(std::size_t count, core::FieldId field) {
    program_ = diagnostic(core::recording::record(field, body<Ref::kCharacteristic, Ref::kWords>,
                                                  Ref::kWords + 1, 2 * Ref::kWords, 2));
    elements_ = host::Table(2 * Ref::kWords);
    std::mt19937_64 random(count);
    for (std::size_t i = 0; i < count; ++i) {
      append_elements<Ref>(elements_, {i % 3 == 0 ? Ref::zero() : Ref::random(random), Ref::random(random)});
      std::ranges::generate(bits_.append(), std::ref(random));
    }
  }

  template <int kP, int kWords>
  static void body(core::recording::Output out, core::recording::Input in, core::recording::Input bits) {
    using Element = core::recording::ElementOf<kP>;
    const auto a = in.element<Element>(0);
    const auto b = in.element<Element>(kWords);
    const Element looped = repeat(core::kRunTimeBound, a * b, [=](const Element& outer, auto i) {
      const Element inner = repeat(2, outer, [=](const Element& x, auto /*j*/) { return root(x) + b; });
      return add_monomial(inner, bits.bit(63, i), kP == 2 ? 1222 : 508);
    });
    out.element(0,
                select(is_zero(a), frobenius(looped, 3), frobenius(b, 1) - looped + a - b - Element::one()));
    if constexpr (kP == 2) {
      out.bit(64 * kWords + 33, coefficient(looped, 700) ^ bits.bit(5));
    } else {
      out.bit(64 * kWords + 33, sign(looped) ^ bits.bit(5));
    }
    out.bit(64 * kWords + 34, ~is_zero(a));
  }

  void prepare_prime(std::size_t count, const core::prime::PrimeField& field) {
    const std::size_t words = field.words;
    program_ = diagnostic(core::prime::record(field.id, prime_body, words + 1, {2 * words, 2}));
    elements_ = host::Table(2 * words);
    std::mt19937_64 random(count);
    for (std::size_t i = 0; i < count; ++i) {
      std::ranges::generate(elements_.append().subspan(i % 3 == 0 ? words : 0),
                            [&] { return random() % field.p.at(words - 1); });
      std::ranges::generate(bits_.append(), std::ref(random));
    }
  }

  static void prime_body(core::prime::Output out, std::span<const core::prime::Input> in) {
    using core::prime::Element;
    const core::prime::PrimeField& field = core::prime::Ledger::current().field();
    const auto given = core::prime::read<std::array<Element, 2>>(in[0]);
    const Element a = given[0];
    const Element b = given[1];
    const auto twice = [&](const Element& x) {
      const auto [re, im] = complex_product(x, b, a, b);
      const auto [re2, im2] = complex_product(x, b, x, b);
      return share(re - im) + re2 - im2 + x * b;
    };
    const Element looped = core::prime::repeat(core::kRunTimeBound, b, [&](const Element& outer, auto i) {
      const core::prime::Mask bit = in[1].bit(63, i);
      const Element inner = core::prime::along_digits(
          {1, 0, 1}, outer, twice, [&](int /*digit*/) { return a; },
          [](const Element& x, const Element& y) { return 11 * x - 100 * y; });
      return select(bit, inner, square_times(inner, 2));
    });
    core::prime::write(out, looped + Element::constant(core::prime::divide(field.p, 7).quotient));
    out.bit(64 * field.words + 33, is_odd(looped) ^ in[1].bit(5));
    out.bit(64 * field.words + 34, ~is_zero(a));
  }

  core::Program program_;
  host::Table elements_{1};
  host::Table bits_{2};
};

}  // namespace pairslice::test

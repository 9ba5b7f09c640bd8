// A short program with every instruction, for devices too slow for more.
#pragma once

#include <random>

#include "core/recording.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/reference.hpp"

namespace pairslice::test {

class Primitives {
 public:
  static constexpr std::size_t kBound = 2;

  explicit Primitives(std::size_t count) : elements_(40), bits_(2) {
    std::mt19937_64 random(count);
    for (std::size_t i = 0; i < count; ++i) {
      append_elements(elements_, {i % 3 == 0 ? Fq::zero() : Fq::random(random), Fq::random(random)});
      std::ranges::generate(bits_.append(), std::ref(random));
    }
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
  static void body(core::recording::Output out, core::recording::Input in, core::recording::Input bits) {
    using core::recording::Element;
    const Element a = in.element(0);
    const Element b = in.element(20);
    const Element looped = repeat(core::kRunTimeBound, a * b, [=](const Element& outer, auto i) {
      const Element inner = repeat(2, outer, [=](const Element& x, auto /*j*/) { return root(x) + b; });
      return add_monomial(inner, bits.bit(63, i), 1222);
    });
    out.element(0,
                select(is_zero(a), frobenius(looped, 3), frobenius(b, 1) + looped + a + b + Element::one()));
    out.bit(64 * 20 + 33, coefficient(looped, 700) ^ bits.bit(5));
    out.bit(64 * 20 + 34, ~is_zero(a));
  }

  core::Program program_ = diagnostic(core::recording::record(core::FieldId::kGf2m1223, body, 21, 40, 2));
  host::Table elements_;
  host::Table bits_;
};

}  // namespace pairslice::test

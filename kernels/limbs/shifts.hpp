// What the radices share whose Isa has no product of 64 bits, but only multiply(a, b) on the low 32 bits of
// each lane, shift_left(a, count) and pin(word).
#pragma once

#include "kernels/limbs/radix.hpp"

namespace pairslice::kernels::limbs {

template <class Isa>
struct ShiftedSums {
  using Word = typename Isa::Word;
  static constexpr int kScale = 47;
  static constexpr int kWindowBits = 32;

  [[gnu::always_inline]] static Word estimate(Word window, Word k) {
    return Isa::multiply(window, k) >> kScale;
  }

  [[gnu::always_inline]] static void add(Word& sum, Word x) {
    sum += x;
    Isa::pin(sum);
  }
  [[gnu::always_inline]] static void subtract(Word& sum, Word x) {
    sum -= x;
    Isa::pin(sum);
  }

  // Each set bit of the factor takes a pass.
  template <int kCount>
  [[gnu::always_inline]] static void add_times(Words<Word, kCount>& t, const Word* x, int factor) {
    const auto pass = [&](const auto& term) __attribute__((always_inline)) {
      if (factor > 0) {
        PAIRSLICE_UNROLL for (int j = 0; j < kCount; ++j) add(t.at[j], term(x[j]));
      } else {
        PAIRSLICE_UNROLL for (int j = 0; j < kCount; ++j) subtract(t.at[j], term(x[j]));
      }
    };
    if (factor % 2 != 0) pass([](Word column) { return column; });
    for (auto bits = static_cast<unsigned>(factor < 0 ? -factor : factor) & ~1U; bits != 0; bits &= bits - 1)
      pass([shift = __builtin_ctz(bits)](Word column) { return Isa::shift_left(column, shift); });
  }
};

// (a + b i)(c + d i) by Karatsuba's method, from three whole products.
template <class Radix, class Wide, class Limbs>
[[gnu::always_inline]] inline void complex_product_in_parts(Wide& re, Wide& im, const Limbs& a,
                                                            const Limbs& b, const Limbs& c, const Limbs& d) {
  Limbs left;
  Limbs right;
  Wide both;
  Radix::add_operands(left, a, b);
  Radix::add_operands(right, c, d);
  Radix::product(re, a, c);
  Radix::product(im, b, d);
  Radix::product(both, left, right);
  PAIRSLICE_UNROLL for (int k = 0; k < 2 * Radix::kLimbs; ++k) {
    const auto first = re.at[k];
    const auto second = im.at[k];
    re.at[k] = first - second;
    im.at[k] = both.at[k] - first - second;
  }
}

}  // namespace pairslice::kernels::limbs

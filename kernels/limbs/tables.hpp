// Multiples of p in a radix's limbs, computed when it is compiled.
#pragma once

#include "kernels/limbs/radix.hpp"

namespace pairslice::kernels::limbs {

template <class Radix>
struct Tables {
  using Word = typename Radix::Word;
  using Limbs = typename Radix::Limbs;
  using Limits = core::LazyLimits;
  static constexpr int kLimbs = Radix::kLimbs;
  static constexpr int kBits = Radix::kBits;
  // R is 2^kExcess times the radix of a row.
  static constexpr int kExcess = kLimbs * kBits - 64 * core::Gfp381::kWords;
  using Scalars = Words<std::uint64_t, kLimbs>;

  static_assert(kBits * (kLimbs - 1) == 364);
  static_assert(__uint128_t{core::Gfp381::kModulus[5] + 1} * Limits::kRadix <= __uint128_t{1}
                                                                                   << (64 + kExcess));
  static_assert(Limits::kCombination <= Limits::kRadix && Limits::kElement < std::uint64_t{1} << kExcess);
  // More than a combination can take from a limb. Up to twice that waits to be carried into the top limb,
  // which must change estimate() by less than the p/50 that every offset has to spare.
  static constexpr std::uint64_t kSmallBias = std::uint64_t{Limits::kFactors + 1} << kBits;
  static_assert(2 * (Limits::kFactors + 2) < (core::Gfp381::kModulus[5] >> 44) / 50);

  Limbs p;
  Limbs minus_p;          // modulo R
  Limbs minus_shifted_p;  // -2^kExcess p
  Limbs limb_inverse;     // 2^-kBits mod p
  Word inverse;           // -1/p
  // k p, in limbs that stay positive whatever a combination subtracts. The first is plain zeros.
  Scalars offsets[Limits::kOffset + 1];
  // The same for wide values, 0 and p R: the lower limbs of both, and the upper ones of each.
  Limbs low_bias;
  Limbs high_bias[2];

  static consteval Tables make() {
    Tables t{};
    t.p = spread(multiple(1));
    t.minus_p = spread(multiple(-1));
    t.minus_shifted_p = spread(multiple(-(std::int64_t{1} << kExcess)));
    t.inverse = Word{} + (core::Gfp381::kInverse & Radix::kMask);
    // k p ends in a limb of ones, for k = -1/p. One more is a multiple of 2^kBits.
    t.limb_inverse = spread(multiple(core::Gfp381::kInverse & Radix::kMask, 1, 1));
    for (int k = 1; k <= Limits::kOffset; ++k) t.offsets[k] = biased(multiple(k), kSmallBias, false, true);
    t.low_bias = spread(biased({}, Radix::kBias, false, false));
    for (int k = 0; k < 2; ++k) t.high_bias[k] = spread(biased(multiple(k), Radix::kBias, true, true));
    return t;
  }

 private:
  // k p + `plus`, from limb `first` on, modulo R.
  static consteval Scalars multiple(std::int64_t k, int plus = 0, int first = 0) {
    const auto word = [](int i) -> __uint128_t {
      return i < core::Gfp381::kWords ? core::Gfp381::kModulus[i] : 0;
    };
    Scalars limbs{};
    __int128_t carry = plus;
    for (int j = 0; j < first + kLimbs; ++j, carry >>= kBits) {
      const __uint128_t window = (word(j * kBits / 64 + 1) << 64 | word(j * kBits / 64)) >> j * kBits % 64;
      carry += static_cast<__int128_t>(window & Radix::kMask) * k;
      if (j >= first) limbs.at[j - first] = static_cast<std::uint64_t>(carry) & Radix::kMask;
    }
    return limbs;
  }

  // The same number, with each limb borrowing `bias` from the next.
  static consteval Scalars biased(Scalars limbs, std::uint64_t bias, bool has_lower, bool is_top) {
    for (int j = 0; j < kLimbs; ++j) {
      if (j + 1 < kLimbs || !is_top) limbs.at[j] += bias;
      if (j != 0 || has_lower) limbs.at[j] -= bias >> kBits;
    }
    return limbs;
  }

  static consteval Limbs spread(const Scalars& scalars) {
    Limbs limbs{};
    for (int j = 0; j < kLimbs; ++j) limbs.at[j] = Word{} + scalars.at[j];
    return limbs;
  }
};

}  // namespace pairslice::kernels::limbs

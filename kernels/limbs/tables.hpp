// Multiples of p in a radix's limbs, computed when it is compiled.
#pragma once

#include "kernels/limbs/radix.hpp"

namespace pairslice::kernels::limbs {

template <class Radix>
struct Tables {
  using Word = typename Radix::Word;
  using Limbs = typename Radix::Limbs;
  static constexpr int kLimbs = Radix::kLimbs;
  static constexpr int kBits = Radix::kBits;
  // R is 2^kExcess times the radix of a row.
  static constexpr int kExcess = kLimbs * kBits - 64 * Radix::kShape.words;
  using Scalars = Words<std::uint64_t, kLimbs>;

  static_assert(kExcess > 0 && kExcess <= kBits);
  static_assert(LazyLimits::kCombination <= std::uint64_t{1} << (Radix::kWindowBits - Shape::kModulusWindow));

  Limbs p;
  Limbs minus_p;          // modulo R
  Limbs minus_shifted_p;  // -2^kExcess p
  Limbs limb_inverse;     // 2^-kBits mod p
  Word inverse;           // -1/p
  Word reciprocal;        // 2^(kScale + window)/p, rounded down
  // k p, in limbs that stay positive whatever a sum subtracts.
  Scalars offsets[LazyLimits::kOffset + 1];
  // The same for the lower half of a wide value. It stands for `borrowed` times R.
  Limbs low_bias;
  Word borrowed;
  typename Radix::Constants own;

  static consteval Tables make(const PrimeField& field) {
    Tables t{.own = typename Radix::Constants(field)};
    t.p = spread(multiple(field.p, 1));
    t.minus_p = spread(multiple(field.p, -1));
    t.minus_shifted_p = spread(multiple(field.p, -(std::int64_t{1} << kExcess)));
    t.limb_inverse = spread(multiple(inverse_of_two_to(field, kBits), 1));
    t.inverse = Word{} + (field.inverse & Radix::kMask);
    constexpr int kFraction = 64 - Shape::kModulusWindow;
    const __uint128_t top =
        __uint128_t{core::prime::bits_from(field.p, Radix::kShape.window - kFraction)} + 1;
    t.reciprocal = Word{} + static_cast<std::uint64_t>((__uint128_t{1} << (Radix::kScale + kFraction)) / top);
    for (int k = 0; k <= LazyLimits::kOffset; ++k) t.offsets[k] = biased(multiple(field.p, k), true);
    t.low_bias = spread(biased({}, false));
    t.borrowed = Word{} + (Radix::kBias >> kBits);
    return t;
  }

 private:
  // k n, modulo R if k is negative.
  static consteval Scalars multiple(const core::prime::Integer& n, std::int64_t k) {
    Scalars limbs{};
    __int128_t carry = 0;
    for (int j = 0; j < kLimbs; ++j, carry >>= kBits) {
      carry += static_cast<__int128_t>(core::prime::bits_from(n, j * kBits) & Radix::kMask) * k;
      // The top limb keeps all its bits, since a sum may exceed R until it is trimmed.
      limbs.at[j] =
          static_cast<std::uint64_t>(carry) & (k > 0 && j + 1 == kLimbs ? ~std::uint64_t{0} : Radix::kMask);
    }
    return limbs;
  }

  // The same number, with each limb borrowing kBias from the next.
  static consteval Scalars biased(Scalars limbs, bool is_top) {
    for (int j = 0; j < kLimbs; ++j) {
      if (j + 1 < kLimbs || !is_top) limbs.at[j] += Radix::kBias;
      if (j != 0) limbs.at[j] -= Radix::kBias >> kBits;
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

// A prime field as data: all that follows from its modulus, and arithmetic on single elements.
#pragma once

#include <stdexcept>

#include "core/field/prime/limits.hpp"
#include "core/ir/kernel.hpp"

namespace pairslice::core::prime {

// An element x in the form of a row, which is the integer 2^(64 words) x mod p.
struct Residue {
  Integer words{};

  friend constexpr bool operator==(const Residue& a, const Residue& b) = default;
};

// Its arithmetic serves constants, codecs and the scalar back end. It is inlined, so that a caller with a
// constant field gets code for that modulus alone.
struct PrimeField {
  // If p is a polynomial in a number with few set bits, then `sparse_base` is that number.
  constexpr PrimeField(FieldId field, std::string_view short_name, std::string_view hex,
                       std::uint64_t sparse_base = 0)
      : id(field), name(short_name), p(from_hex(hex)), base(sparse_base) {
    // Then the sum of two elements fits a row, and so do the two carries of a product, in words of 32 bits
    // too.
    if (p[0] % 2 == 0 || p[words - 1] >> 32 >= 0x7FFFFFFF) throw std::logic_error("an unfit modulus");
    // Each of Newton's steps doubles the bits that are right.
    for (int step = 0; step < 6; ++step) inverse *= 2 + inverse * p[0];
    for (int bit = 0; bit < 128 * words; ++bit) radix_squared = add(radix_squared, radix_squared);
  }

  FieldId id;
  std::string_view name;
  Integer p;
  std::uint64_t base;
  int bits = bit_length(p);
  int words = (bits + 63) / 64;  // of an element in a row
  std::uint64_t inverse = 1;     // -1/p modulo 2^64
  Residue radix_squared{{1}};    // the integer 2^(128 words) mod p
  LimbShapes limbs{bits, words};
  LazyLimits limits{p, limbs};

  // `n` must be below p.
  [[nodiscard]] constexpr Residue residue(const Integer& n) const { return multiply({n}, radix_squared); }
  [[nodiscard]] constexpr Integer integer(const Residue& a) const { return multiply(a, {{1}}).words; }

  [[nodiscard, gnu::always_inline]] constexpr Residue add(Residue a, const Residue& b) const {
    add_to(a.words, b.words, words);
    return below_p(a.words, words);
  }

  [[nodiscard, gnu::always_inline]] constexpr Residue subtract(Residue a, const Residue& b) const {
    if (subtract_from(a.words, b.words, words)) add_to(a.words, p, words);
    return a;
  }

  [[nodiscard]] constexpr Residue negate(const Residue& a) const { return subtract({}, a); }

  template <int kWords = kMostWords>
  [[nodiscard]] constexpr Residue multiply(const Residue& a, const Residue& b) const {
    if constexpr (kWords > 1) {
      if (words < kWords) return multiply<kWords - 1>(a, b);
    }
    return product<kWords>(a, b);
  }

  [[nodiscard]] Residue power(const Residue& a, const Integer& exponent) const {
    Residue result = residue({1});
    for (int bit = bit_length(exponent); bit-- > 0;) {
      result = multiply(result, result);
      if (bits_from(exponent, bit) % 2 != 0) result = multiply(result, a);
    }
    return result;
  }
  [[nodiscard]] Residue invert(const Residue& a) const { return power(a, plus(p, -2)); }

  // Montgomery's product, a word of b at a time. kWords must be `words`.
  template <int kWords>
  [[nodiscard, gnu::always_inline]] constexpr Residue product(const Residue& a, const Residue& b) const {
    Integer t{};
#pragma GCC unroll 6
    for (int i = 0; i < kWords; ++i) {
      const std::uint64_t q = (t[0] + a.words[0] * b.words[i]) * inverse;
      __uint128_t row = 0;
      __uint128_t reduction = 0;
#pragma GCC unroll 6
      for (int j = 0; j < kWords; ++j, row >>= 64, reduction >>= 64) {
        row += __uint128_t{a.words[j]} * b.words[i] + t[j];
        reduction += __uint128_t{q} * p[j] + static_cast<std::uint64_t>(row);
        if (j != 0) t[j - 1] = static_cast<std::uint64_t>(reduction);
      }
      t[kWords - 1] = static_cast<std::uint64_t>(row + reduction);
    }
    return below_p(t, kWords);
  }

 private:
  // n must be below 2p.
  [[nodiscard, gnu::always_inline]] constexpr Residue below_p(const Integer& n, int length) const {
    Integer less = n;
    return {subtract_from(less, p, length) ? n : less};
  }
};

}  // namespace pairslice::core::prime

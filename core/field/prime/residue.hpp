// One element of GF(p), fully reduced, in the form of a row: for constants, codecs and the scalar back end.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/field/gfp381.hpp"

namespace pairslice::core::prime {

using Integer = std::array<std::uint64_t, Gfp381::kWords>;

constexpr Integer from_hex(std::string_view hex) {
  Integer n{};
  for (std::size_t i = 0; i < hex.size(); ++i) {
    const char digit = hex[hex.size() - 1 - i];
    n[i / 16] |= static_cast<std::uint64_t>(digit <= '9' ? digit - '0' : digit - 'a' + 10) << i % 16 * 4;
  }
  return n;
}

// These two add and subtract modulo 2^384, and return the carry or the borrow.
constexpr bool add_to(Integer& a, const Integer& b) {
  __uint128_t carry = 0;
#pragma GCC unroll 6
  for (std::size_t i = 0; i < a.size(); ++i, carry >>= 64) {
    carry += __uint128_t{a[i]} + b[i];
    a[i] = static_cast<std::uint64_t>(carry);
  }
  return carry != 0;
}

constexpr bool subtract_from(Integer& a, const Integer& b) {
  std::uint64_t borrow = 0;
#pragma GCC unroll 6
  for (std::size_t i = 0; i < a.size(); ++i) {
    const __uint128_t difference = __uint128_t{a[i]} - b[i] - borrow;
    a[i] = static_cast<std::uint64_t>(difference);
    borrow = static_cast<std::uint64_t>(difference >> 127);
  }
  return borrow != 0;
}

constexpr bool is_below(Integer a, const Integer& b) { return subtract_from(a, b); }

inline constexpr Integer kPrime = std::to_array(Gfp381::kModulus);

struct Residue {
  Integer words{};

  // `n` must be below p.
  static constexpr Residue of(const Integer& n) {
    constexpr Integer kRadixSquared{0xf4df1f341c341746, 0x0a76e6a609d104f1, 0x8de5476c4c95b6d5,
                                    0x67eb88a9939d83c0, 0x9a793e85b519952d, 0x11988fe592cae3aa};
    return Residue{n} * Residue{kRadixSquared};
  }
  [[nodiscard]] constexpr Integer integer() const { return (*this * Residue{{1}}).words; }

  friend constexpr bool operator==(const Residue& a, const Residue& b) = default;

  friend constexpr Residue operator+(Residue a, const Residue& b) {
    add_to(a.words, b.words);
    return below_p(a.words);
  }

  friend constexpr Residue operator-(Residue a, const Residue& b) {
    if (subtract_from(a.words, b.words)) add_to(a.words, kPrime);
    return a;
  }

  // Montgomery's product, a word of b at a time. Since p < 2^382, the two carries fit one word.
  friend constexpr Residue operator*(const Residue& a, const Residue& b) {
    Integer t{};
#pragma GCC unroll 6
    for (const std::uint64_t digit : b.words) {
      const std::uint64_t q = (t[0] + a.words[0] * digit) * Gfp381::kInverse;
      __uint128_t product = 0;
      __uint128_t reduction = 0;
#pragma GCC unroll 6
      for (std::size_t j = 0; j < t.size(); ++j, product >>= 64, reduction >>= 64) {
        product += __uint128_t{a.words[j]} * digit + t[j];
        reduction += __uint128_t{q} * kPrime[j] + static_cast<std::uint64_t>(product);
        if (j != 0) t[j - 1] = static_cast<std::uint64_t>(reduction);
      }
      t.back() = static_cast<std::uint64_t>(product + reduction);
    }
    return below_p(t);
  }

 private:
  // From n < 2p.
  static constexpr Residue below_p(const Integer& n) {
    Integer less = n;
    return {subtract_from(less, kPrime) ? n : less};
  }
};

consteval Residue residue(std::string_view hex) { return Residue::of(from_hex(hex)); }

}  // namespace pairslice::core::prime

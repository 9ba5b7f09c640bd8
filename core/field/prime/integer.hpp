// Integers modulo 2^384, which hold any modulus, element or exponent of the prime fields.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

namespace pairslice::core::prime {

inline constexpr int kMostWords = 6;

// The low word comes first.
using Integer = std::array<std::uint64_t, kMostWords>;

constexpr Integer from_hex(std::string_view hex) {
  Integer n{};
  for (std::size_t i = 0; i < hex.size(); ++i) {
    const char digit = hex[hex.size() - 1 - i];
    n.at(i / 16) |= static_cast<std::uint64_t>(digit <= '9' ? digit - '0' : digit - 'a' + 10) << i % 16 * 4;
  }
  return n;
}

// These two work on the lowest `words` words, and return the carry or the borrow.
[[gnu::always_inline]] constexpr bool add_to(Integer& a, const Integer& b, int words = kMostWords) {
  __uint128_t carry = 0;
#pragma GCC unroll 6
  for (int i = 0; i < words; ++i, carry >>= 64) {
    carry += __uint128_t{a[i]} + b[i];
    a[i] = static_cast<std::uint64_t>(carry);
  }
  return carry != 0;
}

[[gnu::always_inline]] constexpr bool subtract_from(Integer& a, const Integer& b, int words = kMostWords) {
  std::uint64_t borrow = 0;
#pragma GCC unroll 6
  for (int i = 0; i < words; ++i) {
    const __uint128_t difference = __uint128_t{a[i]} - b[i] - borrow;
    a[i] = static_cast<std::uint64_t>(difference);
    borrow = static_cast<std::uint64_t>(difference >> 127);
  }
  return borrow != 0;
}

constexpr bool is_below(Integer a, const Integer& b) { return subtract_from(a, b); }

constexpr Integer plus(Integer n, std::int64_t term) {
  const auto size = static_cast<std::uint64_t>(term < 0 ? -term : term);
  if (term < 0) {
    subtract_from(n, {size});
  } else {
    add_to(n, {size});
  }
  return n;
}

constexpr Integer times(Integer n, std::uint64_t factor) {
  __uint128_t carry = 0;
  for (std::uint64_t& word : n) {
    carry = __uint128_t{word} * factor + (carry >> 64);
    word = static_cast<std::uint64_t>(carry);
  }
  return n;
}

struct Division {
  Integer quotient;
  std::uint64_t remainder;
};

constexpr Division divide(Integer n, std::uint64_t divisor) {
  __uint128_t rest = 0;
  for (int i = kMostWords - 1; i >= 0; --i) {
    rest = rest << 64 | n[i];
    n[i] = static_cast<std::uint64_t>(rest / divisor);
    rest %= divisor;
  }
  return {n, static_cast<std::uint64_t>(rest)};
}

constexpr int bit_length(const Integer& n) {
  int top = kMostWords - 1;
  while (top != 0 && n[top] == 0) --top;
  return 64 * top + static_cast<int>(std::bit_width(n[top]));
}

// The 64 bits of n from bit `first` up. A negative `first` shifts n to the left.
constexpr std::uint64_t bits_from(const Integer& n, int first) {
  if (first < 0) return first <= -64 ? 0 : n[0] << -first;
  const auto word = [&](int i) -> __uint128_t { return i < kMostWords ? n[i] : 0; };
  return static_cast<std::uint64_t>((word(first / 64 + 1) << 64 | word(first / 64)) >> first % 64);
}

}  // namespace pairslice::core::prime

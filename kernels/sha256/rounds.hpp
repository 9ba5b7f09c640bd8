// SHA-256's constants and message schedule (FIPS 180-4), for a word or a vector of words.
#pragma once

#include "kernels/sha256/entry.hpp"

namespace pairslice::kernels::sha256 {
namespace {

// The first 32 bits of the fractions of the first primes' square or cube roots.
template <std::size_t kCount>
consteval std::array<std::uint32_t, kCount> root_fractions(int degree) {
  std::array<std::uint32_t, kCount> fractions{};
  for (std::uint64_t n = 2, found = 0; found < kCount; ++n) {
    std::uint64_t divisor = 2;
    while (n % divisor != 0) ++divisor;
    if (divisor != n) continue;
    __uint128_t root = 0;
    for (int bit = 36; bit >= 0; --bit) {
      const __uint128_t next = root | __uint128_t{1} << bit;
      if (next * next * (degree == 3 ? next : 1) <= __uint128_t{n} << (32 * degree)) root = next;
    }
    fractions[found++] = static_cast<std::uint32_t>(root);
  }
  return fractions;
}

inline constexpr std::array<std::uint32_t, 8> kStart = root_fractions<8>(2);
inline constexpr std::array<std::uint32_t, 64> kRoundConstants = root_fractions<64>(3);

template <int kBits, class Word>
[[gnu::always_inline]] constexpr Word rotated(Word x) {
  return x >> kBits | x << (32 - kBits);
}

// Word t of the schedule, from the sixteen before it, which stand at their numbers modulo 16.
template <class Word>
[[gnu::always_inline]] constexpr Word scheduled(const std::array<Word, 16>& w, std::size_t t) {
  const Word x = w[(t + 1) % 16];
  const Word y = w[(t + 14) % 16];
  return w[t % 16] + (rotated<7>(x) ^ rotated<18>(x) ^ x >> 3) + w[(t + 9) % 16] +
         (rotated<17>(y) ^ rotated<19>(y) ^ y >> 10);
}

// The second block of a 64-byte message is only padding, so what each of its rounds adds is a constant.
inline constexpr std::array<std::uint32_t, 64> kPaddingRounds = []() consteval {
  std::array<std::uint32_t, 16> w{0x80000000};
  w.back() = 512;
  std::array<std::uint32_t, 64> sums = kRoundConstants;
  for (std::size_t t = 0; t < sums.size(); ++t) {
    if (t >= 16) w[t % 16] = scheduled(w, t);
    sums[t] += w[t % 16];
  }
  return sums;
}
();

}  // namespace
}  // namespace pairslice::kernels::sha256

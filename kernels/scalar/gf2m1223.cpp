#include "kernels/scalar/gf2m1223.hpp"

#include <algorithm>

namespace pairslice::kernels::scalar {
namespace {

constexpr std::size_t kDegree = core::Gf2m1223::kDegree;
constexpr std::size_t kMiddle = core::Gf2m1223::kMiddle;
constexpr std::size_t kWords = core::Gf2m1223::kWords;

using Element = Binary::Element;
using Wide = std::array<std::uint64_t, 2 * kWords>;

// Adds word * z^power to c.
template <class Words>
void add_word(Words& c, std::uint64_t word, std::size_t power) {
  c[power / 64] ^= word << power % 64;
  if (power % 64 != 0) c[power / 64 + 1] ^= word >> (64 - power % 64);
}

// Replaces z^m by z^k + 1, from the top word down.
Element reduce(Wide c) {
  const auto fold = [&](std::uint64_t word, std::size_t power) {
    add_word(c, word, power - kDegree);
    add_word(c, word, power - kDegree + kMiddle);
  };
#pragma GCC unroll 20
  for (std::size_t i = c.size() - 1; i >= kWords; --i) fold(c[i], 64 * i);
  fold(c[kWords - 1] >> kDegree % 64, kDegree);
  c[kWords - 1] &= (std::uint64_t{1} << kDegree % 64) - 1;
  Element result;
  std::copy_n(c.begin(), kWords, result.begin());
  return result;
}

// kRuns[i] has runs of 2^i ones and 2^i zeros in turn.
constexpr std::array<std::uint64_t, 6> kRuns{0x5555555555555555, 0x3333333333333333, 0x0F0F0F0F0F0F0F0F,
                                             0x00FF00FF00FF00FF, 0x0000FFFF0000FFFF, 0x00000000FFFFFFFF};

// Moves bit i of the low half to bit 2i.
std::uint64_t spread(std::uint64_t x) {
  x &= kRuns[5];
#pragma GCC unroll 5
  for (int i = 4; i >= 0; --i) x = (x | x << (1 << i)) & kRuns[i];
  return x;
}

// Moves bit 2i to bit i.
std::uint64_t even_bits(std::uint64_t x) {
  x &= kRuns[0];
#pragma GCC unroll 5
  for (int i = 0; i < 5; ++i) x = (x | x >> (1 << i)) & kRuns[i + 1];
  return x;
}

}  // namespace

// López and Dahab's comb with 4-bit windows. Each multiple of b also stands one word up, so that two words of
// a are added in one aligned pass.
Element Binary::multiply(const Element& a, const Element& b) {
  static_assert(kDegree + 3 <= 64 * kWords && kWords % 2 == 0);
  using Multiple = std::array<std::uint64_t, kWords + 2>;
  std::array<Multiple, 16> plain{};
  std::array<Multiple, 16> raised{};
  for (std::size_t n = 1; n < 16; ++n) {
    const Multiple& half = plain[n / 2];
    for (std::size_t i = 0; i < kWords; ++i) {
      const std::uint64_t doubled = half[i] << 1 | raised[n / 2][i] >> 63;
      plain[n][i] = raised[n][i + 1] = n % 2 != 0 ? doubled ^ b[i] : doubled;
    }
  }

  Wide c{};
  for (int shift = 60; shift >= 0; shift -= 4) {
    for (std::size_t i = c.size() - 1; i > 0; --i) c[i] = c[i] << 4 | c[i - 1] >> 60;
    c[0] <<= 4;
    for (std::size_t j = 0; j < kWords; j += 2) {
      const Multiple& even = plain[a[j] >> shift & 15];
      const Multiple& odd = raised[a[j + 1] >> shift & 15];
      for (std::size_t i = 0; i < even.size(); ++i) c[j + i] ^= even[i] ^ odd[i];
    }
  }
  return reduce(c);
}

Element Binary::frobenius(const Element& a) {
  Wide c;
  for (std::size_t i = 0; i < kWords; ++i) {
    c[2 * i] = spread(a[i]);
    c[2 * i + 1] = spread(a[i] >> 32);
  }
  return reduce(c);
}

// The root is even + sqrt(z) odd, from a's even and odd coefficients, with sqrt(z) = z^((m+1)/2) +
// z^((k+1)/2).
Element Binary::root(const Element& a) {
  Element result{};
  for (std::size_t i = 0; i < kWords / 2; ++i) {
    const std::uint64_t odd = even_bits(a[2 * i] >> 1) | even_bits(a[2 * i + 1] >> 1) << 32;
    result[i] ^= even_bits(a[2 * i]) | even_bits(a[2 * i + 1]) << 32;
    add_word(result, odd, 64 * i + (kDegree + 1) / 2);
    add_word(result, odd, 64 * i + (kMiddle + 1) / 2);
  }
  return result;
}

}  // namespace pairslice::kernels::scalar

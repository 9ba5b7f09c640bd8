#include "kernels/scalar/gf3m509.hpp"

#include <algorithm>

namespace pairslice::kernels::scalar {
namespace {

using Element = Ternary::Element;
using Word = std::uint64_t;
constexpr std::size_t kDegree = Ternary::kDegree;
constexpr std::size_t kPlane = Ternary::kPlaneWords;

// A polynomial has two planes as in a row, except that a zero may have either sign.
template <std::size_t kSize>
struct Polynomial {
  std::array<Word, kSize> nonzero{}, sign{};

  // Adds 64 coefficients to word i, by the formula of bitslice/trit.hpp.
  void add(std::size_t i, Word b_nonzero, Word b_sign) {
    const Word t = b_nonzero & (nonzero[i] ^ sign[i] ^ b_sign);
    nonzero[i] = (nonzero[i] ^ b_nonzero) | t;
    sign[i] ^= t;
  }

  // Adds them times ±z^power.
  void add_at(std::size_t power, bool negative, Word b_nonzero, Word b_sign) {
    const std::size_t shift = power % 64;
    if (negative) b_sign = ~b_sign;
    add(power / 64, b_nonzero << shift, b_sign << shift);
    if (shift != 0) add(power / 64 + 1, b_nonzero >> (64 - shift), b_sign >> (64 - shift));
  }

  void times_z(int power) {
    for (auto* plane : {&nonzero, &sign}) {
      for (std::size_t i = kSize - 1; i > 0; --i)
        (*plane)[i] = (*plane)[i] << power | (*plane)[i - 1] >> (64 - power);
      (*plane)[0] <<= power;
    }
  }
};

Polynomial<kPlane> polynomial(const Element& a) {
  Polynomial<kPlane> p;
  std::copy_n(a.begin(), kPlane, p.nonzero.begin());
  std::copy_n(a.begin() + kPlane, kPlane, p.sign.begin());
  return p;
}

template <std::size_t kSize>
Element element(const Polynomial<kSize>& p) {
  Element a;
  for (std::size_t i = 0; i < kPlane; ++i) {
    a[i] = p.nonzero[i];
    a[kPlane + i] = p.sign[i] & p.nonzero[i];
  }
  return a;
}

// Reduces modulo the field's polynomial, from the top word down.
template <std::size_t kSize>
Element reduce(Polynomial<kSize>& c) {
  const auto fold = [&](std::size_t power, Word nonzero, Word sign) __attribute__((always_inline)) {
#pragma GCC unroll 4
    for (const auto term : Ternary::kOverflow)
      c.add_at(power - kDegree + term.power, term.negative, nonzero, sign);
  };
#pragma GCC unroll 16
  for (std::size_t i = kSize - 1; i >= kPlane; --i) fold(64 * i, c.nonzero[i], c.sign[i]);
  fold(kDegree, c.nonzero[kPlane - 1] >> kDegree % 64, c.sign[kPlane - 1] >> kDegree % 64);
  c.nonzero[kPlane - 1] &= (Word{1} << kDegree % 64) - 1;
  return element(c);
}

// kRuns[i] has runs of 2^i ones, 3 * 2^i bits apart.
constexpr std::array<Word, 6> kRuns{0x9249249249249249, 0x30C30C30C30C30C3, 0xF00F00F00F00F00F,
                                    0x00FF0000FF0000FF, 0xFFFF00000000FFFF, 0x00000000FFFFFFFF};

// Moves bit i to bit 3i, as far as that fits.
Word spread(Word x) {
  x &= kRuns[5];
#pragma GCC unroll 5
  for (int i = 4; i >= 0; --i) x = (x | x << (2 << i)) & kRuns[i];
  return x;
}

// Moves bit 3i to bit i.
Word every_third(Word x) {
  x &= kRuns[0];
#pragma GCC unroll 5
  for (int i = 0; i < 5; ++i) x = (x | x >> (2 << i)) & kRuns[i + 1];
  return x;
}

// Collects the bits first, first + 3, ... of three words.
Word gather(Word low, Word middle, Word high, std::size_t first) {
  const std::array<Word, 3> words{low, middle, high};
  Word bits = 0;
#pragma GCC unroll 3
  for (std::size_t i = 0; i < 3; ++i) {
    const std::size_t skipped = (64 * i + 2 - first) / 3;
    bits |= every_third(words[i] >> (3 * skipped + first - 64 * i)) << skipped;
  }
  return bits;
}

}  // namespace

// The comb with windows of four coefficients. Odd and even words of a have their own totals, so that every
// pass is aligned.
Element Ternary::multiply(const Element& a, const Element& b) {
  static_assert(kDegree + 3 <= 64 * kPlane);
  std::array<Polynomial<kPlane>, 81> multiples;  // by the window, read in base 3
  Polynomial<kPlane> shifted = polynomial(b);
  for (std::size_t unit = 1; unit < multiples.size(); unit *= 3, shifted.times_z(1)) {
    for (std::size_t n = unit; n < 3 * unit; ++n) {
      multiples[n] = multiples[n - unit];
      for (std::size_t i = 0; i < kPlane; ++i) multiples[n].add(i, shifted.nonzero[i], shifted.sign[i]);
    }
  }

  constexpr std::array<std::uint8_t, 16> kInBase3{0, 1, 3, 4, 9, 10, 12, 13, 27, 28, 30, 31, 36, 37, 39, 40};
  std::array<Polynomial<2 * kPlane>, 2> totals;
  for (int shift = 60; shift >= 0; shift -= 4) {
    for (auto& total : totals) total.times_z(4);
#pragma GCC unroll 8
    for (std::size_t j = 0; j < kPlane; ++j) {
      const auto& multiple = multiples[kInBase3[a[j] >> shift & 15] + kInBase3[a[kPlane + j] >> shift & 15]];
      for (std::size_t i = 0; i < kPlane; ++i)
        totals[j % 2].add(j - j % 2 + i, multiple.nonzero[i], multiple.sign[i]);
    }
  }
  for (std::size_t i = 1; i < 2 * kPlane; ++i)
    totals[0].add(i, totals[1].nonzero[i - 1], totals[1].sign[i - 1]);
  return reduce(totals[0]);
}

Element Ternary::frobenius(const Element& a) {
  Polynomial<3 * kPlane> c;
  for (std::size_t i = 0; i < a.size(); ++i) {
    Word* const out = &(i < kPlane ? c.nonzero : c.sign)[3 * (i % kPlane)];
    out[0] = spread(a[i]);
    out[1] = spread(a[i] >> 22) << 2;
    out[2] = spread(a[i] >> 43) << 1;
  }
  return reduce(c);
}

// The root follows from a = a0^3 + z a1^3 + z^2 a2^3, where a_i has every third coefficient.
Element Ternary::root(const Element& a) {
  Polynomial<kPlane + 3> c;
#pragma GCC unroll 3
  for (std::size_t i = 0; 3 * i < kPlane; ++i) {
    const auto add_third = [&](std::size_t first, const auto& factor) __attribute__((always_inline)) {
      const auto third = [&](const Word* plane) {
        return gather(plane[3 * i], plane[3 * i + 1], 3 * i + 2 < kPlane ? plane[3 * i + 2] : 0, first);
      };
      const Word nonzero = third(a.data());
      const Word sign = third(&a[kPlane]);
#pragma GCC unroll 6
      for (const Term term : factor) c.add_at(64 * i + term.power, term.negative, nonzero, sign);
    };
    add_third(0, std::array{Term{0, false}});
    add_third(1, kRootOfZ);
    add_third(2, kRootOfZ2);
  }
  return reduce(c);
}

void Ternary::add(Element& total, const Element& a, bool negative) {
  Polynomial<kPlane> sum = polynomial(total);
  for (std::size_t i = 0; i < kPlane; ++i) sum.add(i, a[i], negative ? ~a[kPlane + i] : a[kPlane + i]);
  total = element(sum);
}

void Ternary::add_one(Element& total, std::size_t power) {
  Element monomial{};
  monomial[power / 64] = Word{1} << power % 64;
  add(total, monomial, false);
}

}  // namespace pairslice::kernels::scalar

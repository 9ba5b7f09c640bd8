// The linear maps of GF(2)[z] / (z^m + z^k + 1) on slices, for odd m and odd k < m/2.
// No output may overlap its input.
#pragma once

#include "bitslice/isa.hpp"

namespace pairslice::bitslice {

template <InstructionSet Isa, class Field>
struct Trinomial {
  using Word = typename Isa::Word;
  static constexpr std::size_t kM = Field::kDegree;
  static constexpr std::size_t kK = Field::kMiddle;
  static_assert(kM % 2 == 1 && kK % 2 == 1 && 2 * kK < kM);
  // Of the upper half of the coefficients, how many a squaring folds twice, and how many it adds to others.
  static constexpr std::size_t kFolded = (kK - 1) / 2;
  static constexpr std::size_t kInRange = (kM - kK) / 2;

  static constexpr std::size_t kReduceGates = 2 * (kM - 1);
  static constexpr std::size_t kSquareGates = (kM - 1) / 2;
  static constexpr std::size_t kRootGates = (kM - 1) / 2;

  // With c = low + z^m high, fold high's own overflow first: h[j] = high[j] + high[j + m - k].
  // Then out[i] = low[i] + h[i] + h[i - k]. Reads 2m words, of which the last must be zero.
  static void reduce(Word* __restrict out, const Word* __restrict c) {
    const Word* const high = c + kM;
    for (std::size_t i = 0; i < kK; ++i) {
      const Word h = high[i] ^ high[i + kM - kK];
      out[i] = c[i] ^ h;
      out[i + kK] = c[i + kK] ^ high[i + kK] ^ h;
    }
#pragma GCC unroll 4
    for (std::size_t i = 2 * kK; i < kM; ++i) out[i] = c[i] ^ high[i] ^ high[i - kK];
  }

  // `reduce` of c[2i] = a[i]. Only odd j has a non-zero h[j]; it lands on out[j] and out[j + k].
  static void square(Word* __restrict out, const Word* __restrict a) {
    constexpr std::size_t kShift = (kK + 1) / 2;
    const Word* const high = a + (kM + 1) / 2;  // high[t] is the coefficient of z^(m + 2t + 1)
    for (std::size_t t = 0; t < kShift; ++t) out[2 * t] = a[t];
    const auto place = [&](std::size_t t, Word h) {
      out[2 * t + 1] = h;
      out[2 * (t + kShift)] = a[t + kShift] ^ h;
    };
    for (std::size_t t = 0; t < kFolded; ++t) place(t, high[t] ^ high[t + kInRange]);
#pragma GCC unroll 4
    for (std::size_t t = kFolded; t < kInRange; ++t) place(t, high[t]);
    for (std::size_t t = kInRange; t < kM / 2; ++t) out[2 * t + 1] = high[t];
  }

  // `square`, `count` times, with half the stores and in half the memory. It destroys a. A squaring adds in
  // place, and then moves coefficient i to 2i mod m. Here nothing moves, and i lies at i * stride mod m.
  static void square_times(Word* __restrict out, Word* __restrict a, std::size_t count) {
    std::size_t stride = 1;
    const auto from = [&](std::size_t i) {
      return [a, stride, at = i * stride % kM]() mutable -> Word& {
        Word& word = a[at];
        at = at >= kM - stride ? at - (kM - stride) : at + stride;
        return word;
      };
    };
    for (; count != 0; --count, stride = stride * (kM + 1) / 2 % kM) {
      auto low = from((kK + 1) / 2);
      auto high = from((kM + 1) / 2);
      auto top = from((kM + 1) / 2 + kInRange);
      for (std::size_t t = 0; t < kFolded; ++t) low() ^= high() ^= top();
      for (std::size_t t = kFolded; t < kInRange; ++t) low() ^= high();
    }
    auto all = from(0);
    for (std::size_t i = 0; i < kM; ++i) out[i] = all();
  }

  // even + sqrt(z) odd, with sqrt(z) = z^((m+1)/2) + z^((k+1)/2). Nothing needs reducing.
  static void root(Word* __restrict out, const Word* __restrict a) {
    constexpr std::size_t kHigh = (kM + 1) / 2;
    constexpr std::size_t kLow = (kK + 1) / 2;
    for (std::size_t i = 0; i < kLow; ++i) out[i] = a[2 * i];
#pragma GCC unroll 4
    for (std::size_t i = kLow; i < kHigh; ++i) out[i] = a[2 * i] ^ a[2 * (i - kLow) + 1];
    for (std::size_t i = kHigh; i < kLow + kM / 2; ++i)
      out[i] = a[2 * (i - kHigh) + 1] ^ a[2 * (i - kLow) + 1];
#pragma GCC unroll 4
    for (std::size_t i = kLow + kM / 2; i < kM; ++i) out[i] = a[2 * (i - kHigh) + 1];
  }
};

}  // namespace pairslice::bitslice

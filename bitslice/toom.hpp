// Four-way Toom–Cook in GF(2)[z]: seven products of quarters, where two Karatsuba levels take nine.
//
// The points are 0, ∞, 1 and t, 1/t for t = z, z^2. On slices a power of z is only an index offset, and exact
// division by 1 + z^k is a running XOR, so evaluation and interpolation are one pass each.
#pragma once

#include "bitslice/karatsuba.hpp"

namespace pairslice::bitslice {

template <InstructionSet Isa, class Stage, std::size_t kDegree>
class Toom4 {
  using Word = typename Isa::Word;
  using Inner = Karatsuba<Stage>;
  static constexpr std::ptrdiff_t kLimb = (kDegree + 3) / 4;
  static constexpr std::ptrdiff_t kSize = Stage::kSize;
  static constexpr std::ptrdiff_t kGrowth = 6;  // a(z^2) is this much longer than a limb
  static_assert(kLimb + kGrowth <= kSize);

  // Each point has an array for its product, with zeros at negative indices. Its two operands wait in the
  // next
  // point's array.
  enum Point : std::uint8_t { kAtZero, kAtInfinity, kAtOne, kAtZ, kOverZ, kAtZ2, kOverZ2, kPoints };
  static constexpr std::ptrdiff_t kMargin = 16;
  static constexpr std::ptrdiff_t kStride = kMargin + 2 * kSize;
  static constexpr std::size_t kArrayWords = (kPoints + 1) * kStride;

  static constexpr std::size_t sum_gates(std::size_t terms) {
    return kHasTernary<Isa> ? terms / 2 : terms - 1;
  }

 public:
  static constexpr std::size_t kOperandWords = 4 * kLimb;
  static constexpr std::size_t kScratchWords =
      kArrayWords + (Inner::scratch_words() > 2 * kOperandWords ? Inner::scratch_words() : 2 * kOperandWords);

  static constexpr std::size_t gates(std::size_t inner_gates) {
    const std::size_t step = 8 * sum_gates(3) + 5 * sum_gates(5);
    return kPoints * inner_gates + 2 * 5 * sum_gates(4) * kLimb + step * 2 * kLimb +
           (3 * sum_gates(2) + 2 * sum_gates(3) + sum_gates(4)) * kLimb;
  }

  // Returns the 2 kOperandWords words of a * b, which lie in `scratch`.
  static const Word* multiply(const Word* a, const Word* b, Word* scratch, Word* spill) {
    Word* const values = scratch + kMargin;
    Word* const rest = scratch + kArrayWords;
    evaluate(values + kStride, a);
    evaluate(values + kStride + kSize, b);
    for (std::ptrdiff_t point = 0; point < kPoints; ++point) {
      Word* const array = values + point * kStride;
      Inner::multiply(array, array + kStride, array + kStride + kSize, rest, spill);
      for (std::ptrdiff_t i = -kMargin; i < 0; ++i) array[i] = Word{};
    }
    interpolate(rest, values);
    return rest;
  }

 private:
  // At 1/t the value is scaled by t^3, which reverses the limbs.
  static void evaluate(Word* __restrict values, const Word* __restrict a) {
    const auto column = [&](std::ptrdiff_t i, const auto& limb) {
      values[kAtZero * kStride + i] = limb(0, i);
      values[kAtInfinity * kStride + i] = limb(3, i);
      values[kAtOne * kStride + i] = limb(0, i) ^ limb(1, i) ^ limb(2, i) ^ limb(3, i);
      values[kAtZ * kStride + i] = limb(0, i) ^ limb(1, i - 1) ^ limb(2, i - 2) ^ limb(3, i - 3);
      values[kOverZ * kStride + i] = limb(3, i) ^ limb(2, i - 1) ^ limb(1, i - 2) ^ limb(0, i - 3);
      values[kAtZ2 * kStride + i] = limb(0, i) ^ limb(1, i - 2) ^ limb(2, i - 4) ^ limb(3, i - 6);
      values[kOverZ2 * kStride + i] = limb(3, i) ^ limb(2, i - 2) ^ limb(1, i - 4) ^ limb(0, i - 6);
    };
    const auto inside = [=](std::ptrdiff_t limb, std::ptrdiff_t i) { return a[limb * kLimb + i]; };
    const auto anywhere = [=](std::ptrdiff_t limb, std::ptrdiff_t i) {
      return i >= 0 && i < kLimb ? inside(limb, i) : Word{};
    };
    for (std::ptrdiff_t i = 0; i < kGrowth; ++i) column(i, anywhere);
    for (std::ptrdiff_t i = kGrowth; i < kLimb; ++i) column(i, inside);
    for (std::ptrdiff_t i = kLimb; i < kSize; ++i) column(i, anywhere);
  }

  // The product is Σ c_k X^k with X = z^kLimb, and c0 and c6 are known. Removing them from the values at t
  // and 1/t and dividing by t leaves
  //   U = c1 + c2 t + c3 t^2 + c4 t^3 + c5 t^4, and V, the same reversed.
  // With p = c1 + c5 and q = c2 + c4,
  //   A = (U + V) / (1 + t^2) = p (1 + t^2) + q t.
  // Its two instances give A(z^2) + z A(z) = p (1 + z + z^3 + z^4), hence p, then q, and c3 from the value
  // at 1. Last,
  //   B = (U + c3 t^2 + q t^3 + p t^4) / (1 + t^2) = c1 (1 + t^2) + c2 t
  // gives c1 and c2 in the same way.
  static void interpolate(Word* __restrict out, Word* __restrict values) {
    const Word* const c0 = values + kAtZero * kStride;
    const Word* const c6 = values + kAtInfinity * kStride;
    Word* const c3 = values + kAtOne * kStride;
    // Each of these replaces a value as it is read, and a result trails it in the same array.
    Word* const a1 = values + kAtZ * kStride;
    Word* const b1 = values + kOverZ * kStride;
    Word* const a2 = values + kAtZ2 * kStride;
    Word* const b2 = values + kOverZ2 * kStride;
    Word* const p = a1 - kMargin / 2;
    Word* const q = a2 - kMargin / 2;
    Word* const c1 = b1 - kMargin / 2;
    Word* const c2 = b2 - kMargin / 2;
    for (std::ptrdiff_t i = 0; i <= 2 * kLimb; ++i) {
      const Word u1 = a1[i + 1] ^ c0[i + 1] ^ c6[i - 5];
      const Word v1 = b1[i + 1] ^ c6[i + 1] ^ c0[i - 5];
      const Word u2 = a2[i + 2] ^ c0[i + 2] ^ c6[i - 10];
      const Word v2 = b2[i + 2] ^ c6[i + 2] ^ c0[i - 10];
      a1[i] = u1 ^ v1 ^ a1[i - 2];
      a2[i] = u2 ^ v2 ^ a2[i - 4];
      p[i] = a2[i] ^ a1[i - 1] ^ p[i - 4] ^ p[i - 3] ^ p[i - 1];
      q[i - 1] = a1[i] ^ p[i - 2] ^ p[i];
      c3[i - 1] ^= c0[i - 1] ^ c6[i - 1] ^ p[i - 1] ^ q[i - 1];
      b1[i] = u1 ^ c3[i - 2] ^ q[i - 3] ^ p[i - 4] ^ b1[i - 2];
      b2[i] = u2 ^ c3[i - 4] ^ q[i - 6] ^ p[i - 8] ^ b2[i - 4];
      c1[i] = b2[i] ^ b1[i - 1] ^ c1[i - 4] ^ c1[i - 3] ^ c1[i - 1];
      c2[i - 1] = b1[i] ^ c1[i - 2] ^ c1[i];
    }
    for (std::ptrdiff_t i = 0, j = kLimb; i < kLimb; ++i, ++j) {
      out[i] = c0[i];
      out[i + kLimb] = c0[j] ^ c1[i];
      out[i + 2 * kLimb] = c1[j] ^ c2[i];
      out[i + 3 * kLimb] = c2[j] ^ c3[i];
      out[i + 4 * kLimb] = c3[j] ^ q[i] ^ c2[i];
      out[i + 5 * kLimb] = q[j] ^ c2[j] ^ p[i] ^ c1[i];
      out[i + 6 * kLimb] = p[j] ^ c1[j] ^ c6[i];
      out[i + 7 * kLimb] = c6[j];
    }
  }
};

}  // namespace pairslice::bitslice

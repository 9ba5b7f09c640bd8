// GF(2^1223) in one thread's registers, by the formulas of kernels/carryless/gf2m1223.hpp. Here the five-term
// formula is innermost, since the sums that it keeps would not fit the registers at 128 bits.
#pragma once

#include "kernels/cuda/clmad.cuh"

enum { kDegree = 1223, kMiddle = 255, kRowElement = 40, kLimbs = kRowElement / 2, kPoints = 13 };

struct Element {
  Word at[kRowElement];
};

DEVICE void add(Element* a, const Element* b) {
  UNROLLED for (int j = 0; j < kRowElement; ++j) a->at[j] ^= b->at[j];
}

DEVICE void subtract(Element* a, const Element* b) { add(a, b); }

// The factors of Montgomery's five-term formula ("Five, six, and seven-term Karatsuba-like formulae").
DEVICE void evaluate(Long* v, const Long* a) {
  v[12] = a[0];
  v[11] = a[1];
  v[10] = a[3];
  v[9] = a[4];
  v[8] = a[0] ^ a[4];
  v[7] = a[0] ^ a[1];
  v[6] = a[3] ^ a[4];
  v[3] = v[6] ^ v[7];
  v[0] = v[3] ^ a[2];
  v[2] = v[0] ^ a[3];
  v[5] = v[2] ^ a[0];
  v[1] = v[0] ^ a[1];
  v[4] = v[1] ^ a[4];
}

// Adds the low or the high halves of a product's nine coefficients to c.
DEVICE void interpolate(Long* c, const Long* x, const Long* y, bool upper_halves) {
  const auto p = [&](int i, Long addend) {
    return upper_halves ? clmad_high(x[i], y[i], addend) : clmad_low(x[i], y[i], addend);
  };
  const Long first = p(12, 0);
  const Long last = p(9, 0);
  const Long bottom = p(7, first);
  const Long top = p(6, last);
  const Long second = p(11, bottom);
  const Long seventh = p(10, top);
  const Long ends = p(8, 0);
  const Long low = p(2, bottom ^ ends);
  const Long high = p(1, top ^ ends);
  const Long all = p(0, 0);
  const Long centre = p(3, all);
  const Long upper = p(5, 0);
  const Long lower = p(4, 0);
  c[0] ^= first;
  c[1] ^= second;
  c[2] ^= low ^ upper ^ last;
  c[3] ^= high ^ centre;
  c[4] ^= all ^ upper ^ lower ^ second ^ seventh;
  c[5] ^= low ^ centre;
  c[6] ^= high ^ lower ^ first;
  c[7] ^= seventh;
  c[8] ^= last;
}

// The product of two polynomials of kCount limbs, by refined Karatsuba down to five limbs.
template <int kCount>
DEVICE void multiply_limbs(Long* c, const Long* a, const Long* b) {
  if constexpr (kCount == 5) {
    Long x[kPoints];
    Long y[kPoints];
    evaluate(x, a);
    evaluate(y, b);
    UNROLLED for (int i = 0; i < 2 * kCount; ++i) c[i] = 0;
    interpolate(c, x, y, false);
    interpolate(c + 1, x, y, true);
  } else {
    constexpr int kHalf = kCount / 2;
    Long a_sum[kHalf];
    Long b_sum[kHalf];
    Long middle[kCount];
    UNROLLED for (int i = 0; i < kHalf; ++i) {
      a_sum[i] = a[i] ^ a[kHalf + i];
      b_sum[i] = b[i] ^ b[kHalf + i];
    }
    multiply_limbs<kHalf>(c, a, b);
    multiply_limbs<kHalf>(c + kCount, a + kHalf, b + kHalf);
    multiply_limbs<kHalf>(middle, a_sum, b_sum);
    UNROLLED for (int i = 0; i < kHalf; ++i) {
      const Long inner = c[kHalf + i] ^ c[kCount + i];
      c[kHalf + i] = inner ^ c[i] ^ middle[i];
      c[kCount + i] = inner ^ c[kCount + kHalf + i] ^ middle[kHalf + i];
    }
  }
}

// With z^1223 = z^255 + 1, the quotient is h + (h >> 968), where h is the product's part from z^1223 on.
DEVICE void reduce(Element* out, const Long* limbs) {
  constexpr int kWords = kDegree / 32 + 1;
  Word c[2 * kRowElement];
  UNROLLED for (int i = 0; i < kRowElement; ++i) {
    const Pair words = split_words(limbs[i]);
    c[2 * i] = words.x;
    c[2 * i + 1] = words.y;
  }
  Word quotient[kWords];
  UNROLLED for (int j = 0; j < kWords; ++j) quotient[j] =
      bits_from(c, 2 * kWords - 1, 32 * j + kDegree) ^
      bits_from(c, 2 * kWords - 1, 32 * j + 2 * kDegree - kMiddle);
  UNROLLED for (int j = 0; j < kWords; ++j) out->at[j] =
      c[j] ^ quotient[j] ^ bits_from(quotient, kWords, 32 * j - kMiddle);
  out->at[kWords - 1] &= (1U << kDegree % 32) - 1;
  out->at[kWords] = 0;
}

DEVICE Long limb(const Element* a, int i) { return join_words(a->at[2 * i], a->at[2 * i + 1]); }

DEVICE void multiply(Element* a, const Element* b) {
  Long x[kLimbs];
  Long y[kLimbs];
  Long c[2 * kLimbs];
  UNROLLED for (int i = 0; i < kLimbs; ++i) {
    x[i] = limb(a, i);
    y[i] = limb(b, i);
  }
  multiply_limbs<kLimbs>(c, x, y);
  reduce(a, c);
}

DEVICE void square(Element* a) {
  Long c[2 * kLimbs];
  UNROLLED for (int i = 0; i < kLimbs; ++i) {
    const Long x = limb(a, i);
    c[2 * i] = clmad_low(x, x);
    c[2 * i + 1] = i + 1 < kLimbs ? clmad_high(x, x) : 0;
  }
  reduce(a, c);
}

// Moves the even coefficients of a word to its low half, and the odd ones to its high half.
DEVICE Word unshuffle(Word a) {
  constexpr Word kSwapped[] = {0x22222222, 0x0C0C0C0C, 0x00F000F0, 0x0000FF00};
  UNROLLED for (int stage = 0; stage < 4; ++stage) {
    const Word differ = (a ^ a >> (1 << stage)) & kSwapped[stage];
    a ^= differ ^ differ << (1 << stage);
  }
  return a;
}

// The root is even + (z^128 + z^612) odd.
DEVICE void root(Element* a) {
  Word even[kLimbs];
  Word odd[kLimbs];
  UNROLLED for (int i = 0; i < kLimbs; ++i) {
    const Word low = unshuffle(a->at[2 * i]);
    const Word high = unshuffle(a->at[2 * i + 1]);
    even[i] = (low & 0xFFFF) | high << 16;
    odd[i] = low >> 16 | (high & 0xFFFF0000);
  }
  UNROLLED for (int j = 0; j < kRowElement; ++j) a->at[j] =
      bits_from(even, kLimbs, 32 * j) ^ bits_from(odd, kLimbs, 32 * j - (kMiddle + 1) / 2) ^
      bits_from(odd, kLimbs, 32 * j - (kDegree + 1) / 2);
}

// The primitives of kernels/device/prime_arithmetic.h in plain C. A product of two words plus two more fits
// 64 bits, which GPUs with a widening multiply-add take as one instruction and an addition.
#ifndef PAIRSLICE_KERNELS_OPENCL_WORDS_H
#define PAIRSLICE_KERNELS_OPENCL_WORDS_H

// Widening by upsample keeps LLVM from turning a doubling into funnel shifts, which Oclgrind lacks.
DEVICE void add_words(Word* a, const Word* b, int count) {
  Long carry = 0;
  UNROLLED for (int j = 0; j < 2 * kRowElement; ++j) {
    if (j >= count) continue;
    carry += a[j] + upsample(0U, b[j]);
    a[j] = (Word)carry;
    carry >>= 32;
  }
}

DEVICE Word subtract_words(Word* a, const Word* b, int count) {
  Word borrow = 0;
  UNROLLED for (int j = 0; j < 2 * kRowElement; ++j) {
    if (j >= count) continue;
    const Long difference = (Long)a[j] - b[j] - borrow;
    a[j] = (Word)difference;
    borrow = (Word)(difference >> 63);
  }
  return 0 - borrow;
}

// Adds a[j] factor to sum[j], from j = first on, and returns the word that carries out.
DEVICE Word add_row(Word* sum, const Word* a, int first, Word factor) {
  Long step = 0;
  UNROLLED for (int j = 0; j < kRowElement; ++j) {
    if (j < first) continue;
    step = (Long)a[j] * factor + sum[j] + (step >> 32);
    sum[j] = (Word)step;
  }
  return (Word)(step >> 32);
}

DEVICE void wide_product(Word* out, const Word* a, const Word* b) {
  UNROLLED for (int j = 0; j < kRowElement; ++j) out[j] = 0;
  UNROLLED for (int i = 0; i < kRowElement; ++i) out[i + kRowElement] = add_row(out + i, a, 0, b[i]);
}

// Row i multiplies a[i] by itself and by twice the words above it.
DEVICE void wide_square(Word* out, const Word* a) {
  Word row[kRowElement];
  UNROLLED for (int j = 0; j < kRowElement; ++j) out[j] = 0;
  UNROLLED for (int j = 0; j < kRowElement; ++j) row[j] = a[j];
  add_words(row, a, kRowElement);
  UNROLLED for (int i = 0; i < kRowElement; ++i) {
    row[i] = a[i];
    if (i + 1 < kRowElement) row[i + 1] = a[i + 1] << 1;
    out[i + kRowElement] = add_row(out + i, row, i, a[i]);
  }
}

// Clears the low word of sum + R top by a multiple of p, and drops it. Since p leaves a bit free, the two
// carries fit one word.
DEVICE void reduce_word(Word* sum, Word top) {
  Word prime[kRowElement];
  UNROLLED for (int j = 0; j < kRowElement; ++j) prime[j] = prime_word(j);
  top += add_row(sum, prime, 0, sum[0] * minus_inverse());
  UNROLLED for (int j = 1; j < kRowElement; ++j) sum[j - 1] = sum[j];
  sum[kRowElement - 1] = top;
}

DEVICE void montgomery_reduce(Word* out, const Word* a) {
  UNROLLED for (int j = 0; j < kRowElement; ++j) out[j] = a[j];
  UNROLLED for (int i = 0; i < kRowElement; ++i) reduce_word(out, 0);
}

DEVICE void montgomery_product(Word* a, const Word* b) {
  Word sum[kRowElement];
  UNROLLED for (int j = 0; j < kRowElement; ++j) sum[j] = 0;
  UNROLLED for (int i = 0; i < kRowElement; ++i) reduce_word(sum, add_row(sum, a, 0, b[i]));
  UNROLLED for (int j = 0; j < kRowElement; ++j) a[j] = sum[j];
}

#endif

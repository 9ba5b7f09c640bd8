// The primitives of kernels/device/prime_arithmetic.h, on PTX's carry flag. Each statement is volatile, which
// keeps a chain in order.
//
// ptxas joins the low and the high half of a product into one IMAD.WIDE.U32.X if they go to a pair of
// registers. So a sum of products is kept in two parts, whose pairs start at its even and at its odd words.
#pragma once

// Each of these sets the flag, and with `chained` takes it in too.
DEVICE Word add_word(Word a, Word b, bool chained) {
  if (chained) asm volatile("addc.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
  if (!chained) asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
  return a;
}

DEVICE Word subtract_word(Word a, Word b, bool chained) {
  if (chained) asm volatile("subc.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
  if (!chained) asm volatile("sub.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
  return a;
}

DEVICE void add_product(Word& low, Word& high, Word a, Word b, bool chained) {
  if (chained) asm volatile("madc.lo.cc.u32 %0, %1, %2, %0;" : "+r"(low) : "r"(a), "r"(b));
  if (!chained) asm volatile("mad.lo.cc.u32 %0, %1, %2, %0;" : "+r"(low) : "r"(a), "r"(b));
  asm volatile("madc.hi.cc.u32 %0, %1, %2, %0;" : "+r"(high) : "r"(a), "r"(b));
}

DEVICE void add_words(Word* a, const Word* b, int count) {
  UNROLLED for (int j = 0; j < count; ++j) a[j] = add_word(a[j], b[j], j != 0);
}

DEVICE Word subtract_words(Word* a, const Word* b, int count) {
  UNROLLED for (int j = 0; j < count; ++j) a[j] = subtract_word(a[j], b[j], j != 0);
  return subtract_word(0, 0, true);
}

// Adds a[j] factor to the pair at sum + j - first, for every second j from `first` on.
DEVICE void add_products(Word* sum, const Word* a, int first, Word factor, bool chained) {
  UNROLLED for (int j = first; j < kRowElement; j += 2)
      add_product(sum[j - first], sum[j - first + 1], a[j], factor, chained || j != first);
}

// A whole product, as even + 2^32 odd.
struct WideSum {
  Word even[2 * kRowElement];
  Word odd[2 * kRowElement];
};

// Adds row i of a product, from a[first] on. Rows come in order, so the top pair of a chain holds at most a
// carry, and only the chain that stops short of a's last word can overflow.
DEVICE void add_wide_row(WideSum& sum, int i, const Word* a, int first, Word factor) {
  UNROLLED for (int j = first; j < first + 2 && j < kRowElement; ++j) {
    Word* const start = (i + j) % 2 == 0 ? sum.even + i + j : sum.odd + i + j - 1;
    add_products(start, a, j, factor, false);
    if (j % 2 == 0) start[kRowElement - j] = add_word(0, 0, true);
  }
}

DEVICE void join(Word* out, WideSum& sum) {
  add_words(sum.even + 1, sum.odd, 2 * kRowElement - 1);
  UNROLLED for (int j = 0; j < 2 * kRowElement; ++j) out[j] = sum.even[j];
}

DEVICE void wide_product(Word* out, const Word* a, const Word* b) {
  WideSum sum{};
  UNROLLED for (int i = 0; i < kRowElement; ++i) add_wide_row(sum, i, a, 0, b[i]);
  join(out, sum);
}

// Row i multiplies a[i] by itself and by twice the words above it.
DEVICE void wide_square(Word* out, const Word* a) {
  WideSum sum{};
  Word row[kRowElement];
  UNROLLED for (int j = 1; j < kRowElement; ++j) row[j] = a[j] << 1 | a[j - 1] >> 31;
  UNROLLED for (int i = 0; i < kRowElement; ++i) {
    row[i] = a[i];
    if (i + 1 < kRowElement) row[i + 1] = a[i + 1] << 1;
    add_wide_row(sum, i, row, i, a[i]);
  }
  join(out, sum);
}

// Montgomery's running sum, as even + left + 2^32 odd. It stays below 2^32 R.
struct RunningSum {
  Word even[kRowElement];
  Word odd[kRowElement];
  Word left;
};

// With `chained`, the flag holds the carry of even[0] + left.
DEVICE void add_row(RunningSum& sum, const Word* a, Word factor, bool chained) {
  add_products(sum.odd, a, 1, factor, chained);
  add_products(sum.even, a, 0, factor, false);
  sum.odd[kRowElement - 1] = add_word(sum.odd[kRowElement - 1], 0, true);
}

// Clears the low word by a multiple of p, and drops it. That swaps the parts, and leaves one word over.
DEVICE void reduce_word(RunningSum& sum, bool chained) {
  Word prime[kRowElement];
  UNROLLED for (int j = 0; j < kRowElement; ++j) prime[j] = prime_word(j);
  add_row(sum, prime, sum.even[0] * minus_inverse(), chained);
  const RunningSum before = sum;
  sum.left = before.even[1];
  UNROLLED for (int j = 0; j < kRowElement; ++j) {
    sum.even[j] = before.odd[j];
    sum.odd[j] = j + 2 < kRowElement ? before.even[(j + 2) % kRowElement] : 0;
  }
}

DEVICE void join(Word* out, const RunningSum& sum) {
  UNROLLED for (int j = 0; j < kRowElement; ++j) out[j] =
      add_word(sum.even[j], j == 0 ? sum.left : sum.odd[(j + kRowElement - 1) % kRowElement], j != 0);
}

DEVICE void montgomery_reduce(Word* out, const Word* a) {
  RunningSum sum{};
  UNROLLED for (int j = 0; j < kRowElement; ++j) sum.even[j] = a[j];
  UNROLLED for (int i = 0; i < kRowElement; ++i) {
    if (i != 0) sum.even[0] = add_word(sum.even[0], sum.left, false);
    reduce_word(sum, i != 0);
  }
  join(out, sum);
}

DEVICE void montgomery_product(Word* a, const Word* b) {
  RunningSum sum{};
  UNROLLED for (int i = 0; i < kRowElement; ++i) {
    if (i != 0) sum.even[0] = add_word(sum.even[0], sum.left, false);
    add_row(sum, a, b[i], i != 0);
    reduce_word(sum, false);
  }
  join(a, sum);
}

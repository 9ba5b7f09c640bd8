// The phases of a product in GF(2^1223): five levels of refined Karatsuba over leaves of 39 coefficients.
//
// With X = z^624, a b = (1 + X)(L + X H) + X M, where H = a1 b1, M = (a0 + a1)(b0 + b1) and L = a0 b0. Each
// of the three takes a round of expand, leaf and combine, which covers the four lower levels.
//
// Local memory is 81 rows, then the product from X on. A row holds a leaf's two operands, interleaved, and
// then their product. The last round puts the product's first 624 words over the last rows, which makes it
// contiguous.
#ifndef PAIRSLICE_KERNELS_DEVICE_GF2M1223_MULTIPLY_H
#define PAIRSLICE_KERNELS_DEVICE_GF2M1223_MULTIPLY_H

#include "generated/device/gf2m1223_circuits.h"
#include "kernels/device/gf2m1223_shape.h"

enum Round { kHigh, kSums, kLow };
enum { kLimbs = kHalf / kLimb, kProduct = kLeaves * kLeafWords - kHalf };

DEVICE void add_limbs(Word* limbs, GLOBAL const Word* column) {
  UNROLLED for (int j = 0; j < kLimbs; ++j) limbs[j] ^= column[j * kLimb];
}

// A thread takes one column of one operand: the same word of each limb.
DEVICE void expand(Word thread, LOCAL Word* rows, GLOBAL const Word* a, GLOBAL const Word* b, Word round) {
  if (thread >= kLeafWords) return;
  GLOBAL const Word* column = (thread % 2 == 0 ? a : b) + thread / 2;
  GLOBAL const Word* first = round == kHigh ? column + kHalf : column;
  Word limbs[kLimbs];
  UNROLLED for (int j = 0; j < kLimbs; ++j) limbs[j] = first[j * kLimb];
  if (round == kSums) add_limbs(limbs, first + kHalf);
  LOCAL Word* out = rows + thread;
  UNROLLED for (int j = 0; j < kLimbs; ++j) out[j * kLeafWords] = limbs[j];
  expand_circuit(out + kLimbs * kLeafWords, limbs);
}

// A thread multiplies one row in registers. Rows are an odd number of pairs apart, so moving pairs meets no
// bank conflict.
DEVICE void leaf(Word thread, LOCAL Word* rows) {
  if (thread >= kLeaves) return;
  LOCAL Pair* row = (LOCAL Pair*)rows + thread * kLimb;
  Word a[kLimb];
  Word b[kLimb];
  Word product[kLeafWords];
  UNROLLED for (int i = 0; i < kLimb; ++i) {
    const Pair pair = row[i];
    a[i] = pair.x;
    b[i] = pair.y;
  }
  leaf_circuit(product, a, b);
  UNROLLED for (int i = 0; i < kLimb; ++i) {
    Pair pair;
    pair.x = product[2 * i];
    pair.y = product[2 * i + 1];
    row[i] = pair;
  }
}

// c = (X + X^2) H. H's last limb is zero, and has no room.
DEVICE void place_high(LOCAL Word* c, const Word* part) {
  UNROLLED for (int j = 0; j < kLimbs; ++j) {
    c[kHalf + j * kLimb] = part[j];
    c[2 * kHalf + j * kLimb] = part[j] ^ part[kLimbs + j];
    if (j < kLimbs - 1) c[3 * kHalf + j * kLimb] = part[kLimbs + j];
  }
}

// Stores the lowest third of (1 + X) L, and leaves the rest in `part`.
DEVICE void place_low(LOCAL Word* c, Word* part) {
  UNROLLED for (int j = 0; j < kLimbs; ++j) {
    c[j * kLimb] = part[j];
    part[j] ^= part[kLimbs + j];
  }
}

// c += X part.
DEVICE void add_middle(LOCAL Word* c, const Word* part) {
  UNROLLED for (int j = 0; j < 2 * kLimbs; ++j) c[kHalf + j * kLimb] ^= part[j];
}

// A thread takes one column of the leaves' products, and adds the round's product to that column of the
// whole.
DEVICE void combine(Word thread, LOCAL Word* rows, Word round) {
  if (thread >= kLimb) return;
  LOCAL Word* column = rows + thread;
  Word part[2 * kLimbs];
  UNROLLED for (int j = 0; j < 2 * kLimbs; ++j) part[j] = column[j * kLimb];
  combine_circuit(part, column + kLimbs * kLeafWords);

  if (round == kLow) place_low(column + kProduct, part);
  if (round == kHigh) {
    place_high(column + kProduct, part);
  } else {
    add_middle(column + kProduct, part);
  }
}

// As Trinomial::reduce: out[i] = low[i] + h[i] + h[i - k], with h[j] = high[j] + high[j + m - k].
DEVICE void reduce(Word thread, GLOBAL Word* out, LOCAL const Word* rows) {
  LOCAL const Word* low = rows + kProduct + thread;
  LOCAL const Word* high = low + kDegree;
  UNROLLED for (int k = 0; k < kElement; k += kThreads) {
    const Word i = thread + k;
    Word word = 0;
    if (i < kDegree) word = xor3(low[k], high[k], high[i < kMiddle ? k + kDegree - kMiddle : k - kMiddle]);
    if (i >= kMiddle && i < 2 * kMiddle) word ^= high[k + kDegree - 2 * kMiddle];
    (out + thread)[k] = word;
  }
}

#endif

// The phases of a product in GF(3)[z]: five levels of refined Karatsuba over leaves of 16 coefficients.
//
// With X = z^256, a b = (1 + X)(L + X H) - X M, where H = a1 b1, M = (a0 - a1)(b0 - b1) and L = a0 b0. Each
// of the three takes a round of expand, leaf and combine, as in gf2m1223_multiply.h.
//
// Local memory is 81 rows, then the product. A row holds a leaf's two operands, and then their product.
#ifndef PAIRSLICE_KERNELS_DEVICE_GF3M509_MULTIPLY_H
#define PAIRSLICE_KERNELS_DEVICE_GF3M509_MULTIPLY_H

#include "kernels/device/gf3m509_shape.h"
#include "kernels/device/gf3m509_trit.h"
// The generated circuits use the definitions above.
#include "generated/device/gf3m509_circuits.h"

enum Round { kHigh, kDifferences, kLow };
enum { kHalf = kPadded / 2, kLimbs = kHalf / kLimb };

DEVICE void subtract_limbs(Word* limbs, GLOBAL const Pair* column) {
  UNROLLED for (int j = 0; j < kLimbs; ++j) put(limbs, j, minus(get(limbs, j), column[j * kLimb]));
}

// A thread takes one column of one operand: the same coefficient of each limb.
DEVICE void expand(Word thread, LOCAL Pair* rows, GLOBAL const Pair* a, GLOBAL const Pair* b, Word round) {
  if (thread >= 2 * kLimb) return;
  GLOBAL const Pair* column = (thread < kLimb ? a : b) + thread % kLimb;
  GLOBAL const Pair* first = round == kHigh ? column + kHalf : column;
  Word limbs[2 * kLimbs];
  UNROLLED for (int j = 0; j < kLimbs; ++j) put(limbs, j, first[j * kLimb]);
  if (round == kDifferences) subtract_limbs(limbs, first + kHalf);
  LOCAL Pair* out = rows + thread;
  UNROLLED for (int j = 0; j < kLimbs; ++j) out[j * kLeafPairs] = get(limbs, j);
  expand_circuit((LOCAL Word*)(out + kLimbs * kLeafPairs), limbs);
}

// A thread multiplies one row in registers.
DEVICE void leaf(Word thread, LOCAL Pair* rows) {
  if (thread >= kLeaves) return;
  LOCAL Pair* row = rows + thread * kLeafPairs;
  Word operands[4 * kLimb];
  Word product[4 * kLimb];
  UNROLLED for (int i = 0; i < 2 * kLimb; ++i) put(operands, i, row[i]);
  leaf_circuit(product, operands, operands + 2 * kLimb);
  UNROLLED for (int i = 0; i < 2 * kLimb; ++i) row[i] = get(product, i);
}

// c = (X + X^2) H.
DEVICE void place_high(LOCAL Pair* c, const Word* part) {
  UNROLLED for (int j = 0; j < kLimbs; ++j) {
    c[kHalf + j * kLimb] = get(part, j);
    c[2 * kHalf + j * kLimb] = plus(get(part, j), get(part, kLimbs + j));
    c[3 * kHalf + j * kLimb] = get(part, kLimbs + j);
  }
}

// c -= X M.
DEVICE void place_middle(LOCAL Pair* c, const Word* part) {
  UNROLLED for (int j = 0; j < 2 * kLimbs; ++j) c[kHalf + j * kLimb] =
      minus(c[kHalf + j * kLimb], get(part, j));
}

// c += (1 + X) L.
DEVICE void place_low(LOCAL Pair* c, const Word* part) {
  UNROLLED for (int j = 0; j < kLimbs; ++j) {
    c[j * kLimb] = get(part, j);
    c[kHalf + j * kLimb] = plus(c[kHalf + j * kLimb], plus(get(part, j), get(part, kLimbs + j)));
    c[2 * kHalf + j * kLimb] = plus(c[2 * kHalf + j * kLimb], get(part, kLimbs + j));
  }
}

// A thread takes one column of the leaves' products, and adds the round's product to that column of the
// whole.
DEVICE void combine(Word thread, LOCAL Pair* rows, Word round) {
  if (thread >= kLimb) return;
  LOCAL Pair* column = rows + thread;
  Word part[4 * kLimbs];
  UNROLLED for (int j = 0; j < 2 * kLimbs; ++j) put(part, j, column[j / 2 * kLeafPairs + j % 2 * kLimb]);
  combine_circuit(part, (LOCAL const Word*)(column + kLimbs * kLeafPairs));
  if (round == kHigh) {
    place_high(column + kProduct, part);
  } else if (round == kDifferences) {
    place_middle(column + kProduct, part);
  } else {
    place_low(column + kProduct, part);
  }
}

#endif

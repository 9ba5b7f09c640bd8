// GF(p) in one thread's registers, in the Montgomery form of a row. The header that
// bitslice/generator/prime_header.cpp writes for the field must come first.
#ifndef PAIRSLICE_KERNELS_DEVICE_PRIME_ARITHMETIC_H
#define PAIRSLICE_KERNELS_DEVICE_PRIME_ARITHMETIC_H

#include "kernels/device/prime_shape.h"

struct Element {
  Word at[kRowElement];
};

DEVICE void set_integer(struct Element* a, Word low) {
  UNROLLED for (int j = 0; j < kRowElement; ++j) a->at[j] = j == 0 ? low : 0;
}

// Subtracts p from a if it can. The value must be below 2p.
DEVICE void bring_below_p(struct Element* a) {
  struct Element less;
  Word borrow = 0;
  UNROLLED for (int j = 0; j < kRowElement; ++j) {
    const Long difference = (Long)a->at[j] - prime_word(j) - borrow;
    less.at[j] = (Word)difference;
    borrow = (Word)(difference >> 63);
  }
  UNROLLED for (int j = 0; j < kRowElement; ++j) a->at[j] = borrow != 0 ? a->at[j] : less.at[j];
}

// a += b.
DEVICE void add(struct Element* a, const struct Element* b) {
  Long carry = 0;
  UNROLLED for (int j = 0; j < kRowElement; ++j) {
    carry += (Long)a->at[j] + b->at[j];
    a->at[j] = (Word)carry;
    carry >>= 32;
  }
  bring_below_p(a);
}

// a += p - b, where -b = ~b + 1.
DEVICE void subtract(struct Element* a, const struct Element* b) {
  Long carry = 1;
  UNROLLED for (int j = 0; j < kRowElement; ++j) {
    carry += (Long)a->at[j] + prime_word(j) + ~b->at[j];
    a->at[j] = (Word)carry;
    carry >>= 32;
  }
  bring_below_p(a);
}

// a *= b, by Montgomery's product. They may be the same. Since p leaves a bit free, the two carries fit one
// word.
DEVICE void multiply(struct Element* a, const struct Element* b) {
  struct Element t;
  set_integer(&t, 0);
  UNROLLED for (int i = 0; i < kRowElement; ++i) {
    Long product = (Long)a->at[0] * b->at[i] + t.at[0];
    const Word q = (Word)product * minus_inverse();
    Long reduction = (Long)q * prime_word(0) + (Word)product;
    UNROLLED for (int j = 1; j < kRowElement; ++j) {
      product = (Long)a->at[j] * b->at[i] + t.at[j] + (product >> 32);
      reduction = (Long)q * prime_word(j) + (Word)product + (reduction >> 32);
      t.at[j - 1] = (Word)reduction;
    }
    t.at[kRowElement - 1] = (Word)(product >> 32) + (Word)(reduction >> 32);
  }
  bring_below_p(&t);
  *a = t;
}

#endif

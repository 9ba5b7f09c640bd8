// GF(p) in one thread's registers, in the Montgomery form of a row. Every element is fully reduced.
//
// Two headers come first: the one that bitslice/generator/prime_header.cpp writes for the field, and a back
// end's primitives on integers. With n = kRowElement and R = 2^(32 n), those are:
//
//   add_words(a, b, count)       a += b, dropping the carry
//   subtract_words(a, b, count)  a -= b, and returns all ones if that borrows, or else 0
//   wide_product(out, a, b)      the 2n words of a b
//   wide_square(out, a)          the 2n words of a^2, for 2a < R
//   montgomery_reduce(out, a)    (a + q p)/R for the q < R that makes it whole; a has n words
//   montgomery_product(a, b)     a = (a b + q p)/R likewise, for a < p and any b
#ifndef PAIRSLICE_KERNELS_DEVICE_PRIME_ARITHMETIC_H
#define PAIRSLICE_KERNELS_DEVICE_PRIME_ARITHMETIC_H

struct Element {
  Word at[kRowElement];
};

// Adds p to n words where the mask is set.
DEVICE void add_prime(Word* a, Word mask) {
  Word addend[kRowElement];
  UNROLLED for (int j = 0; j < kRowElement; ++j) addend[j] = prime_word(j) & mask;
  add_words(a, addend, kRowElement);
}

// Subtracts p from a if it can. The value must be below 2p.
DEVICE void bring_below_p(struct Element* a) {
  struct Element less = *a;
  Word prime[kRowElement];
  UNROLLED for (int j = 0; j < kRowElement; ++j) prime[j] = prime_word(j);
  const bool stays = subtract_words(less.at, prime, kRowElement) != 0;
  UNROLLED for (int j = 0; j < kRowElement; ++j) a->at[j] = stays ? a->at[j] : less.at[j];
}

DEVICE void add(struct Element* a, const struct Element* b) {
  add_words(a->at, b->at, kRowElement);
  bring_below_p(a);
}

DEVICE void subtract(struct Element* a, const struct Element* b) {
  add_prime(a->at, subtract_words(a->at, b->at, kRowElement));
}

// a *= b, where b need not be reduced.
DEVICE void multiply(struct Element* a, const struct Element* b) {
  montgomery_product(a->at, b->at);
  bring_below_p(a);
}

// Divides a wide value below p R by R.
DEVICE void reduce(struct Element* out, const Word* wide) {
  montgomery_reduce(out->at, wide);
  add_words(out->at, wide + kRowElement, kRowElement);
  bring_below_p(out);
}

DEVICE void square(struct Element* a) {
  Word wide[2 * kRowElement];
  wide_square(wide, a->at);
  reduce(a, wide);
}

// a + b i becomes its square (a + b)(a - b) + 2 a b i. Since 2p < R, a sum fits without being reduced.
DEVICE void complex_square(struct Element* a, struct Element* b) {
  struct Element sum = *a;
  struct Element twice = *a;
  add_words(sum.at, b->at, kRowElement);
  add_words(twice.at, a->at, kRowElement);
  subtract(a, b);
  multiply(a, &sum);
  multiply(b, &twice);
}

// a + b i is multiplied by c + d i, by Karatsuba's method with three products and two reductions.
DEVICE void complex_product(struct Element* a, struct Element* b, struct Element* c,
                            const struct Element* d) {
  Word real[2 * kRowElement];
  Word other[2 * kRowElement];
  Word imaginary[2 * kRowElement];
  wide_product(real, a->at, c->at);
  add_words(a->at, b->at, kRowElement);
  add_words(c->at, d->at, kRowElement);
  wide_product(other, b->at, d->at);
  wide_product(imaginary, a->at, c->at);
  subtract_words(imaginary, real, 2 * kRowElement);
  subtract_words(imaginary, other, 2 * kRowElement);
  add_prime(real + kRowElement, subtract_words(real, other, 2 * kRowElement));
  reduce(a, real);
  reduce(b, imaginary);
}

#endif

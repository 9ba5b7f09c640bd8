// The phases of GF(2^1223)'s linear primitives. A thread writes the words that it owns, after all its reads,
// so a target may be a source. Maps that move coefficients read a copy in local memory.
#ifndef PAIRSLICE_KERNELS_DEVICE_GF2M1223_LINEAR_H
#define PAIRSLICE_KERNELS_DEVICE_GF2M1223_LINEAR_H

#include "kernels/device/gf2m1223_shape.h"

DEVICE void read_own(Word* words, Word thread, GLOBAL const Word* a) {
  UNROLLED for (int k = 0; k < kOwn; ++k) words[k] = (a + thread)[k * kThreads];
}

DEVICE void add_own(Word* words, Word thread, GLOBAL const Word* a) {
  UNROLLED for (int k = 0; k < kOwn; ++k) words[k] ^= (a + thread)[k * kThreads];
}

DEVICE void write_own(GLOBAL Word* out, Word thread, const Word* words) {
  UNROLLED for (int k = 0; k < kOwn; ++k)(out + thread)[k * kThreads] = words[k];
}

DEVICE void keep_own(LOCAL Word* out, Word thread, const Word* words) {
  UNROLLED for (int k = 0; k < kOwn; ++k)(out + thread)[k * kThreads] = words[k];
}

DEVICE void sum(Word thread, GLOBAL Word* slots, GLOBAL const struct Instruction* in) {
  const Word arity = in->arity;
  Word words[kOwn] = {0};
  if (arity > 0) read_own(words, thread, slots + in->source[0]);
  if (arity > 1) add_own(words, thread, slots + in->source[1]);
  if (arity > 2) add_own(words, thread, slots + in->source[2]);
  if (arity > 3) add_own(words, thread, slots + in->source[3]);
  if (thread == 0 && in->value != 0) words[0] = ~words[0];
  write_own(slots + in->target, thread, words);
}

DEVICE void copy_to_local(Word thread, LOCAL Word* out, GLOBAL const Word* a) {
  Word words[kOwn];
  read_own(words, thread, a);
  keep_own(out, thread, words);
}

// Squares a, by reducing the polynomial with c[2i] = a[i]. kThreads is even, so all of a thread's
// coefficients have its parity. The result goes to `out` if `last`, and otherwise to `next`.
DEVICE void square(Word thread, GLOBAL Word* out, LOCAL Word* next, LOCAL const Word* a, bool last) {
  const bool odd = (thread & 1) != 0;
  const int fold = (kDegree - kMiddle) / 2;
  LOCAL const Word* from = a + (odd ? thread + kDegree : thread) / 2;
  Word words[kOwn];
  UNROLLED for (int k = 0; k < kOwn; ++k) {
    const Word i = thread + k * kThreads;
    const int at = k * kThreads / 2;
    words[k] = from[at];
    if (odd == (i < kMiddle)) words[k] ^= from[at + fold];
    if (!odd && i >= kMiddle && i < 2 * kMiddle) words[k] ^= from[at + 2 * fold];
    if (i >= kDegree) words[k] = 0;
  }
  if (last) {
    write_own(out, thread, words);
  } else {
    keep_own(next, thread, words);
  }
}

// The root is even + sqrt(z) odd, from a's even and odd coefficients, with sqrt(z) = z^((m+1)/2) +
// z^((k+1)/2).
DEVICE void root(Word thread, GLOBAL Word* out, LOCAL const Word* a) {
  LOCAL const Word* from = a + 2 * thread;
  Word words[kOwn];
  UNROLLED for (int k = 0; k < kOwn; ++k) {
    const Word twice = 2 * (thread + k * kThreads);
    const int at = 2 * k * kThreads;
    words[k] = twice < 2 * kDegree ? from[twice < kDegree ? at : at - kDegree] : 0;
    if (twice > kMiddle && twice < kDegree + kMiddle) words[k] ^= from[at - kMiddle];
  }
  write_own(out, thread, words);
}

DEVICE void choose(Word thread, GLOBAL Word* out, Word mask, GLOBAL const Word* a, GLOBAL const Word* b) {
  Word words[kOwn];
  Word others[kOwn];
  read_own(words, thread, a);
  read_own(others, thread, b);
  UNROLLED for (int k = 0; k < kOwn; ++k) words[k] = (words[k] & mask) | (others[k] & ~mask);
  write_own(out, thread, words);
}

DEVICE void add_monomial(Word thread, GLOBAL Word* out, GLOBAL const Word* a, Word mask, Word power) {
  Word words[kOwn];
  read_own(words, thread, a);
  UNROLLED for (int k = 0; k < kOwn; ++k) words[k] ^= thread + k * kThreads == power ? mask : 0;
  write_own(out, thread, words);
}

// The two phases of the test for zero.
DEVICE void gather_bits(Word thread, LOCAL Word* found, GLOBAL const Word* a) {
  Word any = 0;
  UNROLLED for (int k = 0; k < kElement; k += kThreads) any |= (a + thread)[k];
  found[thread] = any;
}

DEVICE void none_found(Word thread, GLOBAL Word* out, LOCAL const Word* found) {
  if (thread != 0) return;
  Word any = 0;
  UNROLLED for (int i = 0; i < kThreads; ++i) any |= found[i];
  *out = ~any;
}

#endif

// The phases of GF(3^509)'s linear primitives. A thread writes the coefficients that it owns, after all its
// reads, so a target may be a source.
#ifndef PAIRSLICE_KERNELS_DEVICE_GF3M509_LINEAR_H
#define PAIRSLICE_KERNELS_DEVICE_GF3M509_LINEAR_H

#include "kernels/device/gf3m509_shape.h"
#include "kernels/device/gf3m509_trit.h"

#define FOR_OWN UNROLLED for (int k = 0; k < kOwn; ++k) if (thread + k * kThreads < kPadded)

DEVICE GLOBAL Pair* element(GLOBAL Word* slots, Word offset) { return (GLOBAL Pair*)(slots + offset); }

// All ones if source i is negated.
DEVICE Word negation(GLOBAL const struct Instruction* in, int i) { return 0 - (in->step >> i & 1); }

DEVICE void read_own(Pair* own, Word thread, GLOBAL const Pair* a) {
  own[kOwn - 1] = trit(0, 0);
  FOR_OWN { own[k] = (a + thread)[k * kThreads]; }
}

DEVICE void add_own(Pair* own, Word thread, GLOBAL const Pair* a, Word flip) {
  Pair term[kOwn];
  read_own(term, thread, a);
  UNROLLED for (int k = 0; k < kOwn; ++k) own[k] = plus(own[k], trit(term[k].x, term[k].y ^ flip));
}

DEVICE void write_own(GLOBAL Pair* out, Word thread, const Pair* own) {
  FOR_OWN { (out + thread)[k * kThreads] = own[k]; }
}

DEVICE void sum(Word thread, GLOBAL Word* slots, GLOBAL const struct Instruction* in) {
  const Word arity = in->arity;
  Pair own[kOwn];
  UNROLLED for (int k = 0; k < kOwn; ++k) own[k] = trit(0, 0);
  if (arity > 0) read_own(own, thread, element(slots, in->source[0]));
  UNROLLED for (int k = 0; k < kOwn; ++k) own[k].y ^= negation(in, 0);
  if (arity > 1) add_own(own, thread, element(slots, in->source[1]), negation(in, 1));
  if (arity > 2) add_own(own, thread, element(slots, in->source[2]), negation(in, 2));
  if (arity > 3) add_own(own, thread, element(slots, in->source[3]), negation(in, 3));
  if (thread == 0 && in->value != 0) own[0] = plus(own[0], trit(~0U, 1 - in->value));
  write_own(element(slots, in->target), thread, own);
}

DEVICE void copy_to_local(Word thread, LOCAL Pair* out, GLOBAL const Pair* a) {
  Pair own[kOwn];
  read_own(own, thread, a);
  FOR_OWN { (out + thread)[k * kThreads] = own[k]; }
}

DEVICE void copy_from_local(Word thread, GLOBAL Pair* out, LOCAL const Pair* a) {
  Pair own[kOwn];
  UNROLLED for (int k = 0; k < kOwn; ++k) own[k] =
      thread + k * kThreads < kDegree ? (a + thread)[k * kThreads] : trit(0, 0);
  write_own(out, thread, own);
}

DEVICE void choose(Word thread, GLOBAL Pair* out, Word mask, GLOBAL const Pair* a, GLOBAL const Pair* b) {
  Pair own[kOwn];
  Pair other[kOwn];
  read_own(own, thread, a);
  read_own(other, thread, b);
  UNROLLED for (int k = 0; k < kOwn; ++k) own[k] =
      trit((own[k].x & mask) | (other[k].x & ~mask), (own[k].y & mask) | (other[k].y & ~mask));
  write_own(out, thread, own);
}

DEVICE void add_monomial(Word thread, GLOBAL Pair* out, GLOBAL const Pair* a, Word mask, Word power) {
  Pair own[kOwn];
  read_own(own, thread, a);
  UNROLLED for (int k = 0; k < kOwn; ++k) own[k] =
      plus(own[k], trit(thread + k * kThreads == power ? mask : 0, 0));
  write_own(out, thread, own);
}

// Returns the first of the two that is not zero. If both are, the result has the sign of `second`.
DEVICE Pair first_nonzero(Pair first, Pair second) {
  return trit(first.x | second.x, (first.y & first.x) | (second.y & ~first.x));
}

// The two phases that find the lowest non-zero coefficient. Here a thread takes consecutive ones.
DEVICE void gather_lowest(Word thread, LOCAL Pair* found, GLOBAL const Pair* a) {
  Pair lowest = trit(0, 0);
  UNROLLED for (int k = kOwn - 1; k >= 0; --k) {
    if (thread * kOwn + k < kDegree) lowest = first_nonzero(a[thread * kOwn + k], lowest);
  }
  found[thread] = lowest;
}

DEVICE void judge_lowest(Word thread, GLOBAL Word* out, LOCAL const Pair* found, bool sign) {
  if (thread != 0) return;
  Pair lowest = trit(0, 0);
  UNROLLED for (int i = (kDegree - 1) / kOwn; i >= 0; --i) lowest = first_nonzero(found[i], lowest);
  *out = sign ? lowest.y : ~lowest.x;
}

#endif
